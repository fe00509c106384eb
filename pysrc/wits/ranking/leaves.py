"""The ranker's other half: boosted trees whose leaves, one-hot, feed a logistic regression."""

from dataclasses import dataclass
from typing import Any, Self

import lightgbm
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from wits.battles.batch import Observation


def tree_inputs(seen: Observation) -> NDArray[np.float32]:
    """Takes one state for each candidate, or one for them all."""
    state = np.broadcast_to(seen.state, (len(seen.candidates), seen.state.shape[1]))
    return np.concatenate([state, seen.candidates], axis=1)


def _leaves_of(booster: lightgbm.Booster, inputs: NDArray[np.float32]) -> NDArray[np.int32]:
    return np.asarray(booster.predict(inputs, pred_leaf=True), np.int32).reshape(len(inputs), -1)


@dataclass(frozen=True)
class LeafModel:
    booster: lightgbm.Booster
    #: Trees by leaves. One leaf of each tree is hot, so the regression's log-odds, less a constant
    #: that no ranking needs, are the sum of one weight from each row.
    weights: NDArray[np.float64]

    @classmethod
    def fit(
        cls, seen: Observation, advantages: NDArray[np.float32], trees: int, depth: int, seed: int
    ) -> Self:
        """Grows trees on the advantages, then regresses on their leaves which are above average."""
        inputs, width = tree_inputs(seen), 2**depth
        options = {
            "objective": "regression",
            "max_depth": depth,
            "num_leaves": width,
            "learning_rate": 0.2,
            "min_data_in_leaf": max(len(inputs) // 1000, 5),
            "seed": seed % 2**31,
            "deterministic": True,
            "force_col_wise": True,
            "verbosity": -1,
        }
        booster = lightgbm.train(options, lightgbm.Dataset(inputs, advantages), trees)
        leaves = _leaves_of(booster, inputs)
        rows, grown = leaves.shape
        good = advantages > np.median(advantages)
        if not good.any():
            return cls(booster, np.zeros((grown, width)))
        columns = (leaves + width * np.arange(grown, dtype=np.int32)).ravel()
        starts = np.arange(0, leaves.size + 1, grown)
        one_hot = csr_array((np.ones(leaves.size), columns, starts), (rows, grown * width))
        with threadpool_limits(1):
            regression = LogisticRegression(C=0.01, max_iter=300).fit(one_hot, good)
        return cls(booster, regression.coef_.reshape(grown, width))

    def log_odds(self, seen: Observation) -> NDArray[Any]:
        leaves = _leaves_of(self.booster, tree_inputs(seen))
        return np.asarray(self.weights[np.arange(len(self.weights)), leaves].sum(axis=1))
