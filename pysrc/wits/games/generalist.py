"""An agent that plays any game, move after move. See wits/generalist.h."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError
from wits.games.game import Game, Outcome
from wits.models import Model
from wits.native import c_text, call, create, ffi, lib, pointer, seed_bits, text

PROBE_SCHEMA = text(lib.wits_probe_schema())
_DEFAULTS = lib.wits_default_generalist_settings()
USUAL_WORK: int = _DEFAULTS.work
_ALL_WORK = 2**63 - 1


class Decision(NamedTuple):
    is_done: bool
    action: int
    work: int
    specialist: str
    branch: str


class Play(NamedTuple):
    #: A game that ran out of moves still has a player to move.
    outcome: Outcome
    moves: int
    #: Of each player.
    work: tuple[int, int]


class Generalist:
    """It remembers where it has been and what it had planned, so each game needs its own."""

    def __init__(
        self,
        team: str = text(_DEFAULTS.team),
        model: Model | None = None,
        work: int = USUAL_WORK,
        seed: int = 0,
        voters: int = _DEFAULTS.voters,
        probe_interval: int = _DEFAULTS.probe_interval,
    ) -> None:
        """`team` names the specialists, such as "mcts olets:explore=4", that play with no model."""
        self._model, self._has_warned = model, False
        self._owners: list[object] = []
        names, handle = ffi.new("char[]", c_text(team)), model.handle if model else ffi.NULL
        fields = work, seed_bits(seed), names, handle, voters, probe_interval
        try:
            settings = ffi.new("WitsGeneralistSettings *", fields)
        except OverflowError as error:
            raise InputError(f"a setting of the agent is too large: {error}") from None
        self.handle = create("Generalist", lib.wits_generalist_create, settings)

    @property
    def warning(self) -> str:
        """Why the model is not being used, if it is not."""
        cause = lib.wits_generalist_warning(self.handle)
        return text(cause) if cause else ""

    def reweight(self, score: float = 1, explore: float = 1, survive: float = 1) -> None:
        """From the next turn on, multiplies each specialist's objectives by these."""
        call(lib.wits_generalist_reweight, self.handle, (score, explore, survive))

    def begin(self, game: Game) -> None:
        self._keep(game)
        call(lib.wits_generalist_begin, self.handle, game.handle)

    def think(self, budget: int = _ALL_WORK) -> Decision:
        """Thinks on for about `budget` work units, and returns what it has decided so far."""
        call(lib.wits_generalist_think, self.handle, min(budget, _ALL_WORK))
        self._warn()
        found = lib.wits_generalist_decision(self.handle)
        names = text(found.specialist), text(found.branch)
        return Decision(found.is_done, found.action, found.work, *names)

    def choose(self, game: Game) -> Decision:
        """A whole turn in one call."""
        self.begin(game)
        return self.think()

    def _keep(self, game: Game) -> None:
        """Its copies of a game point into that game's owner."""
        if not any(owner is game.owner for owner in self._owners):
            self._owners.append(game.owner)

    def _warn(self) -> None:
        if self._model and not self._has_warned and (cause := self.warning):
            self._has_warned = True
            warnings.warn(f"{self._model.name}: {cause}; playing without it", stacklevel=3)


def play(game: Game, players: Sequence[Generalist], move_limit: int) -> Play:
    """Plays the game on, to its end or for so many moves."""
    if len(players) != game.player_count:
        raise InputError(f"{game.name} needs {game.player_count} players, not {len(players)}")
    handles, found = [each.handle for each in players], ffi.new("WitsPlay *")
    for player in players:
        player._keep(game)
    call(lib.wits_play, game.handle, handles, min(move_limit, 2**31 - 1), found)
    for player in players:
        player._warn()
    return Play(game.outcome, found.moves, (found.work[0], found.work[1]))


def probe(game: Game, work: int = USUAL_WORK, seed: int = 0) -> NDArray[np.float32]:
    """What a meta-agent with `work` for a move finds out about a game, as PROBE_SCHEMA names it."""
    probes = np.empty(lib.WITS_PROBES, np.float32)
    call(lib.wits_probe, game.handle, work, seed_bits(seed), pointer("float", probes))
    return probes
