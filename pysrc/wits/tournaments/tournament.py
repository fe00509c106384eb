"""Agents play the same starts of the same games, with the same work for each move."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from wits.errors import InputError
from wits.games.generalist import USUAL_WORK, Generalist, play
from wits.io.cache import Arrays, Cache
from wits.io.jobs import Progress, run_chunks, silent
from wits.io.table import Column, Table
from wits.models import Model
from wits.native import seed_bits
from wits.taxonomy import Results
from wits.tournaments.contests import Contest

AGENTS = ("random", "one_step", "best_first", "alpha_beta", "mcts", "olets", "evolution")
#: Who plays the other side of a game for two, with the same work.
OPPONENT = "one_step"
#: For the first ten places in each game, as in Formula 1.
POINTS = (25, 18, 15, 12, 10, 8, 6, 4, 2, 1)


@dataclass(frozen=True)
class Entrant:
    """The settings of a generalist, and its name in the results."""

    name: str
    team: str = "olets"
    model: Model | None = None
    voters: int = 1
    probe_interval: int = 0

    @classmethod
    def specialist(cls, name: str) -> Self:
        """Or several, joined by "+", that vote."""
        entrant = cls(name, name.replace("+", " "))
        entrant.start(1, 0)
        return entrant

    @classmethod
    def parse_all(cls, names: Iterable[str]) -> list[Self]:
        """Each is a specialist or a meta-agent's file."""
        entrants = []
        for name in dict.fromkeys(names):
            if not name.lower().endswith(".onnx"):
                entrants.append(cls.specialist(name))
                continue
            entrants.append(cls(name, model=Model.load(name)))
            if cause := entrants[-1].start(1, 0).warning:
                raise InputError(f"{name}: {cause}")
        return entrants

    def start(self, work: int, seed: int) -> Generalist:
        # A model runs on one thread at a time, so each generalist has its own.
        model = self.model and self.model.copy()
        return Generalist(self.team, model, work, seed, self.voters, self.probe_interval)

    @cached_property
    def key(self) -> list[Any]:
        return [self.team, self.model and self.model.digest(), self.voters, self.probe_interval]


@dataclass(frozen=True)
class TournamentSettings:
    plays: int = 40
    work: int = USUAL_WORK
    seed: int = 0

    def seed_of(self, play: int) -> int:
        """Tournaments of different seeds share no start."""
        return seed_bits(self.seed * 1_000_000 + play)


@dataclass(frozen=True)
class Tournament:
    """Each array is [contest, entrant, play]."""

    contests: Sequence[Contest]
    entrants: Sequence[str]
    wins: NDArray[np.float64]
    scores: NDArray[np.float64]
    moves: NDArray[np.float64]

    @property
    def win_rates(self) -> NDArray[np.float64]:
        return np.asarray(self.wins.mean(axis=2))

    def results(self) -> Results:
        return Results([each.name for each in self.contests], self.entrants, self.win_rates)

    def points(self) -> NDArray[np.int64]:
        """[contest, entrant]: by wins, then by score, then by the fewest moves. Equals tie."""
        keys = np.stack([-self.wins, -self.scores, self.moves], axis=-1).sum(axis=2)
        orders = [np.unique(row, axis=0, return_inverse=True)[1].ravel() for row in keys]
        places = rankdata(orders, "min", axis=1).astype(np.intp) - 1
        return np.pad(POINTS, (0, len(self.entrants)))[places]

    def tables(self) -> list[Table]:
        points, rates = self.points().sum(axis=0), self.win_rates
        standings = [
            {"agent": self.entrants[i], "points": int(points[i]), "wins": float(rates[:, i].mean())}
            for i in np.argsort(-points, kind="stable")
        ]
        games = [
            {"game": contest.name, **dict(zip(self.entrants, row, strict=True))}
            for contest, row in zip(self.contests, rates.tolist(), strict=True)
        ]
        agents = [Column(name, name, ".0%") for name in self.entrants]
        ranks = [
            Column("agent", "Agent"),
            Column("points", "Points"),
            Column("wins", "Wins", ".1%"),
        ]
        title = f"Wins in {self.wins.shape[2]} plays"
        return [
            Table("win_rates", title, [Column("game", "Game"), *agents], games),
            Table("standings", "Formula 1 points", ranks, standings),
        ]


def hold_tournament(
    contests: Sequence[Contest],
    entrants: Sequence[Entrant],
    settings: TournamentSettings,
    cache_root: Path,
    progress: Progress = silent,
) -> Tournament:
    """Each entrant's plays of each contest are kept, so a tournament resumes and can grow."""
    pairs = [(contest, entrant) for contest in contests for entrant in entrants]
    figures = play_pairs(pairs, settings, cache_root, progress)
    shaped = figures.reshape(len(contests), len(entrants), settings.plays, -1)
    return Tournament(contests, [each.name for each in entrants], *np.moveaxis(shaped, -1, 0))


def play_pairs(
    pairs: Sequence[tuple[Contest, Entrant]],
    settings: TournamentSettings,
    cache_root: Path,
    progress: Progress,
    stage: str = "Playing",
) -> NDArray[np.float64]:
    """[pair, play, figure]: whether the entrant won, its score, and the game's moves."""
    cache = Cache(cache_root, "tournament", [settings.plays, settings.work, settings.seed])

    def work(pair: tuple[Contest, Entrant]) -> NDArray[np.float64]:
        contest, entrant = pair

        def make() -> Arrays:
            return {"figures": np.array([_play(*pair, settings, i) for i in range(settings.plays)])}

        key = repr([contest.name, contest.digest, entrant.key]).encode()
        return cache.arrays(hashlib.sha256(key).hexdigest()[:16], make)["figures"]

    return np.array(run_chunks(work, pairs, stage, progress))


def _play(
    contest: Contest, entrant: Entrant, settings: TournamentSettings, number: int
) -> list[float]:
    seed = settings.seed_of(number)
    game, seat = contest.start(seed), seed % 2 * contest.swaps_sides
    players = [
        Generalist(OPPONENT, None, settings.work, ~seed) for _ in range(game.player_count - 1)
    ]
    players.insert(seat, entrant.start(settings.work, seed))
    outcome, moves, _ = play(game, players, contest.move_limit)
    return [float(outcome.winner == seat), -outcome.score if seat else outcome.score, moves]
