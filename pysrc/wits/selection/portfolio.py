"""The paper's space of algorithms, and its greedy choice of a portfolio among them."""

import numpy as np
from numpy.typing import NDArray

from wits.navigation import Algorithm

#: Of both of Algorithm 1's weights.
WEIGHT_RANGE = (1, 10)
OPERATORS = ("min", "mean", "median", "max")


def make_learner(w: float, wc: float, b: float, lop: str, da: int, expendable: int) -> Algorithm:
    return Algorithm(
        f"lrta:w={w:.2f},wc={wc:.2f},b={b:.2f},lop={lop},da={da},expendable={expendable}"
    )


def draw_learner(random: np.random.Generator) -> Algorithm:
    """A point of the paper's space of Algorithm 1, drawn uniformly as in its section 4.1."""
    w, wc = random.uniform(*WEIGHT_RANGE, 2)
    lop = random.choice(OPERATORS)
    da, expendable = random.integers(2, size=2)
    return make_learner(w, wc, random.random(), lop, da, expendable)


def form_portfolio(
    suboptimality: NDArray[np.float64], size: int, floor: float = np.inf
) -> list[int]:
    """The paper's Algorithm 2, on a table of problems by algorithms.

    Each step adds the algorithm that most lowers the mean under perfect selection, so the first is
    the best fixed choice. It stops early once none helps. A selector errs now and then, so `floor`
    may keep out any algorithm whose own mean is more than that many times the first's.
    """
    means = suboptimality.mean(axis=0)
    allowed = np.flatnonzero(means <= floor * means.min())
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
