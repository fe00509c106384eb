"""Noting what has been added to a game since a ranker was trained."""

from collections.abc import Sequence

from wits.battles import Scenario
from wits.models import Model

_NAMED_NOVELTIES = 5


def note_staleness(model: Model, unknown: Sequence[str]) -> list[str]:
    """A note of what a model was not trained on, if there is any such thing."""
    more = len(unknown) - _NAMED_NOVELTIES
    named = ", ".join(unknown[:_NAMED_NOVELTIES]) + (f" and {more} more" if more > 0 else "")
    return [f"{model.name} is stale: it was trained without the {named}"] if unknown else []


def find_staleness(player: object, scenario: Scenario) -> list[str]:
    """A note of the scenario's skills and units that a ranker judges by their features alone."""
    if not isinstance(player, Model):
        return []
    unknown: list[str] = []
    for kind, ids in ("skill", scenario.skill_ids), ("unit", scenario.unit_ids):
        known = (player.metadata(f"wits.{kind}s") or "").split("\n")
        unknown += [f"{kind} '{each}'" for each in ids if each not in known]
    return note_staleness(player, unknown)
