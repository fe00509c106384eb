import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from support.grids import DIRECTIONS, PlainGrid, any_grids, grids
from wits.maps import Bounds, DiagonalMode, Grid
from wits.navigation import Search


def check_paths(plain, search, random, **options):
    start = plain.random_open_cell(random)
    costs = plain.costs_from(start)
    for _ in range(8):
        goal = plain.random_open_cell(random)
        path = search.find(start, goal, **options)
        assert path.status == ("found" if goal in costs else "unreachable")
        if goal in costs:
            assert (path.cells[0], path.cells[-1]) == (start, goal)
            assert path.cost == pytest.approx(costs[goal]) == plain.cost_of(path.cells)


@settings(max_examples=200)
@given(any_grids(), st.booleans())
def test_paths_are_shortest(drawn, jump):
    plain, random = drawn
    check_paths(plain, Search(plain.native()), random, jump=jump)


@given(grids(weights=((1, 1, 1, 9000), (2**-10, 1, 15), (0.125, 1, 2**30), (1, 1 + 2**-12))))
def test_paths_are_shortest_however_far_apart_or_close_the_weights(drawn):
    plain, random = drawn
    check_paths(plain, Search(plain.native()), random)


@given(any_grids(), st.sampled_from([1, 3, 40]), st.booleans())
def test_the_nearest_of_many_goals_or_a_cell_beside_one(drawn, count, beside):
    plain, random = drawn
    start = plain.random_open_cell(random)
    goals = [tuple(map(int, random.integers(plain.solid.shape[::-1]))) for _ in range(count)]
    costs = plain.costs_from(start)
    path = Search(plain.native()).find(start, goals[0], other_goals=goals[1:], beside=beside)
    ends = {end for goal in goals for end in (cells_beside(plain, goal) if beside else [goal])}
    assert (path.status == "found") == bool(ends & costs.keys())
    if path.status == "found":
        assert path.cells[0] == start
        assert path.cells[-1] in ends
        least = min(costs[end] for end in ends & costs.keys())
        assert path.cost == pytest.approx(least) == plain.cost_of(path.cells)


def cells_beside(plain, goal):
    x, y = goal
    was_solid, plain.solid[y, x] = plain.solid[y, x], False
    around = [(x + dx, y + dy) for dx, dy in DIRECTIONS if plain.is_open(x + dx, y + dy)]
    cells = [cell for cell in around if goal in plain.steps(cell)]
    plain.solid[y, x] = was_solid
    return cells


@settings(max_examples=300)
@given(grids(weights=(None,)))
def test_jump_point_search_is_shortest_between_edits(drawn):
    plain, random = drawn
    grid = plain.native()
    search = Search(grid)
    for _ in range(3):
        check_paths(plain, search, random)
        for y, x in random.integers(plain.solid.shape, size=(12, 2)).tolist():
            plain.solid[y, x] ^= (x, y) != (0, 0)
            grid.set_solid((x, y), bool(plain.solid[y, x]))


@given(any_grids(), st.booleans(), st.sampled_from([1, 2, 7]))
def test_slices_keep_their_budget_and_give_the_same_path(drawn, jump, budget):
    plain, random = drawn
    search = Search(plain.native())
    ends = plain.random_open_cell(random), plain.random_open_cell(random)
    whole = search.find(*ends, jump=jump)
    search.begin(*ends, jump=jump)
    spent = 0
    while (path := search.step(budget)).status == "in_progress":
        assert 0 < path.work - spent <= budget
        spent = path.work
    assert (path.status, path.cost, path.cells) == (whole.status, whole.cost, whole.cells)


@given(grids(), st.integers(1, 3))
def test_unit_size_and_blocked_cells(drawn, size):
    plain, random = drawn
    search = Search(plain.native().view(size=size))
    blocked = [plain.random_open_cell(random) for _ in range(3)]
    for x, y in blocked:
        plain.solid[y, x] = True
    padded = np.pad(plain.solid, ((0, size - 1), (0, size - 1)), constant_values=True)
    plain.solid = np.lib.stride_tricks.sliding_window_view(padded, (size, size)).any(axis=(2, 3))
    if not plain.solid.all():
        check_paths(plain, search, random, blocked=blocked)


