"""A game written in Python, which the C search plays like any other."""

import copy
import json
import random
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from wits.errors import InputError
from wits.games.game import Game
from wits.native import c_text, create, ffi, lib, seed_bits


class Rules(ABC):
    """An instance's attributes are the state: numbers, texts, lists and dictionaries, as in JSON.

    Wits restores them before each call, so a method needs to neither copy nor undo anything.
    """

    #: Saved games and models record it. By default it is the class's.
    name: ClassVar[str] = ""
    player_count: ClassVar[int] = 2
    #: Every action is a number below it.
    action_count: ClassVar[int] = 256
    #: Whether `apply` draws from its generator.
    has_chance: ClassVar[bool] = False
    #: Channels, rows and columns of `observe`, and a name for them that a model must match.
    observation_shape: ClassVar[tuple[int, int, int]] = (0, 0, 0)
    schema: ClassVar[str] = ""
    #: What one step of search is charged, in work units of about 50 ns.
    step_work: ClassVar[int] = 300

    @abstractmethod
    def actions(self) -> Sequence[int]:
        """The legal ones, the most promising first. With none, the game is over."""

    @abstractmethod
    def apply(self, action: int, chance: random.Random) -> None: ...

    def player(self) -> int:
        return 0

    def winner(self) -> int:
        """The player who has won, which ends the game, or -1."""
        return -1

    def score(self) -> float:
        """The first player's points so far, or its lead."""
        return 0

    def estimate(self) -> float:
        """A quick guess at the end for the player to move, from -1 to 1."""
        return 0

    def distance(self) -> float:
        """For a puzzle: a quick guess at how far the solution is."""
        return -self.score()

    def observe(self) -> ArrayLike:
        return []

    def action_name(self, action: int) -> str:
        return str(action)


class RulesGame(Game):
    """A game that starts from the state that `rules` has now."""

    def __init__(self, rules: Rules, seed: int = 0) -> None:
        host = _Host(rules)
        try:
            start = _pack(rules)
            if json.loads(start) != vars(rules):
                raise TypeError("use lists for tuples, and texts for keys")
        except (TypeError, ValueError) as error:
            raise InputError(f"the state of {type(rules).__name__} is not JSON: {error}") from error
        arguments = (host.native, start, len(start), seed_bits(seed))
        super().__init__(create("Game", lib.wits_host_game_create, *arguments), host)
        self._rules = host.rules

    def state(self) -> Rules:
        """A copy of the rules with the game's present state."""
        size = ffi.new("size_t *")
        content = lib.wits_host_game_bytes(self.handle, size)
        return _unpack(copy.copy(self._rules), content, size[0])


def _pack(rules: Rules) -> bytes:
    return json.dumps(vars(rules), separators=(",", ":"), sort_keys=True).encode()


def _unpack(rules: Rules, content: Any, size: int) -> Rules:
    rules.__dict__ = json.loads(ffi.buffer(content, size)[:])
    return rules


def _put_text(characters: Any, size: int, text: str) -> None:
    content = c_text(text.replace("\0", ""))[: size - 1].decode(errors="ignore").encode()
    ffi.memmove(characters, content + b"\0", len(content) + 1)


class _Host:
    """Answers the library's questions about a game. See wits/host_game.h."""

    def __init__(self, rules: Rules) -> None:
        self.rules = copy.copy(rules)
        self._chance = random.Random(0)
        self._answered: tuple[Any, ...] = ()
        self.native = ffi.new("WitsHost *", {"has_chance": bool(rules.has_chance)})
        native = self.native.rules
        _put_text(native.name, lib.WITS_GAME_TEXT, rules.name or type(rules).__name__)
        _put_text(native.schema, lib.WITS_GAME_TEXT, rules.schema)
        native.version = 1
        for name in ("player_count", "action_count", "observation_shape", "step_work"):
            setattr(native, name, getattr(rules, name))
        self._callbacks = [
            self._offer("advance", self._advance),
            self._offer("observe", self._observe),
            self._offer("name_action", self._name_action),
        ]

    def _offer(self, name: str, answer: Callable[[Rules, Any, Any], None]) -> Any:
        def ask(_host: Any, question: Any, result: Any, error: Any) -> int:
            try:
                answer(_unpack(self.rules, question.bytes, question.size), question, result)
            except BaseException as raised:  # Nothing may unwind through C.
                place = traceback.extract_tb(raised.__traceback__)[-1]
                where = f"{Path(place.filename).name}, line {place.lineno}"
                _put_text(error.message, len(error.message), f"{where}: {raised!r}")
                return int(lib.WITS_INVALID)
            return int(lib.WITS_OK)

        callback = ffi.callback(ffi.typeof(getattr(self.native, name)), ask)
        setattr(self.native, name, callback)
        return callback

    def _advance(self, rules: Rules, question: Any, answer: Any) -> None:
        if question.action >= 0:
            if rules.has_chance:
                self._chance.seed(question.seed)
            rules.apply(question.action, self._chance)
        content, winner = _pack(rules), rules.winner()
        actions = list(rules.actions()) if winner == -1 else []
        self._answered = (ffi.from_buffer("uint8_t[]", content), ffi.new("int32_t[]", actions))
        answer.bytes, answer.actions = self._answered
        answer.size, answer.action_count = len(content), len(actions)
        answer.outcome = (rules.player() if actions else -1, winner, rules.score())
        if actions:
            answer.estimate, answer.distance = rules.estimate(), rules.distance()

    def _observe(self, rules: Rules, _question: Any, numbers: Any) -> None:
        shape = tuple(self.native.rules.observation_shape)
        seen = np.ascontiguousarray(rules.observe(), np.float32).reshape(shape)
        ffi.memmove(numbers, seen, seen.nbytes)

    def _name_action(self, rules: Rules, question: Any, name: Any) -> None:
        _put_text(name, lib.WITS_GAME_TEXT, rules.action_name(question.action))
