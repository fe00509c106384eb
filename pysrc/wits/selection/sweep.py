"""Running algorithms over many maps, to learn which suits which request."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wits.jobs import Progress, run_chunks
from wits.maps import Grid
from wits.maps.problems import draw_problems
from wits.navigation import Agent, Algorithm, suboptimality
from wits.navigation.agent import make_trips

#: Work units a move that requests are drawn from; each doubling is equally likely.
BUDGET_RANGE = (4, 256)


@dataclass(frozen=True)
class Course:
    """A map with the trips that every algorithm makes on it."""

    grid: Grid
    trips: NDArray[Any]

    @classmethod
    def draw(cls, grid: Grid, trip_count: int, random: np.random.Generator) -> Self:
        problems = draw_problems(grid, trip_count, random, near_share=0.4)
        low, high = np.log2(BUDGET_RANGE)
        budgets = np.rint(2 ** random.uniform(low, high, len(problems)))
        trips = make_trips(grid, problems, budgets)
        return cls(grid, trips[trips["optimal_cost"] > 0])


def sweep(
    courses: Sequence[Course],
    algorithms: Sequence[Algorithm],
    seed: int,
    stage: str,
    progress: Progress,
) -> list[NDArray[np.float64]]:
    """For each course, a table of suboptimality: trips by algorithms."""

    def run(course: Course) -> NDArray[np.float64]:
        walks = (Agent(course.grid, each, seed).walk_many(course.trips) for each in algorithms)
        return np.stack([suboptimality(course.trips, walk) for walk in walks], axis=1)

    return run_chunks(run, courses, stage, progress)
