"""ONNX models, run through the same C code as in a game. Only `tracing` needs torch."""

from wits.models.model import Model

__all__ = ["Model"]
