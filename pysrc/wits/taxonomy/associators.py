"""Ways of telling that points belong together, as `wits.numerics.association` takes them."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import squareform

from wits.numerics.association import Bubbles, Strengths
from wits.numerics.tree import Points

__all__ = ["Bubbles", "KMeans", "strengths_of"]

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
