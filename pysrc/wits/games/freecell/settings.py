"""What can be chosen about the policy network and its training."""

from dataclasses import dataclass
from enum import StrEnum

from wits.errors import InputError


class Design(StrEnum):
    #: Each block also passes on what it knows of a card to the cards that it has to do with.
    LINKED = "linked"
    #: Convolutions alone, in sections that each halve the length and double the width.
    PAPER = "paper"


@dataclass(frozen=True)
class NetworkSettings:
    design: Design = Design.LINKED
    #: Convolutions: one, and then two for each residual block.
    layers: int = 9
    #: The paper's k. The first layer has 16 times as many filters.
    width: int = 3
    #: Whether a layer of self-attention follows the middle block.
    attention: bool = False

    def __post_init__(self) -> None:
        if self.layers % 2 == 0:
            raise InputError(f"a network's layers must be odd in number, not {self.layers}")


@dataclass(frozen=True)
class FitSettings:
    #: Positions shown to the network, repeats included.
    shown: int = 250_000
    batch: int = 128
    learning_rate: float = 0.005
    weight_decay: float = 0.0
    #: torch's name for it. A GPU is faster, and never needed.
    device: str = "cpu"


@dataclass(frozen=True)
class PolicySettings:
    seed: int = 0
    #: Solved without a policy, for the first round.
    deals: int = 20_000
    #: Solved with the last round's policy, for each later round.
    guided_deals: int = 4000
    rounds: int = 2
    held_out_deals: int = 200
    network: NetworkSettings = NetworkSettings()
    fit: FitSettings = FitSettings()


@dataclass(frozen=True)
class ComparisonSettings:
    """Small by default, since five networks are trained."""

    deals: int = 400
    held_out_deals: int = 100
    network: NetworkSettings = NetworkSettings(layers=5, width=2)
    fit: FitSettings = FitSettings(shown=40_000, batch=64)
