import numpy as np
import pytest

from wits.maps import Grid
from wits.maps.generators import generate_map
from wits.maps.problems import PROBLEM, draw_problems
from wits.selection import Selector
from wits.selection.mix import PORTFOLIO
from wits.selection.selector import FEATURE_NAMES, map_image, request_features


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
    named = dict(zip(FEATURE_NAMES, features.T.tolist(), strict=True))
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


def test_the_shipped_selector_minds_the_fog_and_the_budget(shipped_selector):
    grid = generate_map("caves", 200, 200).to_grid()
    problems = draw_problems(grid, 200, np.random.default_rng(0))
    selector = Selector(shipped_selector, grid)
    assert tuple(map(str, selector.portfolio)) == PORTFOLIO

    def kinds(budget, sight):
        return [str(each).partition(":")[0] for each in selector.choose(problems, budget, sight)]

    assert set(kinds(32, 0)) <= {"jps", "tbjps"}
    assert kinds(4, 16).count("lrta") > 50 + kinds(256, 16).count("lrta")
    assert all("sight=8" in str(x) or "lrta" in str(x) for x in selector.choose(problems, 32, 8))
