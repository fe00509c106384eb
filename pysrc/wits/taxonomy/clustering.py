"""Growing a tree from points: by their distances, or by an associator's strengths."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Literal

import numpy as np
from scipy.cluster import hierarchy

from wits.native import seed_bits
from wits.numerics.association import by_association
from wits.numerics.tree import Points, Tree
from wits.taxonomy.associators import Bubbles, KMeans

__all__ = ["Grower", "Method", "by_association", "by_distance", "cluster"]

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


def by_distance(
    linkage: Literal["average", "complete", "centroid"], points: Points, _: np.random.Generator
) -> Tree:
    """Joins the nearest first, by Euclidean distance. With "average", that is UPGMA."""
    return Tree(hierarchy.linkage(points, linkage))
