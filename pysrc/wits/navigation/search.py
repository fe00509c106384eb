"""Shortest paths, found at once or in slices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wits.maps import Cell, Grid
from wits.native import enum_names, ffi, lib, own, pointer, record_type

#: "found", "partial", "unreachable", "start_blocked", "goal_blocked", "out_of_bounds", ...
STATUS_NAMES = enum_names("WitsPathStatus", "WITS_PATH_")


def status_name(status: int) -> str:
    if status == lib.WITS_PATH_NO_MEMORY:
        raise MemoryError
    return STATUS_NAMES[status]


def cell_list(cells: Any, count: int) -> list[Cell]:
    return [(cells[i].x, cells[i].y) for i in range(count)]


@dataclass(frozen=True)
class PathResult:
    status: str
    cost: float
    #: From the start to the end; empty without a path.
    cells: list[Cell]
    work: int


class Search:
    """The memory for one query at a time. Each thread needs its own."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._handle = own("Search", lib.wits_search_create(grid.handle))

    def begin(
        self,
        start: Cell,
        goal: Cell,
        *,
        jump: bool = True,
        partial: bool = False,
        beside: bool = False,
        other_goals: Sequence[Cell] = (),
        blocked: Sequence[Cell] = (),
    ) -> None:
        """Starts a query for `step` to work on. The options are those of wits/search.h."""
        query = ffi.new("WitsQuery *", lib.wits_default_query(start, goal))
        blocked_cells = ffi.new("WitsCell[]", list(blocked))
        query.jump, query.partial, query.beside = jump, partial, beside
        goals = ffi.new("WitsCell[]", list(other_goals))
        query.other_goals, query.other_goal_count = goals, len(other_goals)
        query.blocked, query.blocked_count = blocked_cells, len(blocked)
        lib.wits_search_begin(self._handle, query)

    def step(self, work_budget: int) -> PathResult:
        """Works for at most this many units. The status is "in_progress" until the query ends."""
        path = lib.wits_search_step(self._handle, work_budget)
        cells = ffi.new("WitsCell[]", path.length)
        lib.wits_search_read_path(self._handle, cells)
        return PathResult(
            status_name(path.status), path.cost, cell_list(cells, path.length), path.work
        )

    def find(self, start: Cell, goal: Cell, **options: Any) -> PathResult:
        """Runs a query, with the options of `begin`, to its end."""
        self.begin(start, goal, **options)
        return self.step(2**62)

    def smooth(self, path: PathResult) -> list[Cell]:
        """The cells of the path just found between which a unit can walk straight."""
        cells = ffi.new("WitsCell[]", path.cells)
        return cell_list(cells, lib.wits_search_smooth(self._handle, cells) if path.cells else 0)

    def find_many(self, problems: NDArray[Any], jump: bool = True) -> NDArray[Any]:
        """The `status` (see STATUS_NAMES), `cost`, `length` and `work` of each problem's path."""
        paths = np.zeros(len(problems), record_type("WitsPath"))
        starts, goals = (np.ascontiguousarray(problems[end], np.int32) for end in ("start", "goal"))
        lib.wits_search_find_many(
            self._handle,
            pointer("WitsCell", starts),
            pointer("WitsCell", goals),
            len(problems),
            jump,
            pointer("WitsPath", paths),
        )
        return paths
