"""Exact labels to learn from, and others to be tested on. No root serves both."""

from enum import IntEnum
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wits.games.pentago.boards import Boards, draw_boards, wins_at_once
from wits.games.pentago.solver import Positions, Solver
from wits.io.cache import Arrays, Cache
from wits.io.jobs import Progress, run_chunks
from wits.native import seed_bits


class Stream(IntEnum):
    """Keeps apart the random numbers that one seed gives to each purpose."""

    LABELS = 0
    VALIDATION = 1
    TRAINING = 2
    TEST = 3
    OPENINGS = 4

    def random(self, seed: int, *place: int) -> np.random.Generator:
        return np.random.default_rng([self, seed_bits(seed), *place])


class _Batch(NamedTuple):
    """Roots of one size, and how many relatives of each are labelled, how far below it."""

    stones: int
    roots: int
    relatives: int
    depth: int


#: Each of the first three takes about a second, as a stone fewer triples the time.
_TRAINING_SET = [
    _Batch(20, 7, 800, 2),
    _Batch(21, 21, 260, 2),
    _Batch(22, 63, 90, 2),
    _Batch(24, 63, 50, 8),
]


def label_training_sets(sets: int, seed: int, cache: Cache, progress: Progress) -> Positions:
    """A set holds about 6,000 positions of 20 stones or more, and takes a core 3 seconds."""

    def label(number: int) -> Arrays:
        solver, random = Solver(), Stream.LABELS.random(seed, number)
        found = Positions.join([_label(solver, batch, random) for batch in _TRAINING_SET])
        return found.where(worth_learning(found.boards, random))._asdict()

    def kept(number: int) -> Positions:
        return Positions(**cache.arrays(f"training-{number}", partial(label, number)))

    return Positions.join(run_chunks(kept, range(sets), "Solving positions", progress))


def label_validation(
    roots: int, stones: int, seed: int, cache: Cache, progress: Progress
) -> Positions:
    """Relatives of the roots, with as many stones or one more. One thread spares memory."""
    solver, parts = Solver(), list[Positions]()

    def label() -> Arrays:
        random = Stream.VALIDATION.random(seed, len(parts))
        return _label(solver, _Batch(stones, 1, 200, 1), random)._asdict()

    while len(parts) < roots:
        parts.append(Positions(**cache.arrays(f"validation-{stones}-{len(parts)}", label)))
        progress("Solving positions to validate on", len(parts), roots)
    return Positions.join(parts)


def worth_learning(boards: Boards, random: np.random.Generator) -> NDArray[np.bool_]:
    """Leaves out nine in ten of the wins in one move, which are common and soon learned."""
    return ~wins_at_once(boards) | (random.random(len(boards)) < 0.1)


def _label(solver: Solver, batch: _Batch, random: np.random.Generator) -> Positions:
    roots = draw_boards(random, np.full(batch.roots, batch.stones))
    return Positions.join(
        [solver.label(root, batch.depth, batch.relatives, random) for root in roots]
    )
