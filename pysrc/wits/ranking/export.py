"""The trees and the network as one ONNX graph.

It is written node by node, not traced: a turn has few candidates, so its time goes by the number of
nodes more than by their arithmetic.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from wits.battles.batch import Observation
from wits.models import Model
from wits.models.export import IR_VERSION, OPSET, check_agreement, finish_model
from wits.models.trees import TREE_OPSET, tree_node
from wits.ranking.examples import Vocabulary, take
from wits.ranking.gld import Gld
from wits.ranking.leaves import LeafModel
from wits.ranking.network import RankerNetwork
from wits.ranking.scaling import CumulativeScaler, LinearScaler

_CHECKED_STATES, _CHECKED_CANDIDATES = 20, 50


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | Tensor, **attributes: Any) -> str:
        """Takes names of values, and constants. Returns the name of the result."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"{operator.lower()}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, value: Tensor) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value.detach().numpy(), name))
        return name


def _scaled(graph: _Graph, scaler: nn.Module, features: str) -> str:
    if isinstance(scaler, LinearScaler):
        return graph.add("Mul", graph.add("Sub", features, scaler.origin), scaler.slope)
    if isinstance(scaler, CumulativeScaler):
        axis = torch.tensor([1])
        offsets = graph.add("Sub", graph.add("Unsqueeze", features, axis), scaler.starts)
        ramps = graph.add("Mul", offsets, scaler.slopes)
        shares = graph.add("Clip", ramps, torch.tensor(0.0), torch.tensor(1.0))
        return graph.add("ReduceMean", shares, axis, keepdims=0)
    return features


def _deep_part(graph: _Graph, network: RankerNetwork, history: int) -> str:
    """Each product of the first layer is added to the one before, and the state's have one row."""
    table = torch.cat([network.skills.weight, network.units.weight])
    first_unit, size = network.skills.weight.shape

    def embedded(ids: str, offsets: list[int]) -> str:
        rows = graph.add("Add", ids, torch.tensor(offsets))
        return graph.add("Flatten", graph.add("Gather", table, rows))

    for_state, for_actor, for_history = network.state_part.weight.tensor_split(
        [-2 * size, -size], dim=1
    )
    for_candidates, for_ids = network.candidate_part.weight.tensor_split([-2 * size], dim=1)
    products = [
        (_scaled(graph, network.scale_state, "state"), for_state),
        (
            embedded("actor_ids", [first_unit] + [0] * history),
            torch.cat([for_actor, *[for_history / history] * history], dim=1),
        ),
        (_scaled(graph, network.scale_candidates, "candidates"), for_candidates),
        (embedded("candidate_ids", [0, first_unit]), for_ids),
    ]
    hidden: str | Tensor = network.state_part.bias
    for inputs, weights in products:
        hidden = graph.add("Gemm", inputs, weights.T, hidden)
    for layer in network.head:
        if isinstance(layer, nn.Linear):
            hidden = graph.add("Gemm", graph.add("Relu", hidden), layer.weight.T, layer.bias)
    return str(hidden)


def _tree_part(graph: _Graph, leaves: LeafModel) -> str:
    """Lays out the rows as `tree_inputs` does."""
    actor_ids, candidate_ids = (
        graph.add("Cast", ids, to=TensorProto.FLOAT) for ids in ("actor_ids", "candidate_ids")
    )
    column = graph.add("Concat", graph.add("Shape", "candidates", end=1), torch.tensor([1]), axis=0)
    shared = graph.add("Expand", graph.add("Concat", "state", actor_ids, axis=1), column)
    rows = graph.add("Concat", shared, "candidates", candidate_ids, axis=1)
    graph.nodes.append(tree_node(leaves.booster, list(leaves.weights), rows, "trees"))
    return "trees"


def ranker_graph(gld: Gld, examples: Observation) -> onnx.ModelProto:
    """Its inputs are an `Observation` of one state, as wide as the examples. It gives `scores`."""
    graph, parts = _Graph(), []
    if gld.network:
        parts.append(_deep_part(graph, gld.network, examples.actor_ids.shape[1] - 1))
    if gld.leaves:
        parts.append(_tree_part(graph, gld.leaves))
    if gld.chance_share is not None:
        parts = [
            graph.add("Mul", graph.add("Sigmoid", part), torch.tensor(share))
            for part, share in zip(parts, (1 - gld.chance_share, gld.chance_share), strict=True)
        ]
    graph.add("Squeeze", graph.add("Add", *parts) if parts[1:] else parts[0], torch.tensor([1]))
    graph.nodes[-1].output[0] = "scores"

    heights: list[int | str] = [1, 1, "count", "count"]
    inputs = [
        helper.make_tensor_value_info(
            name, helper.np_dtype_to_tensor_dtype(part.dtype), [rows, part.shape[1]]
        )
        for (name, part), rows in zip(examples._asdict().items(), heights, strict=True)
    ]
    scores = helper.make_tensor_value_info("scores", TensorProto.FLOAT, ["count"])
    return helper.make_model(
        helper.make_graph(graph.nodes, "ranker", inputs, [scores], graph.constants),
        opset_imports=[helper.make_opsetid("", OPSET), TREE_OPSET],
        ir_version=IR_VERSION,
    )


def export_ranker(
    gld: Gld,
    examples: Observation,
    vocabulary: Vocabulary,
    schema: str,
    kind: str = "ranker",
    lists: Mapping[str, Sequence[str]] | None = None,
) -> Model:
    """Makes the model, and checks it against `gld` on some of the examples.

    `schema` names the features, and `lists` are further metadata.
    """
    known = {"skills": vocabulary.skills, "units": vocabulary.units}
    model = finish_model(ranker_graph(gld, examples), kind, schema, {**known, **(lists or {})})
    random = np.random.default_rng(0)
    for rows in random.integers(len(examples.state), size=(_CHECKED_STATES, _CHECKED_CANDIDATES)):
        some, first = take(examples, rows), take(examples, np.full_like(rows, rows[0]))
        turn = some._replace(state=first.state, actor_ids=first.actor_ids)
        inputs = turn._replace(state=turn.state[:1], actor_ids=turn.actor_ids[:1])
        check_agreement(model.run(inputs._asdict())["scores"], gld.predict(turn))
    return model
