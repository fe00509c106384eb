import lightgbm
import numpy as np
import pytest
from onnx import TensorProto, helper

from wits.models import Model
from wits.models.trees import TREE_OPSET, tree_node


def thresholds(node):
    if "split_feature" in node:
        yield node["split_feature"], node["threshold"]
        yield from thresholds(node["left_child"])
        yield from thresholds(node["right_child"])


@pytest.mark.parametrize("trained_with_nan", [False, True])
def test_converted_trees_reach_lightgbms_leaves_on_every_edge(trained_with_nan):
    random = np.random.default_rng(0)
    inputs = random.standard_normal((3000, 4)).astype(np.float32)
    inputs[:, 3] = random.integers(-1, 2, 3000)
    labels = np.sin(3 * inputs[:, 0]) + inputs[:, 1] * inputs[:, 2] + 2 * (inputs[:, 3] == 0)
    if trained_with_nan:
        inputs[random.random(inputs.shape) < 0.1] = np.nan
    booster = lightgbm.train(
        {"num_leaves": 16, "verbosity": -1}, lightgbm.Dataset(inputs, labels), 5
    )

    probes = []
    for tree in booster.dump_model()["tree_info"]:
        for feature, threshold in thresholds(tree["tree_structure"]):
            on = np.float32(np.clip(threshold, -1e30, 1e30))
            for value in (
                on,
                np.nextafter(on, np.float32(-np.inf)),
                np.nextafter(on, np.float32(np.inf)),
                np.nan,
            ):
                probes.append(inputs[:60].copy())
                probes[-1][:, feature] = value
    rows = np.concatenate(probes)

    # Each tree's leaf is one hexadecimal digit of the sum.
    digits = 16.0 ** np.arange(5)
    graph = helper.make_graph(
        [tree_node(booster, list(np.outer(digits, np.arange(16))), "rows", "sum")],
        "trees",
        [helper.make_tensor_value_info("rows", TensorProto.FLOAT, ["count", 4])],
        [helper.make_tensor_value_info("sum", TensorProto.FLOAT, ["count", 1])],
    )
    model = Model(
        helper.make_model(graph, opset_imports=[TREE_OPSET], ir_version=10).SerializeToString()
    )
    assert (
        model.run({"rows": rows})["sum"][:, 0] == booster.predict(rows, pred_leaf=True) @ digits
    ).all()
