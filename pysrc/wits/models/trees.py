"""LightGBM's trees, or scikit-learn's, as one ONNX node."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import onnx
from numpy.typing import NDArray

if TYPE_CHECKING:
    import lightgbm

TREE_OPSET = onnx.helper.make_opsetid("ai.onnx.ml", 3)

#: LightGBM reads anything this near to zero as zero.
_ZERO_BAND = np.float32(1e-35)


def _float32_threshold(threshold: float) -> float:
    """The float32 that splits float32 inputs just as the float64 threshold does."""
    nearest = np.float32(min(threshold, float(np.finfo(np.float32).max)))
    too_high = float(nearest) > threshold or nearest == -_ZERO_BAND
    return float(np.nextafter(nearest, np.float32(-np.inf)) if too_high else nearest)


def tree_node(
    booster: "lightgbm.Booster", leaf_values: Sequence[NDArray[Any]], source: str, result: str
) -> onnx.NodeProto:
    """A node that sums `leaf_values[tree][leaf]` over the leaves that a row reaches.

    A split on a categorical feature must ask for one category: see `max_cat_to_onehot`.
    """
    columns: dict[str, list[Any]] = defaultdict(list)

    def add(**values: Any) -> None:
        for name, value in values.items():
            columns[name].append(value)

    for tree, description in enumerate(booster.dump_model()["tree_info"]):
        queue = [description["tree_structure"]]
        for number, node in enumerate(queue):
            is_split = "split_feature" in node
            threshold, is_category = (
                float(node.get("threshold", 0)),
                node.get("decision_type") == "==",
            )
            # Where training saw no NaN, LightGBM reads one as zero.
            nan_goes_left = (
                node["default_left"] if node.get("missing_type") == "NaN" else threshold >= 0
            )
            add(
                nodes_treeids=tree,
                nodes_nodeids=number,
                nodes_modes="BRANCH_EQ" if is_category else "BRANCH_LEQ" if is_split else "LEAF",
                nodes_featureids=node.get("split_feature", 0),
                nodes_values=_float32_threshold(threshold),
                nodes_truenodeids=len(queue) if is_split else 0,
                nodes_falsenodeids=len(queue) + 1 if is_split else 0,
                nodes_missing_value_tracks_true=int(is_split and nan_goes_left and not is_category),
            )
            if is_split:
                queue += node["left_child"], node["right_child"]
            else:
                value = float(leaf_values[tree][node.get("leaf_index", 0)])
                add(target_treeids=tree, target_nodeids=number, target_ids=0, target_weights=value)
    return _ensemble(columns, 1, source, result)


def forest_node(forest: Any, source: str, result: str) -> onnx.NodeProto:
    """A node that gives a scikit-learn forest's `predict_proba`, for inputs with no NaN."""
    columns: dict[str, list[Any]] = defaultdict(list)
    for number, tree in enumerate(each.tree_ for each in forest.estimators_):
        is_split = tree.children_left >= 0
        leaves, classes = np.nonzero(tree.value[:, 0] * ~is_split[:, None])
        for name, values in {
            "nodes_treeids": [number] * tree.node_count,
            "nodes_nodeids": range(tree.node_count),
            "nodes_modes": np.where(is_split, "BRANCH_LEQ", "LEAF").tolist(),
            "nodes_featureids": (tree.feature * is_split).tolist(),
            "nodes_values": map(_float32_threshold, tree.threshold),
            "nodes_truenodeids": (tree.children_left * is_split).tolist(),
            "nodes_falsenodeids": (tree.children_right * is_split).tolist(),
            "target_treeids": [number] * len(leaves),
            "target_nodeids": leaves.tolist(),
            "target_ids": classes.tolist(),
            "target_weights": (tree.value[leaves, 0, classes] / forest.n_estimators).tolist(),
        }.items():
            columns[name] += values
    return _ensemble(columns, int(forest.n_classes_), source, result)


def _ensemble(columns: dict[str, Any], targets: int, source: str, result: str) -> onnx.NodeProto:
    attributes: dict[str, Any] = columns | {"domain": TREE_OPSET.domain, "n_targets": targets}
    return onnx.helper.make_node("TreeEnsembleRegressor", [source], [result], **attributes)
