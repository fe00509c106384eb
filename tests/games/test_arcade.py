from dataclasses import replace

import pytest

from support.games import drawn_level
from wits.errors import InputError
from wits.games import Arcade, think
from wits.games.levels import crate_level
from wits.maps.map import Marker

MOVES = dict(zip("^>v<.", range(5), strict=True))


def after(picture, moves, **chances):
    game = Arcade(drawn_level(picture), **chances)
    for move in moves:
        game.apply(MOVES[move])
    return game


def cells_of(game, name):
    return [piece.cell for piece in game.pieces() if piece.name == name]


@pytest.mark.parametrize(
    ("picture", "moves", "end", "score"),
    [
        ("P.E", ">>", "won", 0),
        ("PEg", ">", "running", 0),
        ("PEg", ">><", "won", 1),
        ("gPg", "<>>", "won", 2),
        ("Pc.t", ">>", "won", 1),
        ("tPc.", ">", "lost", 0),
        ("PME", ">", "lost", 0),
        ("EP..M", "...", "running", 0),
        ("EP..M", "....", "lost", 0),
        ("Po.M", ">>", "won", 5),
        ("Po#M", ">" + "." * 23, "running", 0),
        ("Po#M", ">" + "." * 24, "lost", 0),
    ],
)
def test_the_markers_make_the_rules(picture, moves, end, score):
    game = after(picture, moves)
    assert ("running" if not game.is_over else "lost" if game.outcome.winner else "won") == end
    assert game.outcome.score == score


def test_walls_and_stuck_crates_bar_a_step():
    assert after("#t. Pcc .t.", "").actions() == [MOVES["v"]]
    assert after("P#E", "").actions() == [MOVES["."]]


def test_steps_slip_as_often_as_asked():
    ends = [cells_of(after("... .P. ..E", ">", slip=0.4, seed=n), "player") for n in range(400)]
    assert ends.count([(2, 1)]) / 400 == pytest.approx(0.7, abs=0.06)


@pytest.mark.parametrize("seed", range(5))
def test_a_generated_room_of_crates_can_be_solved(seed):
    thought = think(Arcade(crate_level(8, 2, seed)))
    assert thought.is_proven and thought.value == 1


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (drawn_level("..E"), "needs a marker named 'player'"),
        (drawn_level("P.M"), "named 'exit', 'gem', 'power' or 'crate'"),
        (drawn_level("Pcct"), "2 'crate' markers, but 1 'target'"),
        (drawn_level("PPE"), "'player' at 1,0 is past the limit of 1"),
        (drawn_level("PE" + "." * 127), "128 cells a side"),
        (replace(drawn_level("#."), markers=[Marker("player", (0, 0))]), "is in a wall"),
    ],
)
def test_a_level_that_cannot_be_played_says_why(level, cause):
    with pytest.raises(InputError, match=cause):
        Arcade(level)


def test_a_saved_game_needs_its_own_map():
    with pytest.raises(InputError, match="another map"):
        after("P..E", "").load(after("P.E.", "").save())
