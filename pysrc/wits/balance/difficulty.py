"""A ranker's difficulty: noise in its choices, in steps that are even steps of win rate.

The same noise wins a boss one share of its battles and the heroes another, so a model holds a curve
for each team. addons/wits/runtime/battles/calibration.gd reads them in the same way.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from wits.errors import InputError
from wits.logs.simulator import AnyPlayer, NoisyPlayer, name_of
from wits.models import Model

KEY = "wits.difficulty"

#: For an uncalibrated ranker: between the curves of the demo's two. calibration.gd has the same.
USUAL_NOISE = 1.0, 0.29, 0.23, 0.2, 0.18, 0.165, 0.15, 0.13, 0.11, 0.085, 0.0
#: The opponents of a curve of version 1 that was measured by play, and so on the first team.
_PLAYED_OPPONENTS = "random", "greedy", "scripted", "script"


@dataclass(frozen=True)
class Curve:
    """How one team's wins follow the noise in the ranker's choices."""

    #: At even steps of difficulty, from 0 to 1.
    noise: list[float]
    #: At difficulty 0 and 1. Between them it is linear.
    win_rates: list[float]
    opponent: str
    battles: int
    #: None for whichever team the ranker had in the logs, which version 1 did not note.
    team: int | None
    #: A strong team wins even by chance, and must prefer bad choices to win less. This is the noise
    #: at even steps from `lowest_win_rate` up to difficulty 0's, if that was measured.
    losing_noise: list[float] = field(default_factory=list)
    lowest_win_rate: float | None = None
    #: Tells one scenario's fight from another's; see `Scenario.line_up`.
    line_up: list[Any] | None = None
    #: The name of the scenario's or the scene's file.
    fight: str = ""
    #: Its path as `portable_name` gives it, if a successor can be measured on it.
    source: str = ""
    #: It was measured on an earlier model, so it can steer this one but says nothing of its wins.
    is_inherited: bool = False

    @property
    def reach(self) -> tuple[float, float]:
        """The lowest and the highest win rate that can be asked for."""
        lowest = self.win_rates[0] if self.lowest_win_rate is None else self.lowest_win_rate
        return lowest, self.win_rates[-1]

    def matches(self, team: int, line_up: list[Any] | None) -> tuple[bool, bool]:
        """Whether it is of this team, and whether it is of this fight."""
        return self.team in (team, None), not line_up or self.line_up in (line_up, None)

    def win_rate(self, difficulty: float) -> float:
        return float(np.interp(difficulty, (0, 1), self.win_rates))

    def noise_for(self, win_rate: float) -> float:
        """The noise that comes nearest to this win rate."""
        if win_rate < self.win_rates[0] and self.lowest_win_rate is not None:
            return _between(self.losing_noise, win_rate, self.lowest_win_rate, self.win_rates[0])
        return _between(self.noise, win_rate, self.win_rates[0], self.win_rates[-1])


def _between(steps: Sequence[float], place: float, low: float = 0, high: float = 1) -> float:
    return float(np.interp(place, np.linspace(low, high, len(steps)), steps))


def read_curves(model: Model) -> list[Curve]:
    """There are none if the model has not been calibrated, or if what it says is damaged."""
    try:
        stored = json.loads(model.metadata(KEY) or "")
        if "teams" in stored:
            curves = [Curve(**each) for each in stored["teams"]]
        else:
            opponent = stored["opponent"]
            was_played = opponent in _PLAYED_OPPONENTS or opponent.lower().endswith(".onnx")
            curves = [Curve(**stored, team=0 if was_played else None)]
        numbers = (np.array(x, float) for each in curves for x in (each.noise, each.win_rates))
        return curves if all(x.ndim == 1 and x.size >= 2 for x in numbers) else []
    except (ValueError, TypeError, KeyError, AttributeError):
        return []


def describe_curves(curves: Sequence[Curve]) -> dict[str, Any]:
    """As a model holds them and `--json` prints them: the first one's figures, and then all."""
    teams = [asdict(curve) for curve in curves]
    first = {key: teams[0][key] for key in ("noise", "win_rates", "opponent", "battles")}
    return first | {"teams": teams}


def with_curves(model: Model, curves: Sequence[Curve]) -> Model:
    from wits.models.export import with_metadata

    return with_metadata(model, KEY, json.dumps(describe_curves(curves))) if curves else model


def nearest_curve(curves: Sequence[Curve], team: int, line_up: list[Any] | None) -> Curve | None:
    """That of this team in this fight, or else the one that has the most in common with it."""
    return max(curves, key=lambda curve: curve.matches(team, line_up), default=None)


def at_difficulty(
    player: AnyPlayer, difficulty: float, team: int = 0, line_up: list[Any] | None = None
) -> NoisyPlayer:
    """Only a ranker has a difficulty."""
    if difficulty == 1:
        return NoisyPlayer(player)
    if not isinstance(player, Model) or not 0 <= difficulty < 1:
        raise InputError(f"a difficulty is from 0 to 1 and for a model, not {name_of(player)}")
    curve = nearest_curve(read_curves(player), team, line_up)
    return NoisyPlayer(player, _between(curve.noise if curve else USUAL_NOISE, difficulty))


def at_win_rate(
    player: AnyPlayer, win_rate: float, team: int = 0, line_up: list[Any] | None = None
) -> NoisyPlayer:
    """As `WitsRanker.set_win_rate`, but it refuses a team or a fight that was not measured."""
    if not isinstance(player, Model):
        raise InputError(f"a win rate is for a model, not {name_of(player)}")
    curve = nearest_curve(read_curves(player), team, line_up)
    if curve is None or curve.is_inherited or not all(curve.matches(team, line_up)):
        raise InputError(
            f"{player.name}: it has no win rates for team {team} of this battle; run wits calibrate"
        )
    return NoisyPlayer(player, curve.noise_for(win_rate))
