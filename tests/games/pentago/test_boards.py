"""The bitboards against the rules as a person would state them, on a 6×6 array."""

import itertools

import numpy as np
import pytest

from wits.errors import InputError
from wits.games.pentago import boards
from wits.games.pentago.boards import MoveOutcome, board_text, draw_boards, parse_board

CELLS = np.arange(36).reshape(6, 6)
ROWS = np.array(
    [
        [CELLS[y + i * dy, x + i * dx] for i in range(5)]
        for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1))
        for y, x in np.ndindex(6, 6)
        if 0 <= x + 4 * dx < 6 and y + 4 * dy < 6
    ]
)
SAMPLE = draw_boards(np.random.default_rng(0), np.arange(36))


def grid_of(board):
    return np.array(list(board_text(board))).reshape(6, 6)


def has_five(grid, player):
    return (grid.ravel()[ROWS] == player).all(axis=1).any()


def twisted(grid, quadrant, clockwise_turns):
    grid, y, x = grid.copy(), quadrant // 2 * 3, quadrant % 2 * 3
    grid[y : y + 3, x : x + 3] = np.rot90(grid[y : y + 3, x : x + 3], -clockwise_turns).copy()
    return grid


def test_moves_and_ends_follow_the_rules():
    ends = set()
    for board in [
        *SAMPLE[[0, 9, 22]],
        *draw_boards(np.random.default_rng(1), np.arange(30) % 6 + 30),
    ]:
        mover, other = "XO"[:: 1 - 2 * boards.mover(board)]
        moves = np.flatnonzero(np.repeat(grid_of(board).ravel() == ".", 8))
        assert boards.start_game(board).actions() == moves.tolist()
        for move, after in zip(
            moves, boards.play(np.tile(board, (len(moves), 1)), moves), strict=True
        ):
            grid = grid_of(board)
            grid.flat[move // 8] = mover
            if not has_five(grid, mover):
                grid = twisted(grid, move // 2 % 4, -1 if move % 2 else 1)
            fives = int(has_five(grid, other)), int(has_five(grid, mover))
            expected = fives[0] - fives[1] if any(fives) or "." not in grid else None
            assert (grid_of(after) == grid).all()
            assert boards.final_value(after) == expected
            ends.add((*fives, expected))
    assert ends == {(0, 0, None), (0, 0, 0), (0, 1, -1), (1, 0, 1), (1, 1, 0)}


def test_five_made_by_the_stone_wins_before_any_twist():
    game = boards.start_game(parse_board("XXXX../....../....../OOOO../....../......"))
    game.apply("e1 nw cw")
    assert game.outcome.winner == 0


def test_prospects_are_those_of_a_move_and_every_reply():
    seen = set()
    for board, prospects in zip(SAMPLE[16:30], boards.foresee(SAMPLE[16:30]), strict=True):
        moves = np.flatnonzero(prospects != MoveOutcome.ILLEGAL)
        after = boards.play(np.tile(board, (len(moves), 1)), moves)
        answered = (boards.foresee(after) == MoveOutcome.WINS).any(axis=1)
        by_end = {
            1: MoveOutcome.LOSES,
            0: MoveOutcome.TIES,
            -1: MoveOutcome.WINS,
            None: MoveOutcome.OPEN,
        }
        expected = np.where(
            answered, MoveOutcome.LOSES, [by_end[boards.final_value(each)] for each in after]
        )
        assert (prospects[moves] == expected).all()
        seen.update(expected)
    assert seen >= {MoveOutcome.LOSES, MoveOutcome.WINS, MoveOutcome.OPEN}


def test_the_eight_symmetries():
    grid = grid_of(SAMPLE[15])
    expected = {
        "".join(np.rot90(each, turns).flat) for each in (grid, grid.T) for turns in range(4)
    }
    images = boards.reflect(np.tile(SAMPLE[15], (8, 1)), range(8))
    assert set(map(board_text, images)) == expected
    assert len(expected) == 8


@pytest.mark.parametrize("stones", [11, 20])
def test_the_observation_counts_reaches(stones):
    cells, players = grid_of(SAMPLE[stones]).ravel(), "XO"[:: 1 - stones % 2 * 2]
    expected = np.zeros((2, 3, 4, 44), int)
    quadrants = CELLS // 18 * 2 + CELLS % 6 // 3
    for row in ROWS:
        crossed = np.unique(quadrants.flat[row])
        for turns in itertools.product(range(4), repeat=len(crossed)):
            origins, places = CELLS, []
            for quadrant, count in zip(crossed, turns, strict=True):
                origins = twisted(origins, quadrant, count)
                places += [36 + 2 * quadrant + way for way in ((), (0,), (0, 1), (1,))[count]]
            reach, distance = origins.flat[row], sum(min(count, 4 - count) for count in turns)
            for side, (own, other) in enumerate((players, players[::-1])):
                count = (cells[reach] == own).sum()
                if count >= 2 and other not in cells[reach]:
                    expected[side, min(count, 4) - 2, min(distance, 3), [*reach, *places]] += 1
    planes = boards.start_game(SAMPLE[stones]).observe()[:, 0]
    assert (planes[:2, :36] == [cells == player for player in players]).all()
    assert ([stones % 2, 36 - stones] == planes[2:4].T).all()
    assert (planes[4:] == expected.reshape(24, 44)).all()


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("XXX" + "O" + "." * 32, "has 3 X and 1 O"),
        ("O" + "." * 35, "has 0 X and 1 O"),
        ("X.0" + "." * 33, "cell 3 is '0'"),
        (".×" + "." * 34, "cell 2 is '×'"),
        ("\a" + "." * 35, "cell 1 is the byte 0x07"),
        ("." * 35, "this one has 35"),
        ("XO" * 40, "this one has 80"),
    ],
)
def test_an_impossible_board_is_refused_with_the_cause(cells, message):
    with pytest.raises(InputError, match=message):
        parse_board(cells)


@pytest.mark.parametrize(
    ("move", "message"), [(3, "is taken"), (288, "no move 288"), (-1, "no move")]
)
def test_an_illegal_move_is_refused(move, message):
    with pytest.raises(InputError, match=message):
        boards.play(parse_board("X" + "." * 35)[None], move)
