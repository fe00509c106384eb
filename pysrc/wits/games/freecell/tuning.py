"""The search that found the solver's weights, which games/freecell/distance.c holds."""

from collections.abc import Callable

import numpy as np

from wits.games.freecell.board import TUNING_DEALS, Board
from wits.games.freecell.solver import Solver, default_weights
from wits.io.jobs import Progress, silent
from wits.models import Model
from wits.native import seed_bits
from wits.numerics.evolution import Weights, evolve

#: Solutions may be this long on average. Each move more costs as much as a tenth more states.
_MEAN_LENGTH, _LENGTH_PENALTY = 108, 0.1
#: A deal that takes more states counts as taking three times as many.
_MAX_STATES = 2000


def _whole(weights: Weights) -> dict[str, int]:
    return {term: min(round(weight), 10_000) for term, weight in weights.items()}


def _fitness(boards: list[Board], policy: Model | None, weights: Weights) -> float:
    """Higher for fewer states in the geometric mean, which is steadier than the median."""
    solver = Solver(policy and policy.copy(), max_states=_MAX_STATES, weights=_whole(weights))
    solutions = list(map(solver.solve, boards))
    lengths = [len(each.numbers) for each in solutions if each.status == "solved"]
    states = [each.expanded if each.status == "solved" else 3 * _MAX_STATES for each in solutions]
    excess = max(float(np.mean(lengths or [0])) - _MEAN_LENGTH, 0)
    return -float(np.log(states).mean()) - _LENGTH_PENALTY * excess


def tune_solver(
    policy: Model | None = None,
    generations: int = 20,
    deals: int = 300,
    seed: int = 0,
    progress: Progress = silent,
) -> dict[str, int]:
    """Starts from the frozen weights. Each generation is judged on other deals."""
    guess = {term: weight for term, weight in default_weights(bool(policy)).items() if weight}
    random = np.random.default_rng(seed_bits(seed))

    def make_fitness(_: Weights) -> Callable[[Weights], float]:
        numbers = random.integers(TUNING_DEALS.start, TUNING_DEALS.stop, deals).tolist()
        boards = list(map(Board.deal, numbers))
        return lambda weights: _fitness(boards, policy, weights)

    return _whole(evolve(guess, make_fitness, generations, random, "Tuning the solver", progress))
