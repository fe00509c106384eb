import random

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from support.games import GAMES, Nim, drawn_level
from wits.errors import InputError
from wits.games import Arcade, Generalist, RulesGame
from wits.games.generalist import PROBE_SCHEMA, play, probe
from wits.models import Model
from wits.models.export import finish_model
from wits.tournaments.tournament import AGENTS

NAMES = PROBE_SCHEMA.split()
YARD = "P...#g ..#... g.#..# .....E"


def probes_of(game):
    return dict(zip(NAMES, probe(game), strict=True))


def meta_agent(team, **weights):
    """Each specialist has a branch of its name, and a score that is linear in the probes."""
    matrix = np.float32([weights.get(name, [0] * len(team)) for name in NAMES])
    outputs = ["scores", "branches"]
    graph = helper.make_graph(
        [helper.make_node("MatMul", ["probes", "weights"], [name]) for name in outputs],
        "linear",
        [helper.make_tensor_value_info("probes", TensorProto.FLOAT, [1, len(NAMES)])],
        [helper.make_tensor_value_info(x, TensorProto.FLOAT, [1, len(team)]) for x in outputs],
        [numpy_helper.from_array(matrix, "weights")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=10)
    return finish_model(model, "meta-agent", PROBE_SCHEMA, {"team": team, "branches": team})


@pytest.mark.parametrize("team", AGENTS[1:])
def test_each_specialist_wins_where_random_play_does_not(team):
    def wins(name):
        games = [Arcade(drawn_level(YARD)) for _ in range(4)]
        plays = (play(game, [Generalist(name, seed=n)], 40) for n, game in enumerate(games))
        return sum(each.outcome.winner == 0 for each in plays)

    assert wins(team) >= 3 > wins("random")


@pytest.mark.parametrize("team", ["alpha_beta", "mcts", "olets", "one_step+olets+alpha_beta"])
def test_a_search_for_two_finds_the_winning_move(team):
    assert Generalist(team.replace("+", " "), work=3000).choose(RulesGame(Nim(6))).action == 2


@pytest.mark.parametrize("name", GAMES)
def test_probes_and_voters_stay_within_the_work_however_it_is_sliced(name):
    model = meta_agent(["evolution", "olets", "mcts"], players=[3, 2, 1])
    game, chance, work = GAMES[name](0), random.Random(0), 40_000 if name == "skirmish" else 3000
    whole, sliced = (Generalist("random", model, work, 1, 3, 2) for _ in range(2))
    for _ in range(3):
        sliced.begin(game)
        while not (decision := sliced.think(chance.randrange(work // 9))).is_done:
            assert decision.action in game.actions()
        assert decision == whole.choose(game)
        assert decision.work < 1.3 * work
        game.apply(decision.action)


def test_probes_tell_chance_and_danger():
    calm, wild = (
        probes_of(Arcade(drawn_level(picture), slip))
        for picture, slip in (("P........E", 0), ("P...M....E ..........", 0.3))
    )
    assert (calm["chance"], calm["surprise"], calm["losses"]) == (0, 0, 0)
    assert wild["chance"] == 1 and wild["surprise"] > 0 and wild["losses"] > 0.3


@pytest.mark.parametrize(("interval", "played"), [(0, ["olets"]), (2, ["olets", "best_first"])])
def test_it_switches_as_the_game_changes_only_if_it_probes_again(interval, played):
    model = meta_agent(["olets", "best_first"], players=[0.05, 0], wins=[0, 1])
    game = Arcade(drawn_level("P" + "." * 30 + "E"))
    agent, seen = Generalist(model=model, work=1000, probe_interval=interval), []
    while not game.is_over:
        seen.append(agent.choose(game).specialist)
        game.apply(1)
    assert list(dict.fromkeys(seen)) == played


def test_reweighting_the_objectives_changes_what_it_does():
    def gems_taken(score):
        game, agent = Arcade(drawn_level("gPM g.. g.. ..g"), 0.3, 0.5), Generalist("olets")
        agent.reweight(score=score, survive=1 / score)
        return [agent.choose(game).action for _ in range(8)]

    assert gems_taken(100) != gems_taken(0.01)


def test_without_a_usable_model_its_team_plays_and_it_warns_once(shipped_selector):
    proto = onnx.load_from_string(meta_agent(["olets"], players=[np.nan]).content)
    for model, cause in (
        (shipped_selector, "not a meta-agent"),
        (Model(proto.SerializeToString()), "NaN"),
    ):
        agent = Generalist("mcts", model)
        with pytest.warns(UserWarning, match=cause) as warned:
            decisions = [agent.choose(GAMES["pentago"](0)) for _ in range(2)]
        assert (len(warned), decisions[1].specialist, decisions[1].branch) == (1, "mcts", "")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"team": "guess"}, "no agent 'guess'"),
        ({"team": ""}, "at least one"),
        ({"team": "mcts:deep=3"}, "no setting 'deep'"),
        ({"team": "mcts:depth=2.5"}, "whole number from 1 to 1024"),
        ({"team": "mcts " * 33}, "limit of 32"),
        ({"work": 0}, "above 0"),
        ({"voters": 2**40}, "too large"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        Generalist(**settings)
