"""Wide residual networks, from an observation to the logits of the 168 moves."""

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu, pad, relu

from wits.games.freecell.links import (
    FEATURES,
    LENGTH,
    LINKS,
    PARENTS,
    PLACES,
    SLOTS,
    Linker,
    Wiring,
)
from wits.games.freecell.settings import Design, NetworkSettings
from wits.native import lib, seed_bits

_MOVES = lib.WITS_FREECELL_MOVES
_PAPER_KERNEL, _PAPER_DROPOUT, _PAPER_SECTION = 8, 0.3, 4
_PAIR_WIDTH = 32


def _convolution(inputs: int, outputs: int, kernel: int, stride: int = 1) -> nn.Sequential:
    """Keeps the length, or divides it by `stride`."""
    layers = nn.Sequential(
        nn.Conv1d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm1d(outputs),
    )
    return layers if kernel % 2 else layers.insert(0, nn.ConstantPad1d((0, 1), 0))


class _SelfAttention(nn.Module):
    """As in Zhang et al. (2018), it starts by adding nothing."""

    def __init__(self, width: int, filter_axis: int) -> None:
        super().__init__()
        self.filter_axis = filter_axis
        self.attention = nn.MultiheadAttention(width, 2, batch_first=True)
        nn.init.zeros_(self.attention.out_proj.weight)

    def forward(self, slots: Tensor) -> Tensor:
        tokens = slots.movedim(self.filter_axis, 2)
        heard: Tensor = self.attention(tokens, tokens, tokens, need_weights=False)[0]
        return slots + heard.movedim(2, self.filter_axis)


class _PaperBlock(nn.Module):
    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        stride = width // inputs
        self.shortcut = _convolution(inputs, width, 1, stride) if stride > 1 else nn.Identity()
        self.body = nn.Sequential(
            _convolution(inputs, width, _PAPER_KERNEL, stride),
            nn.LeakyReLU(),
            nn.Dropout(_PAPER_DROPOUT),
            _convolution(width, width, _PAPER_KERNEL),
        )

    def forward(self, slots: Tensor) -> Tensor:
        return leaky_relu(self.shortcut(slots) + self.body(slots))


def _paper_network(settings: NetworkSettings) -> nn.Module:
    width, length, blocks = 16 * settings.width, LENGTH, settings.layers // 2
    stem = _convolution(lib.WITS_FREECELL_CHANNELS, width, _PAPER_KERNEL)
    layers = nn.Sequential(nn.Flatten(2), stem, nn.LeakyReLU())
    for block in range(blocks):
        stride = 2 if block and block % _PAPER_SECTION == 0 else 1
        layers.append(_PaperBlock(width, width * stride))
        width, length = width * stride, (length + stride - 1) // stride
        if settings.attention and block == (blocks - 1) // 2:
            layers.append(_SelfAttention(width, 1))
    return layers.extend([nn.Flatten(), nn.Linear(width * length, _MOVES)])


class _LinkedBlock(nn.Module):
    """A convolution along the columns, and then one along the links.

    Each link carries its own share of the filters, and every slot hears the mean of the board.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.first = nn.Linear(3 * width, width)
        self.second = nn.Linear(2 * width, width)
        self.board = nn.Linear(width, width, bias=False)

    def forward(self, slots: Tensor, shares: Tensor) -> Tensor:
        # With the filters last, torch trains this far faster than it does a Conv1d.
        padded = pad(self.norm(slots), (0, 0, 1, 1))
        own = relu(self.first(torch.cat([padded[:, i : i + SLOTS] for i in range(3)], dim=2)))
        heard = own.reshape(-1, own.shape[2] // LINKS).index_select(0, shares).view_as(own)
        mixed = self.second(torch.cat([own, heard], dim=2))
        return slots + relu(mixed + self.board(own.mean(dim=1, keepdim=True)))


class _MoveHead(nn.Module):
    """Scores a move from its two places, with the same weights wherever they are."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        # Only this layer knows the order of places, by which the first empty one is told apart.
        self.order = nn.Linear(PLACES, PLACES)
        self.source, self.target = nn.Linear(width, _PAIR_WIDTH), nn.Linear(width, _PAIR_WIDTH)
        self.fit = nn.Parameter(torch.randn(_PAIR_WIDTH))
        self.score = nn.Linear(_PAIR_WIDTH, 1)
        ends = [
            (lib.wits_freecell_move_from(m), lib.wits_freecell_move_to(m)) for m in range(_MOVES)
        ]
        self.pairs = nn.Buffer(torch.tensor([start * PLACES + end for start, end in ends]))
        is_home = torch.arange(PLACES) >= lib.WITS_FREECELL_FIRST_HOME
        self.takes = nn.Buffer(torch.stack([is_home, ~is_home, ~is_home], dim=1).float())

    def forward(self, slots: Tensor, wiring: Wiring) -> Tensor:
        places = wiring.places[..., None]
        tops = self.norm(slots.gather(1, places.expand(-1, -1, slots.shape[2])))
        tops = tops + relu(self.order(tops.mT)).mT
        parents = wiring.links.gather(1, places.expand(-1, -1, PARENTS))
        fits = ((parents[:, :, None] == places[:, None]).float() * self.takes).sum(3, keepdim=True)
        pairs = self.source(tops)[:, :, None] + self.target(tops)[:, None] + fits * self.fit
        scores: Tensor = self.score(relu(pairs))
        return scores.flatten(1).index_select(1, self.pairs)


class _LinkedNetwork(nn.Module):
    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__()
        width = 16 * settings.width
        self.linker = Linker()
        self.stem = nn.Linear(FEATURES, width)
        self.blocks = nn.ModuleList(_LinkedBlock(width) for _ in range(settings.layers // 2))
        self.attention = _SelfAttention(width, 2) if settings.attention else nn.Identity()
        self.head = _MoveHead(width)

    def forward(self, observation: Tensor) -> Tensor:
        wiring = self.linker(observation)
        # With a row for each link of each slot of the batch, these are the rows that are heard.
        starts = SLOTS * torch.arange(observation.shape[0], device=observation.device)
        kinds = torch.arange(LINKS, device=observation.device)
        shares = ((wiring.links + starts[:, None, None]) * LINKS + kinds).flatten()
        slots = self.stem(wiring.features)
        for index, block in enumerate(self.blocks):
            slots = block(slots, shares)
            if index == (len(self.blocks) - 1) // 2:
                slots = self.attention(slots)
        logits: Tensor = self.head(slots, wiring)
        return logits


def make_network(settings: NetworkSettings, seed: int) -> nn.Module:
    torch.manual_seed(seed_bits(seed))
    return (
        _LinkedNetwork(settings) if settings.design == Design.LINKED else _paper_network(settings)
    )
