"""Random grids, and plain implementations of the search rules to check the fast ones against."""

import heapq
import math
from itertools import pairwise

import numpy as np
from hypothesis import strategies as st

from wits.maps import DiagonalMode, Grid, HexLayout

DIRECTIONS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
DIAGONAL = float.fromhex("0x1.6a09e667fp+0")
NO_CORNER_CUTTING = DiagonalMode.ONLY_IF_NO_OBSTACLES
OPEN_SIDES_NEEDED = {
    DiagonalMode.ALWAYS: 0,
    DiagonalMode.AT_LEAST_ONE_WALKABLE: 1,
    NO_CORNER_CUTTING: 2,
    DiagonalMode.NEVER: 3,
}
#: The diagonals that lead to a hexagon's neighbours, beside the four straight steps.
HEX_DIAGONALS = {
    HexLayout.ODD_ROWS: lambda _, y: [(1, -1), (1, 1)] if y % 2 else [(-1, -1), (-1, 1)],
    HexLayout.EVEN_COLUMNS: lambda x, _: [(-1, -1), (1, -1)] if x % 2 else [(-1, 1), (1, 1)],
    HexLayout.AXIAL_ROWS: lambda *_: [(1, -1), (-1, 1)],
}


class PlainGrid:
    def __init__(self, solid, weights=None, mode=NO_CORNER_CUTTING):
        self.solid = np.array(solid, bool)
        self.weights = np.ones(self.solid.shape) if weights is None else np.array(weights, float)
        self.mode = mode
        self.hexagons = HexLayout.NONE
        self.barred = set()

    def __repr__(self):
        return "\n".join("".join(".#"[int(cell)] for cell in row) for row in self.solid)

    @classmethod
    def drawn(cls, picture, mode=NO_CORNER_CUTTING):
        return cls([[symbol == "#" for symbol in row] for row in picture.split()], mode=mode)

    def native(self):
        grid = Grid.from_arrays(self.solid, self.weights)
        grid.set_diagonal_mode(self.mode)
        grid.set_hexagons(self.hexagons)
        for edge in self.barred:
            grid.set_barred(*edge)
        grid.update_regions()
        return grid

    def is_open(self, x, y):
        height, width = self.solid.shape
        return 0 <= x < width and 0 <= y < height and not self.solid.item(y, x)

    def random_open_cell(self, random):
        y, x = divmod(random.choice(np.flatnonzero(~self.solid)), self.solid.shape[1])
        return int(x), int(y)

    def random_edge(self, random):
        height, width = self.solid.shape
        while True:
            x, y = int(random.integers(width)), int(random.integers(height))
            dx, dy = DIRECTIONS[random.integers(8)]
            if 0 <= x + dx < width and 0 <= y + dy < height:
                return (x, y), (x + dx, y + dy)

    def allows_diagonal(self, x, y, dx, dy, open_cells):
        if self.hexagons:
            return (dx, dy) in HEX_DIAGONALS[self.hexagons](x, y)
        sides = (x + dx, y), (x, y + dy)
        if (sides[0] in open_cells) + (sides[1] in open_cells) < OPEN_SIDES_NEEDED[self.mode]:
            return False
        return not self.barred or not any(
            ((x, y), side) in self.barred or (side, (x + dx, y + dy)) in self.barred
            for side in sides
        )

    def steps(self, cell):
        """The cost of each legal step from a cell, clockwise from east."""
        around = ((cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS)
        return dict(self._steps(cell, {each for each in around if self.is_open(*each)}))

    def _steps(self, cell, open_cells, settled=()):
        x, y = cell
        for dx, dy in DIRECTIONS:
            to, is_diagonal = (x + dx, y + dy), dx and dy
            if to in settled or to not in open_cells or (cell, to) in self.barred:
                continue
            if not is_diagonal or self.allows_diagonal(x, y, dx, dy, open_cells):
                length = DIAGONAL if is_diagonal and not self.hexagons else 1
                yield to, length * self.weights.item(y + dy, x + dx)

    def costs_from(self, start):
        """Dijkstra's algorithm."""
        open_cells = set(map(tuple, np.argwhere(~self.solid.T).tolist()))
        costs, queue = {}, [(0.0, start)]
        while queue:
            cost, cell = heapq.heappop(queue)
            if cell not in costs:
                costs[cell] = cost
                for neighbour, step in self._steps(cell, open_cells, costs):
                    heapq.heappush(queue, (cost + step, neighbour))
        return costs

    def cost_of(self, cells):
        """Fails on an illegal step."""
        return math.fsum(self.steps(a)[b] for a, b in pairwise(cells))


@st.composite
def grids(draw, modes=tuple(DiagonalMode), weights=(None, (1, 1, 2, 7.5), (0, 0.125, 1, 3))):
    """A grid with an open cell, and a generator. Some are longer than a word of 64 cells."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = draw(st.sampled_from([(1, 9), (7, 7), (20, 23), (9, 62), (6, 63), (140, 8), (5, 200)]))
    solid = random.random(shape) < draw(st.sampled_from([0, 0.03, 0.15, 0.3, 0.45]))
    solid[0, 0] = False
    choices = draw(st.sampled_from(weights))
    weighted = None if choices is None else random.choice(choices, shape)
    return PlainGrid(solid, weighted, draw(st.sampled_from(modes))), random


@st.composite
def irregular_grids(draw, **options):
    """The same, with hexagons, thin walls or one-way edges."""
    plain, random = draw(grids(**options))
    plain.hexagons = draw(st.sampled_from([HexLayout.NONE] * 3 + list(HEX_DIAGONALS)))
    one_way_share = draw(st.sampled_from([0, 0.5]))
    for _ in range(draw(st.sampled_from([0, 1, plain.solid.size // 2])) + (not plain.hexagons)):
        edge = plain.random_edge(random)
        plain.barred |= {edge} if random.random() < one_way_share else {edge, edge[::-1]}
    return plain, random


def any_grids(**options):
    return grids(**options) | irregular_grids(**options)


def picture(level):
    """A map's walls, as PlainGrid.drawn takes them."""
    return " ".join(repr(PlainGrid(level.to_grid().solid())).split())
