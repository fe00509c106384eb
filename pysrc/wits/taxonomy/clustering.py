"""Growing a tree from points: by their distances, or by an associator's strengths."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial, reduce
from typing import Literal

import numpy as np
from scipy.cluster import hierarchy

from wits.native import seed_bits
from wits.taxonomy.associators import Associator, Bubbles, KMeans
from wits.taxonomy.results import Points
from wits.taxonomy.tree import Indices, Tree

Grower = Callable[[Points, np.random.Generator], Tree]


class Method(StrEnum):
    BUBBLE = "bubble"
    KMEANS = "kmeans"
    UPGMA = "upgma"

    @property
    def grower(self) -> Grower:
        if self is Method.UPGMA:
            return partial(by_distance, "average")
        return partial(by_association, [Bubbles() if self is Method.BUBBLE else KMeans()])


def cluster(points: Points, method: Method | Grower = Method.BUBBLE, seed: int = 0) -> Tree:
    """A tree of the rows of `points`."""
    if len(points) == 1:
        return Tree(np.empty((0, 4)))
    grow = Method(method).grower if isinstance(method, str) else method
    return grow(points, np.random.default_rng(seed_bits(seed)))


def branches_for_choosing(shortfalls: Points, count: int, seed: int = 0) -> list[Indices]:
    """Branches that each suit one column. A shortfall is a result less the best of its row.

    Cutting by height would spend most cuts on odd rows, so it splits where one column loses most.
    """
    tree = cluster(shortfalls, seed=seed)
    return tree.cut(count, lambda leaves: -shortfalls[leaves].sum(axis=0).max())


def by_distance(
    linkage: Literal["average", "complete", "centroid"], points: Points, _: np.random.Generator
) -> Tree:
    """Joins the nearest first, by Euclidean distance. With "average", that is UPGMA."""
    return Tree(hierarchy.linkage(points, linkage))


def by_association(
    associators: list[Associator], points: Points, random: np.random.Generator
) -> Tree:
    """UPGMA that joins the strongest first. Each associator has an equal say.

    A join's height is 0 for the strongest pair, and 1 for no connection at all.
    """
    found = (associate(points, random) for associate in associators)
    strengths = reduce(np.add, (each / (each.sum() or 1) for each in found))
    return Tree(hierarchy.linkage(1 - strengths / (np.max(strengths) or 1), "average"))
