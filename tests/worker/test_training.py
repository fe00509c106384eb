from dataclasses import replace
from unittest import mock

import pytest

from support.worker import converse
from wits.host import bundle
from wits.workflows.training import write_selector


def train(folder, current, writer):
    params = {"files": [], "generated": 2, "steps": 4, "seed": 0, "output": folder / "new.onnx"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        patch.setattr("wits.worker.training.write_selector", writer)
        return converse(("train_selector", {**params, "current": current}))[0]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The worker's replies, and the report of the one training that these tests share."""
    reports = []

    def write(*arguments, **options):
        reports.append(write_selector(*arguments, **options))
        return reports[0]

    folder = tmp_path_factory.mktemp("selector")
    return train(folder, bundle.MODELS / "path_selector.onnx", write), reports[0]


def test_a_selector_is_plotted_and_compared_with_the_current_one(trained):
    *reports, answer = trained[0]
    assert [each["x"] for each in reports if each.get("curve") == "Held-out maps"] == [1, 2, 3, 4]
    scores = {each["name"]: each["score"] for each in answer["result"]["scores"]}
    assert scores["current"] >= 1
    assert scores["new"] >= scores["a perfect choice"] >= 1


def test_a_current_model_of_another_kind_is_named_and_does_not_stop_training(trained, tmp_path):
    writer = mock.Mock(return_value=replace(trained[1], rival=None))
    result = train(tmp_path, bundle.MODELS / "battle_ranker.onnx", writer)[-1]["result"]
    assert writer.call_args.kwargs["rival"] is None
    assert "is a ranker, not a selector" in result["current_problem"]
    assert "current" not in [each["name"] for each in result["scores"]]
