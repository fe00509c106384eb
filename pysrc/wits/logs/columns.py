"""Gathering the features of a log's lines into a table, and checking them on the way."""

import reprlib
from array import array
from typing import Any

import numpy as np

from wits.errors import InputError
from wits.logs.table import Ids, Table

MAX_FEATURES = 1024
MAX_IDS = 4096


class _Numbering(dict[str, int]):
    def __missing__(self, name: object) -> int:
        if not isinstance(name, str):
            raise TypeError
        self[name] = len(self)
        return self[name]


class Columns:
    def __init__(self) -> None:
        self._rows = 0
        self._columns: dict[str, array[Any]] = {}
        self._ids: dict[str, _Numbering] = {}
        #: For each row, the line that it came from.
        self._lines = array("i")

    def add_rows(self, rows: list[Any], line: int) -> None:
        """Takes an object of features for each row."""
        for row in rows:
            if not isinstance(row, dict):
                raise InputError(f"expected an object of features, not {reprlib.repr(row)}")
            self.add_columns({name: [value] for name, value in row.items()}, 1, line)

    def add_columns(self, columns: dict[str, Any], rows: int, line: int) -> None:
        """Takes a list of values for each feature."""
        for name, values in columns.items():
            if not isinstance(values, list) or len(values) != rows:
                raise InputError(f"'{name}' must list {rows} values, one for each candidate")
            column = self._columns.get(name)
            if column is None:
                column = self._begin(name, is_id=isinstance(values[0], str))
            self._pad(column)
            numbering = self._ids.get(name)
            try:
                column.extend(map(numbering.__getitem__, values) if numbering else values)
            except (TypeError, OverflowError):
                wrong = reprlib.repr(values[len(column) - self._rows])
                kind = "an id, as it was before" if numbering else "a number, as it was before"
                expected = kind if len(column) else "a number, true, false or an id"
                raise InputError(f"the feature '{name}' must be {expected}, not {wrong}") from None
            if numbering and len(numbering) > MAX_IDS + 1:
                raise InputError(f"the feature '{name}' is past the limit of {MAX_IDS} ids")
        self._rows += rows
        self._lines.extend([line] * rows)

    def finish(self) -> Table:
        table = Table(self._rows, {}, {})
        for name, column in self._columns.items():
            self._pad(column)
            if name in self._ids:
                table.ids[name] = Ids(list(self._ids[name]), np.frombuffer(column, np.int32))
                continue
            table.numbers[name] = np.frombuffer(column, np.float32)
            for row in np.flatnonzero(~np.isfinite(table.numbers[name]))[:1]:
                problem = f"the feature '{name}' must be a finite 32-bit number"
                raise InputError(f"line {self._lines[row]}: {problem}")
        return table

    def _begin(self, name: str, is_id: bool) -> "array[Any]":
        if len(self._columns) == MAX_FEATURES:
            raise InputError(f"'{name}' is past the limit of {MAX_FEATURES} features")
        if is_id:
            self._ids[name] = _Numbering({"": 0})
        self._columns[name] = array("i" if is_id else "f")
        return self._columns[name]

    def _pad(self, column: "array[Any]") -> None:
        """A feature that a row leaves out is 0, or no id."""
        if len(column) < self._rows:
            column.frombytes(bytes((self._rows - len(column)) * column.itemsize))
