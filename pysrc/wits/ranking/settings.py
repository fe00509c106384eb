"""Every choice in the training of a ranker. It imports no torch, so a front can load it at once."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any


class Labels(StrEnum):
    """What a ranker learns to predict of an action."""

    #: How much better the battle went after it than was to be expected.
    ADVANTAGE = "advantage"
    #: The paper's: whether a battle that was played at random ended in a quick win.
    OUTCOME = "outcome"
    #: The paper's reinforcement learner's: the HP that the enemy went on to lose.
    ENEMY_HP = "enemy-hp"


class Kind(StrEnum):
    """The models of the paper's Table 3."""

    LR = "lr"
    GBDT = "gbdt"
    GBDT_LR = "gbdt-lr"
    DNN = "dnn"
    #: The network and the regression on the leaves learn together, and their log-odds are summed.
    JOINT = "gld-joint"
    #: They learn apart, and their predictions are averaged.
    ENSEMBLE = "gld-ensemble"


class Scaling(StrEnum):
    """How the network's continuous inputs are brought to one range."""

    NONE = "none"
    MIN_MAX = "min-max"
    STANDARD = "standard"
    CUMULATIVE = "cumulative"


@dataclass(frozen=True)
class ModelSettings:
    kind: Kind = Kind.ENSEMBLE
    widths: tuple[int, ...] = (128, 64)
    scaling: Scaling = Scaling.STANDARD
    learning_rate: float = 2e-3
    #: Passes over the examples, for a network that has not learned while playing.
    epochs: int = 3
    #: How often the ids are hidden from the network, so that it can judge ones it has not seen.
    id_dropout: float = 0.1
    trees: int = 30
    tree_depth: int = 5
    tree_learning_rate: float = 0.2
    #: The trees' share of an ensemble's score.
    tree_share: float = 0.15


#: As Zhang et al. give it, in their sections 3.4, 4.2 and 5.2.
PAPER_MODEL = ModelSettings(
    widths=(256, 128, 64),
    scaling=Scaling.CUMULATIVE,
    learning_rate=1e-3,
    trees=100,
    tree_learning_rate=0.1,
    tree_share=0.5,
)


@dataclass(frozen=True)
class RankerSettings:
    seed: int = 0
    iterations: int = 20
    #: In each iteration; half are self-play and half are against random robots with higher stats.
    battles: int = 2000
    labels: Labels = Labels.ADVANTAGE
    model: ModelSettings = ModelSettings()
    exploration: float = 0.15
    value_decay: float = 0.9
    advantage_decay: float = 0.7
    #: A reward halves in this many times the rounds of a random battle, so that dawdling costs.
    patience: float = 1.0
    #: The share of quick wins among outcome labels, once they have been up-sampled.
    positive_share: float = 0.6
    #: Battles of the first scenario against `greedy`, for the report.
    test_battles: int = 1000


def usual_settings(labels: Labels, kind: Kind, **changes: Any) -> RankerSettings:
    """The paper's labels come with the paper's sizes."""
    model = PAPER_MODEL if labels == Labels.OUTCOME else ModelSettings()
    return RankerSettings(labels=labels, model=replace(model, kind=kind), **changes)
