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
from wits.ranking.examples import Vocabulary, stack, take
from wits.ranking.play import BATTLES_PER_CHUNK, Arena, play, training_seeds

#: Of each label, in each scenario. Logging a battle costs several times as much as playing it.
_MOST_LOGGED = 2000


def _chunks(seeds: NDArray[np.int64]) -> list[NDArray[np.int64]]:
    return [seeds[at : at + BATTLES_PER_CHUNK] for at in range(0, len(seeds), BATTLES_PER_CHUNK)]


def outcome_examples(
    scenarios: Sequence[Scenario],
    vocabulary: Vocabulary,
    battles: int,
    random: np.random.Generator,
    progress: Progress = silent,
) -> tuple[Observation, NDArray[np.float32]]:
    """Shares the battles among the scenarios."""
    each = max(battles // len(scenarios), 1)
    logged = [
        pair
        for scenario in scenarios
        for pair in _log_outcomes(Arena(scenario, vocabulary, True), each, random, progress)
    ]
    labels = np.repeat([label for _, label in logged], [len(seen.state) for seen, _ in logged])
    for label, lack in (1, "won none within half the limit of rounds"), (0, "won every one"):
        if label not in labels:
            raise InputError(
                f"in {battles} random battles the first team {lack}, so outcome labels teach "
                "nothing; use advantage labels"
            )
    return stack([seen for seen, _ in logged]), labels.astype(np.float32)


def _log_outcomes(
    arena: Arena, battles: int, random: np.random.Generator, progress: Progress
) -> list[tuple[Observation, int]]:
    """Quick wins are rare, so every battle is played unseen, and those wanted are played again."""

    def finish(seeds: NDArray[np.int64]) -> NDArray[Any]:
        return BattleBatch(arena.scenario, seeds.tolist(), ("random", "random")).progress

    seeds = training_seeds(battles, random)
    ends = np.concatenate(run_chunks(finish, _chunks(seeds), "Playing at random", progress))
    won, quick = ends["winner"] == 0, 2 * ends["round"] <= arena.scenario.max_rounds
    return [
        (log.examples, label)
        for label, wanted in enumerate([seeds[~won], seeds[won & quick]])
        for log, _ in run_chunks(lambda some: play(arena, some), _chunks(wanted[:_MOST_LOGGED]))
    ]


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
