"""Pairs of a start and a goal: read from a Moving AI `.scen`, or drawn at random."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wits.errors import located
from wits.io.files import read_file
from wits.maps.grid import Bounds, Grid
from wits.maps.map import MAX_MAP_MEGABYTES
from wits.native import call, copy_array, ffi, lib, record_type

#: Has the fields `start`, `goal` and `stated_cost`.
PROBLEM = record_type("WitsProblem")


def load_problems(path: Path | str, bounds: Bounds) -> NDArray[Any]:
    """Reads the problems of a `.scen` file for a map with these bounds."""
    content = read_file(Path(path), MAX_MAP_MEGABYTES)
    with located(path):
        return parse_problems(content, bounds)


def parse_problems(content: bytes, bounds: Bounds) -> NDArray[Any]:
    problems, count = ffi.new("WitsProblem **"), ffi.new("int32_t *")
    call(lib.wits_problems_parse, content, len(content), tuple(bounds), problems, count)
    return copy_array(ffi.gc(problems[0], lib.wits_free), count[0], PROBLEM)


def draw_problems(
    grid: Grid, count: int, random: np.random.Generator, near_share: float = 0.0
) -> NDArray[Any]:
    """Draws problems whose ends differ and are connected; none if the grid has no such pair.

    The goal is anywhere in the start's region or, in `near_share` of the problems, the nearest of
    several such places, as with a game's short errands. `stated_cost` is NaN.
    """
    regions = grid.regions().ravel()
    sizes = np.bincount(regions)
    usable = np.flatnonzero((regions > 0) & (sizes[regions] > 1))
    problems = np.zeros(count if usable.size else 0, PROBLEM)
    by_region = np.argsort(regions, kind="stable")
    firsts = np.cumsum(sizes) - sizes

    def cells_of(indices: NDArray[np.intp]) -> NDArray[np.intp]:
        rows, columns = np.divmod(indices, grid.bounds.width)
        return np.stack([columns + grid.bounds.x, rows + grid.bounds.y], axis=-1)

    for problem in problems:
        start = random.choice(usable)
        region = by_region[firsts[regions[start]] :][: sizes[regions[start]]]
        tries = int(2 ** random.uniform(1, 7)) if random.random() < near_share else 1
        places = random.integers(len(region) - 1, size=tries)
        goals = cells_of(region[places + (places >= np.searchsorted(region, start))])
        problem["start"] = cells_of(start)
        problem["goal"] = goals[np.abs(goals - problem["start"]).sum(axis=1).argmin()]
    problems["stated_cost"] = np.nan
    return problems
