"""A mix of requests on many maps, with what every algorithm of a portfolio scores on each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wits.io.jobs import run_chunks
from wits.maps import Map
from wits.native import seed_bits
from wits.navigation import Algorithm
from wits.selection.mix import Mix
from wits.selection.sweep import Sweeper, Table
from wits.selection.workload import Workload

#: Makes a map when it is needed, so that thousands need not be in memory at once.
MapSource = Callable[[], Map]

#: A workload is swept in parts of this many trips, so that one map alone keeps every core busy.
_PART = 16
#: The first round of a survey that is held to an amount of work has about this many trips,
_FIRST_TRIPS = 24
#: and each later one at most this many times those before it.
_GROWTH = 3
#: In a survey that `gives_up`, a walk fails after this much work, or four units a cell if that
#: is more. A trek through a large maze in fog could else take minutes.
_WALK_WORK = 4_000_000


@dataclass(frozen=True)
class Survey:
    """One map's."""

    workload: Workload
    table: Table

    @cached_property
    def can_jump(self) -> bool:
        return str(Algorithm("default").on(self.workload.to_grid())) == "jps"


def survey_maps(
    sources: Sequence[MapSource],
    algorithms: Sequence[Algorithm],
    mix: Mix,
    sweeper: Sweeper,
    trips: int,
    max_work: int | None = None,
    gives_up: bool = False,
) -> list[Survey]:
    """Makes `trips` on each map, or as many as take about `max_work` units in all.

    A trip's price varies a thousandfold with the map, so those are drawn in growing rounds. A map
    with no room to walk has no trips.
    """

    def draw(index: int) -> Workload:
        level = sources[index]()
        random = np.random.default_rng([seed_bits(sweeper.seed), index, drawn, 1])
        walk_limit = max(_WALK_WORK, 4 * level.cells.size) if gives_up else 0
        return Workload.of(level, mix.draw(level.to_grid(), count, random), walk_limit)

    count = min(max(_FIRST_TRIPS // len(sources), 2), trips) if max_work else trips
    surveys: list[Survey] = []
    drawn, work_before = 0, sweeper.work
    while count > drawn // 8:
        name = f"trips {drawn + 1} to {drawn + count} of each map"
        workloads = run_chunks(draw, range(len(sources)), f"Drawing {name}", sweeper.progress)
        latest = survey_workloads(workloads, algorithms, sweeper, f"Walking {name}")
        surveys = list(map(_join, surveys, latest)) if surveys else latest
        drawn += count
        affordable = (max_work or 0) * drawn // max(sweeper.work - work_before, 1)
        count = min(min(affordable, trips) - drawn, _GROWTH * drawn)
    return surveys


def survey_workloads(
    workloads: Sequence[Workload], algorithms: Sequence[Algorithm], sweeper: Sweeper, stage: str
) -> list[Survey]:
    starts = [range(0, len(workload.trips), _PART) for workload in workloads]
    parts = [
        workload.part(np.s_[start : start + _PART])
        for workload, each in zip(workloads, starts, strict=True)
        for start in each
    ]
    tables, empty = (
        iter(sweeper.run(parts, algorithms, stage)),
        np.empty((0, len(algorithms))),
    )
    return [
        Survey(workload, np.concatenate([empty, *(next(tables) for _ in each)]))
        for workload, each in zip(workloads, starts, strict=True)
    ]


def _join(earlier: Survey, later: Survey) -> Survey:
    trips = np.concatenate(
        [earlier.workload.trips, later.workload.trips], dtype=later.workload.trips.dtype
    )
    return Survey(
        replace(earlier.workload, trips=trips), np.concatenate([earlier.table, later.table])
    )
