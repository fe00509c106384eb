"""Whether a log has anything to teach, which is found out before torch is loaded."""

from wits.errors import InputError
from wits.logs import Log

LEAST_DECISIONS = 20


def check_log(log: Log, teacher: str | None = None) -> Log:
    """Returns what there is to learn from: all of it, or the choices of the teacher or of "all"."""
    if teacher:
        log = _choices_of(log, teacher)
    count = int((log.decisions["count"] > 1).sum())
    if count < LEAST_DECISIONS:
        raise InputError(f"only {count} decisions had a choice, too few to learn from")
    if not log.candidates.numbers and not log.candidates.ids:
        raise InputError("the candidates have no features, so nothing tells them apart")
    if not teacher and len(set(log.outcomes())) == 1:
        raise InputError(
            "every decision led to the same outcome, so nothing shows what wins; "
            "add the margin to the outcomes, or use --imitate"
        )
    return log


def _choices_of(log: Log, player: str) -> Log:
    """Those that the player made for themselves."""
    players = log.players()
    if player != "all" and player not in players:
        named = ", ".join(["all", *sorted(set(players) - {""})])
        raise InputError(f"no decision was made by '{player}'; imitate one of: {named}")
    kept = (log.decisions["count"] > 1) & ~log.decisions["explored"]
    return log.where(kept if player == "all" else kept & (players == player))
