"""The paper's instability: how far a tree changes when one of its points is left out."""

from typing import NamedTuple

import numpy as np

from wits.errors import InputError
from wits.io.jobs import Progress, silent
from wits.native import seed_bits
from wits.numerics.tree import Points, Tree
from wits.taxonomy.clustering import Grower, Method, cluster

#: With more points than the first, only the second's number of them are left out in turn.
_MOST_FOR_ALL, _SAMPLED = 200, 25


class Instability(NamedTuple):
    """Mean distances, from 0 to 1, between the tree less a leaf and the tree grown without it."""

    #: Take each pair of leaves, and the share of all leaves that the smallest branch with both has.
    #: This is the root mean square difference of those shares.
    clade_sizes: float
    #: Robinson and Foulds's: the share of one tree's branches that the other lacks.
    branches: float
    left_out: int


def instability(
    points: Points,
    method: Method | Grower = Method.BUBBLE,
    seed: int = 0,
    progress: Progress = silent,
) -> Instability:
    """Each tree has fresh randomness, so a method's own noise counts against it."""
    if len(points) < 4:
        raise InputError("instability needs at least four rows")
    random = np.random.default_rng([seed_bits(seed), 1])
    chosen = random.permutation(len(points))[: None if len(points) <= _MOST_FOR_ALL else _SAMPLED]
    tree, distances = cluster(points, method, seed), []
    for leaf in chosen.tolist():
        regrown = cluster(np.delete(points, leaf, 0), method, int(random.integers(2**62)))
        distances.append(distances_between(trimmed(tree, leaf), regrown))
        progress("Leaving each out", len(distances), len(chosen))
    clade_sizes, branches = np.mean(distances, axis=0).tolist()
    return Instability(clade_sizes, branches, len(chosen))


def trimmed(tree: Tree, leaf: int) -> Tree:
    """The tree without a leaf. Those after it move up by one."""
    count = len(tree) - 1
    nodes = [None if each == leaf else each - (each > leaf) for each in range(len(tree))]
    sizes, rows = [1] * count, []
    for (a, b), height in zip(tree.joins, tree.linkage[:, 2].tolist(), strict=True):
        first, second = nodes[a], nodes[b]
        if first is None or second is None:
            nodes.append(second if first is None else first)
            continue
        nodes.append(len(sizes))
        sizes.append(sizes[first] + sizes[second])
        rows.append((first, second, height, sizes[-1]))
    return Tree(np.array(rows, np.float64))


def distances_between(a: Tree, b: Tree) -> tuple[float, float]:
    """Those of `Instability`, for two trees of the same three or more leaves."""
    count = len(a)
    squares = np.square(a.clade_sizes() - b.clade_sizes()).sum() / (count * (count - 1))
    return float(np.sqrt(squares)) / count, len(_clades(a) - _clades(b)) / (count - 2)


def _clades(tree: Tree) -> set[int]:
    """Each branch, as a bit for each of its leaves."""
    clades = [1 << leaf for leaf in range(len(tree))]
    for a, b in tree.joins:
        clades.append(clades[a] | clades[b])
    return set(clades[len(tree) :])
