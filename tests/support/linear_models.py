"""Linear models that read the features which they are given weights for, in that order."""

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from wits.models.export import IR_VERSION, OPSET, finish_model

#: For selectors and meta-agents: the first scores 0.5, and the second the weighted sum.
ALGORITHMS, SPECIALISTS = ["astar", "lrta"], ["mcts", "olets"]


def features_of(schema):
    """Each as "group: name", or as its name if it has no group."""
    parts = [part.rpartition(":") for part in schema.split(";")]
    return [
        f"{group.strip()}{colon and ': '}{name}"
        for groups, colon, names in parts
        for group in groups.split(",")
        for name in names.split()
    ]


def linear_ranker(weights, kind="ranker", **lists):
    candidates = {name: x for name, x in weights.items() if name.startswith("candidate:")}
    state = {name: x for name, x in weights.items() if name not in candidates}
    nodes = [
        helper.make_node("MatMul", ["state", "state_weights"], ["shared"]),
        helper.make_node("MatMul", ["candidates", "weights"], ["own"]),
        helper.make_node("Add", ["shared", "own"], ["scores"]),
    ]
    inputs = [_floats("state", 1, len(state)), _floats("candidates", "n", len(candidates))]
    for name in "actor_ids", "candidate_ids":
        inputs.append(helper.make_tensor_value_info(name, TensorProto.INT64, [None, None]))
    values = {"state_weights": list(state.values()), "weights": list(candidates.values())}
    graph = _graph(nodes, inputs, [_floats("scores", "n")], values)
    return finish_model(graph, kind, "; ".join(weights), lists or {"skills": [], "units": []})


def linear_selector(weights):
    channels = {name: x for name, x in weights.items() if name.startswith("image")}
    requests = {name: x for name, x in weights.items() if name not in channels}
    nodes = [
        helper.make_node("GlobalAveragePool", ["map_image"], ["means"]),
        helper.make_node("Flatten", ["means"], ["embedding"]),
        helper.make_node("Gemm", ["map_embedding", "channel_weights", "bias"], ["shared"]),
        helper.make_node("MatMul", ["requests", "weights"], ["own"]),
        helper.make_node("Add", ["shared", "own"], ["scores"]),
    ]
    inputs = [
        _floats("map_image", "maps", len(channels), 64, 64),
        _floats("map_embedding", 1, len(channels)),
        _floats("requests", "n", len(requests)),
    ]
    outputs = [_floats("embedding", "maps", len(channels)), _floats("scores", "n", 2)]
    values = {"channel_weights": _second(channels), "weights": _second(requests), "bias": [0.5, 0]}
    graph = _graph(nodes, inputs, outputs, values)
    return finish_model(graph, "selector", "; ".join(weights), {"portfolio": ALGORITHMS})


def linear_meta_agent(weights):
    names = "scores", "branches"
    nodes = [helper.make_node("Gemm", ["probes", "weights", "bias"], [name]) for name in names]
    values = {"weights": _second(weights), "bias": [0.5, 0]}
    outputs = [_floats(name, 1, 2) for name in names]
    graph = _graph(nodes, [_floats("probes", 1, len(weights))], outputs, values)
    lists = {"team": SPECIALISTS, "branches": SPECIALISTS}
    return finish_model(graph, "meta-agent", " ".join(weights), lists)


def _second(weights):
    return [[0, weight] for weight in weights.values()]


def _floats(name, *shape):
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)


def _graph(nodes, inputs, outputs, values):
    constants = [numpy_helper.from_array(np.float32(x), name) for name, x in values.items()]
    graph = helper.make_graph(nodes, "linear", inputs, outputs, constants)
    opsets = [helper.make_opsetid("", OPSET)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
