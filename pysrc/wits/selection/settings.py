"""How a selector is trained. The command line reads this without loading torch."""

from dataclasses import dataclass, field

from wits.errors import InputError
from wits.native import lib
from wits.selection.mix import PORTFOLIO, Mix


@dataclass(frozen=True)
class SelectorSettings:
    seed: int = 0
    steps: int = 3000
    #: If it is None, trips are drawn until they have taken `work_per_step` units for each step.
    trips_per_map: int | None = None
    mix: Mix = field(default_factory=Mix)
    portfolio: tuple[str, ...] = PORTFOLIO
    #: If it is given, the classes are that many branches of the training maps' tree, each with its
    #: best member. Branches that share one are a single class.
    branches: int | None = None
    work_per_step: int = 400_000
    held_out_share: float = 0.25
    maps_per_step: int = 32
    trips_per_step: int = 512
    learning_rate: float = 5e-3

    def __post_init__(self) -> None:
        if not 1 <= len(self.portfolio) <= lib.WITS_MAX_PORTFOLIO:
            raise InputError(f"a portfolio has from 1 to {lib.WITS_MAX_PORTFOLIO} members")
