"""Advantage labels: how much better a battle went after an action than was to be expected.

The paper labels an action with its battle's outcome. That mostly teaches a model who is ahead, and
says little about which action is good.
"""

import numpy as np
from numpy.typing import NDArray

from wits.ranking.play import Log


def advantages(log: Log, values: NDArray[np.float32], decay: float) -> NDArray[np.float32]:
    """Each choice's surprise, plus the later ones of its team, each `decay` times the one before.

    This is generalized advantage estimation (Schulman et al., 2016) with λ = `decay`. Adding
    `values` to the result gives the λ-return that the value network learns from.
    """
    ends = log.successor < 0
    total = np.where(ends, log.reward, values[log.successor]) - values
    # Each pass doubles how far every sum reaches along its chain of successors.
    reach, weight = log.successor, decay
    while (reach >= 0).any():
        total = total + np.where(reach >= 0, weight * total[reach], 0)
        reach, weight = np.where(reach >= 0, reach[reach], -1), weight * weight
    return total.astype(np.float32)
