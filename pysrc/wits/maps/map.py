"""Maps as designers keep them, read from `.wmap` and Moving AI `.map` files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError, located
from wits.io.files import read_file, write_file
from wits.maps.grid import Bounds, Cell, DiagonalMode, Grid, HexLayout
from wits.native import c_text, call, copy_array, create, ffi, lib, text

MAP_SUFFIXES = (".wmap", ".map")

#: Twice the cells of the largest map, which leaves room for its line ends and its markers.
MAX_MAP_MEGABYTES = 2 * lib.WITS_MAX_GRID_SIDE**2 >> 20

Point = tuple[float, float]
#: Its x axis, its y axis and its origin.
Transform = tuple[Point, Point, Point]
IDENTITY: Transform = (1, 0), (0, 1), (0, 0)


class Terrain(NamedTuple):
    name: str
    symbol: str
    solid: bool = False
    weight: float = 1.0


class Marker(NamedTuple):
    name: str
    cell: Cell


class Layout(NamedTuple):
    """How a game walks a map and where it draws it; see `WitsLayout` in wits/layout.h."""

    diagonal_mode: int = DiagonalMode.ONLY_IF_NO_OBSTACLES
    metric: int = lib.WITS_METRIC_EUCLIDEAN
    cell_shape: int = lib.WITS_CELL_SQUARE
    cell_size: tuple[float, float] = (1, 1)
    offset: tuple[float, float] = (0, 0)
    hexagons: int = HexLayout.NONE
    half_offset_squares: bool = False
    transform: Transform = IDENTITY
    jumping: bool = False


@dataclass
class Map:
    #: An index into `terrains` for each cell, as [row, column].
    cells: NDArray[np.uint8]
    terrains: Sequence[Terrain]
    markers: Sequence[Marker] = ()
    origin: Cell = (0, 0)
    layout: Layout = field(default_factory=Layout)
    #: Lines that say what the map was imported from; see wits.maps.importers.source.
    source: Sequence[str] = ()
    #: Steps that may not be taken, each from one cell to its neighbour.
    barred: Sequence[tuple[Cell, Cell]] = ()
    #: The file's comments, each run followed by the line that it stood above.
    comments: Sequence[bytes] = ()

    @classmethod
    def parse(cls, content: bytes) -> Self:
        return cls.from_native(create("Map", lib.wits_map_parse, content, len(content)))

    @classmethod
    def from_native(cls, read: Any) -> Self:
        bounds, layout = read.bounds, read.layout
        x, y, origin = layout.transform.x, layout.transform.y, layout.transform.origin
        cells = copy_array(read.cells, bounds.width * bounds.height, np.dtype(np.uint8))
        return cls(
            cells.reshape(bounds.height, bounds.width),
            [
                Terrain(text(terrain.name), terrain.symbol.decode(), terrain.solid, terrain.weight)
                for terrain in read.terrains[0 : read.terrain_count]
            ],
            [
                Marker(text(marker.name), (marker.cell.x, marker.cell.y))
                for marker in (read.markers[i] for i in range(read.marker_count))
            ],
            (bounds.x, bounds.y),
            Layout(
                layout.diagonal_mode,
                layout.metric,
                layout.cell_shape,
                tuple(layout.cell_size),
                tuple(layout.offset),
                layout.hexagons,
                layout.half_offset_squares,
                ((x.x, x.y), (y.x, y.y), (origin.x, origin.y)),
                layout.jumping,
            ),
            [line.decode() for line in _lines_of(read.source)],
            [_edge_of(read.barred[i]) for i in range(read.barred_count)],
            _lines_of(read.comments),
        )

    @classmethod
    def load(cls, path: Path | str) -> Self:
        content = read_file(Path(path), MAX_MAP_MEGABYTES)
        with located(path):
            return cls.parse(content)

    @property
    def bounds(self) -> Bounds:
        return Bounds(*self.origin, self.cells.shape[1], self.cells.shape[0])

    def format(self) -> bytes:
        """The map as a `.wmap` file."""
        content = ffi.new("char **")
        call(lib.wits_map_format, self.to_native(), content)
        return bytes(ffi.string(ffi.gc(content[0], lib.wits_free)))

    def save(self, path: Path | str) -> None:
        write_file(Path(path), self.format())

    def to_grid(self) -> Grid:
        grid = Grid(Bounds(0, 0, 0, 0))
        call(lib.wits_map_to_grid, self.to_native(), grid.handle)
        grid.update_regions()
        return grid

    def update_grid(self, grid: Grid) -> None:
        """Edits the cells in which a grid differs, so that its agents keep what they know."""
        call(lib.wits_map_update_grid, self.to_native(), grid.handle)
        grid.update_regions()

    def to_native(self) -> Any:
        native = create("Map", lib.wits_map_create, tuple(self.bounds))
        native.layout = tuple(self.layout)
        ffi.memmove(native.cells, np.ascontiguousarray(self.cells, np.uint8), self.cells.size)
        for name, symbol, solid, weight in self.terrains:
            byte = symbol.encode() if len(symbol.encode()) == 1 else b"\0"
            call(lib.wits_map_add_terrain, native, c_text(name), byte, solid, weight)
        for name, cell in self.markers:
            call(lib.wits_map_add_marker, native, c_text(name), cell)
        for edge in self.barred:
            call(lib.wits_map_bar_edge, native, edge)
        for line in self.source:
            call(lib.wits_map_add_source_line, native, c_text(line))
        for comment in self.comments:
            call(lib.wits_map_add_comment_line, native, comment)
        return native


def _lines_of(lines: Any) -> list[bytes]:
    return bytes(ffi.string(lines.text)).split(b"\n")[:-1] if lines.text else []


def _edge_of(edge: Any) -> tuple[Cell, Cell]:
    start = getattr(edge, "from")
    return (start.x, start.y), (edge.to.x, edge.to.y)


def find_maps(paths: Sequence[Path]) -> list[Path]:
    """The paths, with each folder replaced by the maps anywhere in it. None is listed twice."""
    found: dict[Path, Path] = {}
    for path in paths:
        inside = [path]
        if path.is_dir():
            inside = sorted(p for p in path.rglob("*") if p.suffix.lower() in MAP_SUFFIXES)
        if not inside:
            raise InputError(f"{path}: there is no .wmap or .map file in this folder")
        found.update((file.resolve(), file) for file in inside)
    return list(found.values())
