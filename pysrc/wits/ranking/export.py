"""The trees and the network as one ONNX graph."""

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from wits.battles import Ranker, Scenario
from wits.battles.batch import BattleBatch, Observation
from wits.models import Model
from wits.models.export import check_agreement, finish_model, trace_network
from wits.models.trees import TREE_OPSET, tree_node
from wits.native import lib, text
from wits.ranking.leaves import LeafModel
from wits.ranking.network import RankerNetwork, Translator, Vocabulary

SCHEMA = text(lib.wits_ranker_schema())


class _DeepPart(nn.Module):
    """Gives the network's scores, and lays out the rows that the trees read."""

    def __init__(self, network: RankerNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(
        self, state: Tensor, actor_ids: Tensor, candidates: Tensor, candidate_ids: Tensor
    ) -> tuple[Tensor, Tensor]:
        rows = torch.cat([state.expand(candidates.shape[0], -1), candidates], dim=1)
        return self.network(state, actor_ids, candidates, candidate_ids), rows


def export_ranker(
    network: RankerNetwork,
    leaves: LeafModel,
    leaf_scale: float,
    vocabulary: Vocabulary,
    scenario: Scenario,
) -> Model:
    """Makes the model that scores by the network plus `leaf_scale` times the leaves' log-odds."""
    example = Observation(
        np.zeros((1, lib.WITS_STATE_FEATURES), np.float32),
        np.zeros((1, lib.WITS_ACTOR_IDS), np.int64),
        np.zeros((3, lib.WITS_CANDIDATE_FEATURES), np.float32),
        np.zeros((3, lib.WITS_CANDIDATE_IDS), np.int64),
    )
    batched = {"candidates": "count", "candidate_ids": "count"}
    proto = trace_network(_DeepPart(network), example._asdict(), batched, ["deep", "tree_rows"])
    make_node = onnx.helper.make_node
    proto.graph.node.extend(
        [
            tree_node(
                leaves.booster, list(leaves.weights * leaf_scale), "tree_rows", "tree_column"
            ),
            make_node("Constant", [], ["column_axis"], value_ints=[1]),
            make_node("Squeeze", ["tree_column", "column_axis"], ["trees"]),
            make_node("Add", ["deep", "trees"], ["scores"]),
        ]
    )
    del proto.graph.output[1]
    proto.graph.output[0].name = "scores"
    proto.opset_import.append(TREE_OPSET)
    lists = {"skills": vocabulary.skills, "units": vocabulary.units}
    model = finish_model(proto, "ranker", SCHEMA, lists)

    # One whole battle, scored as a game would and as training did.
    ranker, translator = Ranker(model, scenario), Translator(scenario, vocabulary)
    batch = BattleBatch(scenario, [0], (None, None))
    while len(batch.waiting):
        seen = translator.translate(batch.observe())
        with torch.no_grad():
            trained = network(*map(torch.from_numpy, seen)).numpy()
        trained += leaf_scale * leaves.log_odds(seen)
        check_agreement(ranker.score(batch.battles[0]), trained)
        batch.act(trained.argmax(keepdims=True))
    return model
