"""Measuring a ranker's curves of difficulty, by play or in logs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, cycle, takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wits.balance.difficulty import USUAL_NOISE, Curve
from wits.errors import InputError
from wits.io.jobs import Progress, silent
from wits.io.projects import portable_name
from wits.logs import Log
from wits.logs.simulator import AnyPlayer, BattleSetup, Detail, NoisyPlayer, Simulator, name_of
from wits.models import Model

_STEPS = np.linspace(0, 1, 21)
#: The two ends set every step's win rate, so they come twice.
_SURVEYED_NOISE = 0.0, 0.03, 0.06, 0.1, 0.14, 0.19, 0.25, 0.33, 0.45, 0.65, 1.0, 0.0, 1.0
#: Surveyed too for a team that wins more than `_HARMLESS` of its battles by chance.
_LOSING_NOISE = 1.1, 1.25, 1.4, 1.55, 1.7, 1.85, 1.99
_HARMLESS = 0.05
_MEASURED_LEVELS = 11
_LEAST_BATTLES = 20
#: Over a narrower range of win rates, luck would shape the curve more than the noise does.
_LEAST_SPAN = 0.1


class _TooFewBattlesError(InputError):
    pass


class Trial(NamedTuple):
    """One battle of the ranker's."""

    noise: float
    won: bool


class Calibration(NamedTuple):
    curves: list[Curve]
    notes: list[str]


def fit_curve(trials: Sequence[Trial], opponent: str, team: int) -> Curve:
    trying = _fit_slope([each for each in trials if each.noise <= 1])
    if trying is None:
        raise _TooFewBattlesError(
            f"calibrating needs {_LEAST_BATTLES} battles at difficulty 1, and battles at two "
            "lower ones or more, with recorder.set_player(team, ranker)"
        )
    noise, (clumsiest, best) = trying
    if best - clumsiest < _LEAST_SPAN:
        noise = np.interp(_STEPS, np.linspace(0, 1, len(USUAL_NOISE)), USUAL_NOISE)
    curve = Curve(noise.round(4).tolist(), [clumsiest, best], opponent, len(trials), team)
    losing = _fit_slope([Trial(level - 1, won) for level, won in trials if level >= 1])
    if losing is None or losing.win_rates[0] >= clumsiest:
        return curve
    noise = 1 + losing.noise
    return replace(curve, losing_noise=noise.round(4).tolist(), lowest_win_rate=losing.win_rates[0])


class _Slope(NamedTuple):
    #: At even steps from the lower win rate to the higher.
    noise: NDArray[np.float64]
    win_rates: tuple[float, float]


def _fit_slope(trials: Sequence[Trial]) -> _Slope | None:
    """Wins can only fall as the noise rises from 0. Gives None if the trials are too few."""
    from scipy.optimize import isotonic_regression

    noise, won = np.array(trials, float).reshape(-1, 2).T
    levels, level_of, counts = np.unique(noise.round(2), return_inverse=True, return_counts=True)
    if len(levels) < 3 or levels[0] > 0 or counts[0] < _LEAST_BATTLES:
        return None
    fit = isotonic_regression(np.bincount(level_of, won) / counts, weights=counts, increasing=False)
    # Levels that have come out equal stand for one point, at their mean. A team that always wins or
    # never does is on a plateau instead, and the slope starts at its edge.
    rates, rate_of = np.unique(fit.x, return_inverse=True)
    points = np.bincount(rate_of, levels * counts) / np.bincount(rate_of, counts)
    points[rates == 1] = levels[fit.x == 1].max(initial=0)
    points[rates == 0] = levels[fit.x == 0].min(initial=1)
    steps = np.interp(rates[0] + _STEPS * np.ptp(rates), rates, points)
    steps[[0, -1]] = levels[-1], 0
    return _Slope(steps, (round(float(rates[0]), 4), round(float(rates[-1]), 4)))


def check_spread(curves: Sequence[Curve]) -> None:
    """Refuses curves on none of which noise makes a difference."""
    clumsiest, best = max((curve.reach for curve in curves), key=lambda ends: ends[1] - ends[0])
    if best - clumsiest < _LEAST_SPAN:
        raise InputError(
            f"against {curves[0].opponent} the ranker wins {best:.0%} at its best and "
            f"{clumsiest:.0%} at its clumsiest, too close to calibrate; try another opponent"
        )


def calibrate_by_play(
    simulator: Simulator,
    model: Model,
    opponent: AnyPlayer,
    battles: int,
    seed: int,
    progress: Progress = silent,
) -> Calibration:
    """Plays that many battles as each team."""
    match, curves = _Match(simulator, model, opponent, progress), list[Curve]()
    # A scene tells how many teams it has only by playing, and they may vary by the seed.
    for team in takewhile(lambda team: team < match.teams, count()):
        try:
            curves.append(_measure(match, team, range(seed, seed + battles)))
        except _TooFewBattlesError:
            match.notes[f"team {team} takes part in too few battles to be calibrated"] = None
    return Calibration(curves, list(match.notes))


