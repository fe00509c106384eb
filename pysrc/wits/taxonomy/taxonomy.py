"""Both trees of a table of results, and what they say."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.cluster import hierarchy

from wits.numerics.tree import Points, Tree
from wits.taxonomy.clustering import Method, cluster
from wits.taxonomy.results import Results, Scale


@dataclass(frozen=True)
class Branch:
    rows: list[str]
    #: The row that stands for it in a small test set.
    typical: str
    #: The column with the best mean over it.
    best: str


@dataclass(frozen=True)
class Taxonomy:
    results: Results
    method: Method = Method.BUBBLE
    scale: Scale = Scale.NONE
    seed: int = 0

    @cached_property
    def points(self) -> Points:
        return self.results.points(self.scale)

    @cached_property
    def row_tree(self) -> Tree:
        return cluster(self.points, self.method, self.seed)

    @cached_property
    def column_tree(self) -> Tree:
        return cluster(self.points.T, self.method, self.seed)

    def branches(self, count: int) -> list[Branch]:
        rows, columns, tree = self.results.rows, self.results.columns, self.row_tree
        return [
            Branch(
                [rows[leaf] for leaf in leaves],
                rows[typical],
                columns[self.points[leaves].mean(axis=0).argmax()],
            )
            for leaves, typical in zip(
                tree.branches(count), tree.diverse_set(self.points, count), strict=True
            )
        ]

    def alike(self, tolerance: float) -> list[list[str]]:
        """Groups of rows in which no column's results lie further apart than `tolerance`."""
        linkage = hierarchy.linkage(self.points, "complete", "chebyshev")
        labels = hierarchy.fcluster(linkage, tolerance, "distance")
        groups = (np.flatnonzero(labels == label).tolist() for label in dict.fromkeys(labels))
        return [[self.results.rows[row] for row in group] for group in groups if len(group) > 1]
