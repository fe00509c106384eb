"""The residual network: first each cell and each twist by itself, then the board as a whole."""

import torch
from torch import Tensor, nn

from wits.games.pentago.boards import CELLS, MOVES, PLACES, PLANES


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width)
        )

    def forward(self, state: Tensor) -> Tensor:
        change: Tensor = self.layers(state)
        return state + change


class ValueNetwork(nn.Module):
    """Gives logits for the player to move: of a win, a tie and a loss, and of each move."""

    def __init__(self, local: int = 32, narrow: int = 8, width: int = 192, blocks: int = 2) -> None:
        super().__init__()
        self.embed = nn.Linear(PLANES, local, bias=False)
        self.places = nn.Parameter(torch.zeros(PLACES, local))
        self.narrow = nn.Linear(local, narrow)
        self.whole = nn.Sequential(
            nn.Linear(PLACES * narrow + 2 * local, width),
            *(_Residual(width) for _ in range(blocks)),
            nn.LayerNorm(width),
            nn.ReLU(),
        )
        self.value = nn.Linear(width, 3)
        self.policy = nn.Linear(width, MOVES)
        self.concerns = nn.Linear(width, local)

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        counts = observation.sqrt().flatten(2).transpose(1, 2)
        places = (self.embed(counts) + self.places).relu()
        summary = self.narrow(places).flatten(1), places.mean(1), places.amax(1)
        whole = self.whole(torch.cat(summary, dim=1))
        # What the position calls for rates every cell and twist alike, which is soon learned.
        ratings = (places * self.concerns(whole).unsqueeze(1)).sum(2)
        moves = ratings[:, :CELLS, None] + ratings[:, None, CELLS:]
        return self.value(whole), self.policy(whole) + moves.flatten(1)
