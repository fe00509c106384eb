import json
import shutil

import numpy as np
import pytest

from support import SAMPLES
from support.logs import write_log
from support.models import with_metadata
from support.programs import wits_here
from wits.balance.calibration import calibrate_from_log, check_spread
from wits.balance.difficulty import KEY, at_difficulty, at_win_rate, read_curves
from wits.errors import InputError
from wits.logs import read_logs
from wits.models import Model
from wits.native import lib, pointer

BOSS, BOSS_RANKER = SAMPLES / "boss.wbattle", SAMPLES / "models/boss_ranker.onnx"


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
    assert picks([-1, -5, -4], 1.5) == pytest.approx(some, abs=1e-3)
    mean = lib.wits_noisy_mean(pointer("float", np.array([1, 5, 4], np.float32)), 3, 0.5)
    assert mean == pytest.approx(some @ [1, 5, 4], abs=0.01)


def test_each_team_of_a_lopsided_fight_wins_what_is_stated(tmp_path):
    model = shutil.copy(BOSS_RANKER, tmp_path)
    found = wits_here("calibrate", model, BOSS, "--battles", 1500)
    party, boss = found["teams"]
    assert found["win_rates"] == party["win_rates"]
    assert party["win_rates"][1] < 0.05 < 0.4 < boss["win_rates"][0] < 0.9 < boss["win_rates"][1]
    match = "battle", BOSS, "--player", model, "--opponent", "scripted", "--team", 1, "--seed", 9999
    for setting, stated in (
        (("--difficulty", 0.5), np.mean(boss["win_rates"])),
        (("--win-rate", 0.2), 0.2),
    ):
        assert wits_here(*match, *setting)["win_rate"] == pytest.approx(stated, abs=0.07)


def test_the_result_and_the_roles_are_those_of_the_players_team():
    match = "battle", BOSS, "--player", "scripted", "--opponent", "scripted", "--battles", 100
    party, boss = (wits_here(*match, "--by-role", "--team", team) for team in (0, 1))
    assert (list(party["roles"]), list(boss["roles"])) == (["hero", "cleric"], ["ogre"])
    assert boss["win_rate"] == pytest.approx(1 - party["win_rate"] - party["draw_rate"])
    with pytest.raises(InputError, match="there is no team 2"):
        wits_here(*match, "--team", 2)


def test_a_curve_of_version_1_steers_any_team_but_speaks_only_of_the_first():
    old = Model.load(SAMPLES / "models/version1_ranker.onnx")
    assert at_difficulty(old, 0.5, 1).noise == at_win_rate(old, 0.34525).noise == 0.1515
    with pytest.raises(InputError, match="no win rates for team 1"):
        at_win_rate(old, 0.3, 1)


def test_each_fight_keeps_a_curve_of_its_own(tmp_path):
    model, data = shutil.copy(BOSS_RANKER, tmp_path), json.loads(BOSS.read_text())
    data["teams"][0]["members"].append("hero")
    (tmp_path / "three.wbattle").write_text(json.dumps(data))
    match = "battle", tmp_path / "three.wbattle", "--player", model, "--team", 1, "--win-rate", 0.5
    with pytest.raises(InputError, match="no win rates for team 1 of this battle"):
        wits_here(*match)
    wits_here("calibrate", model, tmp_path / "three.wbattle", "--battles", 200)
    fights = [curve.fight for curve in read_curves(Model.load(model))]
    assert fights == ["three.wbattle"] * 2 + ["boss.wbattle"] * 2


@pytest.mark.parametrize("damage", ["[]", '{"teams": 3}', '{"teams": [{}]}', '{"opponent": 1}'])
def test_damaged_curves_count_as_none(damage):
    assert read_curves(Model(with_metadata(BOSS_RANKER.read_bytes(), KEY, damage))) == []


def ranker_battles(tmp_path, wins_by_noise, opponent="human", team=1):
    order = slice(None, None, 1 if team else -1)
    entries = [
        {
            "outcomes": [0, 1 if n < wins else -1][order],
            "teams": [{"player": opponent}, {"noise": noise}][order],
        }
        for noise, wins in wins_by_noise.items()
        for n in range(100)
    ]
    return write_log(tmp_path / f"{opponent}{team}.jsonl", entries)


def test_logs_of_people_calibrate_each_team_that_the_ranker_had(tmp_path):
    ranker_battles(tmp_path, {0: 80, 0.2: 50, 0.4: 18, 1: 22})
    ranker_battles(tmp_path, {0: 100}, "bot")
    ranker_battles(tmp_path, {0: 30, 0.2: 20, 1: 0}, team=0)
    first, second = calibrate_from_log(read_logs([tmp_path]), None).curves
    assert (first.team, first.win_rates) == (0, [0, 0.3])
    assert (second.opponent, second.battles, second.win_rates) == ("human", 400, [0.2, 0.8])
    assert second.noise[::10] == pytest.approx([1, 0.2, 0])
    assert second.noise == sorted(second.noise, reverse=True)


@pytest.mark.parametrize(
    ("wins_by_noise", "message"),
    [({0: 80, 1: 10}, "two lower ones"), ({0: 99, 0.5: 98, 1: 97}, "too close to calibrate")],
)
def test_logs_that_cannot_tell_difficulties_apart(tmp_path, wins_by_noise, message):
    log = read_logs([ranker_battles(tmp_path, wins_by_noise)])
    with pytest.raises(InputError, match=message):
        check_spread(calibrate_from_log(log, None).curves)
