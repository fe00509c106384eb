"""Turning a graph into one self-describing ONNX file."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

from wits.errors import WitsError
from wits.models.model import Model
from wits.native import lib

#: What the oldest ONNX Runtime that Wits packages can load.
OPSET, IR_VERSION = 18, 10


def finish_model(
    model: onnx.ModelProto, kind: str, schema: str, lists: Mapping[str, Sequence[str]]
) -> Model:
    """Adds the metadata that the library checks before it uses a model, and loads the result."""
    metadata = {"kind": kind, "version": str(lib.WITS_MODEL_VERSION), "schema": schema}
    metadata |= {key: "\n".join(items) for key, items in lists.items()}
    onnx.helper.set_model_props(model, {f"wits.{key}": value for key, value in metadata.items()})
    onnx.checker.check_model(model)
    return Model(model.SerializeToString(), f"the trained {kind}")


def with_card(model: Model, card: Mapping[str, Any]) -> Model:
    """Records how a model was made and how it scored, as JSON under the key "wits.card"."""
    return with_metadata(model, "wits.card", json.dumps(card))


def with_metadata(model: Model, key: str, value: str) -> Model:
    proto = onnx.load_from_string(model.content)
    entries = {entry.key: entry.value for entry in proto.metadata_props}
    onnx.helper.set_model_props(proto, entries | {key: value})
    return Model(proto.SerializeToString(), model.name)


def check_agreement(exported: NDArray[Any], trained: NDArray[Any]) -> None:
    """Refuses an export whose scores are not those of the model that was trained."""
    if exported.shape != trained.shape or not np.allclose(exported, trained, rtol=1e-4, atol=1e-4):
        raise WitsError("the exported model's scores differ from the trained model's")
