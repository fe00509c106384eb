"""Battles and their decisions, whether a game logged them or a scenario was played."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wits.logs.table import Table
from wits.maps import Cell

#: `battle` indexes a log's endings, and `choice` is one of the `count` candidates.
DECISION = np.dtype(
    [("battle", "i8"), ("team", "i8"), ("count", "i8"), ("choice", "i8"), ("explored", "?")]
)


@dataclass(frozen=True)
class Team:
    outcome: float
    name: str = ""
    units: tuple[str, ...] = ()
    #: Who chose for it.
    player: str = ""
    #: In the choices of a ranker; see `wits_noisy_pick` in wits/choice.h.
    noise: float | None = None


@dataclass(frozen=True)
class Ending:
    teams: tuple[Team, ...]
    #: 0 if the game did not say.
    rounds: int = 0
    #: On a map: the cell from which each skill was used on an enemy, and where the fallen lie.
    attacks: tuple[Cell, ...] = ()
    falls: tuple[Cell, ...] = ()

    def won(self, team: int) -> bool:
        outcomes = [each.outcome for each in self.teams]
        if len(outcomes) == 1:
            return outcomes[0] > 0
        return outcomes[team] == max(outcomes) > min(outcomes)

    @property
    def is_draw(self) -> bool:
        outcomes = {team.outcome for team in self.teams}
        return outcomes == {0} or len(outcomes) == 1 < len(self.teams)


def runs(starts: NDArray[Any], lengths: NDArray[Any]) -> NDArray[np.int64]:
    """The numbers of several ranges, one range after another."""
    shifts = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return np.asarray(shifts + np.arange(lengths.sum()))


@dataclass(frozen=True)
class Log:
    endings: list[Ending]
    #: Of the type `DECISION`. Those of one battle are in order of time.
    decisions: NDArray[Any]
    #: A row for each decision.
    states: Table
    #: The candidates of each decision in turn.
    candidates: Table
    #: What a user should know, such as that a crash cut a battle short.
    notes: list[str] = field(default_factory=list)

    def first_rows(self) -> NDArray[np.int64]:
        """Where each decision's candidates begin."""
        counts = self.decisions["count"]
        return np.asarray(np.cumsum(counts) - counts)

    def deciders(self) -> list[Team]:
        """The team that made each decision."""
        pairs = self.decisions[["battle", "team"]].tolist()
        return [self.endings[battle].teams[team] for battle, team in pairs]

    def where(self, kept: NDArray[np.bool_]) -> Self:
        """Some of the decisions, and all the endings."""
        rows = runs(self.first_rows()[kept], self.decisions["count"][kept])
        states, candidates = self.states.take(np.flatnonzero(kept)), self.candidates.take(rows)
        return type(self)(self.endings, self.decisions[kept], states, candidates, self.notes)

    @classmethod
    def join(cls, logs: Sequence[Self]) -> Self:
        decisions = np.concatenate([log.decisions for log in logs])
        firsts = np.cumsum([0] + [len(log.endings) for log in logs[:-1]])
        decisions["battle"] += np.repeat(firsts, [len(log.decisions) for log in logs])
        return cls(
            [ending for log in logs for ending in log.endings],
            decisions,
            Table.join([log.states for log in logs]),
            Table.join([log.candidates for log in logs]),
            list(dict.fromkeys(note for log in logs for note in log.notes)),
        )
