"""Search for any game, whole or a slice at a time."""

import warnings
from dataclasses import dataclass
from typing import TypedDict, Unpack

from wits.errors import InputError
from wits.games.game import Game
from wits.models import Model
from wits.native import call, create, enum_names, ffi, lib, seed_bits, text

METHODS = {name: code for code, name in enum_names("WitsMethod", "WITS_METHOD_").items()}
_ALL_WORK = 2**63 - 1


class Settings(TypedDict, total=False):
    """See `WitsThinkerSettings` in wits/thinker.h."""

    #: One of METHODS.
    method: str
    work: int
    seed: int
    model: Model | None
    model_work: int
    distance_weight: float
    length_weight: float
    policy_weight: float
    max_depth: int
    exploration: float
    #: The weights of score, explore and survive.
    objectives: tuple[float, float, float]


@dataclass(frozen=True)
class Thought:
    """See `WitsThought` in wits/thinker.h."""

    is_done: bool
    is_proven: bool
    action: int
    value: float
    line: list[int]
    depth: int
    work: int
    expanded: int
    judged: int


class Thinker:
    """One search from one state. Its result does not depend on how the work is sliced."""

    def __init__(self, game: Game, **settings: Unpack[Settings]) -> None:
        self._owner = game.owner
        self._model = settings.pop("model", None)
        self._has_warned = False
        method = settings.pop("method", "auto")
        if method not in METHODS:
            raise InputError(f"there is no method '{method}'; choose from {', '.join(METHODS)}")
        native = ffi.new("WitsThinkerSettings *", lib.wits_default_thinker_settings())
        native.method, native.seed = METHODS[method], seed_bits(settings.pop("seed", 0))
        native.model = self._model.handle if self._model else ffi.NULL
        for name, value in settings.items():
            try:
                setattr(native, name, value)
            except (AttributeError, OverflowError, TypeError) as error:
                raise InputError(f"a search cannot have {name}={value!r}") from error
        self.handle = create("Thinker", lib.wits_thinker_create, game.handle, native)

    def think(self, budget: int = _ALL_WORK) -> Thought:
        """Searches on for about `budget` work units, and returns what it has found so far."""
        call(lib.wits_thinker_think, self.handle, min(budget, _ALL_WORK))
        cause = lib.wits_thinker_warning(self.handle)
        if cause and self._model and not self._has_warned:
            self._has_warned = True
            warnings.warn(f"{self._model.name}: {text(cause)}; searching without it", stacklevel=2)
        found = lib.wits_thinker_thought(self.handle)
        fields = {name: getattr(found, name) for name in Thought.__annotations__}
        fields["line"] = [found.line[i] for i in range(found.line_length)]
        return Thought(**fields)


def think(game: Game, **settings: Unpack[Settings]) -> Thought:
    """A whole search in one call."""
    return Thinker(game, **settings).think()
