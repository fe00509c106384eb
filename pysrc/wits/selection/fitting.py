"""Fitting the selector's network to surveys, and turning it into a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor

from wits.io.jobs import Progress
from wits.models import Model
from wits.models.export import check_agreement, finish_model
from wits.models.tracing import trace_network
from wits.native import seed_bits
from wits.selection.network import EMBEDDING, SelectorNetwork
from wits.selection.selector import (
    FEATURE_NAMES,
    IMAGE_SHAPE,
    REQUEST_FEATURES,
    SCHEMA,
    Selector,
    map_image,
    request_features,
)
from wits.selection.settings import SelectorSettings
from wits.selection.survey import Survey

#: One walk that goes badly astray counts for no more regret than this.
_MOST_REGRET = 100
#: The weight of the choices' entropy in the loss, at its start and at its end. It keeps every
#: member in play, and the network from learning its trips' luck.
_HEAT = (1.3, 0.25)
#: At 1, every kind of trip would count alike, though the mean is mostly made in fog.
_EVENING = 0.6
#: With noise on a map's summary, the network cannot learn to tell its few maps apart by it.
_EMBEDDING_NOISE = 0.3


@dataclass(frozen=True)
class Examples:
    """A survey as the network sees it."""

    image: Tensor
    requests: Tensor
    #: Suboptimality, as [request, member].
    table: Tensor

    @classmethod
    def of(cls, survey: Survey, members: int) -> Self:
        grid, trips = survey.workload.to_grid(), survey.workload.trips
        features = request_features(grid, trips, trips["work_per_move"], trips["sight"])
        table = survey.table[:, :members].astype(np.float32)
        return cls(*map(torch.from_numpy, (map_image(grid), features, table)))


@torch.no_grad()
def scores_of(network: SelectorNetwork, examples: Examples) -> Tensor:
    return network.score(network.embed(examples.image[None]), examples.requests)


def fit(
    example_sets: Sequence[Examples],
    settings: SelectorSettings,
    progress: Progress,
    watch: Callable[[SelectorNetwork, int], None],
) -> SelectorNetwork:
    """`watch` is shown the network after each step."""
    torch.set_num_threads(1)  # Sums split across threads would depend on their number.
    torch.manual_seed(seed_bits(settings.seed))
    network = SelectorNetwork(len(settings.portfolio))
    optimizer = torch.optim.AdamW(
        network.parameters(), settings.learning_rate, weight_decay=0.05, fused=True
    )
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, settings.steps)
    images = torch.stack([each.image for each in example_sets])
    requests = torch.cat([each.requests for each in example_sets])
    regrets = _regrets(torch.cat([each.table for each in example_sets]), requests)
    counts = torch.tensor([len(each.table) for each in example_sets])
    firsts = counts.cumsum(0) - counts

    for step in range(settings.steps):
        maps = torch.randperm(len(example_sets))[: settings.maps_per_step]
        each = settings.trips_per_step // len(maps)
        places = torch.randint(2**31, (len(maps), each)) % counts[maps, None]
        rows = (firsts[maps, None] + places).ravel()
        # Mirroring a map changes nothing about which algorithm suits it.
        batch = images[maps].rot90(step % 4, (2, 3))
        embeddings = network.embed(batch.flip(3) if step & 4 else batch)
        embeddings = embeddings.repeat_interleave(each, dim=0)
        noise = _EMBEDDING_NOISE * torch.randn_like(embeddings)
        logs = network.score(embeddings + noise, requests[rows]).log_softmax(dim=1)
        # The loss is the regret to expect, so a near tie matters little and a blunder much.
        heat = _HEAT[1] + (_HEAT[0] - _HEAT[1]) * (1 - step / settings.steps) ** 2
        optimizer.zero_grad()
        (logs.exp() * (regrets[rows] + heat * logs)).sum(dim=1).mean().backward()
        optimizer.step()
        schedule.step()
        progress("Learning", step + 1, settings.steps)
        watch(network, step + 1)
    return network


def _regrets(table: Tensor, requests: Tensor) -> Tensor:
    """How much worse than the best each member did, scaled by what is usual on that kind of trip.

    A mistake in fog costs a hundred times one on plain ground, which would else never be learned.
    """
    regrets = (table - table.amin(dim=1, keepdim=True)).clamp(max=_MOST_REGRET)
    in_fog, can_jump = (requests[:, FEATURE_NAMES.index(x)] > 0 for x in ("in_fog", "can_jump"))
    for rows in in_fog, ~in_fog & can_jump, ~in_fog & ~can_jump:
        if rows.any():
            regrets[rows] /= regrets[rows].mean(dim=0).min().clamp(min=0.01) ** _EVENING
    return regrets


def export(network: SelectorNetwork, portfolio: Sequence[str], survey: Survey) -> Model:
    """Checks on the survey that the library gets the scores that torch does."""
    examples = {
        "map_image": np.zeros((2, *IMAGE_SHAPE), np.float32),
        "map_embedding": np.zeros((1, EMBEDDING), np.float32),
        "requests": np.zeros((2, REQUEST_FEATURES), np.float32),
    }
    batched = {"map_image": "maps", "requests": "requests"}
    graph = trace_network(network, examples, batched, ["embedding", "scores"])
    model = finish_model(graph, "selector", SCHEMA, {"portfolio": portfolio})
    trips, selector = survey.workload.trips, Selector(model, survey.workload.to_grid())
    exported = selector.score(trips, trips["work_per_move"], trips["sight"])[1]
    check_agreement(exported, scores_of(network, Examples.of(survey, 0)).numpy())
    return model
