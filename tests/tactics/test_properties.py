"""What holds in every turn of random battles on random maps."""

from functools import cache, partial
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.tactics import PlainRules, random_scenarios
from wits.battles import Battle


def turns(scenario, seed):
    """Yields the battle at each turn, all its candidates, and the index of a random one."""
    battle, random = Battle(scenario, seed), np.random.default_rng(seed)
    while not battle.is_over:
        battle.widen()
        turn, candidates = battle.hash(), battle.candidates()
        choice = int(random.integers(len(candidates)))
        yield battle, candidates, choice
        if battle.hash() == turn and not battle.is_over:
            battle.act(choice)


@settings(max_examples=30)
@given(random_scenarios(), st.integers(0, 99))
def test_nobody_stands_in_a_wall_or_on_another_or_walks_further_than_it_may(scenario, seed):
    rules = PlainRules(scenario)
    for battle, candidates, choice in turns(scenario, seed):
        units = battle.units()
        actor, standing = units[battle.actor], [unit for unit in units if unit.hp]
        cells = [cell for unit in standing for cell in rules.cells(unit)]
        assert len(cells) == len(set(cells))
        assert not any(rules.view(unit).is_solid(unit.cell) for unit in standing)
        expected = rules.destinations(units, actor)
        assert battle.destinations() == pytest.approx(expected)
        assert {each.destination for each in candidates} == expected.keys()
        end, index = candidates[choice].destination, battle.actor
        path = battle.path_to(end)
        cost = sum(rules.view(actor).steps(a)[b] for a, b in pairwise(path))
        assert (path[0], path[-1], cost) == (actor.cell, end, pytest.approx(expected[end]))
        battle.act(choice)
        assert battle.units()[index].cell == end


@settings(max_examples=30)
@given(random_scenarios(), st.integers(0, 99))
def test_nobody_hits_what_it_cannot_see_or_reach(scenario, seed):
    rules, skills = PlainRules(scenario), {each["id"]: each for each in scenario.data["skills"]}
    rules.distances_from = cache(rules.distances_from)
    for battle, candidates, choice in turns(scenario, seed):
        units, index, action = battle.units(), battle.actor, candidates[choice]
        if action.skill is None:
            continue
        skill, area = skills[action.skill], set(battle.area(choice))
        eyes = rules.cells(units[index], action.destination)
        reaches = partial(rules.reaches, skill.get("line_of_sight", True))
        ranges = skill.get("min_range", 0), skill.get("max_range", 1)

        events = battle.act(choice)
        for hit in {e.unit for e in events if e.skill and e.kind != "skill"}:
            body = eyes if hit == index else rules.cells(units[hit])
            assert body & area
            if skill.get("area") in ("cross", "circle"):
                assert reaches(eyes, [action.aim], *ranges)
                assert reaches([action.aim], body, 0, skill["radius"])
            else:
                assert reaches(eyes, body, *ranges)
            if skill["target"] == "enemy" and units[hit].team == units[index].team:
                assert skill["friendly_fire"]
                assert skill["area"] != "single"


@settings(max_examples=30)
@given(random_scenarios(), st.integers(0, 99))
def test_a_battle_replays_from_its_seed_and_its_actions(scenario, seed):
    battle, again = Battle(scenario, seed), Battle(scenario, seed)
    while not battle.is_over:
        choice = int(battle.score("random").argmax())
        again.widen()
        same = again.candidates().index(battle.candidates()[choice])
        assert (again.act(same), again.hash()) == (battle.act(choice), battle.hash())
    assert (again.is_over, again.winner) == (True, battle.winner)


@settings(max_examples=30)
@given(random_scenarios(), st.integers(0, 99))
def test_the_shortlist_costs_the_fixed_policies_nothing(scenario, seed):
    battle = Battle(scenario, seed)
    while not battle.is_over:
        shortlist = battle.candidates()
        best = [battle.score(policy).max() for policy in ("scripted", "greedy")]
        assert len(set(shortlist)) == len(shortlist) <= 32
        battle.widen()
        assert best == pytest.approx([battle.score(p).max() for p in ("scripted", "greedy")])
        battle.act(int(battle.score("greedy" if seed % 2 else "random").argmax()))
