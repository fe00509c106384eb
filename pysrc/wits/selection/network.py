"""The selector's network."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from wits.selection.selector import IMAGE_SHAPE, REQUEST_FEATURES

EMBEDDING = 16


class SelectorNetwork(nn.Module):
    """A CNN sums up a map once; a small head then scores the portfolio for each request on it."""

    def __init__(self, portfolio_size: int) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        for narrow, wide in pairwise((IMAGE_SHAPE[0], 8, 16, 32, 32)):
            layers += nn.Conv2d(narrow, wide, 3, stride=2, padding=1), nn.ReLU()
        self.convolutions = nn.Sequential(*layers)
        self.summary = nn.Linear(32, EMBEDDING)
        self.map_part = nn.Linear(EMBEDDING, 64, bias=False)
        self.request_part = nn.Linear(REQUEST_FEATURES, 64)
        self.head = nn.Sequential(
            nn.ReLU(), nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, portfolio_size)
        )

    def embed(self, images: Tensor) -> Tensor:
        return torch.tanh(self.summary(self.convolutions(4 * images - 2).mean(dim=(2, 3))))

    def score(self, embeddings: Tensor, requests: Tensor) -> Tensor:
        """Takes one embedding for each request, or one for them all."""
        # Features lie mostly between 0 and 1; centring and spreading them speeds up learning.
        scores: Tensor = self.head(self.map_part(embeddings) + self.request_part(4 * requests - 2))
        return scores

    def forward(self, images: Tensor, embedding: Tensor, requests: Tensor) -> tuple[Tensor, Tensor]:
        """The exported graph: both halves side by side, so that a game can run either alone."""
        return self.embed(images), self.score(embedding, requests)
