"""Named features in columns: the states of a log, or its candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError


class Ids(NamedTuple):
    """A column of ids, such as skills."""

    #: Each id once. The first is "", for a row that has none.
    names: list[str]
    #: For each row, the place of its id in `names`.
    codes: NDArray[np.int32]

    def renumber(self, known: Sequence[str]) -> NDArray[np.int32]:
        """Each row's place in `known`, counted from 1; or 0 if it is not there."""
        numbers = {name: number for number, name in enumerate(known, 1)}
        return np.array([numbers.get(name, 0) for name in self.names], np.int32)[self.codes]

    def used(self) -> list[str]:
        return [self.names[code] for code in np.flatnonzero(np.bincount(self.codes)) if code]


@dataclass(frozen=True)
class Table:
    rows: int
    numbers: dict[str, NDArray[np.float32]]
    ids: dict[str, Ids]

    def number_column(self, name: str) -> NDArray[np.float32]:
        return self.numbers[name] if name in self.numbers else np.zeros(self.rows, np.float32)

    def id_column(self, name: str) -> Ids:
        return self.ids[name] if name in self.ids else Ids([""], np.zeros(self.rows, np.int32))

    def take(self, rows: NDArray[Any]) -> Self:
        return type(self)(
            len(rows),
            {name: column[rows] for name, column in self.numbers.items()},
            {name: Ids(column.names, column.codes[rows]) for name, column in self.ids.items()},
        )

    @classmethod
    def join(cls, tables: Sequence[Self]) -> Self:
        """A feature that some of the tables lack is 0 in their rows, or no id."""
        numbers = dict.fromkeys(name for table in tables for name in table.numbers)
        ids = dict.fromkeys(name for table in tables for name in table.ids)
        for name in numbers.keys() & ids.keys():
            raise InputError(f"the feature '{name}' is a number in one log and an id in another")
        return cls(
            sum(table.rows for table in tables),
            {name: np.concatenate([t.number_column(name) for t in tables]) for name in numbers},
            {name: _join_ids([table.id_column(name) for table in tables]) for name in ids},
        )


def _join_ids(columns: Sequence[Ids]) -> Ids:
    known = list(dict.fromkeys(name for column in columns for name in column.names[1:]))
    return Ids(["", *known], np.concatenate([column.renumber(known) for column in columns]))
