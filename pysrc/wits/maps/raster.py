"""The rasteriser, which makes a map of shapes in a game's world; see wits/raster.h."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wits.maps.grid import Bounds, Cell, Grid, HexLayout
from wits.maps.map import IDENTITY, Layout, Map
from wits.native import c_text, call, create, ffi, lib, pointer

#: Positions in the world, as [index, (x, y)].
Points = NDArray[np.floating]


class Role(IntEnum):
    WALL = lib.WITS_SHAPE_WALL
    GROUND = lib.WITS_SHAPE_GROUND
    FLOOR = lib.WITS_SHAPE_FLOOR
    BRIDGE = lib.WITS_SHAPE_BRIDGE


@dataclass(frozen=True)
class Shape:
    points: Points
    #: The points are a polygon's corners, and not a line.
    is_filled: bool = True


def rectangle(left: float, top: float, width: float, height: float) -> Points:
    right, bottom = left + width, top + height
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


def cell_corners(layout: Layout) -> Points:
    """The outline of a cell, around its centre."""
    corners = ffi.new("WitsPoint[]", lib.WITS_MAX_CORNERS)
    count = lib.wits_layout_corners(ffi.new("WitsLayout *", tuple(layout)), corners)
    return np.array([(corner.x, corner.y) for corner in corners[0:count]])


def cells_at(layout: Layout, positions: ArrayLike) -> list[Cell]:
    native, grid = ffi.new("WitsLayout *", tuple(layout)), _empty_grid(layout, Bounds(0, 0, 0, 0))
    listed = np.asarray(positions, float).tolist()
    cells = (lib.wits_layout_cell_at(native, grid.handle, position) for position in listed)
    return [(cell.x, cell.y) for cell in cells]


def default_agent_radius(layout: Layout) -> float:
    return float(lib.wits_default_agent_radius(ffi.new("WitsLayout *", tuple(layout))))


class Raster:
    """Takes a level's shapes from the bottom up."""

    def __init__(
        self, layout: Layout, bounds: Bounds, agent_radius: float | None, needs_floor: bool
    ) -> None:
        if agent_radius is None:
            agent_radius = default_agent_radius(layout)
        settings = tuple(layout), tuple(bounds), agent_radius, needs_floor
        self._handle = create(
            "Raster", lib.wits_raster_create, ffi.new("WitsRasterSettings *", settings)
        )
        self._layout, self._bounds = layout, bounds

    def stamp(
        self,
        role: Role,
        shape: Shape,
        places: ArrayLike = ((0, 0),),
        weight: float | None = None,
        terrain: str = "",
    ) -> None:
        """Lays a shape down once at each place."""
        with np.errstate(over="ignore"):  # The library refuses what is not finite.
            points, offsets = (np.ascontiguousarray(each, "f") for each in (shape.points, places))
        corners, name = pointer("WitsPoint", points), ffi.new("char[]", c_text(terrain))
        fields = role, corners, len(points), shape.is_filled, 0, -1 if weight is None else weight
        call(
            lib.wits_raster_stamp,
            self._handle,
            ffi.new("WitsShape *", (*fields, name)),
            ffi.new("WitsTransform *", IDENTITY),
            pointer("WitsPoint", offsets),
            len(offsets),
        )

    def to_map(self) -> Map:
        grid = _empty_grid(self._layout, self._bounds)
        call(lib.wits_raster_write, self._handle, grid.handle, grid.handle, ffi.new("int64_t *"))
        level = Map.from_native(create("Map", lib.wits_map_from_grid, grid.handle, ffi.NULL))
        level.layout = self._layout
        return level


def _empty_grid(layout: Layout, bounds: Bounds) -> Grid:
    grid = Grid(bounds)
    call(lib.wits_grid_set_hexagons, grid.handle, HexLayout(layout.hexagons))
    return grid
