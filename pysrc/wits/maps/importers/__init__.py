"""Maps from other tools: Tiled, LDtk, images, and grids in CSV or plain text."""

from collections.abc import Callable
from pathlib import Path

from wits.errors import InputError, located
from wits.io.files import read_file
from wits.maps.importers.choices import ChoiceNeededError, Choices, Imported
from wits.maps.importers.image import import_image
from wits.maps.importers.ldtk import import_ldtk, read_ldtk
from wits.maps.importers.levels.baking import import_level
from wits.maps.importers.levels.level import Level
from wits.maps.importers.problems import import_problems
from wits.maps.importers.text import import_text
from wits.maps.importers.tiled import read_tiled
from wits.maps.map import MAX_MAP_MEGABYTES, Map

__all__ = ["ChoiceNeededError", "Choices", "Imported", "import_map", "read_level"]

Importer = Callable[[bytes, Path, Choices], Imported]


def _import_native(content: bytes, path: Path, choices: Choices) -> Imported:
    choices.allow_only()
    return Imported(Map.parse(content))


def _import_tiled(content: bytes, path: Path, choices: Choices) -> Imported:
    return import_level(read_tiled(content, path, choices), choices)


_IMPORTERS: dict[str, Importer] = {
    ".wmap": _import_native,
    ".map": _import_native,
    ".scen": import_problems,
    ".tmx": _import_tiled,
    ".tmj": _import_tiled,
    ".ldtk": import_ldtk,
    ".json": _import_tiled,
    ".png": import_image,
    ".csv": import_text,
    ".tsv": import_text,
    ".txt": import_text,
}


def import_map(path: Path, choices: Choices | None = None) -> Imported:
    """Reads a map by its suffix. Where what is solid is unclear, raises ChoiceNeededError."""
    content, importer = _open(path)
    with located(path):
        imported = importer(content, path, choices or Choices())
        imported.map.format()  # The library has the last word on names, weights and sizes.
    return imported


def read_level(path: Path, choices: Choices) -> Level | None:
    """What a Tiled or LDtk file holds, before any wall is decided; None for any other file."""
    content, importer = _open(path)
    with located(path):
        if importer is import_ldtk:
            return read_ldtk(content, path, choices)
        return read_tiled(content, path, choices) if importer is _import_tiled else None


def _open(path: Path) -> tuple[bytes, Importer]:
    suffix = path.suffix.lower()
    if suffix not in _IMPORTERS:
        raise InputError(f"{path}: the name of a map must end in one of {' '.join(_IMPORTERS)}")
    content = read_file(path, MAX_MAP_MEGABYTES)
    if not content:
        raise InputError(f"{path}: the file is empty")
    # Both editors also save as plain .json, and so do programs that hold a grid as nested lists.
    if suffix == ".json" and b'"jsonVersion"' in content:
        suffix = ".ldtk"
    elif suffix == ".json" and content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"["):
        suffix = ".txt"
    return content, _IMPORTERS[suffix]
