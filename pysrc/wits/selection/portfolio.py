"""The algorithms that a portfolio may hold, and the greedy choice among them."""

import numpy as np
from numpy.typing import NDArray

from wits.native import lib
from wits.navigation import Algorithm

SEARCHERS = ("astar", "jps", "tba", "tba:w=1.25", "tba:w=1.5", "tba:w=2", "tba:w=3", "tba:w=5")


def draw_learner(random: np.random.Generator) -> Algorithm:
    """A point of the paper's space of Algorithm 1, drawn uniformly as in its section 4.1."""
    w, wc = random.uniform(1, 10, 2)
    lop = random.choice(["min", "mean", "median", "max"])
    da, expendable = random.integers(2, size=2)
    return Algorithm(
        f"lrta:w={w:.2f},wc={wc:.2f},b={random.random():.2f},lop={lop},da={da},expendable={expendable}"
    )


def form_portfolio(suboptimality: NDArray[np.float64], size: int) -> list[int]:
    """The paper's Algorithm 2, on a table of problems by algorithms.

    Each step adds the algorithm that most lowers the mean under perfect selection, so the first is
    the best fixed choice. It stops early once none helps. A selector errs now and then, so an
    algorithm that failed to finish any problem is left out, unless they all did.
    """
    finishes = suboptimality.max(axis=0) < lib.WITS_MAX_SUBOPTIMALITY
    allowed = np.flatnonzero(finishes if finishes.any() else ~finishes)
    best = np.full(len(suboptimality), np.inf)
    portfolio: list[int] = []
    while len(portfolio) < size:
        with_each = np.minimum(best[:, None], suboptimality[:, allowed])
        winner = with_each.mean(axis=0).argmin()
        if not (with_each[:, winner] < best).any():
            break
        portfolio.append(int(allowed[winner]))
        best = with_each[:, winner]
    return portfolio
