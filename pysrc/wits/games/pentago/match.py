"""Two searches play each other, from random openings, with each colour in turn."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wits.games.pentago.boards import Boards, draw_boards, start_game
from wits.games.pentago.labels import Stream
from wits.games.thinker import think
from wits.io.jobs import Progress, silent
from wits.models import Model
from wits.numerics.intervals import wilson_interval

#: Openings have from none to this many stones.
_LONGEST_OPENING = 4


class Player(NamedTuple):
    method: str
    #: For each move.
    work: int
    model: Model | None = None


@dataclass(frozen=True)
class Match:
    """For the first of the two players. A tie is not a win."""

    games: int
    win_rate: float
    tie_rate: float
    #: The win rate's 95% Wilson interval.
    interval: tuple[float, float]
    #: The processor's time for a move, of each player.
    milliseconds: tuple[float, float]


def play_match(
    first: Player, second: Player, games: int, seed: int = 0, progress: Progress = silent
) -> Match:
    """It plays on one thread, so that the players' times can be compared."""
    random = Stream.OPENINGS.random(seed)
    openings = draw_boards(random, random.integers(_LONGEST_OPENING + 1, size=(games + 1) // 2))
    clocks: tuple[list[float], list[float]] = [], []
    winners = []
    for number in range(games):
        seats = [number % 2, 1 - number % 2]
        winners.append(
            _play(
                openings[number // 2],
                [(first, second)[seat] for seat in seats],
                [clocks[seat] for seat in seats],
                random,
            )
        )
        progress("Playing", number + 1, games)
    wins = sum(winner == number % 2 for number, winner in enumerate(winners))
    own, other = (1000 * float(np.mean(clock)) for clock in clocks)
    return Match(
        games, wins / games, winners.count(-1) / games, wilson_interval(wins, games), (own, other)
    )


def _play(
    opening: Boards,
    players: Sequence[Player],
    clocks: Sequence[list[float]],
    random: np.random.Generator,
) -> int:
    """Returns the winner, and adds the time of each move to its player's clock."""
    game = start_game(opening)
    while not game.is_over:
        seat, seed, start = game.outcome.player, int(random.integers(2**63)), time.thread_time()
        thought = think(game, seed=seed, **players[seat]._asdict())
        clocks[seat].append(time.thread_time() - start)
        game.apply(thought.action)
    return game.outcome.winner
