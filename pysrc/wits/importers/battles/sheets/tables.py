"""Finds the tables in a CSV file, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from wits.errors import InputError, located
from wits.files import decode_text, read_file
from wits.importers.battles.imported import Notes
from wits.importers.battles.sheets import columns
from wits.native import lib

_SEPARATORS = ",;\t|"
_SUMMARY = re.compile(r"((grand |sub)?totals?|sum|average|mean):?", re.IGNORECASE)


class Cell(NamedTuple):
    text: str
    #: The file, the line and the column, for messages.
    place: str
    #: The file's decimal mark, which settles whether "1,200" is a thousand and more.
    decimal_mark: str
    #: Whether its column gives chances as percentages, so that a bare 1 is 1%.
    in_percent: bool


class Row(NamedTuple):
    place: str
    #: The cells that are filled, by the field of their column.
    cells: dict[str, Cell]


@dataclass
class Table:
    #: "skills", "statuses", "units", "teams" or "rules".
    kind: str
    rows: list[Row] = field(default_factory=list)


class _Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_tables(path: Path, notes: Notes) -> list[Table]:
    content = read_file(path, lib.WITS_MAX_SCENARIO_BYTES >> 20)
    with located(path):
        text = _decode(content, path, notes)
        if not text.strip():
            raise InputError("the file is empty")
        separator = max(_SEPARATORS, key=lambda each: _count_known_columns(text, each))
        lines = list(_split(text, separator))
        mark = _decimal_mark(lines, separator)
        tables = [_read_table(block, path, mark, notes) for block in _blocks(lines, path, notes)]
        if not tables:
            raise InputError(
                f"line {next(line.number for line in lines if line.cells)}: expected a row of "
                "column names, such as: name, max_hp, attack, skills"
            )
    return tables


def _decode(content: bytes, path: Path, notes: Notes) -> str:
    try:
        text = decode_text(content)
    except InputError:
        notes.add("Not UTF-8, so read as Western European text; check the names", path.name)
        text = content.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError("this is not a text file; save the sheet as CSV")
    return text


def _count_known_columns(text: str, separator: str) -> int:
    lines = text.splitlines()[:50]
    return max(columns.count_known(line.split(separator)) for line in lines)


def _split(text: str, separator: str) -> Iterator[_Line]:
    # A blank after a closing quote is harmless, but a strict reader would refuse it.
    text = re.sub(rf'" +(?={re.escape(separator)}|\r|$)', '"', text, flags=re.MULTILINE)
    source = io.StringIO(text, newline=None)
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            yield _Line(start, [cell.strip() for cell in cells])
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {start}: a quote is out of place or not closed ({error})") from None


def _decimal_mark(lines: list[_Line], separator: str) -> str:
    for cell in (cell for line in lines for cell in line.cells):
        if sure := re.fullmatch(r"-?(?:0([.,])\d+|\d+([.,])\d{1,2})\s*%?", cell):
            return sure[1] or sure[2]
    return "," if separator == ";" else "."


class _Block(NamedTuple):
    kind: str
    header: _Line
    lines: list[_Line]


def _blocks(lines: list[_Line], path: Path, notes: Notes) -> list[_Block]:
    """Parts the lines at each row of column names. A lone cell just above one is its title."""
    lines = [line for line in lines if line.filled and not _is_remark(line)]
    blocks: list[_Block] = []
    above: list[_Line] = []
    for line in lines:
        if not columns.is_header(line.filled):
            above.append(line)
            continue
        title = ""
        while above and (not blocks or len(above[-1].filled) == 1):
            skipped = above.pop()
            title = title or skipped.filled[0]
            if not columns.kind_named(skipped.filled[0]):
                notes.add("Taken for a title", f"{path.name} line {skipped.number}")
        with located(f"line {line.number}"):
            kind = columns.kind_of(line.filled, title, path.stem)
        above = []
        blocks.append(_Block(kind, line, above))
    return blocks


def _is_remark(line: _Line) -> bool:
    first = line.filled[0]
    return first.startswith(("# ", "//", "sep=")) or not "".join(line.filled).strip("-=\x1a")


def _is_in_percent(block: _Block, column: int) -> bool:
    texts = [line.cells[column] for line in block.lines if column < len(line.cells)]
    numbers = [float(t.replace(",", ".")) for t in texts if re.fullmatch(r"\d*[.,]?\d+", t)]
    is_large = any(n >= 2 for n in numbers) and not any(0 < n < 1 for n in numbers)
    return is_large or "%" in block.header.cells[column]


def _read_table(block: _Block, path: Path, decimal_mark: str, notes: Notes) -> Table:
    titles = block.header.cells
    fields = [columns.field_of(block.kind, title) for title in titles]
    for index, name in enumerate(fields):
        if name and name in fields[:index]:
            raise InputError(
                f"line {block.header.number}: the columns '{titles[fields.index(name)]}' and "
                f"'{titles[index]}' both give {name}"
            )
    table = Table(block.kind)
    percents = [_is_in_percent(block, column) for column in range(len(titles))]
    for line in block.lines:
        if any(line.cells[len(titles) :]):
            raise InputError(
                f"line {line.number}: this row has more cells than the {len(titles)} columns; "
                "put a cell that holds the separator in quotes"
            )
        row = Row(f"{path}: line {line.number}", {})
        for title, name, percent, text in zip(titles, fields, percents, line.cells, strict=False):
            if name and text not in ("", "-", "\N{EM DASH}", "\N{EN DASH}"):
                row.cells[name] = Cell(
                    text, f"{row.place}, column '{title}'", decimal_mark, percent
                )
            elif text and not name:
                notes.add(f"Columns of {block.kind} that Wits has no field for", title or "unnamed")
        if len(line.filled) == 1 and len(line.cells) < len(block.header.filled):
            notes.add("Taken for a title", f"{path.name} line {line.number}")
        elif _SUMMARY.fullmatch(line.filled[0]):
            notes.add("Taken for a sum of the rows above", f"{path.name} line {line.number}")
        elif row.cells:
            table.rows.append(row)
    return table
