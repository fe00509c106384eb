"""Random levels for arcade games."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError
from wits.maps import Map
from wits.maps.generators import generate_map
from wits.maps.grid import Cell
from wits.maps.map import Marker, Terrain
from wits.native import seed_bits

#: No monster starts nearer to the player, as the crow flies.
_HEAD_START = 6
_SIDES = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])


def scatter_level(ground: str, side: int, pieces: Mapping[str, int], seed: int = 0) -> Map:
    """A generated map with a player, and so many of each of the other markers.

    The player starts near one corner, and an exit lies toward the opposite one.
    """
    level, random = generate_map(ground, side, side, seed), np.random.default_rng(seed_bits(seed))
    is_solid = np.array([terrain.solid for terrain in level.terrains])[level.cells]
    cells = np.argwhere(~is_solid)[:, ::-1]
    cells = cells[np.argsort(cells @ random.choice([-1, 1], 2) + 4 * random.random(len(cells)))]
    player, exits = cells[0], pieces.get("exit", 0)
    markers = [Marker("player", _cell(player))]
    markers += [Marker("exit", _cell(cell)) for cell in cells[len(cells) - exits :]]
    free = list(random.permutation(cells[1 : len(cells) - exits]))
    for name in (name for name, count in pieces.items() if name != "exit" for _ in range(count)):
        least = _HEAD_START if name == "monster" else 0
        index = next((i for i, cell in enumerate(free) if abs(cell - player).sum() >= least), None)
        if index is None:
            raise InputError(f"a map of {side} cells a side has no room for so many pieces")
        markers.append(Marker(name, _cell(free.pop(index))))
    return replace(level, markers=markers)


def crate_level(side: int, crates: int, seed: int = 0) -> Map:
    """A walled room that can be solved, since its crates were pulled off their targets."""
    if not 1 <= crates <= side - 4:
        raise InputError(f"a room of {side} cells a side holds from 1 to {side - 4} crates")
    random = np.random.default_rng(seed_bits(seed))
    while True:
        walls = np.pad(random.random((side - 2, side - 2)) < 0.15, 1, constant_values=True)
        player, *targets = map(_cell, random.permutation(np.argwhere(~walls))[: crates + 1, ::-1])
        player, places = _pull(walls, player, targets, random)
        if not set(places) & set(targets):
            markers = [Marker("player", player), *(Marker("crate", cell) for cell in places)]
            markers += [Marker("target", cell) for cell in targets]
            terrains = [Terrain("ground", "."), Terrain("wall", "#", solid=True)]
            return Map(walls.astype(np.uint8), terrains, markers)


def _pull(
    walls: NDArray[np.bool_], player: Cell, targets: list[Cell], random: np.random.Generator
) -> tuple[Cell, list[Cell]]:
    """Walks at random, and drags any crate that is behind the player."""
    crates = list(targets)
    for dx, dy in _SIDES[random.integers(4, size=4 * walls.size)].repeat(2, axis=0).tolist():
        ahead, behind = (player[0] + dx, player[1] + dy), (player[0] - dx, player[1] - dy)
        if not walls[ahead[::-1]] and ahead not in crates:
            crates = [player if crate == behind else crate for crate in crates]
            player = ahead
    return player, crates


def _cell(pair: NDArray[np.intp]) -> Cell:
    return int(pair[0]), int(pair[1])