@given(grids())
def test_a_partial_path_ends_as_near_as_can_be(drawn):
    plain, random = drawn
    start = plain.random_open_cell(random)
    goal = tuple(map(int, random.integers(plain.solid.shape[::-1])))
    costs = plain.costs_from(start)
    path = Search(plain.native()).find(start, goal, partial=True)
    assert path.status == ("found" if goal in costs else "partial")
    distance, cost = min((math.dist(cell, goal), cost) for cell, cost in costs.items())
    assert (math.dist(path.cells[-1], goal), path.cost) == pytest.approx((distance, cost))


def four_way(weights):
    return Search(PlainGrid(np.zeros_like(weights), weights, DiagonalMode.NEVER).native())


def test_jumping_does_not_ignore_weights():
    assert four_way([[1] * 5, [1, 10, 10, 10, 1], [1] * 5]).find((0, 1), (4, 1)).cost == 6


def test_weights_under_one_do_not_break_the_estimate():
    search = four_way([[0.1] * 5, [1] * 5, [1] * 5])
    assert search.find((0, 2), (4, 2)).cost == pytest.approx(3.5)


def test_an_infinite_weight_is_the_last_resort():
    assert four_way([[1, math.inf, 1], [1, 900, 1]]).find((0, 0), (2, 0)).cost == 903
    path = four_way([[1, math.inf, 1]]).find((0, 0), (2, 0))
    assert (path.status, path.cost, len(path.cells)) == ("found", math.inf, 3)


def test_each_reason_for_no_path_has_its_status():
    search = Search(PlainGrid.drawn("..#.#").native())
    assert (search.find((1, 0), (1, 0)).cells, search.find((1, 0), (1, 0)).cost) == ([(1, 0)], 0)
    assert search.find((0, 0), (5, 0)).status == "out_of_bounds"
    assert search.find((0, 0), (3, 0)).status == "unreachable"
    assert search.find((2, 0), (0, 0), partial=True).status == "start_blocked"
    assert search.find((0, 0), (2, 0)).status == "goal_blocked"


def test_a_big_unit_does_not_squeeze_through_a_gap():
    picture = "...#... ....... ...#... ...#... ...#... ....... ......."
    grid = PlainGrid.drawn(picture, DiagonalMode.NEVER).native()
    assert [Search(grid.view(size=size)).find((0, 1), (5, 1)).cost for size in (1, 2)] == [5, 13]


def test_a_walled_in_goal_is_refused_without_a_search():
    goal = np.zeros((512, 512), bool)
    goal[300, 300] = True
    grid = Grid.from_arrays(ndimage.binary_dilation(goal, np.ones((3, 3))) & ~goal)
    path = Search(grid).find((0, 0), (300, 300))
    assert (path.status, path.work) == ("unreachable", 0)
    grid.set_solid((299, 300), False)
    assert Search(grid).find((0, 0), (300, 300)).status == "found"


def test_a_sliced_query_starts_over_when_the_grid_changes():
    grid = Grid(Bounds(0, 0, 9, 1))
    search = Search(grid)
    search.begin((0, 0), (8, 0), jump=False)
    assert search.step(4).status == "in_progress"
    grid.set_solid((1, 0))
    assert search.step(100).status == "unreachable"


@pytest.mark.parametrize("size", [1, 2])
def test_a_unit_is_not_blocked_by_the_cells_that_it_covers(size):
    search = Search(Grid(Bounds(0, 0, 7, size)).view(size=size))
    own = [(1 + x, y) for x in range(size) for y in range(size)]
    assert search.find((1, 0), (5, 0), blocked=own).cost == 4
    assert search.find((1, 0), (1, 0), blocked=own).status == "found"
    assert search.find((1, 0), (5, 0), blocked=[*own, (4, 0)], partial=True).cost == 3 - size
