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
    rounds: int = 700
    searched: int = 1024
    #: The moves that the network judges in each of them: its policy's favourites, with some noise.
    moves_tried: int = 10
    steps: int = 12
    batch_size: int = 512
    #: The part of a batch that has exact labels. The rest is from the last `rounds_kept` searches.
    exact_share: float = 0.3
    rounds_kept: int = 48
    learning_rate: float = 2.5e-3
    weight_decay: float = 0.05
    device: str = "cpu"
