"""How well each algorithm walks on a budget, and what its work units cost in time."""

import time

import numpy as np

from wits.errors import InputError
from wits.navigation import Agent, Algorithm, suboptimality
from wits.navigation.agent import DEFAULT_WORK_PER_MOVE, make_trips
from wits.research.bench.rig import Report, Rig, Row

_ALGORITHMS = (
    "astar",
    "default",
    "tba",
    "tba:w=3",
    "tbjps",
    "flow",
    "lss",
    "dartaa",
    "lrta",
    "default:sight=8",
)
_TRIPS_PER_MAP = 10


def bench_walks(rig: Rig) -> Report:
    scores: dict[str, list[float]] = {name: [] for name in _ALGORITHMS}
    nanoseconds, work = dict.fromkeys(_ALGORITHMS, 0), dict.fromkeys(_ALGORITHMS, 0)
    for _, level, problems in rig.sample("Walking"):
        grid = level.to_grid()
        trips = make_trips(grid, problems[:_TRIPS_PER_MAP], DEFAULT_WORK_PER_MOVE)
        for name in _ALGORITHMS:
            agent, began = Agent(grid, Algorithm(name), rig.seed), time.process_time_ns()
            walks = agent.walk_many(trips)
            nanoseconds[name] += time.process_time_ns() - began
            work[name] += int(walks["work"].sum())
            scores[name].append(float(suboptimality(trips, walks).mean()))
    if not work["astar"]:
        raise InputError(f"{rig.folder}: none of the maps has a path to find")
    mean = {name: float(np.mean(each)) for name, each in scores.items()}
    price = {name: nanoseconds[name] / work[name] for name in _ALGORITHMS}
    budget = f"{DEFAULT_WORK_PER_MOVE} units a move"
    rows = [
        Row(f"Suboptimality of {name}, {budget}", "", mean[name], mean["astar"], "astar")
        for name in _ALGORITHMS[1:]
    ]
    rows += [
        Row(f"A work unit of {name}", "ns", price[name], price["astar"], "astar")
        for name in _ALGORITHMS[1:]
    ]
    return Report(rows)
