"""Algorithm 1 of Sigurdson and Bulitko (2017), written as plainly as the paper has it."""

import statistics

from support.grids import DIAGONAL, DIRECTIONS
from wits.maps import DiagonalMode

OPERATORS = {"min": min, "mean": lambda v: sum(v) / len(v), "median": statistics.median, "max": max}


def walk(grid, start, goal, favourite, max_moves, *, w, wc, b, lop, da, expendable):
    """The cells visited. Ties go to the direction `favourite`, then clockwise."""
    diagonal = 2 if grid.mode == DiagonalMode.NEVER else DIAGONAL
    learned, pruned, cells = {}, set(), [start]

    def h0(cell):
        dx, dy = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
        return max(dx, dy) + min(dx, dy) * (diagonal - 1)

    def h(cell):
        return learned.get(cell, h0(cell))

    while (s := cells[-1]) != goal and len(cells) <= max_moves:
        cost = {n: c for n, c in grid.steps(s).items() if n not in pruned}
        order = [
            (s[0] + dx, s[1] + dy) for dx, dy in DIRECTIONS[favourite:] + DIRECTIONS[:favourite]
        ]
        neighbours = [n for n in order if n in cost]
        if da:
            least = min(h(n) - h0(n) for n in neighbours)
            neighbours = [n for n in neighbours if h(n) - h0(n) == least]
        ranked = sorted((cost[n] + h(n), cost[n], h(n)) for n in neighbours)
        beam = ranked[: max(int(b * len(neighbours)), 1)]
        value = min(w * OPERATORS[lop](sorted(wc * c + estimate for _, c, estimate in beam)), 1e300)
        if value > h(s):
            learned[s] = value
            if expendable and connected(grid, set(cost), set(order) - pruned):
                pruned.add(s)
        cells.append(min(neighbours, key=lambda n: cost[n] + h(n)))
    return cells


def connected(grid, needed, usable):
    reached, queue = set(), [min(needed)]
    while queue:
        if (cell := queue.pop()) not in reached:
            reached.add(cell)
            queue += [n for n in grid.steps(cell) if n in usable]
    return needed <= reached
