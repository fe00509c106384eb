"""The demo game: opened in the editor, or exported and asked for its report."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from wits.errors import SetupError
from wits.host import bundle, system
from wits.shipping.godot.engine import Engine
from wits.shipping.godot.export import export_game
from wits.shipping.godot.install import copy_if_changed, install_addon

_GENERATED = shutil.ignore_patterns(".godot", "addons", "models", "export_presets.cfg")


def _equip(project: Path) -> Path:
    install_addon(project)
    for model in bundle.MODELS.glob("*.onnx"):
        copy_if_changed(model, project / "models" / model.name)
    return project


def copy_demo(project: Path) -> Path:
    """Makes a working copy of the demo project in a new folder."""
    shutil.copytree(bundle.DEMO, project, ignore=_GENERATED)
    return _equip(project)


def open_demo(engine: Engine) -> int:
    """Runs the editor on the demo until it is closed, and returns its exit status."""
    project = bundle.DEMO if bundle.IS_CHECKOUT else Path("wits-demo").absolute()
    project = _equip(project) if project.exists() else copy_demo(project)
    system.announce(f"opening {project} in Godot {engine.version}; press F5 there to play")
    return subprocess.run([engine.path, "--editor", "--path", project], check=False).returncode


def export_demo(engine: Engine, folder: Path) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        return export_game(engine, copy_demo(Path(scratch) / "demo"), folder, "wits_demo")


def last_json_line(output: str) -> dict[str, Any]:
    """Finds what a script printed for us among the engine's own lines."""
    for line in reversed(output.splitlines()):
        if line.startswith("{"):
            return dict(json.loads(line))
    raise SetupError(f"Godot printed no result:\n{output[-6000:]}")


def run_report(executable: Path) -> dict[str, Any]:
    return last_json_line(system.run_quietly([executable, "--headless", "--", "--report"]))
