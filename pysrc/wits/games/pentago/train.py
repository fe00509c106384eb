"""Training the value network, from no data to a model with its scores."""

from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from wits.games.pentago.boards import observe
from wits.games.pentago.evaluation import Score, estimate_chances, likeliest, score_predictions
from wits.games.pentago.fit import Fitter
from wits.games.pentago.labels import label_training_sets, label_validation
from wits.games.pentago.network import ValueNetwork
from wits.games.pentago.settings import ValueSettings
from wits.games.pentago.solver import Positions
from wits.io.cache import Cache
from wits.io.jobs import Progress
from wits.models import Model
from wits.models.devices import check_device
from wits.models.export import check_agreement, finish_model, with_card
from wits.models.tracing import trace_network
from wits.native import lib, text

#: What search is charged for a position: about the time of judging one by itself, as MCTS does.
MODEL_WORK = 2000


def train_value(
    settings: ValueSettings, cache_root: Path, progress: Progress
) -> tuple[Model, Score]:
    """Labels are kept under `cache_root`, and serve any later training with the same seed."""
    check_device(settings.device)
    seed, cache = settings.seed, Cache(cache_root, "pentago-labels", settings.seed)
    labels = label_training_sets(settings.label_sets, seed, cache, progress)
    held_out = label_validation(
        settings.validation_roots, settings.validation_stones, seed, cache, progress
    )
    fitter = Fitter(labels, settings)
    for done in range(settings.rounds):
        fitter.play_round(done / settings.rounds)
        progress("Learning", done + 1, settings.rounds)
    return export_value(fitter.judge.cpu(), held_out, settings)


def export_value(
    network: ValueNetwork, held_out: Positions, settings: ValueSettings
) -> tuple[Model, Score]:
    example = {"observation": observe(held_out.boards[:64]).astype(np.float32)}
    outputs = ("value", "policy")
    traced = trace_network(network, example, {"observation": "positions"}, outputs)
    rules = lib.wits_pentago_rules()
    lists = {"game": [text(rules.name)], "work": [str(MODEL_WORK)]}
    model = finish_model(traced, "value", text(rules.schema), lists)
    exported = model.run(example)
    with torch.no_grad():
        for name, trained in zip(
            outputs, network(torch.from_numpy(example["observation"])), strict=True
        ):
            check_agreement(exported[name], trained.numpy())
    score = score_predictions(likeliest(estimate_chances(model, held_out.boards)), held_out.values)
    assert score
    # Relatives are not independent, so the interval would be too narrow.
    scores = {"accuracy": score.accuracy, "majority": score.majority, "confusion": score.confusion}
    return with_card(model, {"settings": asdict(settings), "scores": scores}), score
