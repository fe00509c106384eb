import json

import numpy as np
import pytest

from wits.errors import InputError
from wits.maps import Grid
from wits.maps.generators import generate_assorted_map, generate_map
from wits.maps.problems import PROBLEM, draw_problems
from wits.selection import Selector
from wits.selection.portfolio import form_portfolio
from wits.selection.selector import SCHEMA, map_image, request_features
from wits.selection.train import SelectorSettings, train_selector


def test_the_portfolio_adds_what_complements_it_most():
    table = np.array([[2, 2.1, 1, 9, 1], [2, 2.1, 9, 1.5, 1], [2, 2.1, 9, 9, 1000]])
    assert form_portfolio(table, 2) == [0, 2]
    assert form_portfolio(table, 5) == [0, 2, 3]


@pytest.mark.parametrize("side", [8, 64, 200])
def test_the_map_image_shows_the_walls_at_any_size(side):
    solid = np.zeros((side, 2 * side), bool)
    solid[: side // 2, :side] = True
    walls = map_image(Grid.from_arrays(solid))[0]
    assert (walls[:32, :32] == 1).all()
    assert walls.sum() == 32 * 32


def test_request_features_see_the_wall_in_the_way():
    solid = np.zeros((21, 21), bool)
    solid[5:16, 10] = True
    problems = np.array([((0, 10), (20, 10), 0), ((0, 0), (20, 0), 0)], PROBLEM)
    features = request_features(Grid.from_arrays(solid), problems, 32)
    named = dict(zip(SCHEMA.split("request:")[1].split(), features.T.tolist(), strict=True))
    assert named["line_is_clear"] == [0, 1]
    assert named["first_wall"] == [0.5, 1]


def test_a_selector_looks_again_at_a_map_that_has_changed(shipped_selector):
    grid = generate_map("open", 64, 64).to_grid()
    problems = draw_problems(grid, 600, np.random.default_rng(0))
    selector = Selector(shipped_selector, grid)
    for cell in np.ndindex(64, 20):
        grid.set_solid(cell, sum(cell) % 3 == 0)
    fresh = Selector(shipped_selector.copy(), grid).score(problems, 16)[1]
    assert (selector.score(problems, 16)[1] == fresh).all()


def test_training_learns_to_beat_the_best_fixed_algorithm():
    grids = [generate_assorted_map(77, index).to_grid() for index in range(40)]
    settings = SelectorSettings(trips_per_map=50, learners=4, screening_trips=30, steps=600)
    model, report = train_selector(grids, settings)
    assert report.oracle <= report.selected < report.static - 0.3 * (report.static - report.oracle)
    assert (report.training_maps, report.held_out_maps) == (30, 10)
    assert [str(member) for member in Selector(model, grids[0]).portfolio] == report.portfolio
    assert json.loads(model.metadata("wits.card"))["scores"]["selected"] == report.selected
    assert b"site-packages" not in model.content


def test_training_needs_maps_to_walk_on():
    with pytest.raises(InputError, match="at least two maps with room"):
        train_selector([Grid.from_arrays([[1, 0]])] * 3, SelectorSettings())
