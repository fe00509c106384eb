"""Win rates over many battles."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest

from wits.battles.batch import BattleBatch
from wits.battles.players import Player
from wits.battles.scenario import Scenario
from wits.errors import InputError
from wits.jobs import Progress, run_chunks, silent

_CHUNK = 200


@dataclass(frozen=True)
class MatchResult:
    battles: int
    win_rate: float
    #: Running out of rounds is a draw.
    draw_rate: float
    #: The win rate's 95% Wilson interval.
    interval: tuple[float, float]
    mean_rounds: float

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.win_rate:.1%} wins ({low:.1%} to {high:.1%}) and {self.draw_rate:.1%} draws "
            f"in {self.battles} battles of {self.mean_rounds:.1f} rounds"
        )


def play_match(
    scenario: Scenario,
    player: Player,
    opponent: Player,
    battles: int,
    seed: int = 0,
    progress: Progress = silent,
) -> MatchResult:
    """Plays the battles seeded `seed`, `seed + 1` and so on, with `player` as the first team."""
    if battles < 1:
        raise InputError(f"a match needs at least one battle, not {battles}")

    def play(first: int) -> NDArray[Any]:
        seeds = range(seed + first, seed + min(first + _CHUNK, battles))
        return BattleBatch(scenario, seeds, (player, opponent)).progress

    ends = np.concatenate(run_chunks(play, range(0, battles, _CHUNK), "Fighting", progress))
    wins = int((ends["winner"] == 0).sum())
    low, high = binomtest(wins, battles).proportion_ci(method="wilson")
    return MatchResult(
        battles=battles,
        win_rate=wins / battles,
        draw_rate=float((ends["winner"] < 0).mean()),
        interval=(float(low), float(high)),
        mean_rounds=float(ends["round"].mean()),
    )
