"""Scenarios. Python parses the JSON; the library alone decides whether it is valid."""

import json
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple, Self

from wits.battles.layout import format_scenario
from wits.errors import InputError, located
from wits.io.files import parse_json, read_file, write_file
from wits.maps import Cell, Map
from wits.native import c_text, call, create, ffi, lib, own, text

_BUILDING = Lock()


class Flaw(NamedTuple):
    """Where a scenario does not fit its map, short of keeping its battles from beginning."""

    cell: Cell
    reason: str


class Build:
    """A scenario as it was at one moment, checked by the library. It never changes."""

    def __init__(self, data: Mapping[str, Any], level: Map | None) -> None:
        document = own("Document", lib.wits_document_create())
        _hand_over(document, ffi.NULL, data)
        self.handle = create("Scenario", lib.wits_scenario_create, document)
        if level:
            call(lib.wits_scenario_set_map, self.handle, level.to_native())
            call(lib.wits_scenario_check, self.handle)
        self.data, self.level = deepcopy(data), level
        self.has_map = "map" in data
        self.skill_ids: list[str] = [skill["id"] for skill in data["skills"]]
        self.unit_ids: list[str] = [unit["id"] for unit in data["units"]]
        self.status_ids: list[str] = [status["id"] for status in data.get("statuses", ())]


class Scenario:
    """The rules and rosters of a `.wbattle` file. Battles and threads may share it.

    A battle begins with `data` and `level` as they are then, and keeps those rules to its end.
    """

    def __init__(self, data: Mapping[str, Any], level: Map | None = None) -> None:
        """`level` stands for the map that the data names. Without it, no battle can begin."""
        self.data, self.level = data, level
        self._build = Build(data, level)
        # The file from whose folder a map is read, if `level` was.
        self._file: Path | None = None

    @classmethod
    def load(cls, path: Path | str) -> Self:
        scenario = cls.load_without_map(path)
        scenario._file = Path(path)
        with located(path):
            if scenario.has_map:
                scenario._read_map(Path(path))
                scenario.build()
        return scenario

    @classmethod
    def load_without_map(cls, path: Path | str) -> Self:
        content = read_file(Path(path), lib.WITS_MAX_SCENARIO_BYTES >> 20)
        with located(path):
            return cls(_parse(content))

    def build(self) -> Build:
        """What a battle would begin with now. An edit that has made it invalid is raised here."""
        with _BUILDING:
            if self.data != self._build.data or self.level is not self._build.level:
                if self._file and self.data.get("map") != self._build.data.get("map"):
                    self._read_map(self._file)
                self._build = Build(self.data, self.level)
            return self._build

    def _read_map(self, own_path: Path) -> None:
        file = self.map_file(own_path)
        with located("map"):
            self.level = Map.load(file) if file else None

    @property
    def max_rounds(self) -> int:
        return int(lib.wits_scenario_max_rounds(self.build().handle))

    @property
    def skill_ids(self) -> list[str]:
        return self.build().skill_ids

    @property
    def unit_ids(self) -> list[str]:
        return self.build().unit_ids

    @property
    def status_ids(self) -> list[str]:
        return self.build().status_ids

    @property
    def has_map(self) -> bool:
        return "map" in self.data

    @property
    def line_up(self) -> list[Any]:
        """Each team's members and their scale, by which a calibration knows its fight again."""
        teams = [[team["members"], team.get("stat_scale", 1)] for team in self.data["teams"]]
        return list(json.loads(json.dumps(teams)))

    def map_file(self, own_path: Path) -> Path | None:
        return own_path.parent / self.data["map"] if self.has_map else None

    @property
    def schema(self) -> str:
        """The names of the features that a ranker sees of its battles."""
        return text(lib.wits_ranker_features(self.has_map).schema)

    def flaws(self) -> list[Flaw]:
        count = ffi.new("int32_t *")
        flaws = lib.wits_scenario_flaws(self.build().handle, count)
        return [
            Flaw((flaws[i].cell.x, flaws[i].cell.y), text(flaws[i].reason.message))
            for i in range(count[0])
        ]

    def save(self, path: Path | str) -> None:
        write_file(Path(path), format_scenario(self.data).encode())


def is_formula(formula: str) -> bool:
    """Whether the library compiles this text as an amount."""
    probe = {
        "version": lib.WITS_SCENARIO_VERSION,
        "statuses": [{"id": "probe", "damage": formula}],
        "skills": [],
        "units": [{"id": "probe", "stats": {"max_hp": 1}, "skills": []}],
        "teams": [{"members": ["probe"]}] * lib.WITS_TEAMS,
    }
    try:
        Scenario(probe)
    except InputError:
        return False
    return True


def _parse(content: bytes) -> Any:
    try:
        return parse_json(content, parse_int=float, object_pairs_hook=_without_repeats)
    except RecursionError:
        limit = lib.WITS_MAX_DOCUMENT_DEPTH
        raise InputError(f"the file nests past the limit of {limit} levels") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON parsers keep the last of two equal keys, which would hide a designer's slip."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            owner = f" in '{members['id']}'" if "id" in members else ""
            raise InputError(f"the field '{key}' is given twice{owner}")
        members[key] = value
    return members


def _hand_over(document: Any, key: Any, value: Any) -> None:
    if isinstance(value, Mapping | list | tuple):
        if lib.wits_document_begin(document, key, isinstance(value, Mapping)):
            for member in value:
                if isinstance(value, Mapping):
                    _hand_over(document, c_text(member), value[member])
                else:
                    _hand_over(document, ffi.NULL, member)
            lib.wits_document_end(document)
    elif isinstance(value, bool):
        lib.wits_document_add_flag(document, key, value)
    elif isinstance(value, str):
        lib.wits_document_add_text(document, key, c_text(value))
    elif value is None:
        lib.wits_document_add_null(document, key)
    else:
        lib.wits_document_add_number(document, key, value)
