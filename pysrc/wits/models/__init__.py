"""ONNX models, run through the same C code as in a game. Only training needs torch."""

from wits.models.model import Model

__all__ = ["Model"]
