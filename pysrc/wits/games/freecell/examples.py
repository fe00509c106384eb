"""What the policy learns from: the positions at which solutions had a choice, and their moves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wits.games.freecell.board import Board
from wits.games.freecell.solver import Solution, solve_deals
from wits.io.jobs import Progress
from wits.models import Model
from wits.native import call, ffi, lib, pointer

#: Channels, rows and columns.
OBSERVATION_SHAPE = tuple(lib.wits_freecell_rules().observation_shape)
#: The few deals that take more states would cost more than they teach.
_MAX_STATES, _MAX_GUIDED_STATES = 5000, 300


def pack(deals: Sequence[int], solutions: Sequence[Solution]) -> dict[str, NDArray[Any]]:
    """Solutions as a few arrays, at a byte a move. A deal that was not solved has no moves."""
    return {
        "deals": np.array(deals, np.int32),
        "lengths": np.array([len(each.numbers) for each in solutions], np.int32),
        "moves": np.concatenate([each.numbers for each in solutions]).astype(np.uint8),
    }


def solve_for_examples(
    deals: Sequence[int], policy: Model | None, progress: Progress, stage: str
) -> dict[str, NDArray[Any]]:
    max_states = _MAX_GUIDED_STATES if policy else _MAX_STATES
    return pack(deals, solve_deals(deals, policy, progress, stage, max_states=max_states))


@dataclass(frozen=True)
class Examples:
    """In the order of their deals. Safe moves are left out, since no solver asks about them."""

    #: The bytes of a WitsFreecell in each row.
    boards: NDArray[np.uint8]
    moves: NDArray[np.int32]

    @classmethod
    def of(cls, deals: Sequence[int], solutions: Sequence[Solution]) -> Self:
        return cls.replay(pack(deals, solutions))

    @classmethod
    def replay(cls, packed: Mapping[str, NDArray[Any]]) -> Self:
        """Takes what `pack` gives."""
        played = packed["moves"].astype(np.int32)
        boards = np.empty((len(played), ffi.sizeof("WitsFreecell")), np.uint8)
        moves, count, total = np.empty_like(played), ffi.new("int32_t *"), 0
        solutions = np.split(played, np.cumsum(packed["lengths"])[:-1])
        for deal, solution in zip(packed["deals"].tolist(), solutions, strict=True):
            call(
                lib.wits_freecell_choices,
                Board.deal(deal).handle,
                pointer("int32_t", solution),
                len(solution),
                pointer("WitsFreecell", boards[total:]),
                pointer("int32_t", moves[total:]),
                count,
            )
            total += count[0]
        return cls(boards[:total].copy(), moves[:total].copy())

    def __len__(self) -> int:
        return len(self.moves)

    def __getitem__(self, chosen: slice | NDArray[np.int64]) -> Self:
        return type(self)(self.boards[chosen], self.moves[chosen])

    def observations(self) -> NDArray[np.float32]:
        numbers = np.empty((len(self), *OBSERVATION_SHAPE), np.float32)
        boards = pointer("WitsFreecell", self.boards)
        lib.wits_freecell_encode(boards, len(self), pointer("float", numbers))
        return numbers

    def masks(self) -> NDArray[np.bool_]:
        """The legal moves, without those that only mirror another."""
        masks = np.empty((len(self), lib.WITS_FREECELL_MOVES), np.bool_)
        boards = pointer("WitsFreecell", self.boards)
        lib.wits_freecell_mask(boards, len(self), pointer("bool", masks))
        return masks
