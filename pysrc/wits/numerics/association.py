"""Growing a tree from how strongly points belong together (Ashlock et al., 2017).

An associator picks groups of points, each with a quality, and a pair's strength is the sum of the
qualities of the groups that hold both. Pairs come in the order of SciPy's `pdist`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from wits.native import seed_bits
from wits.numerics.tree import Indices, Points, Tree

Strengths = NDArray[np.float64]
Associator = Callable[[Points, np.random.Generator], Strengths]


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


def by_association(
    associators: list[Associator], points: Points, random: np.random.Generator
) -> Tree:
    """UPGMA that joins the strongest first. Each associator has an equal say.

    A join's height is 0 for the strongest pair, and 1 for no connection at all.
    """
    found = (associate(points, random) for associate in associators)
    strengths = reduce(np.add, (each / (each.sum() or 1) for each in found))
    return Tree(hierarchy.linkage(1 - strengths / (np.max(strengths) or 1), "average"))


def branches_for_choosing(shortfalls: Points, count: int, seed: int = 0) -> list[Indices]:
    """Branches that each suit one column. A shortfall is a result less the best of its row.

    Cutting by height would spend most cuts on odd rows, so it splits where one column loses most.
    """
    if len(shortfalls) == 1:
        return [np.arange(1)]
    tree = by_association([Bubbles()], shortfalls, np.random.default_rng(seed_bits(seed)))
    return tree.cut(count, lambda leaves: -shortfalls[leaves].sum(axis=0).max())
