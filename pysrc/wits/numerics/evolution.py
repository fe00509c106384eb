"""The cross-entropy method, which tunes positive weights where there is no gradient."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from wits.io.jobs import Progress, run_chunks

Weights = dict[str, float]

_POPULATION, _ELITE = 32, 8
#: Keeps the search from settling on the luck of one generation.
_LEAST_SPREAD = 0.12


def evolve(
    guess: Mapping[str, float],
    make_fitness: Callable[[Weights], Callable[[Weights], float]],
    generations: int,
    random: np.random.Generator,
    stage: str,
    progress: Progress,
) -> Weights:
    """Seeks the highest fitness. Each generation gets a new measure, made from the best so far."""

    def named(logarithms: NDArray[np.float64]) -> Weights:
        return dict(zip(guess, np.exp(logarithms).tolist(), strict=True))

    centre, spread = np.log(list(guess.values())), np.full(len(guess), 0.7)
    for generation in range(generations):
        progress(stage, generation, generations)
        steps = spread * random.standard_normal((_POPULATION // 2, len(centre)))
        trials = centre + np.concatenate([steps, -steps])
        fitness = run_chunks(make_fitness(named(centre)), list(map(named, trials)))
        elite = trials[np.argsort(fitness)[-_ELITE:]]
        centre = elite.mean(axis=0)
        spread = np.maximum(0.7 * spread + 0.3 * elite.std(axis=0), _LEAST_SPREAD)
    progress(stage, generations, generations)
    return named(centre)
