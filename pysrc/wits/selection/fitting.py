"""Fitting the selector's network to surveys, and turning it into a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor

from wits.jobs import Progress
from wits.models import Model
from wits.models.export import check_agreement, finish_model, trace_network
from wits.native import seed_bits
from wits.selection.network import EMBEDDING, SelectorNetwork
from wits.selection.selector import (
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
_MOST_REGRET = 20


@dataclass(frozen=True)
class Lesson:
    """A survey as the network sees it."""

    image: Tensor
    requests: Tensor
    #: Suboptimality, as [request, member].
    table: Tensor

    @classmethod
    def of(cls, survey: Survey, members: int) -> Self:
        grid, trips = survey.course.to_grid(), survey.course.trips
        features = request_features(grid, trips, trips["work_per_move"], trips["sight"])
        table = survey.table[:, :members].astype(np.float32)
        return cls(*map(torch.from_numpy, (map_image(grid), features, table)))


@torch.no_grad()
def scores_of(network: SelectorNetwork, lesson: Lesson) -> Tensor:
    return network.score(network.embed(lesson.image[None]), lesson.requests)


def fit(
    lessons: Sequence[Lesson],
    settings: SelectorSettings,
    progress: Progress,
    watch: Callable[[SelectorNetwork, int], None],
) -> SelectorNetwork:
    """`watch` is shown the network after each step."""
    torch.set_num_threads(1)  # Sums split across threads would depend on their number.
    torch.manual_seed(seed_bits(settings.seed))
    network = SelectorNetwork(len(settings.portfolio))
    optimizer = torch.optim.AdamW(network.parameters(), settings.learning_rate, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, settings.steps)
    images = torch.stack([each.image for each in lessons])
    requests = torch.cat([each.requests for each in lessons])
    table = torch.cat([each.table for each in lessons])
    regrets = (table - table.amin(dim=1, keepdim=True)).clamp(max=_MOST_REGRET)
    counts = torch.tensor([len(each.table) for each in lessons])
    firsts = counts.cumsum(0) - counts

    for step in range(settings.steps):
        maps = torch.randperm(len(lessons))[: settings.maps_per_step]
        each = settings.trips_per_step // len(maps)
        rows = (
            (firsts[maps, None] + torch.rand(len(maps), each) * counts[maps, None]).long().ravel()
        )
        # Mirroring a map changes nothing about which algorithm suits it.
        batch = images[maps].rot90(step % 4, (2, 3))
        embeddings = network.embed(batch.flip(3) if step & 4 else batch)
        scores = network.score(embeddings.repeat_interleave(each, dim=0), requests[rows])
        optimizer.zero_grad()
        loss(scores, regrets[rows], step / settings.steps).backward()
        optimizer.step()
        schedule.step()
        progress("Learning", step + 1, settings.steps)
        watch(network, step + 1)
    return network


def loss(scores: Tensor, regrets: Tensor, done: float) -> Tensor:
    temperature = 0.01 + 0.2 * (1 - done) ** 2
    return (scores.softmax(1) * (regrets + temperature * scores.log_softmax(1))).sum(1).mean()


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
    trips, selector = survey.course.trips, Selector(model, survey.course.to_grid())
    exported = selector.score(trips, trips["work_per_move"], trips["sight"])[1]
    check_agreement(exported, scores_of(network, Lesson.of(survey, 0)).numpy())
    return model
