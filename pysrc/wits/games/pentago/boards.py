"""The rules in C, for many boards at once. See wits/pentago.h for moves and planes."""

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wits.games.game import Game
from wits.io.jobs import run_chunks
from wits.native import c_text, call, ffi, lib, pointer, text

#: In the last dimension, the cells of X and of O, as bits.
Boards = NDArray[np.uint64]

CELLS: int = lib.WITS_PENTAGO_CELLS
MOVES: int = lib.WITS_PENTAGO_MOVES
PLANES: int = lib.WITS_PENTAGO_PLANES
PLACES: int = lib.WITS_PENTAGO_PLACES
PLAYERS = "XO"
_CHUNK = 1024


class MoveOutcome(IntEnum):
    """What a move comes to, as far as it and one reply show."""

    ILLEGAL = lib.WITS_PENTAGO_ILLEGAL
    LOSES = lib.WITS_PENTAGO_LOSES
    TIES = lib.WITS_PENTAGO_TIES
    WINS = lib.WITS_PENTAGO_WINS
    OPEN = lib.WITS_PENTAGO_OPEN


def native_boards(boards: Boards) -> Any:
    return pointer("WitsPentago", np.ascontiguousarray(boards, np.uint64))


def native_board(board: Boards) -> Any:
    return [board.tolist()]


def native_random(random: np.random.Generator) -> Any:
    return ffi.new("WitsRandom *", [int(random.integers(2**63))])


def _numbers(numbers: ArrayLike, count: int) -> Any:
    return pointer("int32_t", np.broadcast_to(numbers, count).astype(np.int32))


def parse_board(cells: str) -> Boards:
    """Reads 36 of X, O and dots, row by row from the top, and refuses an impossible board."""
    board, encoded = np.zeros(2, np.uint64), c_text(cells)
    call(lib.wits_pentago_parse, encoded, len(encoded), native_boards(board))
    return board


def start_game(board: Boards) -> Game:
    return Game.from_rules(lib.wits_pentago_rules(), native_boards(board))


def board_text(board: Boards) -> str:
    cells = ffi.new("char[]", CELLS + 1)
    lib.wits_pentago_print(native_board(board), cells)
    return text(cells)


def move_name(move: int) -> str:
    name = ffi.new("char[]", lib.WITS_GAME_TEXT)
    lib.wits_pentago_name_move(move, name)
    return text(name)


def count_stones(boards: Boards) -> NDArray[np.int64]:
    counts: NDArray[np.int64] = np.bitwise_count(boards).sum(axis=-1, dtype=np.int64)
    return counts


def mover(board: Boards) -> int:
    """Whose turn it is, or would be if the game were not over."""
    return int(count_stones(board)) % 2


def final_value(board: Boards) -> int | None:
    """1, 0 or -1 for the player whose turn it would be, or None while the game runs."""
    outcome = lib.wits_pentago_outcome(native_board(board))
    if outcome.player != lib.WITS_NOBODY:
        return None
    return 0 if outcome.winner == lib.WITS_NOBODY else 1 if outcome.winner == mover(board) else -1


def draw_boards(random: np.random.Generator, stones: NDArray[Any]) -> Boards:
    """A running game for each count of stones, as likely as any other with as many."""
    boards, count = np.zeros((len(stones), 2), np.uint64), len(stones)
    counts = _numbers(stones, count)
    call(lib.wits_pentago_draw, native_random(random), counts, count, native_boards(boards))
    return boards


def play(boards: Boards, moves: ArrayLike) -> Boards:
    after = boards.copy()
    call(lib.wits_pentago_play, native_boards(after), _numbers(moves, len(after)), len(after))
    return after


def reflect(boards: Boards, symmetries: ArrayLike) -> Boards:
    """Each board's image under one of the eight symmetries."""
    images = boards.copy()
    lib.wits_pentago_reflect(native_boards(images), _numbers(symmetries, len(images)), len(images))
    return images


def is_running(boards: Boards) -> NDArray[np.bool_]:
    running = np.empty(len(boards), np.bool_)
    lib.wits_pentago_find_running(native_boards(boards), len(boards), pointer("bool", running))
    return running


def wins_at_once(boards: Boards) -> NDArray[np.bool_]:
    moves = np.empty(len(boards), np.int32)
    lib.wits_pentago_find_wins(native_boards(boards), len(boards), pointer("int32_t", moves))
    return moves >= 0


def foresee(boards: Boards) -> NDArray[np.uint8]:
    """The outcome of every move."""
    return _describe(lib.wits_pentago_foresee, boards, (MOVES,))


def observe(boards: Boards) -> NDArray[np.uint8]:
    return _describe(lib.wits_pentago_observe, boards, (PLANES, 1, PLACES))


def _describe(function: Any, boards: Boards, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """Has every core fill in some of the boards' bytes."""
    described = np.empty((len(boards), *shape), np.uint8)

    def describe(first: int) -> None:
        part = boards[first : first + _CHUNK]
        function(native_boards(part), len(part), pointer("uint8_t", described[first:]))

    run_chunks(describe, range(0, len(boards), _CHUNK))
    return described
