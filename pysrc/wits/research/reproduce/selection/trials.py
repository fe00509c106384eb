"""One trial of a selector: a portfolio from a split's training part, scored on its test part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from wits.research.reproduce.selection.classifiers import Classifier
from wits.research.reproduce.selection.racing import Indices
from wits.research.reproduce.selection.study import TEST_SHARE, Split
from wits.selection.portfolio import form_portfolio
from wits.selection.sweep import Table

Outcome = dict[str, float]


@dataclass(frozen=True)
class Trial:
    """Its tables have a row for every item, a map or a problem, and a column for each algorithm."""

    table: Table
    split: Split
    members: list[int]
    #: The member that is right for each item.
    labels: Indices

    @classmethod
    def by_class(cls, table: Table, split: Split, classes: Indices) -> Self:
        """Each class, such as a game, has the algorithm that does best on its training maps."""
        parts = (split.training[classes[split.training] == i] for i in range(classes.max() + 1))
        members = [_best(table, part if len(part) else split.training, split) for part in parts]
        return cls(table, split, members, classes)

    @classmethod
    def by_portfolio(cls, table: Table, split: Split, size: int, floor: float = np.inf) -> Self:
        places = form_portfolio(table[np.ix_(split.training, split.field)], size, floor)
        members = split.field[places].tolist()
        return cls(table, split, members, table[:, members].argmin(axis=1))

    def run(self, classifier: Classifier, by_regret: bool, seed: int) -> Outcome:
        training, test, _ = self.split
        scores = self.table[:, self.members]
        merits = np.eye(len(self.members))[self.labels[training]]
        if by_regret:
            merits = scores[training].max(axis=1, keepdims=True) - scores[training]
        choices = classifier.choose(training, merits, test, seed)
        return {
            "accuracy": float(np.mean(choices == self.labels[test])),
            "static": float(self.table[test, _best(self.table, training, self.split)].mean()),
            "selected": float(scores[test, choices].mean()),
            "oracle": float(scores[test, self.labels[test]].mean()),
        }

    def split_oracle(self, problems: NDArray[np.float64]) -> float:
        """An oracle that picks on one half of a map's problems and is scored on the other.

        Luck does not carry from one half to the other, so this is what could really be learned.
        """
        scores = problems[self.split.test][:, :, self.members]
        halves = scores[:, ::2].mean(axis=1), scores[:, 1::2].mean(axis=1)
        maps = np.arange(len(scores))
        return float(np.mean([b[maps, a.argmin(axis=1)] for a, b in (halves, halves[::-1])]))


def _best(table: Table, items: Indices, split: Split) -> int:
    return int(split.field[table[np.ix_(items, split.field)].mean(axis=0).argmin()])


def summarize(outcomes: Sequence[Mapping[str, float]]) -> dict[str, Any]:
    """Each figure's mean over the splits, with its margin; and what selecting gains."""
    figures = {name: np.array([each[name] for each in outcomes]) for name in outcomes[0]}
    gain = figures["static"] - figures["selected"]
    summary = {name: _estimate(each) for name, each in (figures | {"gain": gain}).items()}
    return summary | {"better": float(np.mean(gain > 0))}


def _estimate(values: NDArray[np.float64]) -> dict[str, float]:
    """The margin is for 95%, with Nadeau and Bengio's (2003) correction for splits that overlap."""
    count = len(values)
    spread = values.std(ddof=1) * np.sqrt(1 / count + TEST_SHARE / (1 - TEST_SHARE))
    return {"mean": float(values.mean()), "margin": float(stats.t.ppf(0.975, count - 1) * spread)}
