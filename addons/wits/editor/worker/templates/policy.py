"""A battle policy for Wits. Save this file while it runs, and it is loaded again."""

from wits.battles import Battle


def score(battle: Battle) -> list[float]:
    """Gives each of battle.candidates() a score. The unit takes the highest."""
    units = battle.units()
    actor = units[battle.actor]
    scores = []
    # The greedy policy's score is the HP that a candidate takes or gives at once.
    for candidate, gain in zip(battle.candidates(), battle.score("greedy"), strict=True):
        urgency = 1.0
        if candidate.target >= 0:
            target = units[candidate.target]
            wounds = 1 - target.hp / target.stats["max_hp"]
            urgency += wounds * (2 if target.team == actor.team else 4)
        scores.append(float(gain) * urgency)
    return scores