class _Match:
    """A ranker against one opponent, and what their battles have shown of the game."""

    def __init__(
        self, simulator: Simulator, model: Model, opponent: AnyPlayer, progress: Progress
    ) -> None:
        self.simulator, self._model, self._opponent, self._progress = (
            simulator,
            model,
            opponent,
            progress,
        )
        self.name = Path(opponent.name).name if isinstance(opponent, Model) else name_of(opponent)
        self.teams = 1
        self.notes: dict[str, None] = {}

    def play(self, team: int, levels: Sequence[float], seeds: range, stage: str) -> list[Trial]:
        """Takes the levels of noise in turn."""
        setups = [
            BattleSetup(seed, NoisyPlayer(self._model, level), NoisyPlayer(self._opponent), team)
            for seed, level in zip(seeds, cycle(levels))
        ]
        log = self.simulator.play(
            setups, Detail.OUTCOMES, 0, f"{stage} team {team}", self._progress
        )
        self.notes |= dict.fromkeys(log.notes)
        self.teams = max(self.teams, *(len(ending.teams) for ending in log.endings))
        return [
            Trial(setup.first.noise, ending.won(team))
            for setup, ending in zip(setups, log.endings, strict=True)
            if team < len(ending.teams)
        ]


def _measure(match: _Match, team: int, seeds: range) -> Curve:
    """Surveys all levels of noise, and spends the other battles where the win rate changes."""
    used = max(len(seeds) // 4, _LEAST_BATTLES * len(_SURVEYED_NOISE) // 2)
    trials = match.play(team, _SURVEYED_NOISE, seeds[:used], "Surveying")
    if fit_curve(trials, match.name, team).win_rates[0] > _HARMLESS:
        more = used // 3
        trials += match.play(team, _LOSING_NOISE, seeds[used : used + more], "Weakening")
        used += more
    rough = fit_curve(trials, match.name, team)
    levels = [
        round(rough.noise_for(rate), 2) for rate in np.linspace(*rough.reach, _MEASURED_LEVELS)
    ]
    trials += match.play(team, [0.0, 1.0, *levels], seeds[used:], "Measuring")
    return replace(fit_curve(trials, match.name, team), line_up=match.simulator.line_up)


def with_source(curves: Sequence[Curve], source: Path, model_file: Path) -> list[Curve]:
    """A path that leads out of the model's project would ship a part of the designer's disk."""
    name = portable_name(source, model_file)
    is_inside = ".." not in name.split("/") and not Path(name).is_absolute()
    return [replace(curve, fight=source.name, source=name if is_inside else "") for curve in curves]


def calibrate_from_log(log: Log, opponent: str | None) -> Calibration:
    """For each team that a ranker had, takes its battles against the named player, or else against
    the one that it met most."""
    trials = defaultdict[tuple[int, str], list[Trial]](list)
    for ending in log.endings:
        rankers = [at for at, team in enumerate(ending.teams) if team.noise is not None]
        if len(rankers) == 1:
            others = {team.player for team in ending.teams if team.noise is None}
            met = " and ".join(sorted(others - {""})) or "its opponents"
            trial = Trial(ending.teams[rankers[0]].noise or 0.0, ending.won(rankers[0]))
            trials[rankers[0], met].append(trial)
    pairs = [pair for pair, _ in Counter({k: len(v) for k, v in trials.items()}).most_common()]
    names = list(dict.fromkeys(name for _, name in pairs))
    if opponent and names and opponent not in names:
        raise InputError(f"the ranker never met '{opponent}', only: {', '.join(names)}")
    opponents: dict[int, str] = {}
    for team, name in pairs:
        if opponent in (name, None):
            opponents.setdefault(team, name)
    curves, notes, refusal = [], list(log.notes), None
    for team, name in sorted(opponents.items()) or [(0, "")]:
        try:
            curves.append(fit_curve(trials[team, name], name, team))
        except _TooFewBattlesError as error:
            refusal = error
            notes.append(f"team {team} is left out: {error}")
    if refusal and not curves:
        raise refusal
    return Calibration(curves, notes)


def merge_curves(new: Sequence[Curve], old: Sequence[Curve]) -> list[Curve]:
    """Keeps what was measured of other teams and other scenarios, if it still says which."""
    measured, has_line_ups = [(each.team, each.line_up) for each in new], bool(new[0].line_up)
    return [*new] + [
        curve
        for curve in old
        if (curve.team, curve.line_up) not in measured
        and curve.team is not None
        and bool(curve.line_up) == has_line_ups
    ]


def summarize(curves: Sequence[Curve]) -> list[str]:
    """A line for each curve."""
    return [
        f"As team {curve.team}{f' of {curve.fight}' if curve.fight else ''}, "
        f"against {curve.opponent}, it wins from {curve.win_rates[0]:.1%} at difficulty 0 to "
        f"{curve.win_rates[1]:.1%} at 1, judging by {curve.battles} battles."
        + (f" It can be set to win as few as {curve.reach[0]:.1%}." if curve.losing_noise else "")
        for curve in curves
        if not curve.is_inherited
    ]
