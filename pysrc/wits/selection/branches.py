"""Narrowing a portfolio to the algorithms that do best on some family of maps."""

from collections.abc import Sequence

import numpy as np

from wits.numerics.association import branches_for_choosing
from wits.selection.survey import Survey

#: A large tree would take longer to grow than the selector to train.
_MOST_ROWS = 1000


def best_of_branches(surveys: Sequence[Survey], members: int, count: int, seed: int) -> list[int]:
    """Cuts the maps' tree into branches, and gives the members that do best on one, in order.

    A map in fog is another game than the same map known, so each is a leaf of its own.
    """
    parts = [
        each.table[rows, :members]
        for each in surveys
        for rows in (each.workload.trips["sight"] > 0, each.workload.trips["sight"] == 0)
        if rows.any()
    ][:_MOST_ROWS]
    logs = np.array([np.log(part).mean(axis=0) for part in parts])
    branches = branches_for_choosing(logs.min(axis=1, keepdims=True) - logs, count, seed)
    tables = (np.concatenate([parts[leaf] for leaf in leaves]) for leaves in branches)
    return sorted({int(table.mean(axis=0).argmin()) for table in tables})
