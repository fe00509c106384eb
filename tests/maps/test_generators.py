import numpy as np
import pytest

from wits.errors import InputError
from wits.maps import Grid
from wits.maps.generators import GENERATORS, generate_map
from wits.maps.problems import draw_problems


@pytest.mark.parametrize("kind", GENERATORS)
@pytest.mark.parametrize(("width", "height"), [(16, 16), (17, 90), (130, 70)])
def test_maps_are_connected_and_have_room_to_walk(kind, width, height):
    for seed in range(12):
        grid = generate_map(kind, width, height, seed, weighted=seed % 2).to_grid()
        assert grid.shape == (height, width)
        assert len(set(grid.regions().ravel()) - {0}) == 1
        assert 0.1 < (~grid.solid()).mean() < 1
        assert (grid.weights() != 1).any() <= seed % 2


@pytest.mark.parametrize("kind", GENERATORS)
def test_the_seed_decides_the_map(kind):
    first, again, other = (generate_map(kind, 60, 60, seed).format() for seed in (1, 1, 2))
    assert first == again != other


def test_bad_requests():
    with pytest.raises(InputError, match="use one of rooms"):
        generate_map("castles", 50, 50)
    with pytest.raises(InputError, match="limit of 8192"):
        generate_map("caves", 100000, 50)


def test_drawn_problems_join_two_cells_of_one_region():
    random = np.random.default_rng(0)
    grid = Grid.from_arrays(random.random((20, 30)) < 0.5, origin=(-5, 7))
    problems = draw_problems(grid, 300, random, near_share=0.5)
    (x0, y0), (x1, y1) = ((problems[end] - (-5, 7)).T for end in ("start", "goal"))
    regions = grid.regions()
    assert (regions[y0, x0] == regions[y1, x1]).all()
    assert regions[y0, x0].all()
    assert ((x0 != x1) | (y0 != y1)).all()
    assert len(draw_problems(Grid.from_arrays([[0, 1, 0]]), 5, random)) == 0
