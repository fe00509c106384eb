"""Chosen actions as plain arrays: an `Observation` with one candidate in each row.

Nothing that learns from them depends on where they came from, or on how many features they have.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wits.battles.batch import Observation


@dataclass(frozen=True)
class Vocabulary:
    """The ids that a model knows. It numbers them from 1, and keeps 0 for all others."""

    skills: list[str]
    units: list[str]


def stack(observations: Sequence[Observation]) -> Observation:
    return Observation(*(np.concatenate(parts) for parts in zip(*observations, strict=True)))


def take(examples: Observation, rows: NDArray[Any] | slice) -> Observation:
    return Observation._make(part[rows] for part in examples)


def chosen(seen: Observation, counts: NDArray[Any], choices: NDArray[Any]) -> Observation:
    """Keeps one of the `counts` candidates of each state."""
    rows = np.cumsum(counts) - counts + choices
    return Observation(seen.state, seen.actor_ids, seen.candidates[rows], seen.candidate_ids[rows])


def best_of_each(scores: NDArray[Any], counts: NDArray[Any]) -> NDArray[np.int64]:
    """The place of the first highest score among the `counts` candidates of each state."""
    table = np.full((len(counts), counts.max()), -np.inf, np.float32)
    table[np.arange(counts.max()) < counts[:, None]] = scores
    return np.asarray(table.argmax(axis=1))


def successors(sides: NDArray[Any]) -> NDArray[np.int64]:
    """For rows in order of time, the next row of the same side, or -1 for its last.

    `sides` has a number for each team of each battle.
    """
    order = np.argsort(sides, kind="stable")
    successor = np.full(len(sides), -1)
    continues = sides[order[:-1]] == sides[order[1:]]
    successor[order[:-1][continues]] = order[1:][continues]
    return successor
