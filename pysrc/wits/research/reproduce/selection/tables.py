"""The results of the experiments, beside the paper's."""

import numpy as np

from wits.io.table import Column, Table
from wits.navigation import Algorithm
from wits.research.reproduce.selection.experiments import (
    FLOOR,
    LEVELS,
    MAP,
    OUTSIDERS,
    PROBLEM,
    Experiments,
    Row,
)
from wits.research.reproduce.selection.study import Study

_FIGURES = ("accuracy", "static", "selected", "oracle")

#: Its Table 1, each figure with its ±, and the share of its trials in which selecting did better.
_PAPER = (
    ((0.96, 0.022), (12.58, 1.1), (12.33, 1.0), (12.33, 1.0), 0.70),
    ((0.90, 0.031), (12.72, 1.2), (12.54, 1.3), (12.52, 1.3), 0.65),
    ((0.55, 0.053), (12.27, 1.3), (12.20, 1.2), (11.27, 1.1), 0.60),
    ((0.70, 0.023), (14.77, 0.5), (14.20, 0.7), (11.35, 0.5), 0.90),
)

_SCORES = [
    Column("accuracy", "Accuracy", ".0%"),
    *(Column(key, key.capitalize(), ".2f") for key in _FIGURES[1:]),
    Column("split_oracle", "Split oracle", ".2f"),
    Column("gain", "Gain", ".2f"),
    Column("better", "Better in", ".0%"),
]


def reproduce_selection(experiments: Experiments) -> list[Table]:
    return [_algorithms(experiments.study), _table_one(experiments), _future_work(experiments)]


def _algorithms(study: Study) -> Table:
    table, splits = study.maps
    plain = Algorithm("lrta")
    means = table.mean(axis=(0, 1))
    rows = [{"algorithm": str(study.algorithms[i]), "mean": means[i]} for i in means.argsort()[:2]]
    korf = np.mean(study.sweeper.run(study.workloads, [plain], "Plain LRTA*"))
    rows.append({"algorithm": f"{plain} (Korf's LRTA*)", "mean": korf})
    note = f"{len(study.algorithms)} random algorithms, on {table[:, :, 0].size} problems."
    if study.settings.racing:
        finishers = np.mean([len(split.field) for split in splits])
        note += (
            f" Racing on each split's training maps left it {finishers:.0f} of them on average, "
            f"and took {np.isfinite(table).mean():.0%} of the walks. On "
            f"{study.problem_map.stem}, none was dropped."
        )
    columns = [Column("algorithm", "Algorithm"), Column("mean", "Suboptimality", ".2f")]
    return Table("algorithms", "The best algorithms, over all maps", columns, rows, note)


def _table_one(experiments: Experiments) -> Table:
    rows: list[Row] = []
    for level, (*figures, better) in zip(LEVELS, _PAPER, strict=True):
        paper = {
            name: {"mean": mean, "margin": margin}
            for name, (mean, margin) in zip(_FIGURES, figures, strict=True)
        }
        rows.append({"level": level, "selector": "The paper's AlexNet", "better": better} | paper)
        rows += experiments.table_one(level)
    study = experiments.study
    note = (
        f"Means over {study.settings.splits} splits, each with a quarter held out. Our ± is a 95% "
        "interval, corrected for the splits' overlap; the paper does not say what its own is. Gain "
        "is static less selected. The split oracle picks on half of a map's problems and is scored "
        f"on the other half. Single problems are the {len(study.problem_workload.trips)} of "
        f"{study.problem_map.stem}."
    )
    columns = [Column("level", "Level"), Column("selector", "Selector"), *_SCORES]
    return Table("table_1", "Table 1", columns, rows, note)


def _future_work(experiments: Experiments) -> Table:
    rows = list(experiments.specialists())
    for level in (MAP, PROBLEM):
        rows += [*experiments.larger_portfolios(level), experiments.outsiders(level)]
    selectors = {row["level"].lower(): row["selector"] for row in rows}
    note = (
        f"The floor keeps out algorithms whose own mean is over {FLOOR} times the best. The "
        f"outsiders are {', '.join(OUTSIDERS)}, with the same one work unit a move; unlike "
        "Algorithm 1, they know the map. Selectors: "
        + "; ".join(f"{level}, {name}" for level, name in selectors.items())
        + "."
    )
    columns = [Column("level", "Level"), Column("variant", "Variant"), *_SCORES]
    return Table("future_work", "Its future work", columns, rows, note)
