"""Algorithms, and agents that walk by them one move at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wits.maps import Cell, Grid
from wits.native import c_text, call, ffi, lib, own, pointer, record_type, seed_bits, text
from wits.navigation.search import PathResult, Search, cell_list, status_name

DEFAULT_WORK_PER_MOVE: int = lib.WITS_DEFAULT_WORK_PER_MOVE

#: Has the fields `start`, `goal`, `work_per_move`, `optimal_cost` and `sight`.
TRIP = record_type("WitsTrip")


class Algorithm:
    """An algorithm with its parameters, such as "jps", "tba:w=2" or "lrta:w=1.5,da=1"."""

    def __init__(self, description: str) -> None:
        self.handle = ffi.new("WitsAlgorithm *")
        call(lib.wits_algorithm_parse, c_text(description), self.handle)

    @classmethod
    def from_native(cls, algorithm: Any) -> Self:
        return cls(_describe(algorithm))

    def on(self, grid: Grid) -> Self:
        """What "default" stands for on a grid; any other algorithm stays as it is."""
        resolved = ffi.new("WitsAlgorithm *", lib.wits_algorithm_resolve(self.handle, grid.handle))
        return self.from_native(resolved)

    def in_fog(self, sight: int) -> Self:
        """The algorithm as an agent that sees this far runs it; see wits/agent.h."""
        fogged = ffi.new("WitsAlgorithm *", lib.wits_algorithm_in_fog(self.handle, sight))
        return self.from_native(fogged)

    def __str__(self) -> str:
        return _describe(self.handle)

    def __repr__(self) -> str:
        return f"Algorithm({str(self)!r})"


def _describe(algorithm: Any) -> str:
    description = ffi.new("char[]", lib.WITS_MAX_ALGORITHM_TEXT)
    lib.wits_algorithm_format(algorithm, description)
    return text(description)


@dataclass(frozen=True)
class Walk:
    """Where an agent is. `status` is "in_progress" on the way and "found" at the goal."""

    status: str
    cell: Cell
    #: The cost of its steps, plus 1 for each move spent waiting.
    cost: float
    moves: int
    waits: int
    work: int

    @classmethod
    def from_native(cls, walk: Any) -> Self:
        cell = walk.cell.x, walk.cell.y
        return cls(status_name(walk.status), cell, walk.cost, walk.moves, walk.waits, walk.work)


class Agent:
    """It walks one trip at a time. Each thread needs its own."""

    def __init__(self, grid: Grid, algorithm: Algorithm, seed: int = 0) -> None:
        self.grid = grid
        self.algorithm = algorithm
        self._seed = seed_bits(seed)
        self._handle = own("Agent", lib.wits_agent_create(grid.handle))

    def send(self, start: Cell, goal: Cell) -> Walk:
        """Starts a walk for `step` to carry on."""
        walk = lib.wits_agent_send(self._handle, self.algorithm.handle, start, goal, self._seed)
        return Walk.from_native(walk)

    def step(self, work_budget: int = DEFAULT_WORK_PER_MOVE) -> Walk:
        """Thinks for at most this many units, then moves or waits."""
        self.grid.update_regions()
        return Walk.from_native(lib.wits_agent_step(self._handle, work_budget))

    def move(self, to: Cell) -> Walk:
        """In place of `step`, makes a move of the caller's choosing. Its own cell means a wait."""
        walk = ffi.new("WitsWalk *")
        call(lib.wits_agent_move, self._handle, to, walk)
        return Walk.from_native(walk)

    def walk(
        self, start: Cell, goal: Cell, work_per_move: int = DEFAULT_WORK_PER_MOVE
    ) -> PathResult:
        """Makes a whole walk. One that costs 1000 times the shortest is cut off, as "partial"."""
        shortest = Search(self.grid).find(start, goal)
        if shortest.status != "found":
            return shortest
        trip = ffi.new("WitsTrip *", (start, goal, work_per_move, shortest.cost))
        trail = ffi.new("WitsCell **")
        walk = lib.wits_agent_walk(self._handle, self.algorithm.handle, trip, self._seed, trail)
        status = "found" if status_name(walk.status) == "found" else "partial"
        cells = cell_list(ffi.gc(trail[0], lib.wits_free), walk.moves + 1)
        return PathResult(status, walk.cost, cells, walk.work)

    def walk_many(self, trips: NDArray[Any]) -> NDArray[Any]:
        """Makes each trip, and returns records with the fields of `Walk`."""
        walks = np.zeros(len(trips), record_type("WitsWalk"))
        lib.wits_agent_walk_many(
            self._handle,
            self.algorithm.handle,
            pointer("WitsTrip", np.ascontiguousarray(trips, TRIP)),
            len(trips),
            self._seed,
            pointer("WitsWalk", walks),
        )
        return walks


def walk_table(
    grid: Grid,
    algorithms: Sequence[Algorithm],
    trips: NDArray[Any],
    seed: int = 0,
    max_work: int = 0,
) -> NDArray[Any]:
    """Every algorithm's walk on every trip, as [trip, algorithm]. See wits/sweep.h."""
    walks = np.zeros((len(trips), len(algorithms)), record_type("WitsWalk"))
    call(
        lib.wits_sweep,
        grid.handle,
        [algorithm.handle[0] for algorithm in algorithms],
        len(algorithms),
        pointer("WitsTrip", np.ascontiguousarray(trips, TRIP)),
        len(trips),
        max_work,
        seed_bits(seed),
        pointer("WitsWalk", walks),
    )
    return walks


def make_trips(
    grid: Grid, problems: NDArray[Any], work_per_move: ArrayLike, sight: ArrayLike = 0
) -> NDArray[Any]:
    """Gives problems their budgets, their fog and their optimal costs: 0 where there is no path."""
    trips = np.zeros(len(problems), TRIP)
    trips["start"], trips["goal"] = problems["start"], problems["goal"]
    trips["work_per_move"], trips["sight"] = work_per_move, sight
    trips["optimal_cost"] = Search(grid).find_many(problems)["cost"]
    return trips


def suboptimality(trips: NDArray[Any], walks: NDArray[Any]) -> NDArray[np.float64]:
    """Each walk's cost over the optimal cost, capped at 1000, which one that fails also scores."""
    cost, optimal, cap = walks["cost"], trips["optimal_cost"], lib.WITS_MAX_SUBOPTIMALITY
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = np.where(cost == optimal, 1.0, np.minimum(cost / optimal, cap))
    return np.where(walks["status"] == lib.WITS_PATH_FOUND, ratio, cap)
