import random

import numpy as np
import pytest

from support import SAMPLES
from support.freecell import RANKS, SUITS, Table, microsoft_deal
from wits.errors import InputError
from wits.games import Game
from wits.games.freecell import Board
from wits.games.freecell.board import MOVE_NAMES
from wits.native import call, ffi, lib

SAMPLE = (SAMPLES / "freecell.txt").read_text()


def game_of(board):
    return Game.from_rules(lib.wits_freecell_rules(), board.handle)


@pytest.mark.parametrize("number", [1, 617, 11982, 32000, 1_000_000, 2**31 - 1])
def test_deals_are_microsofts(number):
    assert str(Board.deal(number)) == Table(microsoft_deal(number)).text()


def test_deals_are_those_that_fc_solve_prints(public_data):
    for line in (public_data("freecell") / "ms_deals_1_1000.tsv").read_text().splitlines():
        number, columns = line.split("\t")
        assert str(Board.deal(int(number))) == str(Board.parse(columns.replace("|", "\n")))


@pytest.mark.parametrize("number", [0, -1, 2**31, 2**64])
def test_there_are_no_other_deals(number):
    with pytest.raises(InputError, match=f"no deal {number}"):
        Board.deal(number)


def test_there_are_168_moves():
    assert len(MOVE_NAMES) == 168
    places = "12345678abcd"
    wanted = {a + b for a in places for b in places + "h" if a != b and not {a, b} <= set("abcd")}
    assert set(MOVE_NAMES) == wanted


@pytest.mark.parametrize("number", range(40_001, 40_007))
def test_legal_moves_and_text_agree_with_the_checker(number):
    chance = random.Random(0)
    table, game = (Table(microsoft_deal(number)), game_of(Board.deal(number)))
    for _ in range(40):
        names = {MOVE_NAMES[action]: action for action in game.actions()}
        assert set(names) == {move for move in table.legal_moves() if move in MOVE_NAMES}
        assert game_of(Board.parse(table.text())).save() == game.save()
        if not names:
            break
        move = chance.choice([name for name in names if name[1] not in "bcd"] or list(names))
        table.play(move)
        game.apply(names[move])


@pytest.mark.parametrize(
    ("move", "cause"),
    [("b1", "no card to move"), ("12", "6S cannot lie on 8H"), ("1a", "on 6C"), ("1h", "not the")],
)
def test_an_illegal_move_is_explained(move, cause):
    board = Board.parse(SAMPLE)
    before = str(board)
    with pytest.raises(InputError, match=cause):
        call(lib.wits_freecell_apply, board.handle, MOVE_NAMES.index(move))
    assert str(board) == before


def test_the_observation_lists_cells_homes_and_columns():
    def name(slot):
        marked = [(SUITS + RANKS)[channel] for channel in np.flatnonzero(slot)]
        return "|" if len(marked) == 4 else "".join(reversed(marked)) or "."

    slots = game_of(Board.parse(SAMPLE)).observe()[:, 0].T
    assert slots.shape == (68, 17)
    written = " ".join(map(name, slots))
    assert written.startswith("6C . 3D . 2C D H AS | 6S 6D 3S 4C 2S KD JD | 8H 9C")
    assert written.endswith("| TC 7D 7S 3C 3H 5H . . . . .")


@pytest.mark.parametrize(
    "rewrite",
    [
        str.lower,
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace("T", "10"),
        lambda text: text.replace("\n: ", "\r\n\r\n\t"),
        lambda text: text.replace("Foundations", "Founds").replace("Freecells", "FC"),
        lambda text: text.replace(" H-0", "").replace("3D -", "3D"),
    ],
)
def test_other_spellings_give_the_same_board(rewrite):
    assert str(Board.parse(rewrite(SAMPLE))) == str(Board.parse(SAMPLE))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("7H QC", "7H KD", "line 8: KD is on the board twice; line 3 has it"),
        ("H-0", "H-A", "line 9: AH is on the board twice; line 1 has it"),
        ("7H QC", "", "50 of 52 cards; it lacks 7H QC"),
        ("\n: 7H QC", " 7H QC", "7 of 8 columns"),
        ("7H QC", "7H\n: QC", "line 11: there are more than 8 columns"),
        ("3D -", "3D - -", "line 2: there are more than 4 free cells"),
        ("QC", "1C", "line 8: '1C' is not a card"),
        ("QC", "Q", "line 8: 'Q' is not a card"),
        ("C-2", "C-14", "line 1: 'C-14' is not a foundation"),
        ("H-0", "D-0", "the foundation D is given twice"),
        ("Freecells", "Talon", "line 2: expected .* not 'Talon'"),
        (SAMPLE, "", "0 of 8 columns"),
    ],
)
def test_an_impossible_board_is_refused_with_its_fault(old, new, message):
    with pytest.raises(InputError, match=message):
        Board.parse(SAMPLE.replace(old, new))


def test_a_column_may_hold_every_card():
    cards = [rank + suit for rank in RANKS for suit in SUITS]
    board, pile = Board.parse(" ".join(cards) + "\n:" * 7), ffi.new("uint8_t[52]")
    assert lib.wits_freecell_pile(board.handle, 0, pile) == 52
    assert list(pile) == list(range(52))
