"""How the value network is trained. Apart from the trainer, so that reading it needs no torch."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ValueSettings:
    seed: int = 0
    #: Of about 6,000 exact labels each.
    label_sets: int = 134
    #: Positions of `validation_stones`, fewer than any label has, whose relatives are held out.
    validation_roots: int = 110
    validation_stones: int = 18
    #: Each searches one move ahead from `searched` positions, and then takes `steps` steps.
    rounds: int = 2000
    searched: int = 8192
    #: The moves that the network judges in each of them: its policy's favourites, with some noise.
    moves_tried: int = 10
    steps: int = 12
    batch_size: int = 2048
    #: The part of a batch that has exact labels. The rest is from the last `rounds_kept` searches.
    exact_share: float = 0.125
    rounds_kept: int = 32
    learning_rate: float = 3e-3
    weight_decay: float = 0.05
    device: str = "cpu"
