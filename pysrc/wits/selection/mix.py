"""The requests that a game makes, the algorithms that may answer them, and a rule to beat.

The shipped selector is trained and tested on these. They were set from generated maps alone.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError
from wits.maps import Grid
from wits.maps.problems import draw_problems
from wits.native import lib
from wits.navigation.agent import make_trips

#: Every kind of algorithm but `flow`, which pays only when many agents share a goal. Where jumping
#: does not apply, `jps` is `astar` and `tbjps` is `tba`.
PORTFOLIO = (
    "jps",
    "tbjps:w=1.2",
    "tbjps:w=3",
    "astar:w=2",
    "lss:lookahead=512",
    "dartaa:lookahead=256",
    "lrta:w=3.5,wc=2,b=0.35,da=1,expendable=1",
)

#: Of the maps, those that have mud, and perhaps roads.
WEIGHTED_SHARE = 1 / 3


@dataclass(frozen=True)
class Mix:
    #: Work units a move. Each doubling is equally likely.
    budgets: tuple[int, int] = (4, 256)
    fog_share: float = 0.25
    sights: tuple[int, int] = (4, 16)
    #: Short errands. The other trips go anywhere.
    near_share: float = 0.4

    def __post_init__(self) -> None:
        if not 1 <= self.budgets[0] <= self.budgets[1] < 2**31:
            raise InputError("the budgets must be 1 or more, the lower one first")
        if not 1 <= self.sights[0] <= self.sights[1] <= lib.WITS_MAX_SIGHT:
            raise InputError(f"the sights must be from 1 to {lib.WITS_MAX_SIGHT}, the lower first")
        if not (0 <= self.fog_share <= 1 and 0 <= self.near_share <= 1):
            raise InputError("a share must be from 0 to 1")

    def draw(self, grid: Grid, count: int, random: np.random.Generator) -> NDArray[Any]:
        """That many trips, or none if the grid has no room to walk."""
        problems = draw_problems(grid, count, random, self.near_share)
        low, high = np.log2(self.budgets)
        budgets = np.rint(2 ** random.uniform(low, high, len(problems)))
        sights = random.integers(*self.sights, len(problems), endpoint=True)
        in_fog = random.random(len(problems)) < self.fog_share
        return make_trips(grid, problems, budgets, sights * in_fog)


def rule_of_thumb(trips: NDArray[Any], can_jump: NDArray[np.bool_]) -> NDArray[np.intp]:
    """What a programmer might write after a day with the playtest: indices into PORTFOLIO."""
    jps, careful, greedy, astar, _, dartaa, lrta = range(len(PORTFOLIO))
    budgets = trips["work_per_move"]
    return np.select(
        [trips["sight"] > 0, can_jump],
        [np.where(budgets < 12, lrta, dartaa), np.where(budgets < 24, careful, jps)],
        np.where(budgets < 24, greedy, astar),
    )
