"""Frame times and memory of crowds whose agents all get their own far goal at once."""

from dataclasses import dataclass

import numpy as np

from wits.errors import WitsError
from wits.maps import Map
from wits.maps.problems import draw_problems
from wits.native import lib
from wits.navigation import Search
from wits.research.bench.rig import Report, Rig, Row, with_weights

_WORK_BUDGET = lib.wits_default_crowd_settings().work_budget
#: Suboptimality is measured on this many of the agents, spread evenly.
_CHECKED = 1000


@dataclass(frozen=True)
class _Run:
    worst_frame: float
    mean_frame: float
    suboptimality: float
    megabytes: float
    godot_frame: float


def _run(rig: Rig, level: Map, agents: int, times_godot: bool = False) -> _Run:
    """A goal is far if it is more than half the map's width away. Times are in milliseconds."""
    rig.progress(f"Walking {agents} agents on {level.bounds.width} cells a side", 0, 1)
    grid = level.to_grid()
    problems = draw_problems(grid, 4 * agents, rig.random())
    distances = np.hypot(*(problems["goal"] - problems["start"]).T)
    problems = problems[np.argsort(distances < level.bounds.width / 2, kind="stable")[:agents]]
    result = rig.run("crowd.gd", level, problems, work_budget=_WORK_BUDGET, times_godot=times_godot)
    if result["arrived"] != agents:
        raise WitsError(f"only {result['arrived']} of {agents} agents arrived")
    checked = slice(None, None, max(agents // _CHECKED, 1))
    optimal = Search(grid).find_many(problems[checked])["cost"]
    frames = np.array(result["frames"]) / 1000
    return _Run(
        float(frames.max()),
        float(frames.mean()),
        float(np.mean(np.array(result["costs"][checked]) / optimal)),
        result["peak_bytes"] / 2**20,
        result.get("godot_usec", 0) / 1000,
    )


def bench_crowds(rig: Rig) -> Report:
    small = _run(rig, rig.square_map("bg512/AR0011SR", 512), 1000, times_godot=True)
    level = rig.square_map("sc1/TheFrozenSea", 1024)
    few, many = _run(rig, level, 1000), _run(rig, level, 10_000)
    budget = f"at {_WORK_BUDGET} units a frame"
    return Report(
        [
            Row(
                f"Worst frame of 1,000 agents on 512 x 512, {budget}",
                "ms",
                small.worst_frame,
                small.godot_frame,
            ),
            Row("  Their suboptimality", "", small.suboptimality),
            Row(
                "Mean frame of 10,000 agents on 1024 x 1024",
                "ms",
                many.mean_frame,
                few.mean_frame,
                "1,000",
            ),
            Row("  Their worst frame", "ms", many.worst_frame, few.worst_frame, "1,000"),
            Row("  Their suboptimality", "", many.suboptimality, few.suboptimality, "1,000"),
            Row("  Peak memory of the whole process", "MB", many.megabytes, few.megabytes, "1,000"),
        ]
    )


def bench_weighted_crowds(rig: Rig) -> Report:
    level = with_weights(rig.square_map("sc1/TheFrozenSea", 1024), 12, rig.random())
    run = _run(rig, level, 10_000)
    return Report(
        [
            Row("Worst frame of 10,000 agents on 1024 x 1024, weighted", "ms", run.worst_frame),
            Row("  Their suboptimality", "", run.suboptimality),
            Row("  Peak memory of the whole process", "MB", run.megabytes),
        ]
    )
