"""Comparing a portfolio of algorithms, and selectors, on trips across one map."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError
from wits.io.jobs import Progress, run_chunks, silent
from wits.maps import Grid
from wits.models import Model
from wits.native import lib
from wits.navigation import Agent, Algorithm, suboptimality
from wits.navigation.agent import make_trips
from wits.selection.selector import Selector

_TRIPS_PER_CHUNK = 8


@dataclass(frozen=True)
class Standing:
    name: str
    #: Of suboptimality.
    mean: float
    worst: float
    mean_work: float
    #: The share of the trips on which nothing else did better.
    best_share: float
    arrived_share: float


def benchmark_portfolio(
    grid: Grid,
    problems: NDArray[Any],
    work_per_move: int,
    algorithms: Sequence[Algorithm],
    selectors: Mapping[str, Model],
    progress: Progress = silent,
) -> tuple[list[Standing], int]:
    """The standings, the best first, and the number of problems that had a way to go.

    Each selector's own portfolio takes part too.
    """
    choosers = {name: Selector(model, grid) for name, model in selectors.items()}
    members = (member for chooser in choosers.values() for member in chooser.portfolio)
    field = {str(algorithm): algorithm for algorithm in (*algorithms, *members)}
    if not field:
        raise InputError("there is no algorithm to run")

    def walk(first: int) -> tuple[NDArray[Any], NDArray[Any]]:
        trips = make_trips(grid, problems[first : first + _TRIPS_PER_CHUNK], work_per_move)
        trips = trips[trips["optimal_cost"] > 0]
        return trips, np.stack([Agent(grid, each).walk_many(trips) for each in field.values()])

    chunks = run_chunks(walk, range(0, len(problems), _TRIPS_PER_CHUNK), "Walking", progress)
    if not any(len(trips) for trips, _ in chunks):
        raise InputError("no trip on this map has a way from its start to its goal")
    trips = np.concatenate([trips for trips, _ in chunks])
    table = np.concatenate([walks for _, walks in chunks], axis=1)
    walks = dict(zip(field, table, strict=True))
    for name, chooser in choosers.items():
        rows = [list(field).index(str(each)) for each in chooser.choose(trips, work_per_move)]
        walks[name] = table[rows, np.arange(len(trips))]

    scores = {name: suboptimality(trips, each) for name, each in walks.items()}
    best = np.min(list(scores.values()), axis=0)
    standings = [
        Standing(
            name,
            float(scores[name].mean()),
            float(scores[name].max()),
            float(each["work"].mean()),
            float(np.isclose(scores[name], best).mean()),
            float((each["status"] == lib.WITS_PATH_FOUND).mean()),
        )
        for name, each in walks.items()
    ]
    return sorted(standings, key=lambda standing: standing.mean), len(trips)
