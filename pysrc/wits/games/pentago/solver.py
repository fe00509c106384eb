"""Exact values of late positions: 1, 0 or -1 for the player to move."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wits.games.pentago.boards import MOVES, Boards, native_board, native_boards, native_random
from wits.native import call, ffi, lib, pointer

FEWEST_STONES: int = lib.WITS_PENTAGO_FEWEST_SOLVED
NO_VALUE: int = lib.WITS_PENTAGO_NO_VALUE
#: In the order of a network's outputs.
VALUE_NAMES = {1: "win", 0: "tie", -1: "loss"}


class Positions(NamedTuple):
    """Boards with their exact values."""

    boards: Boards
    values: NDArray[np.int8]

    @classmethod
    def join(cls, parts: "list[Positions]") -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, chosen: NDArray[np.bool_] | NDArray[np.int64]) -> Self:
        return type(self)(self.boards[chosen], self.values[chosen])


class Solver:
    """Each thread needs its own. It keeps the memory of its largest sweep: 1 GB at 18 stones."""

    def __init__(self, *, portable: bool = False) -> None:
        """A portable one uses no vector instructions."""
        made = ffi.new("WitsPentagoSolver **")
        call(lib.wits_pentago_solver_create, portable, made)
        self._handle = ffi.gc(made[0], lib.wits_pentago_solver_destroy)

    def value(self, board: Boards) -> int:
        value = ffi.new("int8_t *")
        call(lib.wits_pentago_solve, self._handle, native_board(board), value, ffi.NULL)
        return int(value[0])

    def move_values(self, board: Boards) -> dict[int, int]:
        """What each legal move comes to for the player who makes it."""
        value, values = ffi.new("int8_t *"), ffi.new("int8_t[]", MOVES)
        call(lib.wits_pentago_solve, self._handle, native_board(board), value, values)
        return {move: each for move, each in enumerate(values) if each != NO_VALUE}

    def label(self, root: Boards, depth: int, count: int, random: np.random.Generator) -> Positions:
        """Running games with up to `depth` more stones, and quadrants turned, from one sweep."""
        found = Positions(np.zeros((count, 2), np.uint64), np.zeros(count, np.int8))
        drawn = native_random(random), count
        results = native_boards(found.boards), pointer("int8_t", found.values)
        call(lib.wits_pentago_label, self._handle, native_board(root), depth, *drawn, *results)
        return found
