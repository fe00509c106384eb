"""Testing the assignment on any table of results, with each row left out once."""

from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import KFold

from wits.errors import InputError, listed
from wits.io.jobs import Progress, silent
from wits.native import seed_bits
from wits.numerics.gaps import Gap, gap_closed
from wits.numerics.tree import Points
from wits.taxonomy.assignment import Assigner
from wits.taxonomy.clustering import cluster
from wits.taxonomy.results import Results

FOLDS = 10


@dataclass(frozen=True)
class Validation:
    """The means are in the table's own units."""

    #: The column with the best mean, in hindsight.
    best_single: str
    static: float
    selected: float
    oracle: float
    gap: Gap | None
    #: The column that each row was given.
    choices: dict[str, str]


def validate(
    results: Results, clues: Results | int, seed: int = 0, progress: Progress = silent
) -> Validation:
    """`clues` holds each row's features, or says how many columns' results serve as probes.

    Probes are the most typical columns of their own tree's branches, on the training rows.
    """
    if len(results.rows) < FOLDS:
        raise InputError(f"a test needs at least {FOLDS} rows")
    if isinstance(clues, int) and not 0 < clues < len(results.columns):
        raise InputError(f"the probes must be fewer than the {len(results.columns)} columns")
    if 0 < len(results.lower_is_better) < len(results.columns):
        raise InputError("lower must be better in all columns or in none, for one to be the best")
    points, choices = results.points(), np.empty(len(results.rows), np.intp)
    folds = KFold(FOLDS, shuffle=True, random_state=seed_bits(seed) % 2**32).split(points)
    for done, (training, test) in enumerate(folds, 1):
        if isinstance(clues, int):
            columns = points[training].T
            features = points[:, cluster(columns, seed=seed).diverse_set(columns, clues)]
        else:
            features = _features_of(results, clues)
        assigner = Assigner.fit(points[training], features[training, None], seed)
        choices[test] = assigner.scores(features[test]).argmax(axis=1)
        progress("Testing", done, FOLDS)
    best = int(points.mean(axis=0).argmax())
    picks = np.full_like(choices, best), choices, points.argmax(axis=1)
    static, selected, oracle = (points[np.arange(len(points)), each] for each in picks)
    mirror = np.nanmax(results.values) + np.nanmin(results.values)
    means = [x.mean() for x in (static, selected, oracle)]
    means = [float(mirror - x if results.lower_is_better else x) for x in means]
    return Validation(
        results.columns[best],
        means[0],
        means[1],
        means[2],
        gap_closed(selected - static, oracle - static),
        {row: results.columns[x] for row, x in zip(results.rows, choices.tolist(), strict=True)},
    )


def _features_of(results: Results, clues: Results) -> Points:
    indices = {name: index for index, name in enumerate(clues.rows)}
    if missing := [name for name in results.rows if name not in indices]:
        raise InputError(f"the features have no row for {listed(missing)}")
    return clues.points()[[indices[name] for name in results.rows]]
