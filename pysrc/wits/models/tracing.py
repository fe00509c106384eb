"""Turning a torch network into an ONNX graph."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import onnx
import torch
from numpy.typing import NDArray

from wits.models.export import IR_VERSION, OPSET


def trace_network(
    network: torch.nn.Module,
    inputs: Mapping[str, NDArray[Any]],
    batched: Mapping[str, str],
    outputs: Sequence[str],
) -> onnx.ModelProto:
    """Traces a network on example inputs. `batched` names the first dimension of those it frees."""
    dimensions = {name: torch.export.Dim(name) for name in batched.values()}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network.eval(),
            tuple(torch.from_numpy(array) for array in inputs.values()),
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_shapes=[
                {0: dimensions[batched[name]]} if name in batched else None for name in inputs
            ],
            opset_version=OPSET,
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    # The exporter's notes hold stack traces, with paths of the machine that trained the model.
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        part.ClearField("metadata_props")
    graph.ClearField("value_info")
    model.ir_version = IR_VERSION
    return model
