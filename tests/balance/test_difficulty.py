import json
import shutil

import numpy as np
import pytest

from support.logs import write_log
from support.programs import wits_here
from wits import bundle
from wits.balance.difficulty import at_difficulty, calibrate_from_log
from wits.errors import InputError
from wits.logs import read_logs
from wits.models import Model
from wits.native import lib, pointer


def picks(scores, noise):
    numbers = pointer("float", np.array(scores, np.float32))
    draws = (np.arange(3000) + 0.5) / 3000
    chosen = [lib.wits_noisy_pick(numbers, len(scores), noise, draw) for draw in draws]
    return np.bincount(chosen, minlength=len(scores)) / len(draws)


def test_noise_leads_from_the_best_to_any_and_prefers_small_mistakes():
    assert picks([1, 5, 5], 0).tolist() == [0, 1, 0]
    assert picks([1, 5, 4], 1) == pytest.approx([1 / 3] * 3, abs=1e-3)
    some = picks([1, 5, 4], 0.5)
    assert some[1] > some[2] > some[0] > 0
    assert picks([-900, -500, -600], 0.5) == pytest.approx(some, abs=1e-3)
    mean = lib.wits_noisy_mean(pointer("float", np.array([1, 5, 4], np.float32)), 3, 0.5)
    assert mean == pytest.approx(some @ [1, 5, 4], abs=0.01)


def test_half_difficulty_wins_half_way_between_the_ends(tmp_path):
    model = shutil.copy(bundle.MODELS / "battle_ranker.onnx", tmp_path)
    match = bundle.DEMO / "scenarios/arena.wbattle", "--opponent", "greedy"
    found = wits_here("calibrate", model, *match, "--battles", 650)
    assert found["win_rates"][0] < 0.1 and found["win_rates"][1] > 0.7
    assert at_difficulty(Model.load(model), 0.5).noise == found["noise"][10]
    fresh = "--battles", 200, "--seed", 10_000
    played = wits_here("battle", *match, "--player", model, "--difficulty", 0.5, *fresh)
    assert played["win_rate"] == pytest.approx(np.mean(found["win_rates"]), abs=0.15)


def ranker_battles(tmp_path, wins_by_noise, opponent="human"):
    entries = [
        {"outcomes": [0, 1 if n < wins else -1], "teams": [{"player": opponent}, {"noise": noise}]}
        for noise, wins in wins_by_noise.items()
        for n in range(100)
    ]
    return write_log(tmp_path / f"{opponent}.jsonl", entries)


def test_logs_of_people_calibrate_it(tmp_path):
    ranker_battles(tmp_path, {0: 80, 0.2: 50, 0.4: 18, 1: 22})
    ranker_battles(tmp_path, {0: 100}, "bot")
    found = calibrate_from_log(read_logs([tmp_path]), None)
    assert (found.opponent, found.battles, found.win_rates) == ("human", 400, [0.2, 0.8])
    assert found.noise[::10] == pytest.approx([1, 0.2, 0])
    assert json.loads(found.to_json())["noise"] == sorted(found.noise, reverse=True)


@pytest.mark.parametrize(
    ("wins_by_noise", "message"),
    [({0: 80, 1: 10}, "two lower ones"), ({0: 99, 0.5: 98, 1: 97}, "too close to calibrate")],
)
def test_logs_that_cannot_tell_difficulties_apart(tmp_path, wins_by_noise, message):
    with pytest.raises(InputError, match=message):
        calibrate_from_log(read_logs([ranker_battles(tmp_path, wins_by_noise)]), None)
