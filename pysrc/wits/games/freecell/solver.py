"""The solver, for one position or for many deals on every core."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wits.errors import located
from wits.games.freecell.board import MOVE_NAMES, Board
from wits.io.jobs import Progress, run_chunks, silent
from wits.models import Model
from wits.native import call, copy_array, create, enum_names, ffi, lib

_STATUSES = enum_names("WitsFreecellStatus", "WITS_FREECELL_")
_TERMS = enum_names("WitsFreecellTerm", "WITS_FREECELL_TERM_")
#: The names of the solver's weights, in order.
TERMS = tuple(_TERMS[term] for term in range(lib.WITS_FREECELL_TERMS))

#: About a tenth of a second, after which Ctrl+C gets its turn.
_SLICE = 2_000_000
_CHUNK = 50


@dataclass(frozen=True)
class Solution:
    #: "solved", "unsolvable", which is proven, or "gave_up".
    status: str
    expanded: int
    #: Of the single-card moves, which are also the policy's classes.
    numbers: NDArray[np.int32]
    #: How many cells it may use: with `grades`, the deal's difficulty.
    cells: int

    @property
    def moves(self) -> list[str]:
        return [MOVE_NAMES[number] for number in self.numbers.tolist()]


def default_weights(guided: bool) -> dict[str, int]:
    settings = lib.wits_default_freecell_settings()
    return dict(zip(TERMS, settings.policy_weights if guided else settings.weights, strict=True))


class Solver:
    """Best-first search, guided by `policy` if there is one. Each thread needs its own.

    The options are those of WitsFreecellSettings, in wits/freecell.h.
    """

    def __init__(
        self,
        policy: Model | None = None,
        *,
        max_states: int | None = None,
        shortens: bool = True,
        grades: bool = False,
        weights: Mapping[str, int] | None = None,
    ) -> None:
        self._policy = policy
        settings = ffi.new("WitsFreecellSettings *", lib.wits_default_freecell_settings())
        settings.policy = policy.handle if policy else ffi.NULL
        settings.shortens, settings.grades = shortens, grades
        if max_states is not None:
            settings.max_states = max_states
        for term, weight in (weights or {}).items():
            (settings.policy_weights if policy else settings.weights)[TERMS.index(term)] = weight
        with self._blame():
            self._handle = create("FreecellSolver", lib.wits_freecell_solver_create, settings)

    def _blame(self) -> AbstractContextManager[None]:
        return located(self._policy.name) if self._policy else nullcontext()

    def solve(self, board: Board) -> Solution:
        lib.wits_freecell_solver_start(self._handle, board.handle)
        with self._blame():
            while True:
                call(lib.wits_freecell_solver_step, self._handle, _SLICE)
                result = lib.wits_freecell_solver_result(self._handle)
                if result.status != lib.WITS_FREECELL_SEARCHING:
                    break
        numbers = copy_array(result.moves, result.move_count, np.dtype(np.int32))
        return Solution(_STATUSES[result.status], result.expanded, numbers, result.cells)


def solve_deals(
    deals: Sequence[int],
    policy: Model | None = None,
    progress: Progress = silent,
    stage: str = "Solving",
    **options: Any,
) -> list[Solution]:
    """Takes the options of `Solver`."""

    def solve(first: int) -> list[Solution]:
        solver = Solver(policy and policy.copy(), **options)
        return [solver.solve(Board.deal(deal)) for deal in deals[first : first + _CHUNK]]

    chunks = run_chunks(solve, range(0, len(deals), _CHUNK), stage, progress)
    return [solution for chunk in chunks for solution in chunk]


def summarize(solutions: Sequence[Solution]) -> dict[str, float]:
    """States are counted over every deal, and moves over the solved ones."""
    statuses = [each.status for each in solutions]
    expanded = [each.expanded for each in solutions]
    lengths = [len(each.numbers) for each in solutions if each.status == "solved"]
    return {
        **{status: statuses.count(status) for status in ("solved", "unsolvable", "gave_up")},
        "median_expanded": float(np.median(expanded)),
        "mean_expanded": float(np.mean(expanded)),
        "mean_moves": float(np.mean(lengths or [0])),
    }
