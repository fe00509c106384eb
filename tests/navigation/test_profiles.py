import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.grids import PlainGrid, grids
from wits.errors import InputError
from wits.maps import DiagonalMode, HexLayout, Profile
from wits.navigation import Search

TERRAINS = ["", "water", "door", "mud"]
PROFILES = [
    Profile(flies=True, solid_terrain=["door"]),
    Profile(open_terrain=["water"], keeps_to_open_terrain=True),
    Profile(open_terrain=["door"], solid_terrain=["water"], terrain_weights={"mud": 4}),
]


def expected_view(plain, terrain, profile, size):
    solid = (plain.solid & (not profile.flies)) | profile.keeps_to_open_terrain
    solid &= ~np.isin(terrain, profile.open_terrain)
    solid |= np.isin(terrain, profile.solid_terrain)
    weights = np.ones(solid.shape) if profile.flies else plain.weights.copy()
    for name, weight in profile.terrain_weights.items():
        weights[terrain == name] = weight
    padded = np.pad(solid, (0, size - 1), constant_values=True)
    solid = np.lib.stride_tricks.sliding_window_view(padded, (size, size)).any(axis=(2, 3))
    return solid, np.where(solid, 1, weights)


@given(grids(), st.sampled_from(PROFILES), st.integers(1, 3))
def test_a_view_follows_every_edit(drawn, profile, size):
    plain, random = drawn
    grid, terrain = plain.native(), np.full(plain.solid.shape, "", object)
    view = grid.view(profile, size)
    for _ in range(4):
        for y, x in random.integers(plain.solid.shape, size=(60, 2)).tolist():
            terrain[y, x] = TERRAINS[random.integers(4)]
            plain.solid[y, x], plain.weights[y, x] = random.random() < 0.3, random.integers(1, 3)
            grid.set_solid((x, y), bool(plain.solid[y, x]))
            grid.set_weight((x, y), plain.weights[y, x])
            grid.set_terrain((x, y), terrain[y, x])
        solid, weights = expected_view(plain, terrain, profile, size)
        assert (view.solid() == solid).all()
        assert (view.weights() == weights).all()


def test_a_flyer_crosses_a_thin_wall_and_a_large_unit_does_not_straddle_one():
    grid = PlainGrid(np.zeros((3, 4)), mode=DiagonalMode.NEVER).native()
    grid.set_barred((1, 0), (2, 0))
    grid.set_barred((2, 0), (1, 0))
    views = grid, grid.view(Profile(flies=True)), grid.view(size=2)
    assert [Search(view).find((0, 0), (2, 0)).cost for view in views] == [4, 2, 4]


def test_what_a_view_cannot_be_is_named():
    grid = PlainGrid([[0, 0]]).native()
    with pytest.raises(InputError, match=r"the terrain 'mud'.*0 or more"):
        grid.view(Profile(terrain_weights={"mud": -1}))
    with pytest.raises(InputError, match="too long a name"):
        grid.view(Profile(open_terrain=["x" * 99]))
    grid.set_hexagons(HexLayout.ODD_ROWS)
    with pytest.raises(InputError, match="size must be 1"):
        grid.view(size=2)
