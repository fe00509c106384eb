"""Grids in CSV or plain text, as people type them and spreadsheets save them."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wits.errors import InputError
from wits.files import decode_text
from wits.importers import assembly
from wits.importers.choices import ChoiceNeededError, Choices, Imported, pick, quoted

_WALLS = frozenset(["#", "x", "@", "w", "█", "■", "wall"])
_OPEN = frozenset(["", ".", "_", "-", "·", "floor", "ground"])
_MARKERS = {"s": "start", "g": "goal"}
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?(e[+-]?\d+)?")


class _Row(NamedTuple):
    line: int
    #: In lower case, with equal numbers spelled alike.
    cells: list[str]


def import_text(content: bytes, path: Path, choices: Choices) -> Imported:
    choices.allow_only("solid")
    rows, notes = _without_titles(_split(decode_text(content)), set(map(_normal, choices.solid)))
    rows = _squared(rows)
    numbers = {
        value: n for n, value in enumerate(dict.fromkeys(c for row in rows for c in row.cells))
    }
    values = list(numbers)
    if choices.solid:
        solid = pick(map(_normal, choices.solid), values, "solid")
    else:
        solid = _guess_walls(values)
        notes.append(
            f"Walls are the cells with {quoted(sorted(solid))}." if solid else "It has no walls."
        )

    others = [value for value in values if value not in solid and _NUMBER.fullmatch(value)]
    weighted = any(not _NUMBER.fullmatch(value) for value in solid) and all(
        float(v) > 0 for v in others
    )
    notes += ["Numbers are weights."] if weighted and others else []
    kinds = [_kind_of(value, value in solid, weighted) for value in values]
    level = assembly.assemble(np.array([[numbers[c] for c in row.cells] for row in rows]), kinds)
    level.markers = assembly.markers_within(
        level.bounds,
        (
            (_MARKERS[value], (x, y))
            for y, row in enumerate(rows)
            for x, value in enumerate(row.cells)
            if value in _MARKERS and value not in solid
        ),
    )
    return Imported(level, notes, {"solid": list(filter(None, values))})


def _normal(value: str) -> str:
    value = value.strip().casefold()
    return f"{float(value.replace(',', '.')):.15g}" if _NUMBER.fullmatch(value) else value


def _is_known(value: str) -> bool:
    return value in _WALLS or value in _OPEN or value in _MARKERS or bool(_NUMBER.fullmatch(value))


def _split(text: str) -> list[_Row]:
    lines = re.split(r"\r\n?|\n", text)
    if hint := re.fullmatch(r"sep=(.)\s*", lines[0]):  # Excel's way to name the separator.
        lines[0] = ""
    filled = [line.strip() for line in lines if line.strip()]
    separator = hint[1] if hint else _find_separator(filled)
    if separator is None or separator == " ":
        parts = (line.split() if separator else line.rstrip() for line in lines)
        return [_Row(n, [*map(_normal, cells)]) for n, cells in enumerate(parts, 1) if cells]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        rows = [_Row(reader.line_num, [*map(_normal, cells)]) for cells in reader]
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}") from None
    return [row for row in rows if row.cells not in ([], [""])]


def _find_separator(lines: Sequence[str]) -> str | None:
    """The first that parts most lines; None if each character is a cell."""
    for separator in "\t;|,":  # A comma comes last, since it may be a decimal one.
        if 2 * sum(_is_parted(line, separator) for line in lines) > len(lines):
            return separator
    # In a maze, blanks are the floor, and leave words such as "###" between them.
    words = [line.split() for line in lines[len(lines) // 2 :]]
    if all(
        len(row) > 1 and all(len(w) == 1 or _is_known(_normal(w)) for w in row) for row in words
    ):
        return " "
    return None


def _is_parted(line: str, separator: str) -> bool:
    """In a row of symbols such as "..,,#", the separator is just one more symbol."""
    values = [value.strip(' "') for value in line.split(separator)]
    return len(values) > 1 and all(
        len(v) <= 1 or re.fullmatch(r"[\w ]+", v) or _is_known(_normal(v)) for v in values
    )


def _without_titles(rows: list[_Row], walls: set[str]) -> tuple[list[_Row], list[str]]:
    """Drops the leading rows that are mostly words which the grid below them never uses."""
    used = walls | {cell for row in rows[len(rows) // 2 :] for cell in row.cells}
    first = 0
    for index, row in enumerate(rows[: len(rows) // 2]):
        filled = [cell for cell in row.cells if cell]
        strange = [cell for cell in filled if cell not in used and not _is_known(cell)]
        # One or two strange symbols may be terrain that lies only at the top of the map.
        is_wordy = len("".join(set(strange))) > 2 or len(row.cells) != len(rows[-1].cells)
        # Nor do titles and headings repeat a word.
        is_wordy &= all(count == 1 for cell, count in Counter(strange).items() if len(cell) > 1)
        if filled and not (is_wordy and 2 * len(strange) >= len(filled)):
            break
        first = index + 1 if filled or first else first
    skipped = [f"Line {row.line} was taken for a title." for row in rows[:first] if any(row.cells)]
    return rows[first:], skipped


def _squared(rows: list[_Row]) -> list[_Row]:
    """Gives every row the same width. Blanks are floor only if the grid has some inside it."""
    trimmed = []
    for line, cells in rows:
        filled = [x for x, cell in enumerate(cells) if cell]
        trimmed.append(_Row(line, cells[: filled[-1] + 1] if filled else []))
    if not any(row.cells for row in trimmed):
        raise InputError("the file has no cells")
    has_floor = any(
        cell in _OPEN - {""} or _NUMBER.fullmatch(cell) for row in trimmed for cell in row.cells
    )
    if has_floor and not any("" in row.cells for row in trimmed):
        rows = [row for row in trimmed if row.cells]
        width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
        for line, cells in rows:
            if len(cells) != width:
                raise InputError(
                    f"line {line}: this row has {len(cells)} cells, but most have {width}"
                )
    width = max(len(row.cells) for row in rows)
    assembly.check_size(width, len(rows))
    return [_Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _guess_walls(values: Sequence[str]) -> set[str]:
    walls = set(values) & _WALLS
    numbers = {value for value in values if _NUMBER.fullmatch(value)}
    if all(map(_is_known, values)):
        if not numbers or (walls and (numbers == {"0"} or min(map(float, numbers)) > 0)):
            return walls
        if not walls and numbers <= {"0", "1"}:
            return numbers & {"1"}
    raise ChoiceNeededError("it is unclear which values are walls", solid=filter(None, values))


def _kind_of(value: str, is_solid: bool, weighted: bool) -> assembly.Kind:
    if is_solid:
        return assembly.WALL
    if _NUMBER.fullmatch(value):
        return assembly.weighted_ground(float(value)) if weighted else assembly.GROUND
    return assembly.GROUND if value in _OPEN or value in _MARKERS else (value, False, 1)
