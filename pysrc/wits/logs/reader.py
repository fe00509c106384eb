"""Reading the logs that `WitsRecorder` writes. docs/formats.md describes them."""

import codecs
import json
import reprlib
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from wits.errors import InputError, located
from wits.io.files import decode_text
from wits.logs.columns import Columns
from wits.logs.log import DECISION, Ending, Log, Team

VERSION = 1
SUFFIX = ".jsonl"
_MAX_LINE_MEGABYTES = 64
_MAX_TEAMS = 1024
#: Candidates with no features leave no trace but the index of the chosen one, so a few bytes could
#: ask for any number of rows.
_MAX_FEATURELESS = 1024
_LARGEST = 1e30


def read_logs(paths: Sequence[Path]) -> Log:
    """Reads files, and the `.jsonl` files in folders. There must be a finished battle in all."""
    files = list(dict.fromkeys(file for path in paths for file in _find_logs(path)))
    logs = [read_log(file) for file in files]
    with located(", ".join(map(str, paths))):
        if not any(log.endings for log in logs):
            raise InputError("no battle was finished; end each with finish_battle(outcomes)")
        return Log.join(logs)


def _find_logs(path: Path) -> list[Path]:
    files = sorted(path.rglob(f"*{SUFFIX}")) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path}: the folder holds no {SUFFIX} logs")
    return files


def read_log(path: Path) -> Log:
    """What a crash has left unfinished is passed over, with a note."""
    reader = _Reader()
    with located(path):
        for number, line in enumerate(_lines_of(path), 1):
            if line.strip():
                reader.take(line, number)
        log = reader.finish()
    if reader.cuts:
        where = f"line {reader.cuts[0]}" + (
            f" and {len(reader.cuts) - 1} more" if len(reader.cuts) > 1 else ""
        )
        log.notes.append(f"{path}: {where}: an unfinished battle was left out")
    return log


def _lines_of(path: Path) -> Iterator[bytes]:
    """A log may be larger than is worth holding as text."""
    try:
        with path.open("rb") as file:
            is_wide = file.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            lines = BytesIO(decode_text(file.read()).encode()) if is_wide else file
            while line := lines.readline(_MAX_LINE_MEGABYTES << 20):
                if len(line) == _MAX_LINE_MEGABYTES << 20:
                    raise InputError(f"a line is past the limit of {_MAX_LINE_MEGABYTES} MB")
                yield from line.splitlines()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None


