import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet

from support.grids import grids, irregular_grids
from wits.errors import InputError
from wits.maps import Bounds, DiagonalMode, Grid


def same_partition(a, b):
    pairs = set(zip(a.ravel(), b.ravel(), strict=True))
    return len(pairs) == len(set(a.ravel())) == len(set(b.ravel())) and ((a == 0) == (b == 0)).all()


@given(grids(weights=(None,)))
def test_regions_follow_every_edit(drawn):
    plain, random = drawn
    grid = plain.native()
    structure = np.ones((3, 3)) if plain.mode == DiagonalMode.ALWAYS else None
    for _ in range(25):
        for _ in range(random.integers(1, 4)):
            y, x = map(int, random.integers(plain.solid.shape))
            plain.solid[y, x] ^= True
            grid.set_solid((x, y), bool(plain.solid[y, x]))
        assert same_partition(grid.regions(), ndimage.label(~plain.solid, structure)[0])
    assert (grid.solid() == plain.solid).all()


@settings(max_examples=40)
@given(irregular_grids(weights=(None,)))
def test_regions_follow_edits_of_edges_and_of_hexagons(drawn):
    plain, random = drawn
    grid = plain.native()
    for _ in range(3):
        for _ in range(8):
            (x, y), _ = edge = plain.random_edge(random)
            plain.barred ^= {edge}
            grid.set_barred(*edge, edge in plain.barred)
            plain.solid[y, x] ^= random.random() < 0.3
            grid.set_solid((x, y), bool(plain.solid[y, x]))
        joined = DisjointSet((int(x), int(y)) for y, x in np.argwhere(~plain.solid))
        for cell in joined:
            assert grid.steps(cell) == plain.steps(cell)
            for neighbour in plain.steps(cell):
                joined.merge(cell, neighbour)
        expected = np.zeros(plain.solid.shape, int)
        for number, cells in enumerate(joined.subsets(), 1):
            expected.T[tuple(zip(*cells, strict=True))] = number
        assert same_partition(grid.regions(), expected)


def test_cells_may_be_negative():
    grid = Grid(Bounds(-2, -3, 5, 4))
    grid.set_solid((-2, -3))
    grid.set_weight((2, 0), 4.5)
    assert np.argwhere(grid.solid()).tolist() == [[0, 0]]
    assert grid.weights()[3, 4] == 4.5


@pytest.mark.parametrize("weight", [float("nan"), -1])
def test_a_bad_weight_is_refused_and_changes_nothing(weight):
    grid = Grid(Bounds(0, 0, 2, 2))
    with pytest.raises(InputError, match="0 or more"):
        grid.set_weight((0, 0), weight)
    assert (grid.weights() == 1).all()


@pytest.mark.parametrize(
    ("bounds", "message"),
    [
        ((0, 0, 8193, 1), "limit of 8192"),
        ((0, 0, -1, 1), "negative"),
        ((2**31 - 2, 0, 9, 9), "limit"),
    ],
)
def test_limits(bounds, message):
    with pytest.raises(InputError, match=message):
        Grid(Bounds(*bounds))


def test_a_cell_outside_is_refused():
    with pytest.raises(InputError, match=r"\(2, 0\) is outside"):
        Grid(Bounds(0, 0, 2, 2)).set_solid((2, 0))


@given(grids(weights=(None,)), st.integers(1, 4))
def test_cells_that_a_unit_cannot_use(drawn, size):
    plain, _ = drawn
    footprint = np.ones((size, size))
    fits = ndimage.binary_erosion(~plain.solid, footprint, origin=-(size // 2))
    structure = np.ones((3, 3)) if plain.mode == DiagonalMode.ALWAYS else None
    regions = ndimage.label(fits, structure)[0]
    largest = fits & (regions == np.bincount(regions[fits], minlength=1).argmax())
    covered = ndimage.binary_dilation(largest, footprint, origin=-(size // 2))
    assert (plain.native().unusable(size) == (~plain.solid & ~covered)).all()
