"""A policy or value network's opinion of positions, with no search."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError, located
from wits.games.game import Game
from wits.models import Model
from wits.native import call, ffi, lib, pointer


class Judgement(NamedTuple):
    """Each has a row for each game, or is None if the model does not offer it."""

    #: The probability of each action; 0 for an illegal one.
    policies: NDArray[np.float32] | None
    #: Of a win, a tie and a loss for the player to move.
    chances: NDArray[np.float32] | None


def judge(model: Model, games: Sequence[Game]) -> Judgement:
    """Runs the model once on running games of one kind. See wits/advisor.h."""
    if not games:
        raise InputError("there are no games to judge")
    advice = ffi.new("WitsAdvice *")
    with located(model.name):
        call(lib.wits_advisor_check, model.handle, games[0].handle, advice)
    policies = np.empty((len(games), games[0].action_count), np.float32)
    chances = np.empty((len(games), 3), np.float32)
    call(
        lib.wits_advisor_judge,
        model.handle,
        [game.handle for game in games],
        len(games),
        pointer("float", policies) if advice.has_policy else ffi.NULL,
        pointer("WitsChances", chances) if advice.has_value else ffi.NULL,
    )
    return Judgement(policies if advice.has_policy else None, chances if advice.has_value else None)
