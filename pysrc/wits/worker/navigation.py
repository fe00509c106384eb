"""The playtest's benchmark and its scripted agents. A trip is x and y of its start and its goal."""

import time
from dataclasses import asdict
from pathlib import Path

import numpy as np

from wits.errors import InputError
from wits.maps import Map
from wits.maps.problems import PROBLEM, draw_problems
from wits.models import Model
from wits.navigation import Algorithm
from wits.navigation.script import ScriptedWalks
from wits.selection.benchmark import benchmark_portfolio
from wits.worker.methods import Job, Message, method

#: A slow script's moves are sent after about this long, so that the playtest keeps moving.
_SECONDS_PER_REPLY = 0.1


@method
def benchmark(
    job: Job,
    map_file: str,
    algorithms: list[str],
    selectors: list[str],
    work_per_move: int,
    trips: int | list[list[int]],
) -> Message:
    """`trips` lists them, or says how many to draw at random."""
    grid = Map.load(map_file).to_grid()
    if isinstance(trips, list):
        problems = np.array([(trip[:2], trip[2:], np.nan) for trip in trips], PROBLEM)
    else:
        problems = draw_problems(grid, trips, np.random.default_rng(0))
    models = {Path(path).name: Model.load(path) for path in selectors}
    field = [Algorithm(each) for each in algorithms]
    standings, count = benchmark_portfolio(
        grid, problems, work_per_move, field, models, job.progress
    )
    return {"standings": list(map(asdict, standings)), "trips": count}


@method
def start_agents(job: Job, script: str, map_file: str, trips: list[list[int]]) -> Message:
    job.state.pop("walks", None)
    ends = [((x, y), (goal_x, goal_y)) for x, y, goal_x, goal_y in trips]
    job.state["walks"] = ScriptedWalks(Path(script), Map.load(map_file).to_grid(), ends)
    return {}


@method
def move_agents(job: Job, ticks: int, map_file: str = "") -> Message:
    """Plays from 1 to `ticks` ticks, on another map if one is given.

    For each agent, `moves` has x and y of its cell after each tick in which it was still walking.
    """
    walks: ScriptedWalks | None = job.state.get("walks")
    if not walks:
        raise InputError("no agents have been started")
    if map_file:
        Map.load(map_file).update_grid(walks.grid)
    moves: list[list[int]] = [[] for _ in walks.walks]
    played, deadline = 0, time.monotonic() + _SECONDS_PER_REPLY
    while walking := list(filter(walks.is_walking, range(len(moves)))):
        if played >= ticks or (played and time.monotonic() > deadline):
            break
        for index in walking:
            moves[index] += walks.move(index)
        played += 1
    return {"moves": moves, "ticks": played, "is_over": not walking}
