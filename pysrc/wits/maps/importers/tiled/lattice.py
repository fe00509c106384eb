"""Where a Tiled map of each orientation draws its cells and its objects."""

import numpy as np
from numpy.typing import ArrayLike

from wits.errors import InputError
from wits.maps import Bounds, HexLayout, Layout
from wits.maps.importers.levels.level import Frame, Matrix
from wits.maps.importers.tiled.files import Node
from wits.maps.raster import Points, Shape, cell_corners, cells_at
from wits.native import lib


def isometric_projection(width: float, height: float) -> Matrix:
    """From the coordinates of isometric objects, which count both axes in cell heights."""
    return np.array(
        [[width / height / 2, -width / height / 2, width / 2], [0.5, 0.5, 0], [0, 0, 1]]
    )


class Lattice:
    """The world's origin is the top left corner of the box around cell (0, 0), were it not shifted.

    Tiled's own picture of an isometric map lies further to the right.
    """

    def __init__(self, root: Node) -> None:
        self.size = np.array([float(root["tilewidth"]), float(root["tileheight"])])
        self.orientation = str(root["orientation"])
        if not (self.size > 0).all():
            raise InputError("the width and the height of its tiles must be above 0")
        #: From the coordinates of objects to the world.
        self.projection = np.eye(3)
        self._axes, self._stagger = np.diag(self.size), np.zeros(2)
        self._staggered_axis = self._shifted_parity = 0
        match self.orientation:
            case "orthogonal":
                self._layout = Layout(cell_size=_pair(self.size))
            case "isometric":
                self.projection = isometric_projection(*self.size)
                self._axes = np.array([[1, 1], [-1, 1]]) * self.size / 2
                self._layout = self._diamonds()
            case "staggered" | "hexagonal":
                self._layout = self._stagger_rows(root)
            case other:
                raise InputError(
                    f"the map is {other}; only orthogonal, isometric, staggered and hexagonal maps "
                    "can be imported"
                )
        #: The outline of a cell, around its centre.
        self.outline = cell_corners(self._layout)

    @property
    def has_diamonds(self) -> bool:
        return self.orientation in ("isometric", "staggered")

    def centres(self, cells: ArrayLike) -> Points:
        cells = np.asarray(cells)
        is_shifted = cells[:, self._staggered_axis, None] & 1 == self._shifted_parity
        return np.asarray(cells @ self._axes + is_shifted * self._stagger + self.size / 2)

    def frame(self, low: ArrayLike, high: ArrayLike, shift: Points) -> Frame:
        """For the tiles from one corner to the other, with the cells' centres moved by `shift`."""
        origin = self.centres([(0, 0)])[0] + shift - self.has_diamonds * self.size / 2
        layout = self._layout._replace(offset=_pair(origin))
        low, high = np.asarray(low), np.asarray(high)
        if self.orientation != "staggered":
            return Frame(layout, Bounds(*low.tolist(), *(high - low + 1).tolist()))
        # Neighbours lie up to two rows apart, so the grid numbers its cells along the diagonals.
        ends = np.clip([low, low + 1, high - 1, high], low, high)
        outermost = self.centres([(x, y) for x in ends[:, 0] for y in ends[:, 1]]) + shift
        cells = np.array(cells_at(layout, outermost))
        bounds = Bounds(*cells.min(axis=0).tolist(), *(np.ptp(cells, axis=0) + 1).tolist())
        from scipy.spatial import ConvexHull  # It takes long to import.

        specks = (outermost[:, None] + self.outline / 8).reshape(-1, 2)
        return Frame(layout, bounds, Shape(specks[ConvexHull(specks).vertices]))

    def cells_of(self, offset: Points) -> tuple[Points, Points]:
        """An offset as whole steps between cells, and the rest."""
        period = 1 + bool(self._stagger.any())
        steps = np.round(offset @ np.linalg.inv(self._axes * period)) * period
        return steps, offset - steps @ self._axes

    def _diamonds(self) -> Layout:
        return Layout(cell_shape=lib.WITS_CELL_ISOMETRIC_DOWN, cell_size=_pair(self.size))

    def _stagger_rows(self, root: Node) -> Layout:
        """Every other row is shifted, or every other column. Tiled rounds to whole pixels."""
        axis = self._staggered_axis = int(root.get("staggeraxis", "y") == "y")
        self._shifted_parity = int(root.get("staggerindex", "odd") == "odd")
        side = np.zeros(2)
        side[axis] = float(root["hexsidelength"]) if self.orientation == "hexagonal" else 0
        slopes = (self.size - side) // 2
        self.size = 2 * slopes + side
        pitch = self.size.copy()
        pitch[axis] -= slopes[axis]
        self._axes = np.diag(pitch)
        self._stagger[1 - axis] = slopes[1 - axis]
        if self.orientation == "staggered":
            return self._diamonds()
        pitch[axis] /= 0.75  # Wits's rows of hexagons lie three quarters of a cell apart.
        name = f"{('EVEN', 'ODD')[self._shifted_parity]}_{('COLUMNS', 'ROWS')[axis]}"
        return Layout(cell_size=_pair(pitch), hexagons=HexLayout[name])


def _pair(values: Points) -> tuple[float, float]:
    return float(values[0]), float(values[1])
