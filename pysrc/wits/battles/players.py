"""Who chooses for a team: a fixed policy or a ranker model."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wits.battles.battle import Battle, parse_policy
from wits.battles.scenario import Scenario
from wits.errors import InputError, located
from wits.models import Model
from wits.native import call, create, ffi, lib, pointer

#: "random", "greedy" or "scripted", or a ranker model.
Player = str | Model


def load_player(name: str) -> Player:
    """Reads a policy's name, or loads the model file of that name."""
    try:
        parse_policy(name)
    except InputError as error:
        if not Path(name).suffix and not Path(name).exists():
            raise InputError(f"{error}, or name a model file") from None
        return Model.load(name)
    return name


class Ranker:
    """A ranker model applied to one scenario."""

    def __init__(self, model: Model, scenario: Scenario) -> None:
        self.model, self.scenario = model, scenario
        with located(model.name):
            self.handle = create("Ranker", lib.wits_ranker_create, model.handle, scenario.handle)

    def score(self, battle: Battle) -> NDArray[np.float32]:
        """Each candidate's score; the ranker's choice is the first best."""
        scores = np.empty(len(battle.candidates()), np.float32)
        with located(self.model.name):
            choice = ffi.new("int32_t *")
            call(
                lib.wits_ranker_choose, self.handle, battle.handle, choice, pointer("float", scores)
            )
        return scores
