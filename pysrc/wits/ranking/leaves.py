"""The ranker's other half: boosted trees whose leaves, one-hot, feed a logistic regression."""

from dataclasses import dataclass, replace
from typing import Any, Self

import lightgbm
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from wits.battles.batch import Observation
from wits.ranking.settings import ModelSettings


def tree_inputs(seen: Observation) -> NDArray[np.float32]:
    """Takes one state for each candidate, or one for them all."""
    columns = [np.broadcast_to(part, (len(seen.candidates), part.shape[1])) for part in seen]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def are_outcomes(labels: NDArray[np.float32]) -> bool:
    """Labels of 0 and 1 are learned as log-odds, and any others by least squares."""
    return bool(np.isin(labels, (0, 1)).all())


@dataclass(frozen=True)
class LeafModel:
    booster: lightgbm.Booster
    #: Trees by leaves. One leaf of each tree is hot, so a regression on the leaves is the sum of
    #: one weight from each row, and folds into the trees.
    weights: NDArray[np.float64]

    @classmethod
    def grow(
        cls, examples: Observation, labels: NDArray[np.float32], settings: ModelSettings, seed: int
    ) -> Self:
        """The boosted trees, with the values that boosting gave their leaves."""
        inputs, width = tree_inputs(examples), 2**settings.tree_depth
        options = {
            "objective": "binary" if are_outcomes(labels) else "regression",
            "max_depth": settings.tree_depth,
            "num_leaves": width,
            "learning_rate": settings.tree_learning_rate,
            "min_data_in_leaf": max(len(inputs) // 1000, 5),
            "max_bin": 63,
            "max_cat_to_onehot": 2**16,  # A split asks for one id, so an unseen one is "another".
            "seed": seed % 2**31,
            "deterministic": True,
            "force_col_wise": True,
            "verbosity": -1,
        }
        are_ids = np.repeat([False, True, False, True], [part.shape[1] for part in examples])
        ids = np.flatnonzero(are_ids).tolist()
        data = lightgbm.Dataset(inputs, labels, categorical_feature=ids)
        booster = lightgbm.train(options, data, settings.trees)
        weights = np.zeros((booster.num_trees(), width))
        for tree, description in enumerate(booster.dump_model()["tree_info"]):
            for leaf in range(description["num_leaves"]):
                weights[tree, leaf] = booster.get_leaf_output(tree, leaf)
        return cls(booster, weights)

    def hot_leaves(self, seen: Observation) -> NDArray[np.int32]:
        """For each candidate and tree, the place in `weights.ravel()` of the leaf it reaches."""
        trees, width = self.weights.shape
        leaves = np.asarray(self.booster.predict(tree_inputs(seen), pred_leaf=True), np.int32)
        return np.asarray(leaves.reshape(-1, trees) + width * np.arange(trees, dtype=np.int32))

    def predict(self, seen: Observation) -> NDArray[Any]:
        return np.asarray(self.weights.ravel()[self.hot_leaves(seen)].sum(axis=1))

    def regress(self, examples: Observation, labels: NDArray[np.float32]) -> Self:
        """The same trees, with the leaves' values from a logistic regression.

        Of labels that are not outcomes it learns which are above the median, and its log-odds are
        then brought to the labels' scale.
        """
        good = labels > (0.5 if are_outcomes(labels) else np.median(labels))
        if good.all() or not good.any():
            return self
        hot = self.hot_leaves(examples)
        starts = np.arange(0, hot.size + 1, hot.shape[1], dtype=np.int32)
        ones = np.ones(hot.size, np.float32)
        one_hot = csr_array((ones, hot.ravel(), starts), (len(hot), self.weights.size))
        with threadpool_limits(1):
            regression = LogisticRegression(C=0.01, max_iter=500, tol=1e-3).fit(one_hot, good)
        weights = regression.coef_.reshape(self.weights.shape).astype(float)
        weights[0] += regression.intercept_[0]
        if not are_outcomes(labels):
            log_odds = weights.ravel()[hot].sum(axis=1)
            weights *= np.cov(log_odds, labels)[0, 1] / max(log_odds.var(), 1e-12)
        return replace(self, weights=weights)
