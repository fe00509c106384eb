"""The networks that choose for a map or a problem, and the one loop that trains them all."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wits.research.reproduce.selection.racing import Indices
from wits.selection.network import EMBEDDING, SelectorNetwork
from wits.selection.selector import REQUEST_FEATURES

_BATCH = 32
#: Few items need fewer steps than a classifier's usual number.
_STEPS_PER_ITEM = 3
#: This share of the training items decides at which of these checks learning had best stopped.
_VALIDATION_SHARE, _CHECKS = 0.2, 20


class _OnPictures(SelectorNetwork):
    def forward(self, images: Tensor) -> Tensor:  # type: ignore[override]
        return self.score(self.embed(images), torch.zeros(1, REQUEST_FEATURES))


class _OnRequests(SelectorNetwork):
    """For one map, whose picture then tells nothing."""

    def forward(self, requests: Tensor) -> Tensor:  # type: ignore[override]
        return self.score(torch.zeros(1, EMBEDDING), requests)


@dataclass(frozen=True)
class Classifier:
    name: str
    #: One for each map or problem.
    inputs: Tensor
    make_network: Callable[[int], nn.Module]
    steps: int
    learning_rate: float
    #: Whether a turned or mirrored input has the same answer.
    is_symmetric: bool = False
    is_pretrained: bool = False

    @classmethod
    def on_frozen_features(cls, features: NDArray[np.float32]) -> Self:
        def make_layer(classes: int) -> nn.Module:
            layer = nn.Linear(features.shape[1], classes)
            nn.init.zeros_(layer.weight)
            return nn.Sequential(nn.BatchNorm1d(features.shape[1], affine=False), layer)

        return cls(
            "ResNet-18", torch.from_numpy(features), make_layer, 300, 1e-3, is_pretrained=True
        )

    @classmethod
    def on_pictures(cls, images: NDArray[np.float32], is_symmetric: bool) -> Self:
        return cls("Small network", torch.from_numpy(images), _OnPictures, 600, 3e-3, is_symmetric)

    @classmethod
    def on_requests(cls, features: NDArray[np.float32]) -> Self:
        return cls("Small network, features", torch.from_numpy(features), _OnRequests, 600, 3e-3)

    def choose(
        self, training: Indices, merits: NDArray[np.float64], test: Indices, seed: int
    ) -> Indices:
        """Learns from `merits`, as [training item, class], and gives each test item's class.

        The loss is the cross-entropy weighted by them: the usual one where each row is a single 1.
        """
        torch.set_num_threads(1)  # Sums split across threads would depend on their number.
        torch.manual_seed(seed)
        inputs, weights = self.inputs[training], torch.from_numpy(merits).float()
        order, kept = torch.randperm(len(inputs)), max(round(_VALIDATION_SHARE * len(inputs)), 1)
        checked, learned = order[:kept], order[kept:]
        network = self.make_network(merits.shape[1])
        optimizer = torch.optim.AdamW(network.parameters(), self.learning_rate, fused=True)

        def loss(images: Tensor, items: Tensor) -> Tensor:
            return -(weights[items] * torch.log_softmax(network(images), 1)).mean()

        best, least = network, np.inf
        between_checks = max(min(self.steps, _STEPS_PER_ITEM * len(inputs)) // _CHECKS, 1)
        for step in range(between_checks * _CHECKS):
            items = learned[torch.randint(len(learned), (_BATCH,))]
            batch = inputs[items]
            if self.is_symmetric:
                batch = (batch.flip(3) if step & 4 else batch).rot90(step % 4, (2, 3))
            optimizer.zero_grad()
            loss(batch, items).backward()
            optimizer.step()
            if (step + 1) % between_checks == 0:
                network.eval()
                with torch.no_grad():
                    if (error := float(loss(inputs[checked], checked))) < least:
                        best, least = copy.deepcopy(network), error
                network.train()
        with torch.no_grad():
            choices: Indices = best.eval()(self.inputs[test]).argmax(dim=1).numpy()
        return choices
