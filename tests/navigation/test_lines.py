import math
from itertools import pairwise

import numpy as np
from hypothesis import given

from support.grids import NO_CORNER_CUTTING, PlainGrid, grids
from wits.maps import DiagonalMode, HexLayout
from wits.navigation import Search


def meets_a_wall(plain, a, b):
    """Whether the segment between two centres touches a wall's square, if only at a corner."""
    (ax, ay), (bx, by) = a, b
    y, x = np.nonzero(plain.solid)
    is_between = (min(ax, bx) <= x) & (x <= max(ax, bx)) & (min(ay, by) <= y) & (y <= max(ay, by))
    off_line = abs((x - ax) * (by - ay) - (y - ay) * (bx - ax))
    return bool((is_between & (2 * off_line <= abs(bx - ax) + abs(by - ay))).any())


@given(grids(modes=(NO_CORNER_CUTTING, DiagonalMode.NEVER), weights=(None,)))
def test_sight_is_blocked_by_just_the_walls_that_the_line_touches(drawn):
    plain, random = drawn
    grid = plain.native()
    for _ in range(40):
        a, b = plain.random_open_cell(random), plain.random_open_cell(random)
        assert grid.has_line_of_sight(a, b) != meets_a_wall(plain, a, b)


def test_a_wall_can_be_seen_and_a_ledge_hides_nothing():
    grid = PlainGrid.drawn("...#.").native()
    assert [grid.has_line_of_sight((0, 0), (x, 0)) for x in (3, 4, 9)] == [True, False, False]
    grid.set_barred((1, 0), (2, 0))
    assert grid.has_line_of_sight((0, 0), (2, 0))
    grid.set_barred((2, 0), (1, 0))
    assert not grid.has_line_of_sight((0, 0), (2, 0))


def test_a_line_along_an_edge_of_hexagons_needs_one_open_side():
    seen = []
    for picture in ".# ..", ".. #.", ".# #.":
        grid = PlainGrid.drawn(picture).native()
        grid.set_hexagons(HexLayout.AXIAL_ROWS)
        seen.append(grid.has_line_of_sight((0, 0), (1, 1)))
    assert seen == [True, True, False]


@given(grids(modes=(NO_CORNER_CUTTING,)))
def test_a_smoothed_path_keeps_its_ends_and_clear_of_walls(drawn):
    plain, random = drawn
    search = Search(plain.native())
    path = search.find(plain.random_open_cell(random), plain.random_open_cell(random))
    smooth = search.smooth(path)
    assert smooth == [cell for cell in path.cells if cell in smooth]
    assert smooth[:1] + smooth[-1:] == path.cells[:1] + path.cells[-1:]
    assert not any(meets_a_wall(plain, a, b) for a, b in pairwise(smooth))


def test_smoothing_crosses_open_ground_but_not_mud():
    plain = PlainGrid(np.zeros((5, 12)))
    lengths = []
    for weight in 1, 9:
        plain.weights[1:4, 4:8] = weight
        search = Search(plain.native())
        smooth = search.smooth(search.find((0, 1), (11, 3)))
        lengths.append(sum(math.dist(*leg) for leg in pairwise(smooth)))
    assert lengths[0] == math.hypot(11, 2) < lengths[1]
