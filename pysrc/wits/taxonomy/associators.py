"""Ways of telling that points belong together. Each gives every pair's strength of connection.

An associator picks groups of points, each with a quality, and a pair's strength is the sum of the
qualities of the groups that hold both. Pairs come in the order of SciPy's `pdist`.
"""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import pdist, squareform

from wits.taxonomy.results import Points

Strengths = NDArray[np.float64]
Associator = Callable[[Points, np.random.Generator], Strengths]

_GROUPS_AT_ONCE = 512


def strengths_of(groups: Iterable[tuple[ArrayLike, float]], count: int) -> Strengths:
    """For an associator of your own. A group is its members' indices or mask, and a quality."""
    strengths, left = np.zeros((count, count)), iter(groups)
    while batch := list(islice(left, _GROUPS_AT_ONCE)):
        members = np.zeros((len(batch), count))
        for row, (group, _) in zip(members, batch, strict=True):
            row[np.asarray(group)] = 1
        strengths += members.T * [quality for _, quality in batch] @ members
    return squareform(strengths, checks=False)


@dataclass(frozen=True)
class Bubbles:
    """The paper's: balls around random points, of any radius up to the points' diameter.

    A bubble's quality is 1 over the number of points in it.
    """

    per_point: int = 1000

    def __call__(self, points: Points, random: np.random.Generator) -> Strengths:
        count, distances = len(points), squareform(pdist(points))
        order = distances.argsort(axis=1)
        # A bubble holds its centre's nearest points. So only the number of bubbles of each centre
        # and size is drawn, and any number of them takes the same time.
        radii = np.take_along_axis(distances, order, axis=1) / (distances.max() or 1)
        chances = np.diff(radii, axis=1, append=1) / count
        drawn = random.multinomial(self.per_point * count, chances.ravel()).reshape(count, count)
        held = np.empty_like(distances)
        qualities = drawn / np.arange(1, count + 1)
        np.put_along_axis(held.T, order, qualities[:, ::-1].cumsum(axis=1)[:, ::-1], axis=1)
        # held[i, c] sums the bubbles round c that hold i, and the lesser of two such sums is that
        # of those which hold both points. And min(a, b) = (a + b - |a - b|) / 2.
        totals = held.sum(axis=1)
        both = squareform(totals[:, None] + totals, checks=False)
        return (both - pdist(held, "cityblock")) / 2


@dataclass(frozen=True)
class KMeans:
    """Multi-clustering: the clusters of many runs of k-means, each with a random k and start."""

    runs: int = 200

    def __call__(self, points: Points, random: np.random.Generator) -> Strengths:
        distinct = np.unique(points, axis=0)
        most = min(max(round(2 * np.sqrt(len(points))), 2), len(distinct))
        together = np.zeros((len(points), len(points)), np.int32)
        for k in random.integers(min(2, most), most, self.runs, endpoint=True):
            with warnings.catch_warnings(action="ignore"):  # A cluster may run empty.
                _, labels = kmeans2(
                    points, random.choice(distinct, k, replace=False), minit="matrix"
                )
            together += labels[:, None] == labels
        return squareform(together, checks=False).astype(np.float64)
