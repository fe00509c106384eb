"""The ranker's deep network, and how it learns."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wits.battles.batch import Observation
from wits.ranking.examples import Vocabulary, best_of_each
from wits.ranking.scaling import fit_scaler
from wits.ranking.settings import Scaling

_EMBEDDING = 8
_ROWS_AT_ONCE = 4096

#: Of predictions and labels.
Loss = Callable[[Tensor, Tensor], Tensor]


def perceptron(widths: Sequence[int]) -> nn.Sequential:
    """What follows a first layer of `widths[0]` units, down to one number for each row."""
    layers: list[nn.Module] = []
    for inputs, outputs in zip(widths, [*widths[1:], 1], strict=False):
        layers += nn.ReLU(inplace=True), nn.Linear(inputs, outputs)
    return nn.Sequential(*layers, nn.Flatten(0))


class RankerNetwork(nn.Module):
    """Scores a candidate. With no `widths` it is linear.

    The first layer is in two parts, since the one that sees the state is the same for every
    candidate of a turn and need only be computed once.
    """

    def __init__(
        self, sample: Observation, vocabulary: Vocabulary, widths: Sequence[int], scaling: Scaling
    ) -> None:
        """The sample gives the number of features, and their distributions."""
        super().__init__()
        self.skills = nn.Embedding(len(vocabulary.skills) + 1, _EMBEDDING, padding_idx=0)
        self.units = nn.Embedding(len(vocabulary.units) + 1, _EMBEDDING, padding_idx=0)
        with torch.no_grad():
            self.skills.weight *= 0.1
            self.units.weight *= 0.1
        self.scale_state = fit_scaler(scaling, sample.state)
        self.scale_candidates = fit_scaler(scaling, sample.candidates)
        first, ids = widths[0] if widths else 1, 2 * _EMBEDDING
        self.state_part = nn.Linear(sample.state.shape[1] + ids, first)
        self.candidate_part = nn.Linear(sample.candidates.shape[1] + ids, first, bias=False)
        self.head = perceptron(widths)

    def context(self, state: Tensor, actor_ids: Tensor) -> Tensor:
        actor, history = self.units(actor_ids[:, 0]), self.skills(actor_ids[:, 1:]).mean(dim=1)
        context: Tensor = self.state_part(torch.cat([self.scale_state(state), actor, history], 1))
        return context

    def score(self, context: Tensor, candidates: Tensor, candidate_ids: Tensor) -> Tensor:
        """Takes one context for each candidate, or one for them all."""
        skill, target = self.skills(candidate_ids[:, 0]), self.units(candidate_ids[:, 1])
        inputs = torch.cat([self.scale_candidates(candidates), skill, target], dim=1)
        scores: Tensor = self.head(self.candidate_part(inputs).add_(context))
        return scores

    def forward(
        self, state: Tensor, actor_ids: Tensor, candidates: Tensor, candidate_ids: Tensor
    ) -> Tensor:
        return self.score(self.context(state, actor_ids), candidates, candidate_ids)

    @torch.no_grad()
    def predict(self, examples: Observation) -> NDArray[np.float32]:
        """Takes one state for each candidate."""
        parts = (torch.from_numpy(part).split(_ROWS_AT_ONCE) for part in examples)
        return torch.cat([self(*rows) for rows in zip(*parts, strict=True)]).numpy()

    @torch.no_grad()
    def choose(self, seen: Observation, counts: NDArray[Any]) -> NDArray[np.int64]:
        """The best of the `counts` candidates of each state."""
        state, actor_ids, candidates, candidate_ids = map(torch.from_numpy, seen)
        context = self.context(state, actor_ids).repeat_interleave(torch.from_numpy(counts), dim=0)
        return best_of_each(self.score(context, candidates, candidate_ids).numpy(), counts)

    def predictor(self, examples: Observation, id_dropout: float) -> Callable[[Tensor], Tensor]:
        """For `descend`. It hides the ids of a share `id_dropout` of the rows."""
        parts = [torch.from_numpy(part) for part in examples]

        def predict(rows: Tensor) -> Tensor:
            state, actor_ids, candidates, ids = (part.index_select(0, rows) for part in parts)
            known = torch.rand(len(rows), 1) >= id_dropout
            return self.forward(state, actor_ids * known, candidates, ids * known)

        return predict


def descend(
    predict: Callable[[Tensor], Tensor],
    optimizer: torch.optim.Optimizer,
    labels: NDArray[np.float32],
    loss: Loss = nn.functional.mse_loss,
) -> None:
    """One pass over the labels, in random order. `predict` takes the numbers of a batch's rows."""
    targets = torch.from_numpy(labels)
    for rows in torch.randperm(len(targets)).split(min(max(len(targets) // 100, 32), 1024)):
        optimizer.zero_grad()
        loss(predict(rows), targets[rows]).backward()
        optimizer.step()
