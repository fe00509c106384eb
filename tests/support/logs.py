"""Logs of small games whose best play is known."""

import json

import numpy as np

HEADER = {"format": "wits-log", "version": 1}


def write_log(path, entries):
    path.write_text("".join(json.dumps(entry) + "\n" for entry in [HEADER, *entries]))
    return path


def duel(battles, seed=0, exploration=0.25):
    """Each of two teams picks three times among three skills, and the greater damage wins.

    Team 0 is a "show-off" and takes the most sparkle; team 1 is "meek" and takes the least damage.
    """
    random = np.random.default_rng(seed)
    for _ in range(battles):
        totals = [0, 0]
        for turn in range(6):
            team = turn % 2
            damage, sparkle = random.permutation(10)[:3] * 100, random.random(3).round(3)
            explores = bool(random.random() < exploration)
            habit = damage.argmin() if team else sparkle.argmax()
            choice = int(random.integers(3) if explores else habit)
            yield {
                "team": team,
                "state": {"lead": totals[team] - totals[1 - team], "turn": turn},
                "candidates": {
                    "skill": ["jab", "kick", "slap"],
                    "damage": damage.tolist(),
                    "sparkle": sparkle.tolist(),
                },
                "choice": choice,
                "explored": explores,
            }
            totals[team] += int(damage[choice])
        lead = totals[0] - totals[1]
        yield {"outcomes": [lead, -lead], "teams": [{"player": "show-off"}, {"player": "meek"}]}
