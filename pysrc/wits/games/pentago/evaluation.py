"""What a value network makes of positions, with no search, and how often it is right."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError
from wits.games.advisor import judge
from wits.games.pentago.boards import Boards, final_value, is_running, reflect, start_game
from wits.games.pentago.solver import NO_VALUE, VALUE_NAMES
from wits.host import bundle
from wits.io.table import Column, Table
from wits.models import Model
from wits.native import lib
from wits.numerics.intervals import wilson_interval

SHIPPED_MODEL = bundle.MODELS / "pentago_value.onnx"
SYMMETRIES: int = lib.WITS_PENTAGO_SYMMETRIES
_BATCH = 256


def estimate_chances(
    model: Model, boards: Boards, symmetries: int = SYMMETRIES
) -> NDArray[np.float32]:
    """Of a win, a tie and a loss for the player to move: the mean over the boards' images.

    A game that is over is judged by the rules.
    """
    chances = np.zeros((len(boards), 3), np.float32)
    running = is_running(boards)
    for row in np.flatnonzero(~running):
        chances[row] = [final_value(boards[row]) == value for value in VALUE_NAMES]
    rows = np.flatnonzero(running)
    for first in range(0, len(rows), _BATCH):
        batch = rows[first : first + _BATCH]
        for symmetry in range(symmetries):
            judged = judge(model, list(map(start_game, reflect(boards[batch], symmetry)))).chances
            if judged is None:
                raise InputError(f"{model.name}: the model has a policy, but no value")
            chances[batch] += judged / symmetries
    return chances


def likeliest(chances: NDArray[np.float32]) -> NDArray[np.int8]:
    values: NDArray[np.int8] = (1 - chances.argmax(axis=1)).astype(np.int8)
    return values


@dataclass(frozen=True)
class Score:
    positions: int
    accuracy: float
    #: The accuracy's 95% Wilson interval, which holds if the positions are independent.
    interval: tuple[float, float]
    #: What always answering the commonest value scores.
    majority: float
    #: For true wins, ties and losses, how many were called a win, a tie and a loss.
    confusion: list[list[int]]

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.accuracy:.1%} right ({low:.1%} to {high:.1%}) on {self.positions} positions; "
            f"always answering the commonest value scores {self.majority:.1%}"
        )

    def confusion_table(self, title: str) -> Table:
        names = list(VALUE_NAMES.values())
        columns = [Column(name, f"Called a {name}") for name in names]
        rows = [
            {"value": name, **dict(zip(names, counts, strict=True))}
            for name, counts in zip(names, self.confusion, strict=True)
        ]
        return Table("pentago_confusion", title, [Column("value", "True value"), *columns], rows)


def score_predictions(predictions: NDArray[np.int8], values: NDArray[np.int8]) -> Score | None:
    """Passes over the positions without a value, and gives None if that is all of them."""
    is_known = values != NO_VALUE
    confusion = np.zeros((3, 3), np.int64)
    np.add.at(confusion, (1 - values[is_known], 1 - predictions[is_known]), 1)
    right, count = int(confusion.trace()), int(is_known.sum())
    if not count:
        return None
    majority = int(confusion.sum(axis=1).max()) / count
    return Score(count, right / count, wilson_interval(right, count), majority, confusion.tolist())
