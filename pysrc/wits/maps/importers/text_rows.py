"""Finding the cells of a grid in CSV or plain text, as people type it and programs save it."""

import csv
import re
import string
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wits.errors import InputError
from wits.maps.importers import assembly

WALLS = frozenset(["#", "x", "@", "w", "█", "■", "wall"])
OPEN = frozenset(["", ".", "_", "-", "·", "floor", "ground"])
MARKERS = {"s": "start", "g": "goal"}
NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?(e[+-]?\d+)?")

#: A list of lists or of strings, as any language writes one. Code may stand before it.
_NESTED = re.compile(r"[\[{(]\s*(?:(?://|#|--)[^\n]*\n\s*)*[\[{(\"']")
_ROW_IN_CODE = re.compile(
    r"""(?://|\#|--)[^\n]*
    | "(?P<double>[^"\n]*)" | '(?P<single>[^'\n]*)'
    | [\[{(](?P<list>(?:"[^"\n]*"|'[^'\n]*'|[^\[\]{}()"'])*)[\]})]""",
    re.VERBOSE,
)
_ITEM_IN_CODE = re.compile(r""""([^"]*)"|'([^']*)'|([^\s,]+)""")


class Row(NamedTuple):
    line: int
    #: In lower case, with equal numbers spelled alike.
    cells: list[str]


def read_rows(text: str, walls: set[str]) -> tuple[list[Row], list[str]]:
    """Rows of one width, and notes on what was left out. The `walls` are known to be cells."""
    text = re.sub(r"(?m)^```\w*$", "", re.sub(r"\r\n?", "\n", text))
    rows, notes = _without_numbering(_rows_in_code(text) or _split(text))
    rows, titles = _without_titles(rows, walls)
    return _squared(rows), notes + titles


def normal(value: str) -> str:
    value = value.strip().casefold()
    return f"{float(value.replace(',', '.')):.15g}" if NUMBER.fullmatch(value) else value


def is_known(value: str) -> bool:
    return value in WALLS or value in OPEN or value in MARKERS or bool(NUMBER.fullmatch(value))


def _rows_in_code(text: str) -> list[Row]:
    """The rows of a nested list, or none if the text is no such thing."""
    starts = list(_NESTED.finditer(text))
    if (
        not starts
        or not re.search(r"[\]})][\s;,]*$", text)
        or not re.search(r"[,\s]", text.strip())
    ):
        return []
    start = starts[0].start() + 1
    while _NESTED.match(text, start) and text[start - 1] == "(":  # As in array([[0, 1]]).
        start += 1
    rows, line, counted = [], 1, 0
    for found in _ROW_IN_CODE.finditer(text, start):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if found["list"] is not None:
            items = ["".join(item) for item in _ITEM_IN_CODE.findall(found["list"])]
            truths = ({"true": "1", "false": "0"}.get(item.casefold(), item) for item in items)
            rows.append(Row(line, [*map(normal, truths)]))
        elif symbols := found["double"] or found["single"]:
            rows.append(Row(line, [*map(normal, symbols)]))
    return rows


def _without_numbering(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """Drops a sheet's row of column numbers or letters, and its column of row numbers."""
    notes, has_corner = [], False
    for index, (line, cells) in enumerate(rows[: len(rows) // 2]):
        below = [row.cells for row in rows[index + 1 :] if any(row.cells)]
        has_corner = _counts_up(cells[1:], 2) and _counts_up([row[0] for row in below], 2)
        has_corner = has_corner and cells[0] not in WALLS and not NUMBER.fullmatch(cells[0])
        if has_corner or _is_numbering(cells, below):
            notes, rows = [f"Line {line} numbers the columns."], rows[index + 1 :]
            break
        if sum(map(bool, cells)) > 1:
            break
    filled = [row.cells for row in rows if any(row.cells)]
    if has_corner or _is_numbering([row[0] for row in filled], [row[1:] for row in filled]):
        notes.append("The first column numbers the rows.")
        rows = [Row(line, cells[1:]) for line, cells in rows]
    return rows, notes


def _counts_up(cells: Sequence[str], least: int) -> bool:
    """Whether at least so many cells are filled, each with its own number or letter."""
    filled = {index: cell for index, cell in enumerate(cells) if cell}
    letters = [a + b for a in ("", *string.ascii_lowercase) for b in string.ascii_lowercase]
    runs = [[str(first + n) for n in range(len(cells))] for first in (0, 1)] + [letters]
    return len(filled) >= least and any(filled.items() <= set(enumerate(run)) for run in runs)


def _is_numbering(cells: Sequence[str], rest: Sequence[Sequence[str]]) -> bool:
    """A short run of numbers beside weights may be weights too."""
    if not _counts_up(cells, 3):
        return False
    others = {cell for row in rest for cell in row}
    return bool(others) and (sum(map(bool, cells)) > 5 or not others & set(cells) - {"0", "1"})


def _split(text: str) -> list[Row]:
    lines = text.split("\n")
    if hint := re.fullmatch(r"sep=(.)\s*", lines[0]):  # Excel's way to name the separator.
        lines[0] = ""
    filled = [line.strip() for line in lines if line.strip()]
    separator = hint[1] if hint else _find_separator(filled)
    if separator is None or separator == " ":
        parts = (line.split() if separator else line.rstrip() for line in lines)
        return [Row(n, [*map(normal, cells)]) for n, cells in enumerate(parts, 1) if cells]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        rows = [Row(reader.line_num, [*map(normal, cells)]) for cells in reader]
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
    if all(len(row) > 1 and all(len(w) == 1 or is_known(normal(w)) for w in row) for row in words):
        return " "
    return None


def _is_parted(line: str, separator: str) -> bool:
    """In a row of symbols such as "..,,#", the separator is just one more symbol."""
    values = [value.strip(' "') for value in line.split(separator)]
    return len(values) > 1 and all(
        len(v) <= 1 or re.fullmatch(r"[\w ]+", v) or is_known(normal(v)) for v in values
    )


def _without_titles(rows: list[Row], walls: set[str]) -> tuple[list[Row], list[str]]:
    """Drops the leading rows that are mostly words which the grid below them never uses."""
    used = walls | {cell for row in rows[len(rows) // 2 :] for cell in row.cells}
    first = 0
    for index, row in enumerate(rows[: len(rows) // 2]):
        filled = [cell for cell in row.cells if cell]
        strange = [cell for cell in filled if cell not in used and not is_known(cell)]
        # One or two strange symbols may be terrain that lies only at the top of the map.
        is_wordy = len("".join(set(strange))) > 2 or len(row.cells) != len(rows[-1].cells)
        # Nor do titles and headings repeat a word.
        is_wordy &= all(count == 1 for cell, count in Counter(strange).items() if len(cell) > 1)
        if filled and not (is_wordy and 2 * len(strange) >= len(filled)):
            break
        first = index + 1 if filled or first else first
    skipped = [f"Line {row.line} was taken for a title." for row in rows[:first] if any(row.cells)]
    return rows[first:], skipped


def _squared(rows: list[Row]) -> list[Row]:
    """Gives every row the same width. Blanks are floor only if the grid has some inside it."""
    trimmed = []
    for line, cells in rows:
        filled = [x for x, cell in enumerate(cells) if cell]
        trimmed.append(Row(line, cells[: filled[-1] + 1] if filled else []))
    if not any(row.cells for row in trimmed):
        raise InputError("the file has no cells")
    has_floor = any(
        cell in OPEN - {""} or NUMBER.fullmatch(cell) for row in trimmed for cell in row.cells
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
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]
