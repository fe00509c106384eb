"""What can be chosen about the policy network and its training."""

from dataclasses import dataclass, field
from enum import StrEnum


class Design(StrEnum):
    #: Each block also passes on what it knows of a card to the cards that it has to do with.
    LINKED = "linked"
    #: Convolutions alone, in sections that each halve the length and double the width.
    PAPER = "paper"


@dataclass(frozen=True)
class NetworkSettings:
    design: Design = Design.LINKED
    #: Convolutions: one, and then two for each residual block.
    layers: int = 13
    #: The paper's k. The first layer has 16 times as many filters.
    width: int = 3
    #: Whether a layer of self-attention follows the middle block.
    attention: bool = False


PAPER_NETWORK = NetworkSettings(Design.PAPER, layers=33, width=3)


@dataclass(frozen=True)
class FitSettings:
    #: Positions shown to the network, repeats included.
    shown: int = 1_000_000
    batch: int = 256
    learning_rate: float = 0.004
    weight_decay: float = 0.0
    #: torch's name for it. A GPU is faster, and never needed.
    device: str = "cpu"


@dataclass(frozen=True)
class PolicySettings:
    seed: int = 0
    #: Solved without a policy, for the first round.
    deals: int = 20_000
    #: Solved with the last round's policy, for each later round.
    guided_deals: int = 8_000
    rounds: int = 3
    held_out_deals: int = 500
    network: NetworkSettings = field(default_factory=NetworkSettings)
    fit: FitSettings = field(default_factory=FitSettings)
