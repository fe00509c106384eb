"""Where the addon, the demo, the benchmarks and the trained models are."""

import os
from pathlib import Path

from wits import system

_PACKAGE = Path(__file__).resolve().parent

#: A wheel carries these files inside the package; otherwise they are the checkout's.
IS_CHECKOUT = not (_PACKAGE / "bundled").is_dir()
ROOT = _PACKAGE.parents[1] if IS_CHECKOUT else _PACKAGE / "bundled"

ADDON = ROOT / "addons" / "wits"
DEMO = ROOT / "godot_project"
MODELS = ROOT / "exported_models"
BENCHMARKS = ROOT / "benchmarks"


def data_folder() -> Path:
    """Where benchmarks and tests look for public data, which is no part of Wits."""
    beside = ROOT.parent / "shared" / "data"
    usual = beside if IS_CHECKOUT and beside.is_dir() else system.cache_folder() / "data"
    return Path(os.environ.get("WITS_DATA") or usual)
