"""Ashlock, Perez-Liebana and Saunders (2017): whether bubbles give more stable trees."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from wits.io.jobs import Progress
from wits.io.table import Column, Table
from wits.native import seed_bits
from wits.numerics.tree import Points
from wits.taxonomy import Method, Results, instability
from wits.taxonomy.associators import Bubbles
from wits.taxonomy.clustering import Grower, by_association, by_distance

_POINTS, _DIMENSIONS, _REACH = 50, (2, 5, 10), 5

#: Named as in the paper's Figure 1.
_BUBBLES: dict[str, Grower] = {
    f"B{number}, {count}n bubbles": partial(by_association, [Bubbles(count)])
    for number, count in enumerate((10, 100, 1000), 1)
}
_LINKAGES: dict[str, Grower] = {
    "H1, complete": partial(by_distance, "complete"),
    "H2, average": partial(by_distance, "average"),
    "H3, centroid": partial(by_distance, "centroid"),
}
#: Not in the paper: so many that chance plays no part.
_PLENTY: dict[str, Grower] = {"1,000,000n bubbles": partial(by_association, [Bubbles(10**6)])}

#: The seeds that each random method gets on a real table.
_REPEATS = 5

_COLUMNS = [
    Column("method", "Method"),
    Column("clade_sizes", "By clade sizes", ".3f"),
    Column("branches", "By branches", ".3f"),
]


def reproduce_taxonomy(
    sets: int, matrix: Results | None, seed: int, progress: Progress
) -> list[Table]:
    figure, random = [], np.random.default_rng(seed_bits(seed))
    for dimensions in _DIMENSIONS:
        samples = list(random.uniform(-_REACH, _REACH, (sets, _POINTS, dimensions)))
        growers = _BUBBLES | _PLENTY | _LINKAGES
        scores = _measure(samples, growers, random, f"{dimensions} dimensions", progress)
        figure += [{"dimensions": dimensions} | row for row in _rows(scores)]
    note = (
        f"Mean instability over {sets} sets of {_POINTS} points, with 95% intervals; lower is more "
        "stable. The last column lists the linkages that bubbles beat by clade sizes, in a paired "
        "Wilcoxon test at 1%. The paper finds that every number of bubbles beats all three."
    )
    columns = [Column("dimensions", "Dimensions"), *_COLUMNS, Column("beats", "Beats")]
    tables = [Table("figure_1", "Figure 1", columns, figure, note)]
    return [*tables, _on_matrix(matrix, random, progress)] if matrix else tables


def _on_matrix(matrix: Results, random: np.random.Generator, progress: Progress) -> Table:
    rows = []
    for name, points in ("Games", matrix.points()), ("Agents", matrix.points().T):
        growers = _BUBBLES | _PLENTY | {"k-means": Method.KMEANS.grower}
        scores = _measure([points] * _REPEATS, growers, random, name, progress)
        scores |= _measure([points], _LINKAGES, random, f"{name}, by linkage", progress)
        rows += [{"tree": name} | _summary(*each) for each in scores.items()]
    note = f"The intervals are over {_REPEATS} seeds, and the linkages leave nothing to chance."
    title = f"The GVGAI matrix: {len(matrix.rows)} games, {len(matrix.columns)} agents"
    return Table("gvgai", title, [Column("tree", "Tree of"), *_COLUMNS], rows, note)


def _measure(
    samples: Sequence[Points],
    growers: Mapping[str, Grower],
    random: np.random.Generator,
    stage: str,
    progress: Progress,
) -> dict[str, NDArray[np.float64]]:
    """For each grower, both distances on each sample."""
    scores = []
    for points in samples:
        seed = int(random.integers(2**62))
        scores.append([instability(points, grow, seed)[:2] for grow in growers.values()])
        progress(stage, len(scores), len(samples))
    return dict(zip(growers, np.swapaxes(scores, 0, 1), strict=True))


def _rows(scores: Mapping[str, NDArray[np.float64]]) -> list[dict[str, Any]]:
    def beats(name: str, other: str) -> bool:
        test = stats.wilcoxon(scores[name][:, 0], scores[other][:, 0], alternative="less")
        return bool(test.pvalue < 0.01)

    return [
        _summary(name, each)
        | {
            "beats": None
            if name in _LINKAGES
            else " ".join(other[:2] for other in _LINKAGES if beats(name, other)) or "none"
        }
        for name, each in scores.items()
    ]


def _summary(name: str, scores: NDArray[np.float64]) -> dict[str, Any]:
    def estimate(values: NDArray[np.float64]) -> dict[str, float]:
        margin = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values) if len(values) > 1 else 0
        return {"mean": float(values.mean()), "margin": float(margin)}

    return {
        "method": name,
        "clade_sizes": estimate(scores[:, 0]),
        "branches": estimate(scores[:, 1]),
    }
