"""Finding the cells of a grid in CSV or plain text, as people type it and programs save it."""

import re
import string
from collections import Counter
from collections.abc import Sequence

from wits.errors import InputError
from wits.io.spreadsheets import Line, find_separator, read_text, split_lines
from wits.maps.importers import assembly
from wits.maps.importers.text_lists import rows_in_code

WALLS = frozenset(["#", "x", "@", "w", "█", "■", "wall"])
OPEN = frozenset(["", ".", "_", "-", "·", "floor", "ground"])
MARKERS = {"s": "start", "g": "goal"}
NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?(e[+-]?\d+)?")

#: The names of a sheet's columns, by their place.
_LETTERS = {
    name: place
    for place, name in enumerate(
        a + b for a in ("", *string.ascii_lowercase) for b in string.ascii_lowercase
    )
}


def read_rows(content: bytes, walls: set[str]) -> tuple[list[Line], list[str]]:
    """Rows of one width, and notes on what was left out. The `walls` are known to be cells."""
    notes: list[str] = []
    text = read_text(content, notes.append)
    rows = [Line(n, [*map(normal, cells)]) for n, cells in rows_in_code(text) or _split(text)]
    rows, numbering = _without_numbering(rows)
    rows, titles = _without_titles(rows, walls)
    return _squared(rows), notes + numbering + titles


def normal(value: str) -> str:
    """In lower case, with equal numbers spelled alike."""
    value = value.strip().casefold().replace("\N{MINUS SIGN}", "-")
    return f"{float(value.replace(',', '.')):.15g}" if NUMBER.fullmatch(value) else value


def is_known(value: str) -> bool:
    return value in WALLS or value in OPEN or value in MARKERS or bool(NUMBER.fullmatch(value))


def _without_numbering(rows: list[Line]) -> tuple[list[Line], list[str]]:
    """Drops a sheet's row of column numbers or letters, and its column of row numbers."""
    notes, has_corner = [], False
    for index, (line, cells) in enumerate(rows[: len(rows) // 2]):
        below = [row.cells for row in rows[index + 1 :] if any(row.cells)]
        has_corner = _is_corner(cells[0]) and _is_axis(cells[1:])
        has_corner = has_corner and _is_axis([row[0] for row in below])
        if has_corner or _is_numbering(cells, below):
            notes, rows = [f"Line {line} numbers the columns."], rows[index + 1 :]
            break
        if sum(map(bool, cells)) > 1:
            break
    filled = [row.cells for row in rows if any(row.cells)]
    if has_corner or _is_numbering([row[0] for row in filled], [row[1:] for row in filled]):
        notes.append("The first column numbers the rows.")
        rows = [Line(line, cells[1:]) for line, cells in rows]
    return rows, notes


def _is_corner(cell: str) -> bool:
    """Whether it can stand where the numbers of the rows meet those of the columns."""
    return cell in ("", "-", "_") or not is_known(cell)


def _is_axis(cells: Sequence[str]) -> bool:
    """Beside a corner, a run with no gaps may start anywhere, and may count down."""
    places = _places(cells)
    is_whole = len(places) > 1 and list(places) == list(range(len(places)))
    starts = ({place - step * index for index, place in places.items()} for step in (1, -1))
    return _counts_up(cells, 2) or (is_whole and 1 in map(len, starts))


def _counts_up(cells: Sequence[str], least: int) -> bool:
    """Whether at least so many cells are filled, each with its place counted from 0, 1 or A."""
    places = _places(cells)
    starts = {place - index for index, place in places.items()}
    return len(places) >= least and starts in ({0}, {1})


def _places(cells: Sequence[str]) -> dict[int, int]:
    """What each filled cell counts, if all are whole numbers or all are a sheet's letters."""
    filled = {index: cell for index, cell in enumerate(cells) if cell}
    if all(cell in _LETTERS for cell in filled.values()):
        return {index: _LETTERS[cell] for index, cell in filled.items()}
    if all(re.fullmatch(r"-?\d+", cell) for cell in filled.values()):
        return {index: int(cell) for index, cell in filled.items()}
    return {}


def _is_numbering(cells: Sequence[str], rest: Sequence[Sequence[str]]) -> bool:
    """A short run of numbers beside weights may be weights too."""
    if not _counts_up(cells, 3):
        return False
    others = {cell for row in rest for cell in row}
    return bool(others) and (sum(map(bool, cells)) > 5 or not others & set(cells) - {"0", "1"})


def _split(text: str) -> list[Line]:
    """The cells are those of a CSV file, or words, or else single characters."""
    separator, lines = find_separator(text), text.split("\n")
    filled = [line.strip() for line in lines if line.strip()]
    is_parted = 2 * sum(_is_parted(line, separator) for line in filled) > len(filled)
    if is_parted or text.startswith("sep="):
        return [line for line in split_lines(text, separator) if line.cells not in ([], [""])]
    # In a maze, blanks are the floor, and leave words such as "###" between them.
    words = [line.split() for line in filled[len(filled) // 2 :]]
    has_words = all(
        len(row) > 1 and all(len(w) == 1 or is_known(normal(w)) for w in row) for row in words
    )
    parts = (line.split() if has_words else list(line.rstrip()) for line in lines)
    return [Line(number, cells) for number, cells in enumerate(parts, 1) if cells]


def _is_parted(line: str, separator: str) -> bool:
    """In a row of symbols such as "..,,#", the separator is just one more symbol."""
    values = [value.strip(' "') for value in line.split(separator)]
    return len(values) > 1 and all(
        len(v) <= 1 or re.fullmatch(r"[\w ]+", v) or is_known(normal(v)) for v in values
    )


def _without_titles(rows: list[Line], walls: set[str]) -> tuple[list[Line], list[str]]:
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
    skipped = [
        f"Line {row.number} was taken for a title." for row in rows[:first] if any(row.cells)
    ]
    return rows[first:], skipped


def _squared(rows: list[Line]) -> list[Line]:
    """Gives every row the same width. Blanks are floor only if the grid has some inside it."""
    trimmed = []
    for line, cells in rows:
        filled = [x for x, cell in enumerate(cells) if cell]
        trimmed.append(Line(line, cells[: filled[-1] + 1] if filled else []))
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
    return [Line(line, cells + [""] * (width - len(cells))) for line, cells in rows]
