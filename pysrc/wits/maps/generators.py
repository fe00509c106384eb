"""Random maps of five kinds. Each draws its own proportions, so that one kind varies widely."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import ndimage

from wits.errors import InputError
from wits.maps.grid import Grid
from wits.maps.map import Map, Terrain
from wits.native import lib, seed_bits

Cells = NDArray[np.uint8]
Shape = tuple[int, int]

MIN_SIDE = 16
GROUND, WALL, WATER, TREES, HOUSE, ROAD, MUD = range(7)


def _terrains(weighted: bool) -> list[Terrain]:
    return [
        Terrain("ground", "."),
        Terrain("wall", "#", solid=True),
        Terrain("water", "~", solid=True),
        Terrain("trees", "T", solid=True),
        Terrain("house", "H", solid=True),
        Terrain("road", "=", weight=0.75 if weighted else 1),
        Terrain("mud", ",", weight=3 if weighted else 1),
    ]


def patches(shape: Shape, scale: float, share: float, random: Generator) -> NDArray[np.bool_]:
    """Smooth blobs, about `scale` cells across, that cover `share` of the map."""
    spectrum = np.fft.rfft2(random.standard_normal(shape))
    smooth = sum(
        np.fft.irfft2(ndimage.fourier_gaussian(spectrum, scale / 3 / octave, shape[1]), shape)
        / octave**2
        for octave in (1, 3)
    )
    return np.asarray(smooth < np.quantile(smooth, share))


def _rooms(shape: Shape, random: Generator) -> Cells:
    """Rooms on a loose lattice, joined by corridors into a tree with a few loops."""
    cells = np.full(shape, WALL, np.uint8)
    pitch = int(random.integers(7, max(min(shape) // 4, 7) + 1))
    width = int(random.integers(1, max(pitch // 5, 1) + 1))
    lattice = (shape[0] - 1) // pitch, (shape[1] - 1) // pitch
    centres = np.zeros((*lattice, 2), int)
    for place in np.ndindex(lattice):
        size = random.integers(pitch // 3 + 1, pitch, 2)
        top, left = 1 + np.array(place) * pitch + random.integers(0, pitch - size)
        cells[top : top + size[0], left : left + size[1]] = GROUND
        centres[place] = top + (size[0] - width) // 2, left + (size[1] - width) // 2
    for a, b in _spanning_links(lattice, random.uniform(0.05, 0.5), random):
        (y0, x0), (y1, x1) = centres[a], centres[b]
        cells[y0 : y0 + width, min(x0, x1) : max(x0, x1) + width] = GROUND
        cells[min(y0, y1) : max(y0, y1) + width, x1 : x1 + width] = GROUND
    return cells


def _spanning_links(
    lattice: Shape, loop_share: float, random: Generator
) -> list[tuple[Shape, Shape]]:
    """Links between neighbours of a lattice: a depth-first tree, and a share of the others."""
    links: list[tuple[Shape, Shape]] = []
    seen, trail = {(0, 0)}, [(0, 0)]
    while trail:
        y, x = here = trail[-1]
        around = [
            (row, column)
            for row, column in ((y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x))
            if 0 <= row < lattice[0] and 0 <= column < lattice[1]
        ]
        unseen = [place for place in around if place not in seen]
        if unseen:
            trail.append(unseen[random.integers(len(unseen))])
            seen.add(trail[-1])
            links.append((here, trail[-1]))
        else:
            trail.pop()
            if around and random.random() < loop_share:
                links.append((here, around[random.integers(len(around))]))
    return links


def _mazes(shape: Shape, random: Generator) -> Cells:
    cells = np.full(shape, WALL, np.uint8)
    width = int(random.integers(1, max(min(shape) // 12, 2) + 1))
    pitch = width + int(random.integers(1, 3))
    lattice = (shape[0] - 1) // pitch, (shape[1] - 1) // pitch
    for (y0, x0), (y1, x1) in _spanning_links(lattice, random.uniform(0, 0.3), random):
        rows = slice(1 + min(y0, y1) * pitch, 1 + max(y0, y1) * pitch + width)
        cells[rows, 1 + min(x0, x1) * pitch : 1 + max(x0, x1) * pitch + width] = GROUND
    return cells


def _caves(shape: Shape, random: Generator) -> Cells:
    scale = random.uniform(5, max(min(shape) / 6, 6))
    return np.where(patches(shape, scale, random.uniform(0.3, 0.45), random), WALL, GROUND).astype(
        np.uint8
    )


def _open(shape: Shape, random: Generator) -> Cells:
    """Fields with lakes, woods and lone trees."""
    cells = np.full(shape, GROUND, np.uint8)
    side = min(shape)
    cells[patches(shape, random.uniform(3, side / 8 + 3), random.uniform(0.02, 0.2), random)] = (
        TREES
    )
    cells[random.random(shape) < 0.05 * random.random() ** 3] = TREES
    cells[patches(shape, random.uniform(side / 8, side / 3), random.uniform(0, 0.15), random)] = (
        WATER
    )
    return cells


def _street_lines(side: int, block: int, random: Generator) -> list[int]:
    """Where streets, two cells wide, begin. The first and the last lie just off the map."""
    count = max(round(side / block), 2)
    lines = np.linspace(-2, side, count + 1)
    lines[1:-1] += random.uniform(-0.2, 0.2, count - 1) * side / count
    return [int(line) for line in lines]


def _build_block(block: Cells, dry: NDArray[np.bool_], random: Generator) -> None:
    """Fills the land between streets with a park, a walled yard or houses."""
    height, width = block.shape
    use = random.random()
    if use < 0.2:
        block[patches((height, width), 4, 0.3, random) & dry] = TREES
    elif use < 0.35 and dry.all():
        block[[0, -1], :] = block[:, [0, -1]] = WALL
        gate = np.rot90(block, int(random.integers(4)))[0]
        gate[len(gate) // 2 - 1 : len(gate) // 2 + 1] = GROUND
    else:
        for top, left in product(range(0, height - 2, 6), range(0, width - 2, 7)):
            plot = np.s_[top : top + random.integers(3, 6), left : left + random.integers(4, 7)]
            if dry[plot].all() and random.random() < 0.85:
                block[plot] = HOUSE


def _towns(shape: Shape, random: Generator) -> Cells:
    """Blocks between streets, and a river that only some of them bridge."""
    cells = np.full(shape, GROUND, np.uint8)
    block = int(random.integers(15, 25))
    rows, columns = (_street_lines(side, block, random) for side in shape)
    bends = block / 3 * np.sin(np.arange(shape[0])[:, None] / block * 1.5 + random.uniform(0, 6))
    course = shape[1] * random.uniform(0.3, 0.7) + bends
    from_river = np.abs(np.arange(shape[1]) - course) - random.uniform(1.5, 3)
    for (top, bottom), (left, right) in product(pairwise(rows), pairwise(columns)):
        land = np.s_[top + 3 : bottom - 1, left + 3 : right - 1]
        if min(cells[land].shape) >= 4:
            _build_block(cells[land], from_river[land] > 1.5, random)
    for line in columns[1:-1]:
        if from_river[:, line : line + 2].min() > 0:
            cells[:, line : line + 2] = ROAD
    for line in rows[1:-1]:
        cells[line : line + 2] = ROAD
    cells[(cells == GROUND) & patches(shape, 3, 0.05, random)] = TREES
    cells[from_river < 0] = WATER
    for line in random.choice(rows[1:-1], (len(rows) - 1) // 2, replace=False):
        cells[line : line + 2] = ROAD
    return cells


GENERATORS: dict[str, Callable[[Shape, Generator], Cells]] = {
    "rooms": _rooms,
    "caves": _caves,
    "mazes": _mazes,
    "open": _open,
    "towns": _towns,
}


def generate_map(kind: str, width: int, height: int, seed: int = 0, weighted: bool = False) -> Map:
    """Makes a map whose open cells are all connected. `weighted` adds slow mud and fast roads."""
    if kind not in GENERATORS:
        raise InputError(f"'{kind}' is not a kind of map; use one of {', '.join(GENERATORS)}")
    if not MIN_SIDE <= min(width, height) <= max(width, height) <= lib.WITS_MAX_GRID_SIDE:
        raise InputError(
            f"a generated map has from {MIN_SIDE} cells a side to the limit of "
            f"{lib.WITS_MAX_GRID_SIDE}, not {width} x {height}"
        )
    random = np.random.default_rng(seed_bits(seed))
    cells = GENERATORS[kind]((height, width), random)
    terrains = _terrains(weighted)
    if weighted:
        mud = patches((height, width), random.uniform(4, 20), random.uniform(0.05, 0.35), random)
        cells[(cells == GROUND) & mud] = MUD

    regions = Grid.from_arrays(np.array([terrain.solid for terrain in terrains])[cells]).regions()
    largest = np.bincount(regions[regions > 0]).argmax()
    cells[(regions > 0) & (regions != largest)] = TREES if kind in ("open", "towns") else WALL
    return Map(cells, terrains)


def with_terrain(level: Map, random: Generator) -> Map:
    """The map's walls, with patches of mud between them and, on every other map, winding roads."""
    shape = level.cells.shape
    cells = np.full(shape, GROUND, np.uint8)
    cells[patches(shape, 4 * 10 ** random.random(), random.uniform(0.1, 0.5), random)] = MUD
    if random.random() < 0.5:
        land = patches(shape, random.uniform(30, 90), 0.5, random)
        cells[land ^ ndimage.binary_erosion(land, iterations=2, border_value=1)] = ROAD
    cells[np.array([terrain.solid for terrain in level.terrains])[level.cells]] = WALL
    terrains = _terrains(weighted=False)
    terrains[MUD] = terrains[MUD]._replace(weight=random.integers(3, 11) / 2)
    terrains[ROAD] = terrains[ROAD]._replace(weight=random.integers(4, 8) / 8)
    return replace(level, cells=cells, terrains=terrains)


def generate_assorted_map(seed: int, index: int, weighted_share: float = 0.0) -> Map:
    """One of an endless mix: every kind, 40 to 900 cells a side, or to 230 for a maze."""
    random = np.random.default_rng([seed_bits(seed), index])
    kind = list(GENERATORS)[index % len(GENERATORS)]
    # One walk through a huge maze takes as long as a thousand on the other maps.
    side = 48 * (4 if kind == "mazes" else 16) ** random.random()
    width, height = (int(side * random.uniform(0.84, 1.19)) for _ in range(2))
    level = generate_map(kind, width, height, int(random.integers(2**62)))
    return with_terrain(level, random) if random.random() < weighted_share else level
