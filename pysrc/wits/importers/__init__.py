"""Maps from other tools: Tiled, LDtk, images, and grids in CSV or plain text."""

from collections.abc import Callable
from pathlib import Path

from wits.errors import InputError, located
from wits.files import read_file
from wits.importers.choices import ChoiceNeededError, Choices, Imported
from wits.importers.image import import_image
from wits.importers.ldtk import import_ldtk
from wits.importers.problems import import_problems
from wits.importers.text import import_text
from wits.importers.tiled import import_tiled
from wits.maps.map import MAX_MAP_MEGABYTES, Map

__all__ = ["ChoiceNeededError", "Choices", "Imported", "import_map"]

Importer = Callable[[bytes, Path, Choices], Imported]


def _import_native(content: bytes, path: Path, choices: Choices) -> Imported:
    choices.allow_only()
    return Imported(Map.parse(content))


def _import_json(content: bytes, path: Path, choices: Choices) -> Imported:
    """Both editors also save as plain .json."""
    importer = import_ldtk if b'"jsonVersion"' in content else import_tiled
    return importer(content, path, choices)


_IMPORTERS: dict[str, Importer] = {
    ".wmap": _import_native,
    ".map": _import_native,
    ".scen": import_problems,
    ".tmx": import_tiled,
    ".tmj": import_tiled,
    ".ldtk": import_ldtk,
    ".json": _import_json,
    ".png": import_image,
    ".csv": import_text,
    ".tsv": import_text,
    ".txt": import_text,
}


def import_map(path: Path, choices: Choices | None = None) -> Imported:
    """Reads a map by its suffix. Where what is solid is unclear, raises ChoiceNeededError."""
    importer = _IMPORTERS.get(path.suffix.lower())
    if not importer:
        raise InputError(f"{path}: the name of a map must end in one of {' '.join(_IMPORTERS)}")
    content = read_file(path, MAX_MAP_MEGABYTES)
    with located(path):
        if not content:
            raise InputError("the file is empty")
        imported = importer(content, path, choices or Choices())
        imported.map.format()  # The library has the last word on names, weights and sizes.
    return imported