class _Reader:
    def __init__(self) -> None:
        #: The first line of each battle that was cut short.
        self.cuts: list[int] = []
        self._endings: list[Ending] = []
        self._decisions: list[tuple[int, int, int, int, bool, float]] = []
        self._is_finished: list[bool] = []
        self._states, self._candidates = Columns(), Columns()
        self._has_header = False
        #: The first line of the battle that is being read, or 0 between battles.
        self._battle_line = 0
        #: Why the last line was not JSON. A crash explains that only if the log ends there, or was
        #: opened again.
        self._damage = ""

    def take(self, line: bytes, number: int) -> None:
        entry, damage = None, ""
        try:
            entry = json.loads(line.decode("utf-8-sig"))
        except json.JSONDecodeError as error:
            damage = f"line {number}, column {error.colno}: {error.msg}"
            if self._has_header and _seems_whole(line):
                raise InputError(damage) from None
        except (ValueError, RecursionError):
            damage = f"line {number}: this is not JSON in UTF-8"
        if isinstance(entry, dict) and entry.get("format") == "wits-log":
            self._drop_unfinished()
            with located(f"line {number}"):
                _check_version(entry)
            self._has_header = True
            return
        if not self._has_header:
            header = json.dumps({"format": "wits-log", "version": VERSION})
            raise InputError(f"line {number}: this is not a Wits log, which begins with {header}")
        if self._damage:
            raise InputError(self._damage)
        self._battle_line, self._damage = self._battle_line or number, damage
        if damage:
            return
        with located(f"line {number}"):
            if not isinstance(entry, dict):
                raise InputError("expected an object: a decision, or a battle's outcomes")
            if "outcomes" in entry:
                self._take_ending(entry)
            else:
                self._take_decision(entry, number)

    def finish(self) -> Log:
        self._drop_unfinished()
        decisions = np.array(self._decisions, DECISION)
        log = Log(self._endings, decisions, self._states.finish(), self._candidates.finish())
        return log.where(np.array(self._is_finished, bool)) if self.cuts else log

    def _drop_unfinished(self) -> None:
        if self._battle_line:
            self.cuts.append(self._battle_line)
        self._is_finished += [False] * (len(self._decisions) - len(self._is_finished))
        self._battle_line, self._damage = 0, ""

    def _take_decision(self, entry: dict[str, Any], number: int) -> None:
        team = _whole(entry, "team", _MAX_TEAMS - 1)
        candidates = _field(entry, "candidates", list | dict, "a list or an object")
        if isinstance(candidates, list):
            count = _length(candidates)
        elif candidates:
            count = _length(next(iter(candidates.values())))
        else:
            count = _whole(entry, "choice", _MAX_FEATURELESS - 1) + 1
        choice = _whole(entry, "choice", count - 1)
        self._states.add_rows([_field(entry, "state", dict, "an object", {})], number)
        if isinstance(candidates, dict):
            self._candidates.add_columns(candidates, count, number)
        else:
            self._candidates.add_rows(candidates, number)
        explored = _field(entry, "explored", bool, "true or false", False)
        self._decisions.append((len(self._endings), team, count, choice, explored, 0))

    def _take_ending(self, entry: dict[str, Any]) -> None:
        outcomes = _field(entry, "outcomes", list, "a list")
        if not outcomes or not all(map(_is_number, outcomes)):
            raise InputError("'outcomes' must list a finite number for each team")
        for _, team, *_ in self._decisions[len(self._is_finished) :]:
            if team >= len(outcomes):
                raise InputError(f"'outcomes' has none for team {team}, which made a decision")
        teams = _field(entry, "teams", list, "a list", [{}] * len(outcomes))
        if len(teams) != len(outcomes) or not all(isinstance(team, dict) for team in teams):
            raise InputError(f"'teams' must list {len(outcomes)} objects, one for each outcome")
        rounds = _whole(entry, "rounds", 10**9) if "rounds" in entry else 0
        self._endings.append(Ending(tuple(map(_read_team, outcomes, teams)), rounds))
        self._is_finished += [True] * (len(self._decisions) - len(self._is_finished))
        self._battle_line = 0


def _seems_whole(line: bytes) -> bool:
    """A line that a crash has cut short leaves a brace or a text open."""
    is_closed = line.count(b"{") == line.count(b"}") and line.count(b'"') % 2 == 0
    return is_closed and line.rstrip().endswith(b"}")


def _check_version(header: dict[str, Any]) -> None:
    version = _whole(header, "version", 10**9)
    if version > VERSION:
        newer = f"the log is version {version}, but this Wits reads up to {VERSION}"
        raise InputError(f"{newer}; update Wits")


def _read_team(outcome: float, entry: dict[str, Any]) -> Team:
    units, noise = _field(entry, "units", list, "a list", []), entry.get("noise")
    if not all(isinstance(unit, str) for unit in units):
        raise InputError(f"'units' must list names, not {reprlib.repr(units)}")
    if noise is not None and not (_is_number(noise) and 0 <= noise < 2):
        raise InputError(f"'noise' must be from 0 up to 2, not {reprlib.repr(noise)}")
    name, player = (_field(entry, key, str, "text", "") for key in ("name", "player"))
    return Team(float(outcome), name, tuple(units), player, noise)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < _LARGEST


def _length(listed: Any) -> int:
    if not isinstance(listed, list) or not listed:
        raise InputError("'candidates' must hold at least one, with a list for each feature")
    return len(listed)


def _field(entry: dict[str, Any], key: str, kind: Any, expected: str, default: Any = None) -> Any:
    value = default if entry.get(key) is None else entry[key]
    if value is None:
        raise InputError(f"the field '{key}' is missing")
    if not isinstance(value, kind):
        raise InputError(f"'{key}' must be {expected}, not {reprlib.repr(value)}")
    return value


def _whole(entry: dict[str, Any], key: str, most: int) -> int:
    """Godot's JSON writes 1 as 1.0 once it has read it."""
    value = _field(entry, key, int | float, "a whole number")
    if not 0 <= value <= most or value != int(value):
        raise InputError(f"'{key}' must be a whole number from 0 to {most}, not {value!r:.40}")
    return int(value)
