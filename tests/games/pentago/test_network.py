import json

import numpy as np
import pytest
import torch

from wits.errors import InputError
from wits.games import judge
from wits.games.pentago import labels
from wits.games.pentago.boards import draw_boards, observe, start_game
from wits.games.pentago.evaluation import SHIPPED_MODEL, estimate_chances, likeliest
from wits.games.pentago.lookahead import look_ahead
from wits.games.pentago.match import Player, play_match
from wits.games.pentago.settings import ValueSettings
from wits.games.pentago.solver import Solver
from wits.games.pentago.train import train_value
from wits.io.jobs import silent
from wits.models import Model


@pytest.fixture(scope="module")
def shipped():
    return Model.load(SHIPPED_MODEL)


def test_looking_ahead_with_a_perfect_judge_finds_exact_values(monkeypatch):
    boards, solver, shown = draw_boards(np.random.default_rng(0), np.full(60, 29)), Solver(), []

    def show(some):
        shown[:] = some
        return observe(some)

    def oracle(observations):
        values = [solver.value(shown.pop(0)) for _ in observations]
        return 50 * torch.eye(3)[1 - torch.tensor(values)], torch.zeros(len(values), 288)

    monkeypatch.setattr("wits.games.pentago.lookahead.observe", show)
    exact = list(map(solver.value, boards))
    assert likeliest(look_ahead(oracle, boards, 56, "cpu").chances.numpy()).tolist() == exact
    assert set(exact) == {1, 0, -1}


def test_a_short_training_learns(tmp_path, monkeypatch):
    monkeypatch.setattr(labels, "_TRAINING_SET", [labels._Batch(31, 600, 10, 1)])
    sizes = {"rounds": 12, "searched": 32, "moves_tried": 4, "steps": 8, "batch_size": 64}
    settings = ValueSettings(0, 1, 8, 31, exact_share=0.8, **sizes)
    model, score = train_value(settings, tmp_path, silent)
    assert 1 - score.accuracy < 0.7 * (1 - score.majority)
    assert json.loads(model.metadata("wits.card"))["scores"]["accuracy"] == score.accuracy
    assert judge(model, [start_game(np.zeros(2, np.uint64))]).policies.shape == (1, 288)


def test_an_unknown_device_is_refused_at_once(tmp_path):
    with pytest.raises(InputError, match="cannot use the device 'abacus'"):
        train_value(ValueSettings(device="abacus"), tmp_path, silent)


def test_the_shipped_network_knows_fresh_positions(shipped):
    boards = draw_boards(np.random.default_rng(1), np.full(150, 23))
    exact = list(map(Solver().value, boards))
    assert np.mean(likeliest(estimate_chances(shipped, boards)) == exact) >= 0.85


def test_search_is_stronger_with_the_shipped_network(shipped):
    match = play_match(Player("mcts", 60_000, shipped), Player("mcts", 60_000), 10)
    assert match.win_rate >= 0.7


def test_a_model_of_another_kind_is_refused(shipped_selector):
    with pytest.raises(InputError, match=r"path_selector\.onnx"):
        estimate_chances(shipped_selector, np.zeros((1, 2), np.uint64))
