"""The ranker's deep network, and the value network that labels its training data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn

from wits.battles import Scenario
from wits.battles.batch import Observation
from wits.native import lib

_EMBEDDING = 8


@dataclass(frozen=True)
class Vocabulary:
    """The ids that a model knows. It numbers them from 1, and keeps 0 for all others."""

    skills: list[str]
    units: list[str]

    @classmethod
    def of(cls, scenarios: Sequence[Scenario]) -> Self:
        return cls(
            list(dict.fromkeys(name for each in scenarios for name in each.skill_ids)),
            list(dict.fromkeys(name for each in scenarios for name in each.unit_ids)),
        )


class Translator:
    """Renumbers a scenario's ids to a vocabulary's."""

    def __init__(self, scenario: Scenario, vocabulary: Vocabulary) -> None:
        self._skills, self._units = (
            np.array([0] + [known.index(name) + 1 for name in own])
            for own, known in (
                (scenario.skill_ids, vocabulary.skills),
                (scenario.unit_ids, vocabulary.units),
            )
        )

    def translate(self, seen: Observation) -> Observation:
        actor, candidate = seen.actor_ids, seen.candidate_ids
        actor[:, 0], actor[:, 1:] = self._units[actor[:, 0]], self._skills[actor[:, 1:]]
        candidate[:, 0], candidate[:, 1] = (
            self._skills[candidate[:, 0]],
            self._units[candidate[:, 1]],
        )
        return seen


class RankerNetwork(nn.Module):
    """Scores a candidate by the advantage of choosing it.

    The first layer is in two parts, since the one that sees the state is the same for every
    candidate of a turn and need only be computed once.
    """

    def __init__(self, vocabulary: Vocabulary, widths: tuple[int, int]) -> None:
        super().__init__()
        self.skills = nn.Embedding(len(vocabulary.skills) + 1, _EMBEDDING, padding_idx=0)
        self.units = nn.Embedding(len(vocabulary.units) + 1, _EMBEDDING, padding_idx=0)
        with torch.no_grad():
            self.skills.weight *= 0.1
            self.units.weight *= 0.1
        self.state_part = nn.Linear(lib.WITS_STATE_FEATURES + 2 * _EMBEDDING, widths[0])
        self.candidate_part = nn.Linear(
            lib.WITS_CANDIDATE_FEATURES + 2 * _EMBEDDING, widths[0], bias=False
        )
        self.head = nn.Sequential(
            nn.ReLU(inplace=True),
            nn.Linear(*widths),
            nn.ReLU(inplace=True),
            nn.Linear(widths[1], 1),
        )

    def context(self, state: Tensor, actor_ids: Tensor) -> Tensor:
        actor, history = self.units(actor_ids[:, 0]), self.skills(actor_ids[:, 1:]).mean(dim=1)
        context: Tensor = self.state_part(torch.cat([state, actor, history], dim=1))
        return context

    def score(self, context: Tensor, candidates: Tensor, candidate_ids: Tensor) -> Tensor:
        """Takes one context for each candidate, or one for them all."""
        skill, target = self.skills(candidate_ids[:, 0]), self.units(candidate_ids[:, 1])
        hidden = self.candidate_part(torch.cat([candidates, skill, target], dim=1)) + context
        scores: Tensor = self.head(hidden)
        return scores.squeeze(1)

    def forward(
        self, state: Tensor, actor_ids: Tensor, candidates: Tensor, candidate_ids: Tensor
    ) -> Tensor:
        return self.score(self.context(state, actor_ids), candidates, candidate_ids)


def value_network() -> nn.Module:
    """Predicts a team's final reward from the state and from whether it faces robots."""
    return nn.Sequential(
        nn.Linear(lib.WITS_STATE_FEATURES + 1, 64),
        nn.ReLU(),
        nn.Linear(64, 64),
        nn.ReLU(),
        nn.Linear(64, 1),
        nn.Flatten(0),
    )
