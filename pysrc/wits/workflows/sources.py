"""Telling apart what a command is given: scenarios, a game's scene, or logs."""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum
from pathlib import Path

from wits.battles import Scenario
from wits.errors import InputError
from wits.logs import reader, scene
from wits.logs.scenario import ScenarioSimulator
from wits.logs.scene import SceneSimulator
from wits.logs.simulator import Simulator
from wits.shipping.godot.engine import find_engine


class SourceKind(Enum):
    SCENARIO = "a scenario"
    SCENE = "a scene"
    LOG = "a log"


def _kind_of(path: Path) -> SourceKind:
    if path.is_dir() or path.suffix.lower() == reader.SUFFIX:
        return SourceKind.LOG
    if path.suffix.lower() in scene.SUFFIXES:
        return SourceKind.SCENE
    with suppress(OSError), path.open("rb") as file:
        if b'"wits-log"' in file.read(64):
            return SourceKind.LOG
    return SourceKind.SCENARIO


def kind_of(paths: Sequence[Path]) -> SourceKind:
    """They must all be of one kind, and there can be only one scene."""
    kind = _kind_of(paths[0])
    for path in paths[1:]:
        if kind is SourceKind.SCENE or _kind_of(path) is not kind:
            raise InputError(f"{path}: {_kind_of(path).value} cannot be mixed with {paths[0]}")
    return kind


def load_scene(path: Path) -> SceneSimulator:
    return SceneSimulator(path, lambda: find_engine().path)


def load_simulator(path: Path) -> Simulator:
    kind = _kind_of(path)
    if kind is SourceKind.LOG:
        raise InputError(f"{path}: a log cannot be played; name a scenario or a scene")
    return load_scene(path) if kind is SourceKind.SCENE else ScenarioSimulator(Scenario.load(path))
