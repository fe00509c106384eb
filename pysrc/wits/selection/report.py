"""What training a selector found."""

from dataclasses import dataclass
from typing import Any

from wits.selection.settings import SelectorSettings
from wits.selection.standings import Standings

#: For each curve, its points: a step, and the mean suboptimality of the network's choices then.
Curves = dict[str, list[tuple[int, float]]]


@dataclass(frozen=True)
class SelectorReport:
    """Its figures are mean suboptimality on the maps that were held out."""

    standings: Standings
    #: Both are picked on the training maps: the best member, and the better of it and "default".
    static_member: int
    fixed_column: int
    curves: Curves
    settings: SelectorSettings
    training_maps: int
    training_trips: int
    #: With another selector, if one was given. It may have been trained on these maps.
    rival: float | None = None

    @property
    def held_out_maps(self) -> int:
        return int(self.standings.maps.max()) + 1

    @property
    def test_set(self) -> str:
        return f"{self.held_out_maps} held-out map{'s' * (self.held_out_maps > 1)}"

    @property
    def static_algorithm(self) -> str:
        return self.settings.portfolio[self.static_member]

    @property
    def fixed_choice(self) -> str:
        return (*self.settings.portfolio, "default")[self.fixed_column]

    @property
    def static(self) -> float:
        return self._mean(self.static_member)

    @property
    def default(self) -> float:
        return self._mean(-1)

    @property
    def network(self) -> float:
        return float(self.standings.selected.mean())

    @property
    def selected(self) -> float:
        """With the model that is exported."""
        return min(self.network, self._mean(self.fixed_column))

    @property
    def oracle(self) -> float:
        return float(self.standings.oracle.mean())

    @property
    def is_worth_it(self) -> bool:
        return self.network < self._mean(self.fixed_column)

    @property
    def verdict(self) -> str:
        if self.is_worth_it:
            return f"The network beats the best fixed choice, {self.fixed_choice}."
        return (
            f"The network does not beat the best fixed choice, {self.fixed_choice}, so the model "
            "always makes that choice."
        )

    def scores(self) -> dict[str, Any]:
        names = "static default network selected oracle rival static_algorithm fixed_choice"
        counts = "training_maps training_trips held_out_maps"
        values = {name: getattr(self, name) for name in f"{names} {counts}".split()}
        return {name: value for name, value in values.items() if value is not None} | {
            "exported": "network" if self.is_worth_it else "fixed",
            "portfolio": list(self.settings.portfolio),
        }

    def _mean(self, column: int) -> float:
        return float(self.standings.table[:, column].mean())
