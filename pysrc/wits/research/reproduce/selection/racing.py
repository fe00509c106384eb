"""Running the random algorithms on the benchmark, and dropping the hopeless ones early."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wits.navigation import Algorithm
from wits.selection.sweep import Sweeper
from wits.selection.workload import Workload

Indices = NDArray[np.intp]


class Round(NamedTuple):
    #: The share of each map's problems that has been run by its end.
    problems: float
    #: The shares of all algorithms that go on: the best over all maps, and the best of each group.
    overall: float
    of_each_group: float


ROUNDS = (Round(0.04, 0.25, 0.025), Round(0.2, 0.06, 0.008))


def race(
    sweeper: Sweeper,
    workloads: Sequence[Workload],
    algorithms: Sequence[Algorithm],
    trainings: Sequence[Indices],
    groups: Sequence[NDArray[np.bool_]],
    rounds: Sequence[Round],
) -> tuple[NDArray[np.float64], list[Indices]]:
    """Suboptimality as [map, problem, algorithm], and for each split, the algorithms that finish.

    Each split holds a race of its own, judged on its training maps alone. They share only the
    walks. Where no split needed one, the table holds NaN.
    """
    problems = len(workloads[0].trips)
    table = np.full((len(workloads), problems, len(algorithms)), np.nan)
    fields = [np.arange(len(algorithms)) for _ in trainings]
    first = 0
    for each in (*rounds, None):
        end = max(round(each.problems * problems), 1) if each else problems
        running = np.unique(np.concatenate(fields))
        if end > first:
            parts = [workload.part(np.s_[first:end]) for workload in workloads]
            stage = f"Problems {first + 1} to {end} of each map, {len(running)} algorithms"
            table[:, first:end, running] = sweeper.run(
                parts, [algorithms[i] for i in running], stage
            )
            first = end
        if each:
            means = table[:, :end].mean(axis=1)
            fields = [
                _survivors(means, training, field, groups, each)
                for training, field in zip(trainings, fields, strict=True)
            ]
    return table, fields


def _survivors(
    means: NDArray[np.float64],
    training: Indices,
    field: Indices,
    groups: Sequence[NDArray[np.bool_]],
    quota: Round,
) -> Indices:
    def best(maps: Indices, share: float) -> Indices:
        order = np.argsort(means[np.ix_(maps, field)].mean(axis=0), kind="stable")
        return field[order[: max(round(share * means.shape[1]), 2)]]

    parts = (training[group[training]] for group in groups)
    specialists = [best(maps, quota.of_each_group) for maps in parts if len(maps)]
    return np.unique(np.concatenate([best(training, quota.overall), *specialists]))
