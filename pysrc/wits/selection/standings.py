"""How a selector's choices compare with fixed ones and with perfect ones, on the same trips."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wits.numerics.gaps import Gap, gap_closed
from wits.selection.mix import PORTFOLIO, rule_of_thumb
from wits.selection.survey import Survey

Scores = NDArray[np.float64]

#: With fewer maps than this, an interval is over trips, and says nothing of other maps.
_LEAST_MAPS = 8


@dataclass(frozen=True)
class Standings:
    """Each array has a row for every trip."""

    portfolio: Sequence[str]
    #: Suboptimality with each member of the portfolio, and last, with "default".
    table: NDArray[np.float64]
    choices: NDArray[np.int32]
    trips: NDArray[Any]
    maps: NDArray[np.intp]
    can_jump: NDArray[np.bool_]

    @classmethod
    def of(
        cls, portfolio: Sequence[str], surveys: Sequence[Survey], choices: Sequence[NDArray[Any]]
    ) -> Self:
        maps = np.repeat(np.arange(len(surveys)), [len(each.table) for each in surveys])
        return cls(
            portfolio,
            np.concatenate([each.table for each in surveys]),
            np.concatenate(choices),
            np.concatenate([each.workload.trips for each in surveys]),
            maps,
            np.array([each.can_jump for each in surveys])[maps],
        )

    @property
    def best_member(self) -> int:
        """In hindsight, on these very trips."""
        return int(self.table[:, :-1].mean(axis=0).argmin())

    @property
    def selected(self) -> Scores:
        return self._at(self.choices)

    @property
    def oracle(self) -> Scores:
        return np.asarray(self.table[:, :-1].min(axis=1))

    @property
    def has_enough_maps(self) -> bool:
        return int(self.maps.max()) + 1 >= _LEAST_MAPS

    def baselines(self, member: int | None = None) -> dict[str, Scores]:
        """What a game can do without a model. "static" is the best member, unless one is given."""
        found = {
            "static": self.table[:, self.best_member if member is None else member],
            "default": self.table[:, -1],
        }
        if tuple(self.portfolio) == PORTFOLIO:
            found["rule"] = self._at(rule_of_thumb(self.trips, self.can_jump))
        return found

    def conditions(self) -> dict[str, NDArray[np.bool_]]:
        """The kinds of trip that occur."""
        fog = self.trips["sight"] > 0
        kinds = {"Plain": ~fog & self.can_jump, "Terrain": ~fog & ~self.can_jump, "Fog": fog}
        return {name: rows for name, rows in kinds.items() if rows.any()}

    def gap_closed(self, baseline: Scores) -> Gap | None:
        """Trips on one map are alike, so whole maps are resampled."""
        units = self.maps if self.has_enough_maps else np.arange(len(self.maps))
        gains, gaps = (np.bincount(units, baseline - each) for each in (self.selected, self.oracle))
        return gap_closed(gains, gaps)

    def _at(self, columns: NDArray[Any]) -> Scores:
        return np.asarray(self.table[np.arange(len(self.table)), columns])
