"""Running a list of problems, each with its own algorithm, and scoring the results."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wits.io.jobs import Progress, run_chunks, silent
from wits.maps import Grid
from wits.native import lib
from wits.navigation.agent import Agent, Algorithm, make_trips, suboptimality
from wits.navigation.search import status_name

#: A budget with which a search ends before the first move.
UNLIMITED_WORK = 2**31 - 1

_CHUNK = 64


@dataclass(frozen=True)
class Solution:
    #: "found", why there is no path, or "partial" for a walk that was cut off.
    status: str
    cost: float
    algorithm: str
    optimal_cost: float
    #: None where there is no path, or no way to go.
    suboptimality: float | None
    work: int


def solve_problems(
    grid: Grid,
    problems: NDArray[Any],
    algorithms: Sequence[Algorithm],
    work_per_move: int,
    seed: int = 0,
    progress: Progress = silent,
) -> list[Solution]:
    def solve(first: int) -> list[Solution]:
        trips = make_trips(grid, problems[first : first + _CHUNK], work_per_move)
        solutions = []
        for index, algorithm in enumerate(algorithms[first : first + _CHUNK]):
            trip = trips[index : index + 1]
            walk = Agent(grid, algorithm, seed).walk_many(trip)
            cut_off = walk["status"][0] == lib.WITS_PATH_IN_PROGRESS
            optimal = float(trip["optimal_cost"][0])
            solutions.append(
                Solution(
                    status="partial" if cut_off else status_name(walk["status"][0]),
                    cost=float(walk["cost"][0]),
                    algorithm=str(algorithm),
                    optimal_cost=optimal,
                    suboptimality=float(suboptimality(trip, walk)[0]) if optimal else None,
                    work=int(walk["work"][0]),
                )
            )
        return solutions

    chunks = run_chunks(solve, range(0, len(problems), _CHUNK), "Walking", progress)
    return [solution for chunk in chunks for solution in chunk]


def mean_suboptimality(solutions: Sequence[Solution]) -> float | None:
    """The mean over the problems that have a path to walk; None if none has."""
    scores = [each.suboptimality for each in solutions if each.suboptimality is not None]
    return float(np.mean(scores)) if scores else None
