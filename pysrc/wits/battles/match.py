"""Win rates over many battles."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wits.battles.batch import BattleBatch, seed_chunks
from wits.battles.players import Player
from wits.battles.scenario import Scenario
from wits.battles.script import PolicyScript
from wits.jobs import Progress, run_chunks, silent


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
        length = f" of {self.mean_rounds:.1f} rounds" if self.mean_rounds else ""
        return (
            f"{self.win_rate:.1%} wins ({low:.1%} to {high:.1%}) and {self.draw_rate:.1%} draws "
            f"in {self.battles} battles{length}"
        )


def play_match(
    scenario: Scenario,
    player: Player | PolicyScript,
    opponent: Player | PolicyScript,
    battles: int,
    seed: int = 0,
    progress: Progress = silent,
) -> MatchResult:
    """Plays the battles seeded `seed`, `seed + 1` and so on, with `player` as the first team."""
    from scipy.stats import binomtest  # Slow to load, and only a match needs it.

    sides = player, opponent
    scripts = {team: side for team, side in enumerate(sides) if isinstance(side, PolicyScript)}
    seats = [None if isinstance(side, PolicyScript) else side for side in sides]

    def play(seeds: range) -> NDArray[Any]:
        batch = BattleBatch(scenario, seeds, seats)
        while len(batch.waiting):
            turns = zip(batch.waiting, batch.progress["team"][batch.waiting], strict=True)
            choices = [scripts[team].score(batch.battles[at]).argmax() for at, team in turns]
            batch.act(np.array(choices))
        return batch.progress

    batches = seed_chunks(seed, battles)
    if scripts:  # A script need not be safe for threads.
        chunks: list[NDArray[Any]] = []
        for seeds in batches:
            progress("Fighting", len(chunks), len(batches))
            chunks.append(play(seeds))
        progress("Fighting", len(batches), len(batches))
    else:
        chunks = run_chunks(play, batches, "Fighting", progress)
    ends = np.concatenate(chunks)
    wins = int((ends["winner"] == 0).sum())
    low, high = binomtest(wins, battles).proportion_ci(method="wilson")
    return MatchResult(
        battles=battles,
        win_rate=wins / battles,
        draw_rate=float((ends["winner"] < 0).mean()),
        interval=(float(low), float(high)),
        mean_rounds=float(ends["round"].mean()),
    )
