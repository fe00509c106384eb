import json

import numpy as np
import pytest

from support.logs import write_log
from support.models import with_metadata
from wits.balance.difficulty import KEY, at_difficulty, calibrate_by_play, calibrate_from_log
from wits.errors import InputError
from wits.logs import read_logs
from wits.logs.games import Contestant, Detail, result_of, series
from wits.logs.simulation import ScenarioGame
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


def test_half_difficulty_wins_half_way_between_the_ends(arena, shipped_ranker):
    game = ScenarioGame(arena)
    found, _ = calibrate_by_play(game, shipped_ranker, "greedy", 650, 0)
    assert found.win_rates[0] < 0.1 and found.win_rates[1] > 0.7
    model = Model(with_metadata(shipped_ranker.content, KEY, found.to_json()))
    fixtures = series(at_difficulty(model, 0.5), Contestant("greedy"), 200, 10_000)
    measured = result_of(game.play(fixtures, Detail.OUTCOMES)).win_rate
    assert measured == pytest.approx(found.win_rate(0.5), abs=0.15)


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
