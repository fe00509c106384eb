"""The shipped scenarios and `scripted` are what rankers are measured by, so they must not move."""

import hashlib
import json
from collections import Counter

import pytest

from wits.battles import Battle, Scenario, play_match
from wits.battles.batch import BattleBatch
from wits.battles.players import script_weights
from wits.battles.tuning import FIRST_GUESS, tune_script
from wits.host import bundle

FROZEN = {"reference": "4cff2bb194805be0", "hard": "ed1c7432ba4e97d5", "mirror": "3536b5609884297b"}


def shipped(name):
    return Scenario.load(bundle.DEMO / f"scenarios/{name}.wbattle")


@pytest.mark.parametrize("name", FROZEN)
def test_the_scenario_and_the_way_that_the_policies_play_it_are_frozen(name):
    scenario = shipped(name)
    ends = [
        battle.hash()
        for sides in [("scripted", "random"), ("greedy", "scripted")]
        for battle in BattleBatch(scenario, range(50), sides).battles
    ]
    record = json.dumps([scenario.data, script_weights(), ends], sort_keys=True)
    assert hashlib.sha256(record.encode()).hexdigest()[:16] == FROZEN[name]


@pytest.mark.parametrize("name", FROZEN)
def test_the_scenario_has_the_shape_of_the_papers_game(name):
    scenario = shipped(name)
    assert scenario.max_rounds == 20
    for unit in scenario.data["units"]:
        assert 6 <= len(unit["skills"]) <= 8
        assert len(unit["passives"]) == 2
    roles = {unit["id"]: unit["role"] for unit in scenario.data["units"]}
    line_ups = set()
    for seed in range(40):
        units = Battle(scenario, seed).units()
        for team in 0, 1:
            members = Counter(roles[unit.id] for unit in units if unit.team == team)
            assert members == {"attacker": 6, "healer": 2, "controller": 2}
        line_ups.add(frozenset((unit.team, unit.id) for unit in units))
    assert len(line_ups) > 25


@pytest.mark.parametrize(
    ("name", "player", "opponent", "battles", "low", "high"),
    [
        ("reference", "random", "random", 5000, 0.062, 0.082),
        ("hard", "scripted", "random", 1000, 0.45, 0.55),
        ("mirror", "greedy", "greedy", 1000, 0.45, 0.55),
        ("mirror", "scripted", "greedy", 200, 0.65, 1),
        ("mirror", "scripted", FIRST_GUESS, 1000, 0.55, 1),
    ],
)
def test_the_scenario_is_as_hard_as_it_was_set_to_be(name, player, opponent, battles, low, high):
    assert low <= play_match(shipped(name), player, opponent, battles, 10**6).win_rate <= high


def test_the_search_improves_on_a_poor_guess(arena):
    guess = FIRST_GUESS | {"buff": 5, "debuff": 5, "mp_spent": 8}
    weights = tune_script(arena, guess, generations=2, battles=15)
    assert weights.keys() == script_weights().keys()
    assert play_match(arena, weights, guess, 400).win_rate > 0.65
