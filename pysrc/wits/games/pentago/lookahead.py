"""Carrying values toward the opening: a position is worth what its best move leads to."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from wits.games.pentago.boards import (
    Boards,
    MoveOutcome,
    draw_boards,
    foresee,
    is_running,
    observe,
    play,
)
from wits.games.pentago.labels import worth_learning

Network = Callable[[Tensor], tuple[Tensor, Tensor]]

#: How often games start from each count of stones: mostly in the middle, where labels end.
_STARTS = np.array([1] * 8 + [3] * 3 + [6] * 9 + [2] * 3)
#: A move's worth is its log odds of scoring, times this.
_SHARPNESS = 2.0
#: The share of the policy's own randomness that goes into choosing the moves to try.
_NOISE = 0.5
#: Added to the log odds of a judged move. The best of a few uncertain moves understates the chance
#: that some move succeeds; this closes the gap on exact labels.
_OPTIMISM = 0.35
#: Positions whose activations fit a processor's cache.
_CACHED = 256


class LookaheadResult(NamedTuple):
    """What a look one move ahead has shown of each position."""

    observations: Tensor
    #: Of a win, a tie and a loss.
    chances: Tensor
    #: Of each move, as the logit that the policy should give it; minus infinity if not tried.
    worths: Tensor


def to_tensor(array: NDArray[Any], device: str) -> Tensor:
    return torch.from_numpy(array).to(device)


def gumbel_like(logits: Tensor) -> Tensor:
    """Added to logits, it makes the highest ones a sample from their softmax."""
    return -torch.empty_like(logits).exponential_().clamp_min(1e-20).log()


@torch.no_grad()
def look_ahead(network: Network, boards: Boards, tried: int, device: str) -> LookaheadResult:
    """The rules settle every move that it or a reply decides; the network judges `tried` more."""
    observations, prospects = to_tensor(observe(boards), device), to_tensor(foresee(boards), device)
    wins = (prospects == MoveOutcome.WINS).float()
    holds = wins + (prospects == MoveOutcome.TIES)
    is_open = prospects == MoveOutcome.OPEN
    is_known = ~is_open & (prospects != MoveOutcome.ILLEGAL)

    _, logits = network(observations.float())
    favourites = (
        (logits + _NOISE * gumbel_like(logits)).masked_fill(~is_open, -torch.inf).topk(tried)
    )
    is_tried = torch.zeros_like(is_open).scatter(1, favourites.indices, True) & is_open
    is_tried &= ~wins.bool().any(1, keepdim=True)
    rows, moves = is_tried.nonzero().cpu().numpy().T
    children = to_tensor(observe(play(boards[rows], moves)), device)
    parts = children.split(_CACHED if device == "cpu" else len(boards))
    replies = torch.cat([network(part.float())[0] for part in parts]).softmax(1)
    for sure, chances in ((wins, replies[:, 2]), (holds, 1 - replies[:, 0])):
        sure[is_tried] = (chances.logit(1e-6) + _OPTIMISM).sigmoid()

    win, hold = wins.amax(1), holds.amax(1)
    worths = _SHARPNESS * ((wins + holds) / 2).logit(1e-3)
    worths[~(is_known | is_tried)] = -torch.inf
    return LookaheadResult(observations, torch.stack([win, hold - win, 1 - hold], dim=1), worths)


def fresh_boards(count: int, random: np.random.Generator) -> Boards:
    stones = random.choice(len(_STARTS), 3 * count + 64, p=_STARTS / _STARTS.sum())
    boards = draw_boards(random, stones)
    return boards[worth_learning(boards, random)][:count]


def move_on(boards: Boards, worths: Tensor, random: np.random.Generator) -> Boards:
    """Games go on by a good move, so that the network also learns the positions of real play.

    Fresh boards replace those that are over, and a quarter of the rest.
    """
    moves = (worths + gumbel_like(worths)).argmax(1).cpu().numpy()
    after = play(boards, moves)
    is_kept = (
        is_running(after) & worth_learning(after, random) & (random.random(len(boards)) < 0.75)
    )
    return np.concatenate([after[is_kept], fresh_boards(len(boards) - is_kept.sum(), random)])
