"""The search that found the weights of `scripted`: the cross-entropy method, on their logarithms.

The result is frozen in native/src/ranking/policies.c.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from wits.battles.batch import BattleBatch, rewards
from wits.battles.players import Player, ScriptWeights
from wits.battles.scenario import Scenario
from wits.jobs import Progress, run_chunks, silent
from wits.native import seed_bits

#: A designer's first guess, where the search starts.
FIRST_GUESS = {
    "damage": 0.6,
    "focus": 2.0,
    "kills": 0.3,
    "kill_worth": 1.2,
    "over_time": 0.4,
    "healing": 0.4,
    "rescue": 1.5,
    "revival": 2.5,
    "relief": 0.7,
    "control": 1.2,
    "buff": 0.8,
    "debuff": 0.7,
    "mp_gain": 0.8,
    "waste": 0.05,
    "mp_spent": 0.5,
}
#: At equal stats even the first guess always beats `greedy`, which would tell the search nothing.
_GREEDY_EDGE = 1.25
_POPULATION, _ELITE = 32, 8
#: Keeps the search from settling on the luck of one generation.
_LEAST_SPREAD = 0.12


def _weights(logarithms: NDArray[np.float64]) -> dict[str, float]:
    """Only ratios matter, so `damage` is made 1."""
    values = np.exp(logarithms - logarithms[0])
    return {name: float(f"{value:.3g}") for name, value in zip(FIRST_GUESS, values, strict=True)}


def _fitness(
    scenario: Scenario, seeds: list[int], guess: Player, champion: Player, player: Player
) -> float:
    """The mean of the result plus the margin in HP, over three opponents."""
    total = 0.0
    for opponent, edge in (champion, 1), (guess, 1), ("greedy", _GREEDY_EDGE):
        ends = BattleBatch(scenario, seeds, (player, opponent), (1, edge)).progress
        total += float(rewards(ends).mean())
    return total / 3


def tune_script(
    scenario: Scenario,
    guess: ScriptWeights = FIRST_GUESS,
    generations: int = 24,
    battles: int = 150,
    seed: int = 0,
    progress: Progress = silent,
) -> dict[str, float]:
    """Each trial plays `battles` against the best weights so far, the guess and `greedy`."""
    random = np.random.default_rng(seed_bits(seed))
    centre, spread = np.log([guess[name] for name in FIRST_GUESS]), np.full(len(FIRST_GUESS), 0.7)
    for generation in range(generations):
        progress("Tuning the script", generation, generations)
        steps = spread * random.standard_normal((_POPULATION // 2, len(centre)))
        trials = centre + np.concatenate([steps, -steps])
        seeds = random.integers(2**62, 2**63, battles).tolist()
        judge = partial(_fitness, scenario, seeds, guess, _weights(centre))
        elite = trials[np.argsort(run_chunks(judge, list(map(_weights, trials))))[-_ELITE:]]
        centre = elite.mean(axis=0)
        spread = np.maximum(0.7 * spread + 0.3 * elite.std(axis=0), _LEAST_SPREAD)
    progress("Tuning the script", generations, generations)
    return _weights(centre)
