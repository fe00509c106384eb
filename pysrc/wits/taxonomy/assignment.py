"""Placing a new row in a tree from a few features, and so guessing its best column."""

from dataclasses import dataclass
from math import isqrt
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import ExtraTreesClassifier

from wits.native import seed_bits
from wits.numerics.association import branches_for_choosing
from wits.numerics.tree import Indices, Points

_TREES = 100


@dataclass(frozen=True)
class Assigner:
    branches: list[Indices]
    #: [branch, column]: how far each column falls short of the best, on average. It is 0 or less.
    shortfalls: Points
    #: Gives the chance of each branch.
    forest: ExtraTreesClassifier

    @classmethod
    def fit(cls, points: Points, features: NDArray[Any], seed: int = 0) -> Self:
        """`features` is [row, sample, feature]. The tree is cut into 2√rows branches.

        Rows are alike if the same columns do well on them, however hard each row is.
        """
        shortfalls = points - points.max(axis=1, keepdims=True)
        branches = branches_for_choosing(shortfalls, isqrt(4 * len(points)), seed)
        labels = np.empty(len(points), np.intp)
        for label, leaves in enumerate(branches):
            labels[leaves] = label
        samples = features.shape[1]
        # A leaf that held one row's samples alone would learn that row, and not its branch.
        forest = ExtraTreesClassifier(
            _TREES,
            min_samples_leaf=max(samples // 2, 2),
            max_features=0.5,
            random_state=seed_bits(seed) % 2**32,
        ).fit(features.reshape(-1, features.shape[2]), labels.repeat(samples))
        means = np.array([shortfalls[leaves].mean(axis=0) for leaves in branches])
        return cls(branches, means, forest)

    def scores(self, features: NDArray[Any]) -> Points:
        """For [row, feature], the shortfall to expect of each column. The highest is best."""
        return np.asarray(self.forest.predict_proba(features) @ self.shortfalls)
