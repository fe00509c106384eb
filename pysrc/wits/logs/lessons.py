"""Whether a log has anything to teach, which is found out before torch is loaded."""

import numpy as np

from wits.errors import InputError
from wits.logs.log import Log

_LEAST_DECISIONS = 20


def check_lessons(log: Log, to_win: bool) -> None:
    count = int((log.decisions["count"] > 1).sum())
    if count < _LEAST_DECISIONS:
        raise InputError(f"only {count} decisions had a choice, too few to learn from")
    if not log.candidates.numbers and not log.candidates.ids:
        raise InputError("the candidates have no features, so nothing tells them apart")
    if to_win and len({team.outcome for team in log.deciders()}) == 1:
        raise InputError(
            "every decision led to the same outcome, so nothing shows what wins; "
            "add the margin to the outcomes, or use --imitate"
        )


def lessons_of(log: Log, player: str) -> Log:
    """The choices that a player, or "all", made for themselves."""
    players = np.array([team.player for team in log.deciders()], object)
    if player != "all" and player not in players:
        named = ", ".join(["all", *sorted(set(players) - {""})])
        raise InputError(f"no decision was made by '{player}'; imitate one of: {named}")
    kept = (log.decisions["count"] > 1) & ~log.decisions["explored"]
    lessons = log.where(kept if player == "all" else kept & (players == player))
    check_lessons(lessons, to_win=False)
    return lessons
