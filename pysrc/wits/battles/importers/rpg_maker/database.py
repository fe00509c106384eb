"""The files of an RPG Maker MV or MZ data folder, checked for the fields that an import reads."""

import math
import re
from pathlib import Path
from typing import Any

from wits.errors import InputError, located
from wits.io.files import parse_json, read_file

#: An entry of one of the files, or a part of one.
Record = dict[str, Any]

_MAX_MEGABYTES = 64
_TRAITS = [{"code": int, "dataId": int, "value": float}]
_EQUIPMENT = {"params": [float], "traits": _TRAITS}
#: Each file's entries: a type, a list of one shape, or an object of shapes.
_SHAPES: dict[str, Record] = {
    "Actors": {"classId": int, "initialLevel": int, "equips": [int], "traits": _TRAITS},
    "Classes": {
        "params": [[float]],
        "learnings": [{"level": int, "skillId": int}],
        "traits": _TRAITS,
    },
    "Weapons": _EQUIPMENT,
    "Armors": _EQUIPMENT,
    "Enemies": {"params": [float], "actions": [{"skillId": int}], "traits": _TRAITS},
    "Troops": {"members": [{"enemyId": int}], "pages": [{"list": list}]},
    "Items": {},
    "Skills": {
        **dict.fromkeys(("scope", "occasion", "stypeId", "repeats", "speed"), int),
        **dict.fromkeys(("mpCost", "tpCost", "successRate"), float),
        "damage": {"type": int, "elementId": int, "formula": str, "variance": float},
        "effects": [{"code": int, "dataId": int, "value1": float, "value2": float}],
    },
    "States": {
        **dict.fromkeys(("restriction", "autoRemovalTiming", "minTurns", "maxTurns"), int),
        "traits": _TRAITS,
    },
}
_SYSTEM = {"gameTitle": str, "elements": [str], "partyMembers": [int], "magicSkills": [int]}
_REQUIRED = ("Actors", "Classes", "Enemies", "Skills")
_TYPE_NAMES = {
    int: "a whole number",
    float: "a number",
    str: "a text",
    list: "a list",
    dict: "an object",
}
#: What a field is when a file leaves it out, if that is not its type's zero.
_DEFAULTS = {"successRate": 100, "repeats": 1, "initialLevel": 1, "magicSkills": [1]}


class Database:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files = {file.name.lower(): file for file in folder.iterdir()}
        #: The files that a project should have, but that a battle can do without.
        self.missing: list[str] = []
        self._tables = {name: self._read_table(name) for name in _SHAPES}
        path, content = self._read("System")
        with located(path):
            self.system: Record = _conform(parse_json(content or b"{}"), _SYSTEM, "")

    def __getitem__(self, table: str) -> dict[int, Record]:
        """A file's entries, by their numbers."""
        return self._tables[table]

    def _read(self, name: str) -> tuple[Path, bytes | None]:
        path = self._files.get(f"{name.lower()}.json")
        if path:
            return path, read_file(path, _MAX_MEGABYTES) or b" "
        if name in _REQUIRED:
            raise InputError(f"{self._folder}: {name}.json is missing")
        self.missing.append(f"{name}.json")
        return self._folder, None

    def _read_table(self, name: str) -> dict[int, Record]:
        path, content = self._read(name)
        if content is None:
            return {}
        records, shape = {}, {"name": str, "note": str, "description": str, **_SHAPES[name]}
        with located(path):
            entries = parse_json(content)
            if not isinstance(entries, list):
                raise InputError("line 1: expected a list of entries, as RPG Maker writes")
            for index, entry in enumerate(entries):
                if entry is None:
                    continue
                try:
                    record = _conform(entry, {"id": int, **shape}, "")
                except InputError as error:
                    raise InputError(f"{_place_of(content, index)}: {error}") from None
                record["id"] = record["id"] or index
                record["name"] = _plain_text(record["name"])
                record["description"] = _plain_text(record["description"])
                records[record["id"]] = record
        return records


def is_blank(name: str) -> bool:
    """Whether an entry is only a gap or a heading in RPG Maker's list, as "-----Magic" is."""
    return not name or bool(re.match(r"([-=~_*#/─━―ー■])\1", name))


def _plain_text(text: str) -> str:
    """Without the codes that RPG Maker draws as icons and colours."""
    text = re.sub(r"\\[A-Za-z]+\[\d+\]|[\ud800-\udfff\0]", "", text)
    return " ".join(text.split())


def _place_of(content: bytes, index: int) -> str:
    found = re.search(rb'"id"\s*:\s*%d\b' % index, content)
    line = content.count(b"\n", 0, found.start()) + 1 if found else 0
    return f"line {line}, entry {index}" if line else f"entry {index}"


def _conform(value: Any, shape: Any, path: str) -> Any:
    """Returns `value` with every field of `shape`, or says which one is of the wrong type."""
    kind = type(shape) if isinstance(shape, list | dict) else shape
    if value is None:
        value = kind()
    if kind in (int, float) and isinstance(value, int | float):
        if abs(value) < 1e15 and (kind is float or value == math.floor(value)):
            return kind(value)
    elif kind is str and isinstance(value, str | int | float):
        return str(value)
    elif isinstance(shape, dict) and isinstance(value, dict):
        return value | {
            key: _conform(value.get(key, _DEFAULTS.get(key)), part, f"{path}.{key}".lstrip("."))
            for key, part in shape.items()
        }
    elif isinstance(shape, list) and isinstance(value, list):
        return [_conform(each, shape[0], f"{path}[{at}]") for at, each in enumerate(value)]
    elif kind is list and isinstance(value, list):
        return value
    cause = f"expected {_TYPE_NAMES[kind]}, not {str(value)[:40]!r}"
    raise InputError(f"{path}: {cause}" if path else cause)
