"""How often a policy's first choice, or one of its first four, is the solution's move."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from wits.games.freecell.examples import Examples
from wits.models import Model

#: Gives the logits of a batch of observations.
Policy = Callable[[NDArray[np.float32]], NDArray[np.float32]]

_BATCH = 250


def _run(model: Model, observations: NDArray[np.float32]) -> NDArray[np.float32]:
    return model.run({"observation": observations})["policy"]


def measure_accuracy(policy: Policy | Model, examples: Examples) -> dict[str, float]:
    """Gives `top1` and `top4`, and both as `masked_`, among legal moves. A tie counts against."""
    judge = partial(_run, policy) if isinstance(policy, Model) else policy
    starts = range(0, len(examples), _BATCH)
    logits = np.concatenate([judge(examples[i : i + _BATCH].observations()) for i in starts])
    ahead = ~(logits < np.take_along_axis(logits, examples.moves[:, None], axis=1))
    places = {"": ahead.sum(axis=1), "masked_": (ahead & examples.masks()).sum(axis=1)}
    return {
        f"{prefix}top{top}": float((place <= top).mean())
        for prefix, place in places.items()
        for top in (1, 4)
    }


def random_accuracy(examples: Examples) -> dict[str, float]:
    """What legal moves in a random order can expect."""
    legal = examples.masks().sum(axis=1)
    return {f"masked_top{top}": float(np.minimum(top / legal, 1).mean()) for top in (1, 4)}
