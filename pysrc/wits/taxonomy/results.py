"""A table of how each algorithm, a column, did on each game or map, a row."""

import csv
import io
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError, listed
from wits.numerics.tree import Points

#: Of rows, and of columns. Memory grows with their square, and bubbles' time with their cube.
MAX_SIDE = 5000

#: Spreads that differ more than this many times call for another scale, unless all are rates.
_UNEVEN = 20


class Scale(StrEnum):
    NONE = "none"
    #: Each row, or each column, is stretched from its worst result, 0, to its best, 1.
    ROWS = "rows"
    COLUMNS = "columns"


@dataclass(frozen=True)
class Results:
    rows: Sequence[str]
    columns: Sequence[str]
    #: NaN where there is no result.
    values: NDArray[np.float64]
    #: The columns in which that is so, by name.
    lower_is_better: Collection[str] = ()

    def __post_init__(self) -> None:
        if self.values.shape != (len(self.rows), len(self.columns)):
            raise InputError("there must be one name for each row and for each column")
        if max(self.values.shape) > MAX_SIDE:
            raise InputError(f"the table is past the limit of {MAX_SIDE} rows or columns")
        if len(self.rows) < 2 or not self.columns:
            raise InputError("a tree needs at least two rows of results, and one column")
        if unknown := [name for name in self.lower_is_better if name not in self.columns]:
            raise InputError(f"there is no column '{unknown[0]}'; there are {listed(self.columns)}")
        if np.isinf(self.values).any() or np.isnan(self.values).all(axis=0).any():
            raise InputError("no result may be infinite, and each column needs one")

    def points(self, scale: Scale = Scale.NONE) -> Points:
        """The results with no gaps, and with higher always better."""
        values, is_lower = self.values, np.isin(self.columns, list(self.lower_is_better))
        # A lone column is mirrored within its own range, so that it stays on its scale.
        axis = None if is_lower.all() else 0
        values = np.where(
            is_lower, np.nanmax(values, axis) + np.nanmin(values, axis) - values, values
        )
        if scale is not Scale.NONE:
            values = _stretched(values, axis=int(scale is Scale.ROWS))
        return _filled(values)

    def to_csv(self) -> bytes:
        """As `read_results` takes it."""
        text = io.StringIO()
        names = [f"{x} ↓" if x in self.lower_is_better else x for x in self.columns]
        cells = [["" if np.isnan(x) else f"{x:.6g}" for x in row] for row in self.values]
        csv.writer(text, lineterminator="\n").writerows(
            [["name", *names], *([name, *row] for name, row in zip(self.rows, cells, strict=True))]
        )
        return text.getvalue().encode()

    def advice(self, scale: Scale) -> list[str]:
        """What about the table may make its trees mislead."""
        notes, spreads = [], _spreads(self.values, axis=1)[:, 0]
        if gaps := int(np.isnan(self.values).sum()):
            notes.append(f"Blank cells, estimated from their row and their column: {gaps}")
        negatives = int((self.values < 0).sum())
        if 0 < negatives < self.values.size / 10 and np.nanmax(np.abs(self.values)) <= 1:
            notes.append(
                f"Results below 0, among what look like rates, kept as they are: {negatives}"
            )
        constant = [name for name, spread in zip(self.rows, spreads, strict=True) if not spread]
        if constant and len(self.columns) > 1:
            notes.append(f"Rows that tell no columns apart: {listed(constant)}")
        for kind, axis in (Scale.ROWS, 1), (Scale.COLUMNS, 0):
            narrow, wide = np.quantile(_spreads(self.values, axis), [0.25, 1])
            if scale is Scale.NONE and wide > _UNEVEN * narrow > 0 and wide > 1:
                notes.append(f"A few {kind} outweigh the others; --scale {kind} evens them out")
        return notes


def _spreads(values: NDArray[np.float64], axis: int) -> NDArray[np.float64]:
    highest, lowest = (each.reduce(values, axis, keepdims=True) for each in (np.fmax, np.fmin))
    return np.asarray(np.nan_to_num(highest - lowest))


def _stretched(values: NDArray[np.float64], axis: int) -> NDArray[np.float64]:
    """Results that are all the same become 0.5."""
    spreads, above = _spreads(values, axis), values - np.fmin.reduce(values, axis, keepdims=True)
    return np.asarray((above + 0.5 * (spreads == 0)) / np.where(spreads, spreads, 1))


def _filled(values: NDArray[np.float64]) -> Points:
    """A gap lies as many of its column's deviations from the mean as the rest of its row does."""
    means, deviations = np.nanmean(values, axis=0), np.nanstd(values, axis=0)
    is_known = ~np.isnan(values)
    standard = np.where(is_known, values - means, 0) / np.where(deviations, deviations, 1)
    offsets = standard.sum(axis=1, keepdims=True) / np.maximum(is_known.sum(1, keepdims=True), 1)
    guesses = np.clip(means + offsets * deviations, np.nanmin(values, 0), np.nanmax(values, 0))
    return np.where(is_known, values, guesses)
