"""How much of the way from a fixed choice to a perfect one a model has gone."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_RESAMPLES = 4000


class Gap(NamedTuple):
    share: float
    #: At 95%, by the bootstrap.
    interval: tuple[float, float]


def gap_closed(gains: NDArray[Any], gaps: NDArray[Any]) -> Gap | None:
    """For each independent unit, what the model and the oracle gain. None if there is no gap."""
    if gaps.sum() <= 0:
        return None
    random = np.random.default_rng(0)
    draws = (random.integers(len(gaps), size=len(gaps)) for _ in range(_RESAMPLES))
    shares = [gains[each].sum() / max(gaps[each].sum(), 1e-9) for each in draws]
    low, high = np.quantile(shares, [0.025, 0.975]).tolist()
    return Gap(float(gains.sum() / gaps.sum()), (low, high))
