"""Telling apart what a command is given: scenarios, a game's scene, or logs."""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum
from pathlib import Path

from wits.battles import Scenario
from wits.errors import InputError
from wits.logs import reader, scene
from wits.logs.games import Game
from wits.logs.scene import SceneGame
from wits.logs.simulation import ScenarioGame


class Source(Enum):
    SCENARIO = "a scenario"
    SCENE = "a scene"
    LOG = "a log"


def _kind_of(path: Path) -> Source:
    if path.is_dir() or path.suffix.lower() == reader.SUFFIX:
        return Source.LOG
    if path.suffix.lower() in scene.SUFFIXES:
        return Source.SCENE
    with suppress(OSError), path.open("rb") as file:
        if b'"wits-log"' in file.read(64):
            return Source.LOG
    return Source.SCENARIO


def kind_of(paths: Sequence[Path]) -> Source:
    """They must all be of one kind, and there can be only one scene."""
    kind = _kind_of(paths[0])
    for path in paths[1:]:
        if kind is Source.SCENE or _kind_of(path) is not kind:
            raise InputError(f"{path}: {_kind_of(path).value} cannot be mixed with {paths[0]}")
    return kind


def load_game(path: Path) -> Game:
    kind = _kind_of(path)
    if kind is Source.LOG:
        raise InputError(f"{path}: a log cannot be played; name a scenario or a scene")
    return SceneGame(path) if kind is Source.SCENE else ScenarioGame(Scenario.load(path))
