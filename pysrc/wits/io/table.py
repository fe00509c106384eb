"""A table of results, as JSON and as Markdown that also reads well in a terminal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple


class Column(NamedTuple):
    key: str
    heading: str
    #: For `format`. A pair of numbers is an interval, and a `mean` may come with its `margin`.
    style: str = ""


@dataclass(frozen=True)
class Table:
    #: Its name in the JSON output, where it is a list of its rows.
    key: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Mapping[str, Any]]
    note: str = ""

    def cells(self) -> tuple[list[str], list[list[str]]]:
        """The headings, and the rows as text."""
        rows = [[_cell(row.get(key), style) for key, _, style in self.columns] for row in self.rows]
        return [column.heading for column in self.columns], rows

    def __str__(self) -> str:
        headings, rows = self.cells()
        cells = [headings, *rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        cells.insert(1, ["-" * width for width in widths])
        lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in cells]
        return "\n\n".join(filter(None, [self.title, "\n".join(lines), self.note]))


def _cell(value: Any, style: str) -> str:
    if isinstance(value, Mapping):
        return f"{value['mean']:{style}} ± {value['margin']:{style}}"
    if isinstance(value, list | tuple):
        return " to ".join(format(end, style) for end in value)
    return "" if value is None else format(value, style)
