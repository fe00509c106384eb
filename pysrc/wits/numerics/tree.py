"""A family tree, its branches, and how it is written."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, squareform

#: [point, coordinate]
Points = NDArray[np.float64]
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Tree:
    #: As SciPy has it: each join's two nodes, its height and its number of leaves. The leaves are
    #: the nodes from 0, and each join makes the next node.
    linkage: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.linkage) + 1

    @property
    def joins(self) -> list[list[int]]:
        joins: list[list[int]] = self.linkage[:, :2].astype(int).tolist()
        return joins

    @property
    def heights(self) -> NDArray[np.float64]:
        """Of every node."""
        return np.concatenate([np.zeros(len(self)), self.linkage[:, 2]])

    def order(self) -> Indices:
        """The leaves from one side to the other."""
        return hierarchy.leaves_list(self.linkage).astype(np.intp) if self.joins else np.arange(1)

    def newick(self, names: Sequence[str]) -> str:
        heights, texts = self.heights, dict(enumerate(map(_quoted, names)))
        for node, children in enumerate(self.joins, len(self)):
            parts = (f"{texts.pop(each)}:{heights[node] - heights[each]:.6g}" for each in children)
            texts[node] = f"({','.join(parts)})"
        return f"{texts.popitem()[1]};"

    def branches(self, count: int) -> list[Indices]:
        """The leaves of each branch that is left when the last joins are undone, in their order."""
        count = min(count, len(self))
        tops = np.arange(2 * len(self) - 1)
        for index in reversed(range(len(self) - count)):
            tops[self.linkage[index, :2].astype(int)] = tops[len(self) + index]
        order = self.order()
        return np.split(order, np.flatnonzero(np.diff(tops[order])) + 1)

    def cut(self, count: int, cost: Callable[[Indices], float]) -> list[Indices]:
        """Like `branches`, but it always splits the branch whose leaves cost the most."""
        leaves, joins = [np.array([leaf]) for leaf in range(len(self))], self.joins
        for children in joins:
            leaves.append(np.concatenate([leaves[child] for child in children]))
        tops = [len(leaves) - 1]
        while len(tops) < min(count, len(self)):
            node = max((x for x in tops if x >= len(self)), key=lambda x: cost(leaves[x]))
            tops[tops.index(node) : tops.index(node) + 1] = joins[node - len(self)]
        return [leaves[node] for node in tops]

    def diverse_set(self, points: Points, count: int) -> list[int]:
        """The most typical leaf of each of `count` branches: a small test set that spans them."""
        return [most_typical(points, leaves) for leaves in self.branches(count)]

    def clade_sizes(self) -> NDArray[np.float64]:
        """For each pair of leaves, how many the smallest branch that holds both has."""
        return squareform(hierarchy.cophenet(self.linkage[:, [0, 1, 3, 3]]))


def most_typical(points: Points, leaves: Indices) -> int:
    return int(leaves[cdist(points[leaves], points[leaves]).sum(axis=1).argmin()])


def _quoted(name: str) -> str:
    """Outside quotes, Newick takes an underscore for a blank."""
    name = " ".join(name.splitlines())
    return name if re.fullmatch(r"[A-Za-z0-9.+-]+", name) else "'" + name.replace("'", "''") + "'"
