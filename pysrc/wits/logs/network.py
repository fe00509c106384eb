"""A network for any named features, and its export."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wits.battles.batch import Observation
from wits.logs.features import Features, Layout, score_decisions
from wits.logs.log import Log
from wits.models import Model
from wits.models.export import check_agreement, finish_model
from wits.models.tracing import trace_network
from wits.ranking.network import perceptron

_CHECKED_DECISIONS = 50


class Encoder(nn.Module):
    """The first layer's part for the state, or for a candidate.

    A game's features may be on any scale, and may later pass what was logged, so they are
    standardized, squeezed in the tails, and held within reach of the logged range.
    """

    def __init__(self, layout: Layout, numbers: NDArray[np.float32], width: int) -> None:
        super().__init__()
        low, high = numbers.min(axis=0).astype(float), numbers.max(axis=0).astype(float)
        mean, deviation = numbers.mean(axis=0, dtype=float), numbers.std(axis=0, dtype=float)
        scale = np.divide(1, deviation, out=np.zeros_like(mean), where=deviation > 1e-12)
        reach = (high - low) / 2
        self.lowest, self.highest_standard, self.mean, self.scale = (
            nn.Buffer(torch.tensor(each, dtype=torch.float32))
            for each in (low - reach, (high + reach - mean) * scale, mean, scale)
        )
        self.numbers = nn.Linear(numbers.shape[1], width)
        # Each column of ids has a stretch of one table, which starts with a row for any other id.
        sizes = [len(known) + 1 for known in layout.ids.values()] or [1]
        self.first_ids = nn.Buffer(torch.tensor(np.cumsum([0, *sizes[:-1]])))
        self.ids = nn.Embedding(sum(sizes), width)
        nn.init.zeros_(self.ids.weight)

    def forward(self, numbers: Tensor, ids: Tensor) -> Tensor:
        # The two bounds are kept apart, as the exporter fails when it fuses them for one feature.
        standard = (numbers.maximum(self.lowest) - self.mean) * self.scale
        standard = standard.minimum(self.highest_standard)
        squeezed = standard / (1 + standard.abs() / 3).sqrt()
        hidden: Tensor = self.numbers(squeezed) + self.ids(ids + self.first_ids).sum(dim=1)
        return hidden


class LogNetwork(nn.Module):
    """Has the inputs of a scenario's ranker, at whatever widths a game's features need."""

    def __init__(self, features: Features, sample: Observation, widths: Sequence[int]) -> None:
        super().__init__()
        self.state = Encoder(features.state, sample.state, widths[0])
        self.candidate = Encoder(features.candidates, sample.candidates, widths[0])
        self.head = perceptron(widths)

    def score(self, context: Tensor, candidates: Tensor, candidate_ids: Tensor) -> Tensor:
        """Takes what `state` gave for each candidate, or once for them all."""
        scores: Tensor = self.head(self.candidate(candidates, candidate_ids) + context)
        return scores

    def forward(
        self, state: Tensor, actor_ids: Tensor, candidates: Tensor, candidate_ids: Tensor
    ) -> Tensor:
        return self.score(self.state(state, actor_ids), candidates, candidate_ids)


class Blend(nn.Module):
    """A weighted sum of networks' scores."""

    def __init__(self, weights: Mapping[LogNetwork, float]) -> None:
        super().__init__()
        self.parts, self.weights = nn.ModuleList(weights), list(weights.values())

    def forward(
        self, state: Tensor, actor_ids: Tensor, candidates: Tensor, candidate_ids: Tensor
    ) -> Tensor:
        inputs = state, actor_ids, candidates, candidate_ids
        scores: list[Tensor] = [
            weight * part(*inputs) for part, weight in zip(self.parts, self.weights, strict=True)
        ]
        return sum(scores[1:], scores[0])


def export_network(
    network: nn.Module,
    features: Features,
    log: Log,
    kind: str,
    schema: str,
    lists: Mapping[str, Sequence[str]],
) -> Model:
    """Checks the model against the network on the log's first decisions."""
    checked = log.where(np.arange(len(log.decisions)) < _CHECKED_DECISIONS)
    seen, counts = features.encode(checked), checked.decisions["count"]
    thrice = [0] * 3  # The tracer would take a size of 1 to be fixed.
    example = Observation(
        seen.state[:1], seen.actor_ids[:1], seen.candidates[thrice], seen.candidate_ids[thrice]
    )
    batched = {"candidates": "count", "candidate_ids": "count"}
    proto = trace_network(network, example._asdict(), batched, ["scores"])
    model = finish_model(proto, kind, schema, lists)
    owners = np.repeat(np.arange(len(counts)), counts)
    each = seen._replace(state=seen.state[owners], actor_ids=seen.actor_ids[owners])
    with torch.no_grad():
        trained = network(*map(torch.from_numpy, each)).numpy()
    check_agreement(score_decisions(model, seen, counts), trained)
    return model
