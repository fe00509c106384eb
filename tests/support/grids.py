"""Random grids, and plain implementations of the search rules to check the fast ones against."""

import heapq
import math
from itertools import pairwise

import numpy as np
from hypothesis import strategies as st

from wits.maps import DiagonalMode, Grid

DIRECTIONS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
DIAGONAL = float.fromhex("0x1.6a09e667fp+0")
NO_CORNER_CUTTING = DiagonalMode.ONLY_IF_NO_OBSTACLES


class PlainGrid:
    def __init__(self, solid, weights=None, mode=NO_CORNER_CUTTING):
        self.solid = np.array(solid, bool)
        self.weights = np.ones(self.solid.shape) if weights is None else np.array(weights, float)
        self.mode = mode

    def __repr__(self):
        return "\n".join("".join(".#"[int(cell)] for cell in row) for row in self.solid)

    @classmethod
    def drawn(cls, picture, mode=NO_CORNER_CUTTING):
        return cls([[symbol == "#" for symbol in row] for row in picture.split()], mode=mode)

    def native(self):
        grid = Grid.from_arrays(self.solid, self.weights)
        grid.set_diagonal_mode(self.mode)
        return grid

    def is_open(self, x, y):
        height, width = self.solid.shape
        return 0 <= x < width and 0 <= y < height and not self.solid[y, x]

    def random_open_cell(self, random):
        y, x = random.choice(np.argwhere(~self.solid))
        return int(x), int(y)

    def steps(self, cell):
        """The cost of each legal step from a cell, clockwise from east."""
        x, y = cell
        costs = {}
        for dx, dy in DIRECTIONS:
            sides = self.is_open(x + dx, y) + self.is_open(x, y + dy)
            needed = {
                DiagonalMode.ALWAYS: 0,
                DiagonalMode.AT_LEAST_ONE_WALKABLE: 1,
                NO_CORNER_CUTTING: 2,
            }
            if self.is_open(x + dx, y + dy) and not (
                dx and dy and sides < needed.get(self.mode, 3)
            ):
                costs[x + dx, y + dy] = (DIAGONAL if dx and dy else 1) * self.weights[
                    y + dy, x + dx
                ]
        return costs

    def costs_from(self, start):
        """Dijkstra's algorithm."""
        costs, queue = {}, [(0.0, start)]
        while queue:
            cost, cell = heapq.heappop(queue)
            if cell not in costs:
                costs[cell] = cost
                for neighbour, step in self.steps(cell).items():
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


def picture(level):
    """A map's walls, as PlainGrid.drawn takes them."""
    return " ".join(repr(PlainGrid(level.to_grid().solid())).split())
