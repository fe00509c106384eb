"""The games of a tournament: the built-in suite, and a user's own levels and scenarios."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from wits.battles import Battle, Scenario
from wits.errors import InputError, located
from wits.games import Game
from wits.games.arcade import Arcade
from wits.games.freecell import Board, Solver
from wits.games.freecell.board import TUNING_DEALS
from wits.games.levels import crate_level, scatter_level
from wits.games.pentago.boards import draw_boards, start_game
from wits.host import bundle
from wits.io.files import distinct_names
from wits.maps import Map
from wits.maps.map import MAP_SUFFIXES
from wits.native import lib

#: Of the random variant of an arcade game.
SLIP, WANDER = 0.1, 0.5
_ARCADE_MOVES, _FREECELL_MOVES, _BATTLE_MOVES = 200, 200, 2000

_LEVELS: dict[str, dict[str, Callable[[int], Map]]] = {
    "escape": {
        "maze": partial(scatter_level, "mazes", 32, {"exit": 1}),
        "caves": partial(scatter_level, "caves", 24, {"exit": 1, "monster": 4}),
        "field": partial(scatter_level, "open", 20, {"exit": 1, "monster": 8}),
    },
    "collect": {
        "maze": partial(scatter_level, "mazes", 16, {"gem": 6, "monster": 1}),
        "caves": partial(scatter_level, "caves", 18, {"gem": 10, "monster": 2}),
        "field": partial(scatter_level, "open", 16, {"gem": 20, "monster": 4}),
    },
    "chase": {
        "maze": partial(scatter_level, "mazes", 16, {"power": 4, "monster": 2}),
        "caves": partial(scatter_level, "caves", 18, {"power": 3, "monster": 3}),
        "field": partial(scatter_level, "open", 16, {"power": 3, "monster": 5}),
    },
    "crates": {
        "two": partial(crate_level, 8, 2),
        "three": partial(crate_level, 9, 3),
        "five": partial(crate_level, 10, 5),
    },
}


@dataclass(frozen=True)
class Contest:
    """One game or variant, which is a row of a tournament's results."""

    name: str
    #: Contests of one family are left out together when a meta-agent is tested.
    family: str
    #: Gives a start for a seed. The agent is player 0 or, if the sides are fair, `seed % 2`.
    start: Callable[[int], Game]
    move_limit: int
    swaps_sides: bool = False
    #: What it was read from, if anything.
    file: Path | None = None
    #: Of that file and its map, so that kept results follow an edit.
    digest: str = ""


def usual_contests() -> list[Contest]:
    """Each play of an arcade game, FreeCell or Pentago is on a level or a deal of its own."""
    contests = [
        contest
        for family, levels in _LEVELS.items()
        for name, make in levels.items()
        for contest in _arcade_variants(f"{family} {name}", family, make)
    ]
    for name in "arena", "mirror", "reference", "hard", "skirmish":
        contests.append(_battle(bundle.DEMO / f"scenarios/{name}.wbattle", f"battle {name}"))
    for name, share in ("deal", 0), ("ending", 0.4):
        start = partial(_freecell, share)
        contests.append(Contest(f"freecell {name}", "freecell", start, _FREECELL_MOVES))
    for name, stones in ("opening", 2), ("middle", 12):
        start = partial(_pentago, stones)
        contests.append(Contest(f"pentago {name}", "pentago", start, lib.WITS_PENTAGO_CELLS, True))
    return contests


def read_contests(paths: Sequence[Path]) -> list[Contest]:
    """A scenario is one contest. A map with arcade markers is two: with chance, and without."""
    contests: list[Contest] = []
    paths = list(dict.fromkeys(paths))
    for path, name in zip(paths, distinct_names(paths), strict=True):
        if path.suffix.lower() == ".wbattle":
            contests.append(_battle(path, name))
        elif path.suffix.lower() in MAP_SUFFIXES:
            contests += _painted(path, name)
        else:
            raise InputError(f"{path}: expected a .wmap level or a .wbattle scenario")
    return contests


def _arcade_variants(name: str, family: str, make: Callable[[int], Map]) -> list[Contest]:
    def start(slip: float, wander: float, seed: int) -> Game:
        return Arcade(make(seed), slip, wander, seed)

    variants = {name: (0.0, 0.0), f"{name}, random": (SLIP, WANDER)}
    return [
        Contest(variant, family, partial(start, *chances), _ARCADE_MOVES)
        for variant, chances in variants.items()
    ]


def _painted(path: Path, name: str) -> list[Contest]:
    level = Map.load(path)
    with located(path):
        pieces = {piece.name for piece in Arcade(level).pieces()}
    families = {"crate": "crates", "power": "chase", "gem": "collect", "exit": "escape"}
    family = next(family for piece, family in families.items() if piece in pieces)
    variants = _arcade_variants(name, family, lambda _: level)
    return [replace(each, file=path, digest=_digest(path)) for each in variants]


def _battle(path: Path, name: str) -> Contest:
    scenario = Scenario.load(path)

    def start(seed: int) -> Game:
        return Game.from_battle(Battle(scenario, seed))

    digest = _digest(path, scenario.map_file(path))
    return Contest(name, "battle", start, _BATTLE_MOVES, file=path, digest=digest)


def _freecell(share: float, seed: int) -> Game:
    """A deal after that share of the solver's solution."""
    board = Board.deal(TUNING_DEALS[seed % len(TUNING_DEALS)])
    game = Game.from_rules(lib.wits_freecell_rules(), board.handle)
    moves = Solver().solve(board).moves if share else []
    for move in moves[: int(share * len(moves))]:
        game.apply(move)
    return game


def _pentago(stones: int, seed: int) -> Game:
    return start_game(draw_boards(np.random.default_rng(seed // 2), np.array([stones]))[0])


def _digest(*paths: Path | None) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths if path)).hexdigest()
