"""A game in progress, whatever its rules."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wits.battles import Battle
from wits.errors import InputError
from wits.native import c_text, call, create, ffi, lib, pointer, seed_bits, text


class Outcome(NamedTuple):
    #: Who must move, or -1 once the game is over.
    player: int
    #: -1 while it runs, after a tie, and after a game for one was lost.
    winner: int
    #: The first player's points so far, or its lead.
    score: float


class Game:
    """Actions are numbers from 0, and players are 0 and 1. See wits/game.h."""

    def __init__(self, handle: Any, owner: object = None) -> None:
        self.handle = handle
        #: What the state points into, and so must live as long.
        self.owner = owner
        rules = lib.wits_game_rules(handle)
        self.name, self.schema = text(rules.name), text(rules.schema)
        self.player_count, self.action_count = int(rules.player_count), int(rules.action_count)
        self.observation_shape: tuple[int, ...] = tuple(rules.observation_shape)
        self.has_chance = bool(rules.reseed)

    @classmethod
    def from_rules(cls, rules: Any, state: Any) -> Self:
        """From a `WitsRules` pointer and one to a state of theirs."""
        return cls(create("Game", lib.wits_game_create, rules, state))

    @classmethod
    def from_battle(cls, battle: Battle) -> Self:
        """A copy of the battle, whose actions are the indices of its candidates."""
        return cls(create("Game", lib.wits_battle_game_create, battle.handle), battle.build)

    def clone(self) -> Self:
        clone = object.__new__(type(self))
        vars(clone).update(vars(self), handle=create("Game", lib.wits_game_clone, self.handle))
        return clone

    @property
    def outcome(self) -> Outcome:
        outcome = lib.wits_game_outcome(self.handle)
        return Outcome(outcome.player, outcome.winner, outcome.score)

    @property
    def is_over(self) -> bool:
        return self.outcome.player < 0

    def actions(self) -> list[int]:
        """The legal ones in rising order: at least one until the game is over."""
        count = ffi.new("int32_t *")
        return list(ffi.unpack(lib.wits_game_actions(self.handle, count), count[0]))

    def apply(self, action: int | str) -> None:
        """Takes a legal action, given by its number or its name."""
        number = self.find_action(action) if isinstance(action, str) else _number(action)
        call(lib.wits_game_apply, self.handle, number)

    def action_name(self, action: int) -> str:
        name = ffi.new("char[]", lib.WITS_GAME_TEXT)
        call(lib.wits_game_name_action, self.handle, _number(action), name)
        return text(name)

    def find_action(self, name: str) -> int:
        action = ffi.new("int32_t *")
        call(lib.wits_game_find_action, self.handle, c_text(name), action)
        return int(action[0])

    def reseed(self, seed: int) -> None:
        """Makes the chances to come depend on `seed`."""
        call(lib.wits_game_reseed, self.handle, seed_bits(seed))

    def observe(self) -> NDArray[np.float32]:
        """What a model sees, from the side of the player to move: channels, rows and columns."""
        numbers = np.empty(self.observation_shape, np.float32)
        call(lib.wits_game_observe, self.handle, pointer("float", numbers))
        return numbers

    def hash(self) -> int:
        """A digest of the state, as the signed number that GDScript's `get_hash` gives."""
        return int(ffi.cast("int64_t", lib.wits_game_hash(self.handle)))

    def save(self) -> bytes:
        content, size = ffi.new("uint8_t **"), ffi.new("size_t *")
        call(lib.wits_game_save, self.handle, content, size)
        return bytes(ffi.buffer(ffi.gc(content[0], lib.wits_free), size[0]))

    def load(self, content: bytes) -> None:
        """Replaces the state with one that a game of this kind saved, here or in Godot."""
        call(lib.wits_game_load, self.handle, content, len(content))


def _number(action: int) -> int:
    if not 0 <= action < lib.WITS_MAX_GAME_ACTIONS:
        raise InputError(f"the action {action} is not legal here")
    return int(action)
