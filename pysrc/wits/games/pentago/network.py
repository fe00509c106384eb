"""The residual network: first each cell and each twist by itself, then the board as a whole."""

import torch
from torch import Tensor, nn

from wits.games.pentago.boards import MOVES, PLACES, PLANES


class _Residual(nn.Sequential):
    def __init__(self, width: int) -> None:
        super().__init__(
            nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width)
        )

    def forward(self, state: Tensor) -> Tensor:
        change: Tensor = super().forward(state)
        return state + change


class ValueNetwork(nn.Module):
    """Gives logits for the player to move: of a win, a tie and a loss, and of each move."""

    def __init__(
        self,
        local: int = 48,
        narrow: int = 8,
        width: int = 256,
        blocks: int = 3,
        local_blocks: int = 1,
    ) -> None:
        super().__init__()
        self.embed = nn.Linear(PLANES, local, bias=False)
        self.places = nn.Parameter(torch.zeros(PLACES, local))
        self.local = nn.Sequential(nn.ReLU(), *(_Residual(local) for _ in range(local_blocks)))
        self.narrow = nn.Linear(local, narrow)
        self.whole = nn.Sequential(
            nn.Linear(PLACES * narrow + 2 * local, width),
            *(_Residual(width) for _ in range(blocks)),
            nn.LayerNorm(width),
            nn.ReLU(),
        )
        self.value = nn.Linear(width, 3)
        self.policy = nn.Linear(width, MOVES)

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        counts = observation.flatten(2).transpose(1, 2).sqrt()
        places = self.local(self.embed(counts) + self.places)
        summary = self.narrow(places).flatten(1), places.mean(1), places.amax(1)
        whole = self.whole(torch.cat(summary, dim=1))
        return self.value(whole), self.policy(whole)
