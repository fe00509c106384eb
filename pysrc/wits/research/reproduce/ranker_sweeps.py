"""The sweeps of Zhang et al. (2019): tree depth, hidden layers, scaling and up-sampling."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from wits.io.table import Column, Table
from wits.models import Model
from wits.ranking.examples import take
from wits.ranking.gld import Fitter, Gld
from wits.ranking.settings import Kind, Scaling
from wits.research.reproduce.ranker_study import Study

#: The paper's mean absolute errors on its test examples, from its Tables 1 and 2. It prints those
#: of 64 and 128 units as 0.673 and 0.614, ten times their errors in training.
_DEPTHS = {3: 0.1562, 4: 0.1417, 5: 0.1205, 6: 0.1321, 7: 0.1379}
_LAYERS = {
    (64,): 0.673,
    (128,): 0.614,
    (256,): 0.0622,
    (512,): 0.0578,
    (256, 128, 64): 0.0512,
    (512, 256, 128): 0.0496,
}
#: Its gains in win rate over no scaling.
_SCALINGS = {
    Scaling.NONE: 0,
    Scaling.MIN_MAX: 0.032,
    Scaling.STANDARD: 0.027,
    Scaling.CUMULATIVE: 0.04,
}
_SHARES = [tenths / 10 for tenths in range(1, 10)]

_MEASURED_ROWS = 50_000
_OURS = [
    Column("train_error", "Train MAE", ".4f"),
    Column("test_error", "Test MAE", ".4f"),
    Column("test_auc", "Test AUC", ".3f"),
    Column("win_rate", "Wins, hard", ".1%"),
    Column("interval", "95% interval", ".1%"),
]


def _trial(study: Study, battles: int, kind: Kind, **changes: Any) -> dict[str, Any]:
    """The errors and the wins of the paper's model, with some of its settings changed."""
    share = changes.pop("share", study.settings.playing.positive_share)
    model = replace(study.settings.model, kind=kind, **changes)
    layers = "x".join(map(str, model.widths))
    name = f"{kind}-{model.tree_depth}-{layers}-{model.scaling}-{share}"

    @cache
    def trained() -> tuple[Gld, Fitter]:
        fitter = study.fitter(model, share)
        return fitter.fit(), fitter

    def measure() -> dict[str, float]:
        gld, fitter = trained()
        parts = {"train": (fitter.examples, fitter.labels), "test": study.held_out}
        figures = {}
        for part, (examples, labels) in parts.items():
            some = slice(None, None, len(labels) // _MEASURED_ROWS + 1)
            chances = expit(gld.predict(take(examples, some)))
            figures[f"{part}_error"] = float(np.abs(chances - labels[some]).mean())
            figures[f"{part}_auc"] = float(roc_auc_score(labels[some], chances))
        return figures

    def player() -> Model:
        return study.cache.stored(Model, name, lambda: study.export(*trained()))

    errors = study.cache.figures(f"{name}-errors", measure)
    return {**errors, **study.match(name, player, battles, hard=True)}


def sweeps(study: Study, battles: int) -> list[Table]:
    """Each model also plays `battles` against the hard robots."""

    def sweep(kind: Kind, setting: str, paper: Mapping[Any, float | None]) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = []
        stage = f"Sweeping the {setting.replace('_', ' ')}"
        for value, figure in paper.items():
            study.progress(stage, len(rows), len(paper))
            name = "-".join(map(str, value)) if isinstance(value, tuple) else str(value)
            trial = _trial(study, battles, kind, **{setting: value})
            rows.append({"value": name, "paper": figure, **trial})
        study.progress(stage, len(rows), len(paper))
        return rows

    error = Column("paper", "Paper's test MAE", ".4f")
    return [
        Table(
            "depths",
            "Table 1: the depth of the GBDT's trees",
            [Column("value", "Depth"), error, *_OURS],
            sweep(Kind.GBDT, "tree_depth", _DEPTHS),
        ),
        Table(
            "layers",
            "Table 2: the DNN's hidden layers",
            [Column("value", "Layers"), error, *_OURS],
            sweep(Kind.DNN, "widths", _LAYERS),
            "The paper's first two errors are as it prints them, and seem to lack a zero.",
        ),
        Table(
            "scalings",
            "The scaling of the DNN's inputs",
            [Column("value", "Scaling"), Column("paper", "Paper's gain in wins", "+.1%"), *_OURS],
            sweep(Kind.DNN, "scaling", _SCALINGS),
        ),
        Table(
            "up_sampling",
            "Figure 9: the share of positives among the DNN's examples",
            [Column("value", "Share"), *_OURS],
            sweep(Kind.DNN, "share", dict.fromkeys(_SHARES)),
            "The paper finds 0.6 best.",
        ),
    ]
