import numpy as np
import onnx
import pytest

from support import SAMPLES
from support.scenarios import damage, gives, scenario_data, skill, unit
from wits.battles import Scenario, play_match
from wits.errors import InputError
from wits.ranking.labels import advantages
from wits.ranking.settings import RankerSettings
from wits.ranking.train import train_ranker


def test_advantages_follow_each_teams_own_chain_of_choices():
    random = np.random.default_rng(0)
    successor = np.array([2, 3, 4, -1, 5, 6, 7, -1])
    values, reward = random.random((2, 8)).astype(np.float32)
    expected = np.zeros(8)
    for row in reversed(range(8)):
        after = successor[row]
        expected[row] = (
            reward[row] if after < 0 else values[after] + 0.7 * expected[after]
        ) - values[row]
    assert advantages(successor, reward, values, 0.7) == pytest.approx(expected, abs=1e-6)


def test_training_finds_a_plan_that_greedy_misses():
    """Charging deals no damage, but the hits that follow it win the fight."""
    skills = [skill("hit", damage("a.attack")), skill("charge", gives("charged"), target="self")]
    sides = [[unit(name, "hit", "charge")] for name in "ab"]
    charged = {"id": "charged", "duration": 4, "multiply": {"attack": 3}}
    scenario = Scenario(scenario_data(skills, *sides, statuses=[charged], rules={"variance": 0.3}))
    model, result = train_ranker([scenario], RankerSettings(iterations=6, battles=600))
    assert play_match(scenario, "random", "greedy", 500).win_rate < 0.6
    assert result.win_rate > 0.95
    operators = {node.op_type for node in onnx.load_from_string(model.content).graph.node}
    assert {"TreeEnsembleRegressor", "Gather", "Relu"} <= operators


def test_the_seed_decides_the_model_at_any_thread_count(monkeypatch):
    scenario = Scenario.load(SAMPLES / "version1.wbattle")
    contents = []
    for threads, seed in (1, 0), (3, 0), (3, 1):
        monkeypatch.setattr("os.cpu_count", lambda threads=threads: threads)
        settings = RankerSettings(seed, iterations=2, battles=40, test_battles=10)
        contents.append(train_ranker([scenario], settings)[0].content)
    assert contents[0] == contents[1] != contents[2]


def test_battles_without_choices_are_refused():
    sides = [[unit(name, passives=["stone"])] for name in "ab"]
    scenario = Scenario(scenario_data([], *sides, statuses=[{"id": "stone", "stun": True}]))
    with pytest.raises(InputError, match="too few to learn from"):
        train_ranker([scenario], RankerSettings(iterations=1, battles=4))
