"""Maps as the rows of a table of results, from which a tree of them can be grown."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wits.errors import InputError
from wits.io.files import distinct_names
from wits.navigation import Algorithm
from wits.selection.evaluation import map_sources
from wits.selection.mix import Mix
from wits.selection.survey import Survey, survey_maps
from wits.selection.sweep import Sweeper
from wits.taxonomy import Results
from wits.taxonomy.clustering import branches_for_choosing
from wits.taxonomy.results import listed

#: A large tree would take longer to grow than the selector to train.
_MOST_ROWS = 1000


def profile_maps(
    files: Sequence[Path], portfolio: Sequence[str], mix: Mix, sweeper: Sweeper, trips: int
) -> Results:
    """Each algorithm's suboptimality on each map, as a geometric mean over its trips."""
    if len(files) < 2:
        raise InputError("a tree needs at least two maps")
    sources, algorithms = map_sources(files, sweeper.seed, False), list(map(Algorithm, portfolio))
    surveys = survey_maps(sources, algorithms, mix, sweeper, trips, gives_up=True)
    names = distinct_names(files)
    if cramped := [name for name, x in zip(names, surveys, strict=True) if not len(x.table)]:
        raise InputError(f"there is no room to walk on {listed(cramped)}")
    means = np.exp([np.log(each.table).mean(axis=0) for each in surveys])
    return Results(names, portfolio, means, portfolio)


def best_of_branches(surveys: Sequence[Survey], members: int, count: int, seed: int) -> list[int]:
    """Cuts the maps' tree into branches, and gives the members that do best on one, in order.

    A map in fog is another game than the same map known, so each is a leaf of its own.
    """
    parts = [
        each.table[rows, :members]
        for each in surveys
        for rows in (each.course.trips["sight"] > 0, each.course.trips["sight"] == 0)
        if rows.any()
    ][:_MOST_ROWS]
    logs = np.array([np.log(part).mean(axis=0) for part in parts])
    branches = branches_for_choosing(logs.min(axis=1, keepdims=True) - logs, count, seed)
    tables = (np.concatenate([parts[leaf] for leaf in leaves]) for leaves in branches)
    return sorted({int(table.mean(axis=0).argmin()) for table in tables})
