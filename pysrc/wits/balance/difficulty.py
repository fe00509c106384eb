"""A ranker's difficulty: noise in its choices, in steps that are even steps of win rate."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np

from wits.errors import InputError
from wits.jobs import Progress, silent
from wits.logs import Log
from wits.logs.games import Chooser, Contestant, Detail, Fixture, Game, name_of
from wits.models import Model

KEY = "wits.difficulty"

#: For an uncalibrated ranker: between the curves of the demo's two. calibration.gd has the same.
_USUAL_NOISE = 1.0, 0.29, 0.23, 0.2, 0.18, 0.165, 0.15, 0.13, 0.11, 0.085, 0.0
_MEASURED_NOISE = 0.0, 0.03, 0.06, 0.1, 0.14, 0.19, 0.25, 0.33, 0.45, 0.65, 1.0
_STEPS = 20
_LEAST_BATTLES = 20
_LEAST_SPAN = 0.1


@dataclass(frozen=True)
class Calibration:
    #: At even steps of difficulty, from 0 to 1.
    noise: list[float]
    #: At difficulty 0 and 1. Between them it is linear.
    win_rates: list[float]
    opponent: str
    battles: int

    @classmethod
    def fit(cls, noise: Sequence[float], won: Sequence[bool], opponent: str) -> Self:
        """Takes the noise that the ranker played with in each battle, and whether it won."""
        from scipy.optimize import isotonic_regression

        levels, level_of, counts = np.unique(
            np.round(noise, 2), return_inverse=True, return_counts=True
        )
        if len(levels) < 3 or levels[0] > 0 or counts[0] < _LEAST_BATTLES:
            raise InputError(
                f"calibrating needs {_LEAST_BATTLES} battles at difficulty 1, and battles at two "
                "lower ones or more, with recorder.set_player(team, ranker)"
            )
        rates = np.bincount(level_of, won) / counts
        rates = isotonic_regression(rates, weights=counts, increasing=False).x
        if rates[0] - rates[-1] < _LEAST_SPAN:
            raise InputError(
                f"against {opponent} the ranker wins {rates[0]:.0%} at its best and "
                f"{rates[-1]:.0%} at its clumsiest, too close to calibrate; try another opponent"
            )
        # The slight slope gives each win rate one noise, where levels have come out equal.
        rising = (rates - 1e-9 * levels)[::-1]
        steps = np.interp(np.linspace(rising[0], rising[-1], _STEPS + 1), rising, levels[::-1])
        ends = [round(float(rate), 4) for rate in (rates[-1], rates[0])]
        return cls(steps.round(4).tolist(), ends, opponent, len(won))

    def win_rate(self, difficulty: float) -> float:
        return float(np.interp(difficulty, (0, 1), self.win_rates))

    def to_json(self) -> str:
        return json.dumps(asdict(self))


def at_difficulty(player: Chooser, difficulty: float) -> Contestant:
    """Only a ranker has a difficulty."""
    if difficulty == 1:
        return Contestant(player)
    if not isinstance(player, Model) or not 0 <= difficulty < 1:
        raise InputError(f"a difficulty is from 0 to 1 and for a model, not {name_of(player)}")
    try:
        noise = np.array(json.loads(player.metadata(KEY) or "")["noise"], float)
    except (ValueError, TypeError, KeyError):
        noise = np.array(_USUAL_NOISE)
    return Contestant(player, float(np.interp(difficulty, np.linspace(0, 1, noise.size), noise)))


def calibrate_by_play(
    game: Game,
    model: Model,
    opponent: Chooser,
    battles: int,
    seed: int,
    progress: Progress = silent,
) -> tuple[Calibration, list[str]]:
    """Plays the model as the first team, at each level of noise. Also gives the log's notes."""
    # The two ends set every step's win rate, so they get twice the battles.
    cycle = *_MEASURED_NOISE, 0.0, 1.0
    noise = [cycle[number % len(cycle)] for number in range(battles)]
    fixtures = [
        Fixture(seed + number, Contestant(model, level), Contestant(opponent))
        for number, level in enumerate(noise)
    ]
    log = game.play(fixtures, Detail.OUTCOMES, stage="Measuring", progress=progress)
    name = Path(opponent.name).name if isinstance(opponent, Model) else name_of(opponent)
    return Calibration.fit(noise, [ending.won(0) for ending in log.endings], name), log.notes


def calibrate_from_log(log: Log, opponent: str | None) -> Calibration:
    """Takes the battles of one ranker against the named player, or else the commonest one."""
    noise, won, opponents = [], [], []
    for ending in log.endings:
        rankers = [at for at, team in enumerate(ending.teams) if team.noise is not None]
        if len(rankers) == 1:
            others = {team.player for team in ending.teams if team.noise is None}
            noise.append(ending.teams[rankers[0]].noise or 0.0)
            won.append(ending.won(rankers[0]))
            opponents.append(" and ".join(sorted(others - {""})) or "its opponents")
    met = [name for name, _ in Counter(opponents).most_common()]
    if opponent and met and opponent not in met:
        raise InputError(f"the ranker never met '{opponent}', only: {', '.join(met)}")
    opponent = opponent or next(iter(met), "")
    kept = [at for at, name in enumerate(opponents) if name == opponent]
    return Calibration.fit([noise[at] for at in kept], [won[at] for at in kept], opponent)
