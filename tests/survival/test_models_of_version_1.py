"""Each sample is a linear model with the inputs, outputs and metadata of its kind.

A warning here would mean that a model had been dropped for a fallback.
"""

import pytest

from support import SAMPLES
from support.games import GAMES
from support.logs import write_log
from wits.battles import Battle, Ranker, Scenario
from wits.games import Generalist, think
from wits.host import bundle
from wits.logs import read_logs
from wits.logs.features import Features, score_decisions
from wits.maps import Map, load_problems
from wits.models import Model
from wits.selection import Selector

pytestmark = pytest.mark.filterwarnings("error")


def sample(name):
    return Model.load(SAMPLES / f"models/version1_{name}.onnx")


def test_a_selector():
    level = Map.load(SAMPLES / "yard.map")
    problems = load_problems(SAMPLES / "yard.map.scen", level.bounds)
    assert str(Selector(sample("selector"), level.to_grid()).choose(problems, 32)[0]) == "lrta"


@pytest.mark.parametrize(("name", "file"), [("ranker", "arena"), ("tactics_ranker", "skirmish")])
def test_a_ranker(name, file):
    scenario = Scenario.load(bundle.DEMO / f"scenarios/{file}.wbattle")
    battle = Battle(scenario, 0)
    assert len(Ranker(sample(name), scenario).score(battle)) == len(battle.candidates())


def test_a_log_ranker(tmp_path):
    model = sample("log_ranker")
    features = Features.read(model)
    turn = {"team": 0, "candidates": {features.candidates.numbers[0]: [1, 2]}, "choice": 0}
    log = read_logs([write_log(tmp_path / "turn.jsonl", [turn, {"outcomes": [1]}])])
    first, second = score_decisions(model, features.encode(log), log.decisions["count"])
    assert first < second


@pytest.mark.parametrize("name", ["freecell", "pentago"])
def test_a_games_network(name):
    assert think(GAMES[name](0), model=sample(name), work=30_000).judged > 0


def test_a_meta_agent():
    assert Generalist(model=sample("meta_agent")).choose(GAMES["hunt"](0)).branch
