"""Training battle rankers. train.py is the place to start reading."""

from importlib import import_module
from typing import Any

_MODULES = {"Critic": "labels", "Fitter": "gld", "export_ranker": "export", "train_ranker": "train"}


def __getattr__(name: str) -> Any:
    """These need torch, which a front that only reads the settings should not wait for."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
