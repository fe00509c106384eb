"""The paper's labels: the first team's choices in random battles, by how each battle ended.

A loss or a draw is 0, and a win within half the limit of rounds is 1. Slower wins are left out.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wits.battles import Scenario
from wits.battles.batch import BattleBatch, Observation
from wits.errors import InputError
from wits.io.jobs import Progress, run_chunks, silent
from wits.logs import Ending, Log
from wits.ranking.dataset import Dataset, Fitted
from wits.ranking.environments import Environment, in_chunks, training_seeds
from wits.ranking.examples import Vocabulary, take
from wits.ranking.gld import Fitter
from wits.ranking.settings import RankerSettings

#: Of each label, in each scenario. Logging a battle costs several times as much as playing it.
_MOST_LOGGED = 2000


def play_for_outcomes(
    scenarios: Sequence[Scenario],
    battles: int,
    random: np.random.Generator,
    progress: Progress = silent,
) -> Log:
    """Shares the battles among the scenarios."""
    vocabulary, each, logs = Vocabulary.of(scenarios), max(battles // len(scenarios), 1), []
    for scenario in scenarios:
        wanted = _find_seeds(scenario, training_seeds(each, random), progress)
        logs += run_chunks(Environment(scenario, vocabulary, "random").play, wanted)
    labels = outcome_labels(log := Log.join(logs))
    for label, lack in (1, "won none within half the limit of rounds"), (0, "won every one"):
        if label not in labels:
            raise InputError(
                f"in {battles} random battles the first team {lack}, so outcome labels teach "
                "nothing; use advantage labels"
            )
    return log


def _find_seeds(
    scenario: Scenario, seeds: NDArray[np.int64], progress: Progress
) -> list[NDArray[np.int64]]:
    """Quick wins are rare, so every battle is played unseen, and those wanted are played again."""

    def finish(some: NDArray[np.int64]) -> NDArray[Any]:
        return BattleBatch(scenario, some.tolist(), ("random", "random")).progress

    ends = np.concatenate(run_chunks(finish, in_chunks(seeds), "Playing at random", progress))
    won, quick = ends["winner"] == 0, 2 * ends["round"] <= scenario.max_rounds
    return in_chunks(seeds[~won][:_MOST_LOGGED]) + in_chunks(seeds[won & quick][:_MOST_LOGGED])


def outcome_labels(log: Log) -> NDArray[np.float32]:
    return log.per_decision(Ending.won, np.float32)


def learn_outcomes(data: Dataset, settings: RankerSettings, random: np.random.Generator) -> Fitted:
    sampled = up_sample(data.seen, outcome_labels(data.log), settings.positive_share, random)
    return Fitted(Fitter(*sampled, data.vocabulary, settings.model, settings.seed).fit(), data)


def up_sample(
    examples: Observation, labels: NDArray[np.float32], share: float, random: np.random.Generator
) -> tuple[Observation, NDArray[np.float32]]:
    """As many rows again, of which `share` are positive. None comes twice before all have come."""
    positives = round(share * len(labels))
    rows = np.concatenate(
        [
            np.resize(random.permutation(np.flatnonzero(labels == label)), count)
            for label, count in enumerate([len(labels) - positives, positives])
        ]
    )
    return take(examples, rows), labels[rows]
