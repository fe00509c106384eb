"""tests/native/pentago_test.c compares the solver with minimax."""

import re

import numpy as np
import pytest

from support.programs import wits_here
from wits.errors import InputError
from wits.games.pentago.boards import board_text, count_stones, draw_boards, parse_board, start_game
from wits.games.pentago.labels import label_validation
from wits.games.pentago.sheet import read_positions
from wits.games.pentago.solver import Solver
from wits.io.cache import Cache
from wits.io.jobs import silent


def test_it_agrees_with_irving(public_data):
    checks = read_positions(public_data("pentago") / "solver_checks.csv")
    late, solver = checks.where(count_stones(checks.boards) >= 22), Solver()
    assert list(map(solver.value, late.boards)) == late.values.tolist()


def test_labels_are_kept_and_exact(tmp_path):
    cache, solver = Cache(tmp_path, "labels", 0), Solver()
    first, again = (label_validation(2, 28, seed, cache, silent) for seed in (0, 1))
    assert (first.boards == again.boards).all()
    assert set(count_stones(first.boards)) == {28, 29}
    assert list(map(solver.value, first.boards)) == first.values.tolist()


def test_playing_the_commands_best_moves_ends_as_it_said():
    values = set()
    for board in draw_boards(np.random.default_rng(3), np.full(12, 31)):
        game, cells = start_game(board), board_text(board)
        said = solved = wits_here("pentago", "solve", cells)
        while solved["best"]:
            game.apply(solved["best"][0])
            cells = re.search(rb"[XO.]{36}", game.save())[0].decode()
            solved = wits_here("pentago", "solve", cells)
        assert game.outcome.winner == {1: 1, 0: -1, -1: 0}[said["value"]]
        values.add(said["value"])
    assert len(values) > 1


def test_an_early_position_is_refused():
    with pytest.raises(InputError, match="has 2 stones, but the solver needs at least 18"):
        Solver().value(parse_board("XO" + "." * 34))
