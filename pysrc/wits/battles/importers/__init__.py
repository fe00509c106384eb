"""Scenarios from other tools: a spreadsheet's CSV, and an RPG Maker MV or MZ project."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from wits.battles.importers.imported import ImportedScenario
from wits.battles.importers.rpg_maker import import_rpg_maker
from wits.battles.importers.sheets import import_sheets
from wits.errors import InputError

__all__ = ["ImportedScenario", "import_scenario"]

_SHEET_SUFFIXES = (".csv", ".tsv", ".txt")
_PROJECT_SUFFIXES = (".json", ".rpgproject", ".rmmzproject")


def import_scenario(
    paths: Sequence[Path],
    into: Mapping[str, Any] | None = None,
    troop: str | None = None,
    level: int | None = None,
) -> ImportedScenario:
    """Reads CSV files, a folder of them, or an RPG Maker project by its folder or any of its files.

    CSV tables may be merged `into` a scenario's data, which is left as it is. In RPG Maker, the
    party fights `troop`, a name or a number, at `level`.
    """
    if not paths:
        raise InputError("name a CSV file or an RPG Maker data folder")
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder")
    if project := _find_project(paths[0]):
        if any(_find_project(path) != project for path in paths[1:]):
            raise InputError(f"{project}: an RPG Maker project is imported alone")
        if into is not None:
            raise InputError(f"{project}: only CSV tables can be merged into a scenario")
        return import_rpg_maker(project, troop, level)
    sheets = [sheet for path in paths for sheet in _find_sheets(path)]
    if troop is not None or level is not None:
        raise InputError(f"{paths[0]}: a troop and a level apply only to an RPG Maker project")
    return import_sheets(sheets, into)


def _find_project(path: Path) -> Path | None:
    """The data folder of the RPG Maker project that `path` is in or holds."""
    if path.is_file() and path.suffix.lower() not in _PROJECT_SUFFIXES:
        return None
    root = path if path.is_dir() else path.parent
    for folder in "", "data/", "www/data/":
        for file in root.glob(folder + "*"):
            if file.name.lower() in ("actors.json", "enemies.json", "skills.json"):
                return file.parent
    return None


def _find_sheets(path: Path) -> list[Path]:
    files = sorted(path.glob("*.[cCtT][sS][vV]")) if path.is_dir() else [path]
    if not files or files[0].suffix.lower() not in _SHEET_SUFFIXES:
        raise InputError(
            f"{path}: expected CSV files, or an RPG Maker data folder with Actors.json in it"
        )
    return files
