"""`WitsGrid` beside `AStarGrid2D`, both called from GDScript."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import geometric_mean
from typing import Any

from wits.errors import InputError, WitsError
from wits.maps import DiagonalMode, Map
from wits.maps.problems import draw_problems
from wits.navigation import Search
from wits.research.bench.rig import Report, Rig, Row, with_weights

_SHORT_STEPS = 8
_SHORT_TRIPS = 4000


def _time_maps(
    rig: Rig, title: str, change: Callable[[Map], Map], queries: int
) -> tuple[Row, list[dict[str, Any]]]:
    timings: list[dict[str, Any]] = []
    for name, level, problems in rig.sample(title):
        result = rig.run("paths.gd", change(level), problems[:queries])
        if result["disagreements"]:
            raise WitsError(f"{name}: {result['disagreements']} paths differ in cost from Godot's")
        count = len(problems[:queries])
        godot, wits = (max(result[side], 1) / count for side in ("godot_usec", "wits_usec"))
        timings.append(
            {
                "name": name,
                "queries": count,
                "godot_microseconds": godot,
                "wits_microseconds": wits,
                "speedup": godot / wits,
            }
        )
    if not timings:
        raise InputError(f"{rig.folder}: none of the maps has a path to find")
    wits, godot = (
        geometric_mean(each[f"{side}_microseconds"] for each in timings)
        for side in ("wits", "godot")
    )
    return Row(f"{title}, {len(timings)} maps", "µs", wits, godot), timings


def bench_paths(rig: Rig) -> Report:
    row, timings = _time_maps(rig, "A path", lambda level: level, rig.queries)
    return Report(
        [row], {"speedup": geometric_mean(each["speedup"] for each in timings), "maps": timings}
    )


def _with_mode(mode: DiagonalMode, level: Map) -> Map:
    return replace(level, layout=level.layout._replace(diagonal_mode=mode))


def bench_diagonals(rig: Rig) -> Report:
    titles = {
        DiagonalMode.ALWAYS: "A path that may cut corners",
        DiagonalMode.NEVER: "A path without diagonal steps",
    }
    return Report(
        [
            _time_maps(rig, title, partial(_with_mode, mode), rig.queries)[0]
            for mode, title in titles.items()
        ]
    )


def bench_weighted(rig: Rig) -> Report:
    random, queries = rig.random(), max(rig.queries // 4, 1)
    patches, _ = _time_maps(
        rig,
        "A path over patches of weights",
        lambda level: with_weights(level, 12, random),
        queries,
    )
    noise, _ = _time_maps(
        rig, "A path over random weights", lambda level: with_weights(level, 0, random), queries
    )
    return Report([patches, noise])


def bench_calls(rig: Rig) -> Report:
    """Short trips are drawn anywhere on the map, so some go round a wall."""
    level, random = rig.square_map("bg512/AR0011SR", 512), rig.random()
    grid = level.to_grid()
    problems = draw_problems(grid, 8 * _SHORT_TRIPS, random)
    doors = problems["goal"][:_SHORT_TRIPS].tolist()
    problems["goal"] = problems["start"] + random.integers(
        -_SHORT_STEPS, _SHORT_STEPS + 1, (len(problems), 2)
    )
    problems = problems[Search(grid).find_many(problems)["length"] == _SHORT_STEPS + 1]
    problems = problems[: min(len(problems) & ~1, _SHORT_TRIPS)]
    result = rig.run("calls.gd", level, problems, doors=doors[: len(problems)])
    return Report([Row(name, "ns", wits, godot) for name, (godot, wits) in result.items()])


def bench_memory(rig: Rig) -> Report:
    level, random = rig.square_map("sc1/TheFrozenSea", 1024), rig.random()
    problems = draw_problems(level.to_grid(), 20, random)
    rows = []
    for title, each in (("A grid", level), ("A weighted grid", with_weights(level, 12, random))):
        result = rig.run("memory.gd", each, problems)
        rows.append(
            Row(f"{title}, after 20 paths", "bytes a cell", result["wits"], result["godot"])
        )
    return Report(rows)
