"""`WitsGrid.get_point_path` beside `AStarGrid2D.get_point_path`, both called from GDScript."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wits import bundle, system
from wits.errors import InputError, WitsError
from wits.godot.demo import last_json_line
from wits.godot.engine import Engine
from wits.godot.install import copy_if_changed, install_addon
from wits.jobs import Progress
from wits.maps import Map, load_problems
from wits.maps.generators import GENERATORS, generate_map
from wits.maps.map import find_maps
from wits.maps.problems import draw_problems
from wits.navigation import Search


@dataclass(frozen=True)
class MapTiming:
    name: str
    queries: int
    godot_microseconds: float
    wits_microseconds: float
    speedup: float


@dataclass(frozen=True)
class PathsResult:
    #: "movingai", or "generated" where its maps were not found.
    source: str
    #: The geometric mean over the maps.
    speedup: float
    maps: list[MapTiming]


def bench_paths(
    engine: Engine, folder: Path | None, map_count: int, queries: int, seed: int, progress: Progress
) -> PathsResult:
    """Times a random sample of the maps in `folder`, or generated ones without it."""
    random = np.random.default_rng(seed % 2**64)
    sources: Sequence[Path | str] = list(GENERATORS)
    if folder:
        files = find_maps([folder])
        sources = [files[i] for i in sorted(random.permutation(len(files))[:map_count])]
    timings = []
    with tempfile.TemporaryDirectory() as scratch:
        project = _make_project(engine, Path(scratch))
        for index, source in enumerate(sources):
            progress("Timing", index, len(sources))
            if isinstance(source, Path):
                name, level = f"{source.parent.name}/{source.stem}", Map.load(source)
            else:
                name, level = source, generate_map(source, 512, 512, seed)
            ends = _pick_queries(level, source, queries, random)
            if len(ends):
                timings.append(_time_map(engine, project, name, level, ends))
        progress("Timing", len(sources), len(sources))
    if not timings:
        raise InputError(f"{folder}: none of the maps has a path to find")
    speedup = geometric_mean(timing.speedup for timing in timings)
    return PathsResult("movingai" if folder else "generated", speedup, timings)


def _make_project(engine: Engine, project: Path) -> Path:
    (project / "project.godot").write_text("config_version=5\n", encoding="utf-8")
    install_addon(project)
    copy_if_changed(bundle.BENCHMARKS / "paths.gd", project / "paths.gd")
    system.run_quietly([engine.path, "--headless", "--path", project, "--import"])
    return project


def _pick_queries(
    level: Map, source: Path | str, count: int, random: np.random.Generator
) -> NDArray[Any]:
    """Distinct rows of start and goal, from the map's own problem list where it has one.

    Only problems that have a path are kept: Wits refuses the others without a search, which would
    flatter it.
    """
    grid, listed = level.to_grid(), Path(f"{source}.scen")
    if isinstance(source, Path) and listed.exists():
        problems = random.permutation(load_problems(listed, level.bounds))[: 2 * count]
    else:
        problems = draw_problems(grid, count, random)
    problems = problems[Search(grid).find_many(problems)["cost"] > 0]
    ends = np.unique(np.hstack([problems["start"], problems["goal"]]), axis=0)
    return random.permutation(ends)[:count]


def _time_map(
    engine: Engine, project: Path, name: str, level: Map, ends: NDArray[Any]
) -> MapTiming:
    level.save(project / "level.wmap")
    (project / "queries.json").write_text(json.dumps(ends.tolist()), encoding="utf-8")
    command: list[str | Path] = [engine.path, "--headless", "--path", project, "-s", "paths.gd"]
    result = last_json_line(system.run_quietly(command))
    if result["disagreements"]:
        raise WitsError(f"{name}: {result['disagreements']} paths differ in cost from Godot's")
    godot, wits = (max(result[side], 1) / len(ends) for side in ("godot_usec", "wits_usec"))
    return MapTiming(name, len(ends), godot, wits, godot / wits)
