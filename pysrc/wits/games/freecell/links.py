"""The wiring of the linked network: which slots of an observation hear from which.

A convolution relates only neighbours in a column, while a move depends on cards that may lie
anywhere. This layer has no weights, and is exported with the network.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from wits.native import lib

SUITS, RANKS = lib.WITS_FREECELL_SUITS, lib.WITS_FREECELL_CARDS // lib.WITS_FREECELL_SUITS
LENGTH, PLACES = lib.WITS_FREECELL_LENGTH, lib.WITS_FREECELL_PLACES
#: An observation's slots, and a blank one where links lead if their card is not there.
SLOTS = LENGTH + 1
#: From a card to others, as ranks up and an exclusive or of suits. The first three may take it.
_RELATED = (-1, 0), (1, 1), (1, 2), (1, 0), (-1, 1), (-1, 2), (0, 3)
PARENTS = 3
#: Those, and one to the free card of its column.
LINKS = len(_RELATED) + 1
FEATURES = 3 * RANKS + 8

_COLUMNS, _CELLS = lib.WITS_FREECELL_COLUMNS, lib.WITS_FREECELL_CELLS
#: A slot's code is 0 without a single suit, and else 1 + suit + SUITS * rank.
_CODES = 1 + SUITS * (RANKS + 1)


class Wiring(NamedTuple):
    #: [positions, SLOTS, FEATURES]. No suit is named, so that all four are treated alike.
    features: Tensor
    #: [positions, SLOTS, LINKS]: the slot that each link leads to.
    links: Tensor
    #: [positions, PLACES]: the slot of each place's free card, or of the empty place.
    places: Tensor


def _related_codes(code: int) -> list[int]:
    rank, suit = divmod(code - 1, SUITS)
    return [
        1 + (suit ^ other) + SUITS * (rank + up) if code and 0 <= rank + up <= RANKS else 0
        for up, other in _RELATED
    ]


class Linker(nn.Module):
    """Reads the layout that `wits_freecell_encode` describes."""

    def __init__(self) -> None:
        super().__init__()
        slots = torch.arange(SLOTS)
        self.slots = nn.Buffer(slots)
        self.related = nn.Buffer(torch.tensor([_related_codes(code) for code in range(_CODES)]))
        self.worth = nn.Buffer(torch.cat([slots[:SUITS] + 1, SUITS * (slots[:RANKS] + 1)]).float())
        self.earlier = nn.Buffer((slots < slots[:, None]).float())
        in_home = (slots >= _CELLS) & (slots < _CELLS + SUITS)
        self.areas = nn.Buffer(torch.stack([slots < _CELLS, in_home], dim=1).float())

    def forward(self, observation: Tensor) -> Wiring:
        count = observation.shape[0]
        marks = nn.functional.pad(observation.flatten(2), (0, 1)).mT
        suits, ranks = marks[..., :SUITS].sum(dim=2), marks[..., SUITS:]
        is_card, is_delimiter = (suits == 1).long(), (suits == SUITS).long()
        codes = (marks * self.worth).sum(dim=2).long() * is_card
        columns = is_delimiter.cumsum(dim=1)

        # Slots are counted back from the blank one, so that a card that is not there gets that.
        back = LENGTH - self.slots
        nowhere = torch.zeros_like(codes)
        slot_of = LENGTH - nowhere.scatter(1, codes, back * is_card)
        related = slot_of.gather(1, self.related[codes].flatten(1)).unflatten(1, (SLOTS, -1))
        delimiters = nowhere.scatter(1, columns * is_delimiter, self.slots * is_delimiter)
        tops = delimiters + is_card.gather(1, delimiters + 1)
        links = torch.cat([related, tops.gather(1, columns)[..., None]], dim=2)
        others = self.slots[: _CELLS + SUITS].expand(count, -1)
        places = torch.cat([tops[:, 1 : _COLUMNS + 1], others], dim=1)

        above = (columns[..., None] == columns[:, None].clamp(min=1)).float() * self.earlier
        rests = (related[..., 1:PARENTS] == self.slots[:, None] + 1).sum(dim=2)
        is_due = (related[..., 0] >= _CELLS) & (related[..., 0] < _CELLS + SUITS)
        flags = [is_card, is_delimiter, rests * is_card, is_due, codes / _CODES]
        covering = above @ ranks
        features = [
            ranks,
            covering / 2,
            above.mT @ ranks / 2,
            covering.sum(dim=2, keepdim=True) / 4,
            torch.stack([flag.float() for flag in flags], dim=2),
            self.areas.expand(count, -1, -1),
        ]
        return Wiring(torch.cat(features, dim=2), links, places)
