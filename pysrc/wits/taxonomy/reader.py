"""Reading a table of results from a spreadsheet's CSV."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError, listed, located
from wits.io.files import read_file
from wits.io.spreadsheets import SUMMARY, Line, parse_number, read_sheet
from wits.taxonomy.results import MAX_SIDE, Results

_MAX_MEGABYTES = 64
_BLANKS = (
    "",
    "-",
    "--",
    "?",
    "na",
    "n/a",
    "#n/a",
    "nan",
    "null",
    "none",
    "\N{EM DASH}",
    "\N{EN DASH}",
)
_LOWER_IS_BETTER = re.compile(r"↓|\b(lower|less|smaller)[ _-](is[ _-])?better", re.IGNORECASE)
#: Room for titles, sums and names beside the results.
_MARGIN = 50


def read_results(path: Path, lower_is_better: Collection[str] = ()) -> tuple[Results, list[str]]:
    """The table, and notes on what was passed over or guessed.

    `lower_is_better` names columns, or is "all". A column's own name may say so too.
    """
    content, notes = read_file(path, _MAX_MEGABYTES), list[str]()
    with located(path):
        lines, decimal_mark = read_sheet(content, notes.append)
        if max([len(lines), *(len(line.filled) for line in lines)]) > MAX_SIDE + _MARGIN:
            raise InputError(f"the table is past the limit of {MAX_SIDE} rows or columns")
        rows, columns, values = _Matrix(lines, decimal_mark, notes).read()
        lower = {name for name in columns if _LOWER_IS_BETTER.search(name)} | set(lower_is_better)
        return Results(rows, columns, values, columns if "all" in lower else lower), notes


class _Matrix:
    def __init__(self, lines: list[Line], decimal_mark: str, notes: list[str]) -> None:
        self._lines, self._mark, self._notes = lines, decimal_mark, notes

    def read(self) -> tuple[list[str], list[str], NDArray[np.float64]]:
        header, body = self._find_table()
        width = max(len(line.cells) for line in (header, *body))
        for line in header, *body:
            line.cells.extend([""] * (width - len(line.cells)))
        used = [i for i in range(width) if any(line.cells[i] for line in body)]
        naming = self._find_names(header, body, used)
        kept = [i for i in used if i != naming and self._keeps(header, body, i)]
        names = ["" if naming is None else line.cells[naming] for line in body]
        rows = [name or f"line {line.number}" for name, line in zip(names, body, strict=True)]
        columns = [header.cells[i] or f"column {i + 1}" for i in kept]
        if unused := [x for i, x in enumerate(header.cells) if x and i not in used]:
            self._notes.append(f"Columns with no result, left out: {listed(unused)}")
        _refuse_duplicates(columns, "columns", [f"column {i + 1}" for i in kept])
        _refuse_duplicates(rows, "rows", [f"line {line.number}" for line in body])
        values = [
            [self._value(line, i, x) for i, x in zip(kept, columns, strict=True)] for line in body
        ]
        self._note_guess(body)
        return rows, columns, np.array(values).reshape(len(rows), len(columns))

    def _number(self, cell: str) -> float | None:
        return parse_number(cell, self._mark)

    def _count_numbers(self, line: Line) -> int:
        return sum(self._number(cell) is not None for cell in line.cells)

    def _find_table(self) -> tuple[Line, list[Line]]:
        """The header, which is blank if there is none, and the lines of results."""
        lines = self._lines
        usual = np.median([len(line.filled) for line in lines]) if lines else 0
        wide = [i for i, line in enumerate(lines) if len(line.filled) > max(usual / 2, usual > 1)]
        # A title may hold a number too, but then a wider line of names follows it.
        while (
            wide[1:]
            and not self._is_results(lines[wide[1]])
            and len(lines[wide[1]].filled) > len(lines[wide[0]].filled)
        ):
            wide.pop(0)
        start = next((i for i in wide if self._is_results(lines[i])), None)
        if start is None:
            raise InputError(
                "there is no row of numbers; a table has a name and then results on each line, "
                "parted by commas, semicolons or tabs"
            )
        above = [i for i in wide if i < start]
        if not above and self._is_numbered_header(lines[start]):
            above, start = [start], start + 1
        header = lines[above[-1]] if above else Line(0, [])
        if not above:
            self._notes.append("There is no row of names, so the columns are numbered")
        # A first row of results may have many gaps.
        start = above[-1] + 1 if above else start
        body = [line for line in lines[start:] if self._belongs(line, header)]
        kept = {line.number for line in (header, *body)}
        if skipped := [f"line {line.number}" for line in lines if line.number not in kept]:
            self._notes.append(f"Taken for titles, sums or rows with no result: {listed(skipped)}")
        if not body:
            raise InputError(f"line {header.number}: there is no row of results below these names")
        return header, body

    def _is_results(self, line: Line) -> bool:
        known = [cell for cell in line.cells if cell.casefold() not in _BLANKS]
        return self._count_numbers(line) >= max((len(known) - 1) / 2, 1)

    def _is_numbered_header(self, line: Line) -> bool:
        """Such as years or budgets: whole numbers that rise, after a name for the rows."""
        corner, *titles = line.cells
        rising = [int(title) for title in titles if title.isdecimal()]
        is_rising = len(rising) == len(line.filled) - bool(corner) and rising == sorted(set(rising))
        if is_header := is_rising and self._number(corner) is None:
            self._notes.append(f"Line {line.number} was taken for the names of the columns")
        return is_header

    def _belongs(self, line: Line, header: Line) -> bool:
        results = [cell for cell in line.filled[1:] if cell.casefold() not in _BLANKS]
        is_summary = SUMMARY.fullmatch(line.filled[0]) or line.filled == header.filled
        return bool(results or self._count_numbers(line)) and not is_summary

    def _find_names(self, header: Line, body: list[Line], used: list[int]) -> int | None:
        """The first column of words, or else a first column of whole numbers that never repeat."""
        for column in used:
            cells = (line.cells[column] for line in body)
            words = [x for x in cells if x.casefold() not in _BLANKS and self._number(x) is None]
            if len(words) > len(body) / 2:
                return column
        ids = {line.cells[used[0]] for line in body}
        if not (header.number and len(ids) == len(body) and all(map(str.isdecimal, ids))):
            return None
        self._notes.append("The numbers of the first column were taken for the rows' names")
        return used[0]

    def _keeps(self, header: Line, body: list[Line], column: int) -> bool:
        title = header.cells[column]
        if header.number and not title:
            line = next(line for line in body if line.cells[column])
            raise InputError(
                f"line {line.number}: column {column + 1} has a result but no name in line "
                f"{header.number}; put a cell that holds the separator in quotes"
            )
        has_numbers = any(self._number(line.cells[column]) is not None for line in body)
        if not (is_kept := has_numbers and not SUMMARY.fullmatch(title)):
            self._notes.append(f"The column '{title}' was left out, as it holds no results")
        return is_kept

    def _value(self, line: Line, column: int, name: str) -> float:
        cell = line.cells[column]
        value = np.nan if cell.casefold() in _BLANKS else self._number(cell)
        if value is None or np.isinf(value) or abs(value) > 1e100:
            raise InputError(
                f"line {line.number}, column '{name}': expected a number or a blank, not '{cell}'"
            )
        return value

    def _note_guess(self, body: list[Line]) -> None:
        grouped = (
            x for line in body for x in line.cells if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", x)
        )
        if cell := next((x for x in grouped if self._mark not in x), None):
            self._notes.append(f"Numbers such as {cell} were read as {self._number(cell):.0f}")


def _refuse_duplicates(names: Sequence[str], kind: str, places: Sequence[str]) -> None:
    seen: dict[str, str] = {}
    for name, place in zip(names, places, strict=True):
        if seen.setdefault(name, place) != place:
            raise InputError(f"{seen[name]} and {place}: two {kind} are both named '{name}'")
