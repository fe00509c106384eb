import pytest

from support.worker import converse
from wits.host import bundle


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def train(tmp_path, current):
    params = {"files": [], "generated": 4, "steps": 4, "seed": 0, "output": tmp_path / "new.onnx"}
    return converse(("train_selector", {**params, "current": current}))[0]


def test_a_selector_is_plotted_and_compared_with_the_current_one(tmp_path):
    *reports, answer = train(tmp_path, bundle.MODELS / "path_selector.onnx")
    assert [each["x"] for each in reports if each.get("curve") == "Held-out maps"] == [1, 2, 3, 4]
    scores = {each["name"]: each["score"] for each in answer["result"]["scores"]}
    assert scores["current"] >= 1
    assert scores["new"] >= scores["a perfect choice"] >= 1


def test_a_current_model_of_another_kind_is_named_and_does_not_stop_training(tmp_path):
    result = train(tmp_path, bundle.MODELS / "battle_ranker.onnx")[-1]["result"]
    assert "is a ranker, not a selector" in result["current_problem"]
    assert "current" not in [each["name"] for each in result["scores"]]
