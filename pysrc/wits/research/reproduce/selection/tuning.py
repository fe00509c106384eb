"""Tuning Algorithm 1 with Optuna for each game: the specialists that the paper hopes for."""

import numpy as np
import optuna

from wits.navigation import Algorithm
from wits.research.reproduce.selection.racing import Indices
from wits.research.reproduce.selection.study import Split, Study
from wits.selection.portfolio import OPERATORS, WEIGHT_RANGE, make_learner
from wits.selection.sweep import Table

#: Trials are asked for this many at a time, as a sweep is fastest with many.
_BATCH = 24
#: They run on this share of the problems, and this many of the best then run on all.
_PROBLEM_SHARE, _FINALISTS = 0.2, 2


def with_specialists(study: Study, table: Table, split: Split, number: int) -> tuple[Table, Split]:
    """Adds algorithms that were tuned on a split's training maps to the table and to its field."""
    found: list[Algorithm] = []
    for game in np.unique(study.games[split.training]):
        maps = split.training[study.games[split.training] == game]
        found += _tune(study, maps, f"Tuning for split {number + 1}, game {game + 1}")
    columns = np.mean(
        study.sweeper.run(study.workloads, found, f"Finalists of split {number + 1}"), 1
    )
    return add_columns(table, split, columns)


def add_columns(table: Table, split: Split, columns: Table) -> tuple[Table, Split]:
    added = table.shape[1] + np.arange(columns.shape[1])
    return np.hstack([table, columns]), split._replace(field=np.append(split.field, added))


def _tune(study: Study, maps: Indices, stage: str) -> list[Algorithm]:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    seed = int(study.random(stage).integers(2**32))
    search = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    problems = np.s_[: max(round(_PROBLEM_SHARE * study.settings.problems), 1)]
    workloads = [study.workloads[i].part(problems) for i in maps]
    tried: list[tuple[float, Algorithm]] = []
    while left := study.settings.trials - len(tried):
        trials = [search.ask() for _ in range(min(left, _BATCH))]
        algorithms = list(map(_suggest, trials))
        name = f"{stage}, trials from {len(tried) + 1}"
        means = np.mean(study.sweeper.run(workloads, algorithms, name), axis=(0, 1)).tolist()
        for trial, mean in zip(trials, means, strict=True):
            search.tell(trial, mean)
        tried += zip(means, algorithms, strict=True)
    return [algorithm for _, algorithm in sorted(tried, key=lambda pair: pair[0])[:_FINALISTS]]


def _suggest(trial: optuna.Trial) -> Algorithm:
    w, wc = (trial.suggest_float(name, *WEIGHT_RANGE) for name in ("w", "wc"))
    da, expendable = (trial.suggest_categorical(name, (0, 1)) for name in ("da", "expendable"))
    beam, lop = trial.suggest_float("b", 0, 1), trial.suggest_categorical("lop", OPERATORS)
    return make_learner(w, wc, beam, str(lop), int(da), int(expendable))
