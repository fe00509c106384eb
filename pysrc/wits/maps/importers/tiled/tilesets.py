"""What a Tiled tileset says of its tiles."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wits.errors import InputError
from wits.maps.importers.levels.level import Kind, Label, Matrix, Sprite, moving, transformed
from wits.maps.importers.levels.names import denial_in, property_label
from wits.maps.importers.tiled.files import Node, beside, class_of, numbers_of, properties_of
from wits.maps.importers.tiled.lattice import isometric_projection
from wits.maps.importers.tiled.outlines import outline_of, placement_of
from wits.maps.raster import Points, Shape

_WEIGHT_PROPERTIES = ("weight", "cost")


def labels_of(node: Node, its_class: str) -> list[Label]:
    properties = [property_label(name, value) for name, value in properties_of(node).items()]
    return [Label(Kind.CLASS, its_class), *properties] if its_class else properties


@dataclass(frozen=True)
class Tile:
    tileset: "Tileset"
    node: Node
    labels: Sequence[Label]
    size: Points
    #: In the pixels of its image.
    shapes: Sequence[Shape]
    image: Path | None
    corner: tuple[int, int]

    @property
    def weight(self) -> float | None:
        for name, value in properties_of(self.node).items():
            if name.lower() in _WEIGHT_PROPERTIES and str(value).strip():
                try:
                    weight = float(str(value).replace(",", "."))
                except ValueError:
                    weight = math.nan
                if not weight >= 0:
                    raise InputError(
                        f"the tile {self.labels[0].name} has the {name} '{value}', "
                        "which is not a number of 0 or more"
                    )
                return weight
        return None

    @property
    def terrain(self) -> str:
        values = (v for name, v in properties_of(self.node).items() if name.lower() == "terrain")
        return str(next(values, ""))

    def shapes_at(self, matrix: Matrix) -> list[Shape]:
        return [Shape(transformed(matrix, each.points), each.is_filled) for each in self.shapes]

    def sprite_at(self, matrix: Matrix) -> Sprite | None:
        part = *self.corner, int(self.size[0]), int(self.size[1])
        return Sprite(self.image, part, matrix) if self.image else None


class Tileset:
    def __init__(self, node: Node, path: Path, name: str, cell_size: Points) -> None:
        """`path` is the file that holds it. The `cell_size` is for one that gives no size."""
        self.node, self.name = node, name
        self.offset = np.array(numbers_of(node.get("tileoffset", {}), "x", "y"))
        self._path = path
        self._size = _or_else(numbers_of(node, "tilewidth", "tileheight"), cell_size)
        self._nodes = dict(_list_tiles(node))
        self._terrains = _find_terrains(node, self._nodes)
        self._tiles: dict[int, Tile] = {}

    def __getitem__(self, number: int) -> Tile:
        if number not in self._tiles:
            self._tiles[number] = self._read_tile(number, self._nodes.get(number, {}))
        return self._tiles[number]

    def described_tiles(self) -> list[Tile]:
        """Those that have anything said of them."""
        return [self[number] for number in {*self._nodes, *self._terrains}]

    def _read_tile(self, number: int, node: Node) -> Tile:
        labels = [Label(Kind.TILE, f"{self.name}:{number}"), *labels_of(node, class_of(node))]
        labels += [Label(Kind.TERRAIN, name) for name in self._terrains.get(number, ())]
        if "image" in node:
            whole = _or_else(numbers_of(node, "imagewidth", "imageheight"), self._size)
            size, corner = (
                _or_else(numbers_of(node, "width", "height"), whole),
                numbers_of(node, "x", "y"),
            )
        else:
            size, corner = self._size, self._corner_in_atlas(number)
        image = node.get("image") or self.node.get("image")
        return Tile(
            self,
            node,
            labels,
            size,
            list(self._read_shapes(node, size)),
            beside(self._path, image) if image else None,
            (int(corner[0]), int(corner[1])),
        )

    def _corner_in_atlas(self, number: int) -> list[float]:
        margin, spacing, columns, width = numbers_of(
            self.node, "margin", "spacing", "columns", "imagewidth"
        )
        pitch = self._size + spacing
        row, column = divmod(number, columns or max((width - margin + spacing) // pitch[0], 1))
        return [margin + column * pitch[0], margin + row * pitch[1]]

    def _read_shapes(self, tile: Node, size: Points) -> Iterator[Shape]:
        grid, projection = self.node.get("grid", {}), np.eye(3)
        if grid.get("orientation") == "isometric":
            width, height = numbers_of(grid, "width", "height")
            projection = moving(0, size[1] - height) @ isometric_projection(width, height)
        for each in tile.get("objectgroup", {}).get("objects", ()):
            outline = outline_of(each)
            if outline and not denial_in(labels_of(each, class_of(each))):
                origin, matrix = placement_of(each, projection)
                yield Shape(transformed(matrix, outline.points) + origin, outline.is_filled)


def _or_else(size: Sequence[float], usual: Points) -> Points:
    return np.where(np.array(size) > 0, size, usual)


def _list_tiles(tileset: Node) -> Iterator[tuple[int, Node]]:
    tiles = tileset.get("tiles") or {}
    if isinstance(tiles, list):
        yield from ((int(tile["id"]), tile) for tile in tiles)
        return
    # Before Tiled 1.2, JSON had objects by the tile's number, and the properties apart.
    properties = tileset.get("tileproperties", {})
    for number in {*tiles, *properties}:
        yield int(number), tiles.get(number, {}) | {"properties": properties.get(number)}


def _find_terrains(tileset: Node, tiles: dict[int, Node]) -> dict[int, list[str]]:
    """The names of the terrains that each tile has at any corner or edge."""
    found: dict[int, list[str]] = defaultdict(list)
    for terrain_set in tileset.get("wangsets", ()):
        colors = terrain_set.get("colors") or ()
        for tile in terrain_set.get("wangtiles", ()) if colors else ():
            numbers = _distinct_numbers(tile["wangid"])
            found[int(tile["tileid"])] += [colors[n - 1]["name"] for n in numbers if n > 0]
    for number, tile in tiles.items():  # As Tiled wrote them before 1.5.
        corners = _distinct_numbers(tile.get("terrain", ""))
        found[number] += [tileset["terrains"][n]["name"] for n in corners if n >= 0]
    return {number: [name for name in names if name] for number, names in found.items()}


def _distinct_numbers(listed: str | list[int]) -> list[int]:
    return sorted(
        {*map(int, filter(None, listed.split(",")) if isinstance(listed, str) else listed)}
    )
