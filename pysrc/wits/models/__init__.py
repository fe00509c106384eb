"""ONNX models, run through the same C code as in a game. Only `export` needs torch."""

from wits.models.model import Model

__all__ = ["Model"]
