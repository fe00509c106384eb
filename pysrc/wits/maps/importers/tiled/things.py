"""A Tiled map's tiles and objects as things in the world, placed as Tiled draws them."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from wits.maps.importers.levels.level import (
    Kind,
    Label,
    Matrix,
    Thing,
    moving,
    scaling,
    transformed,
    turning,
)
from wits.maps.importers.levels.names import denial_in, is_wall_name
from wits.maps.importers.tiled import library
from wits.maps.importers.tiled.files import Node, class_of, numbers_of, properties_of
from wits.maps.importers.tiled.lattice import Lattice
from wits.maps.importers.tiled.outlines import outline_of, placement_of
from wits.maps.importers.tiled.tilesets import Tile, labels_of
from wits.maps.raster import Points, Shape, rectangle

_TRANSPOSING = np.array([[0, 1, 0], [1, 0, 0], [0, 0, 1]], float)
#: What a tile with no image is drawn in, by its number.
_COLORS = ("#7f9f6a", "#b59a6b", "#6f8fb5", "#a5727f", "#8d7fb0", "#69a7a0", "#b0b06a", "#8c8c8c")


def tile_things(
    tiles: NDArray[np.uint32],
    places: Points,
    labels: Sequence[Label],
    lattice: Lattice,
    tile_library: library.Library,
) -> Iterator[Thing]:
    """One thing for each number among a layer's `tiles`, which lie at the `places`."""
    order = np.argsort(tiles, kind="stable")
    for indices in np.split(order, np.flatnonzero(np.diff(tiles[order])) + 1) if len(order) else ():
        number = int(tiles[indices[0]])
        tile = tile_library.tile(number)
        matrix, cover = _place_in_cell(tile, number, lattice)
        yield Thing(
            [*labels, *tile.labels],
            places[indices],
            Shape(cover),
            tile.shapes_at(matrix),
            tile.weight,
            tile.terrain,
            tile.sprite_at(matrix),
            _COLORS[number % len(_COLORS)],
            denial=denial_in(tile.labels),
        )


def _mirroring(number: int) -> Matrix:
    across, down = (number & bit for bit in (library.FLIPPED_ACROSS, library.FLIPPED_DOWN))
    return scaling(-1 if across else 1, -1 if down else 1)


def _drawn_scale(tile: Tile, size: Points) -> Points:
    scale = size / tile.size
    keeps_aspect = tile.tileset.node.get("fillmode") == "preserve-aspect-fit"
    return np.full(2, scale.min()) if keeps_aspect else scale


def _place_in_cell(tile: Tile, number: int, lattice: Lattice) -> tuple[Matrix, Points]:
    """From a tile's pixels to offsets from its cell's centre, and the ground that it covers."""
    size = lattice.size if tile.tileset.node.get("tilerendersize") == "grid" else tile.size
    scale, flips = _drawn_scale(tile, size), _mirroring(number)
    cells = np.maximum(size // lattice.size, 1)
    if lattice.orientation == "hexagonal":
        turns = (number & library.FLIPPED_DIAGONALLY, 60), (number & library.TURNED_A_THIRD, 120)
        flips = turning(sum(degrees for is_set, degrees in turns if is_set)) @ flips
    elif number & library.FLIPPED_DIAGONALLY:
        flips, size, cells = flips @ _TRANSPOSING, size[::-1], cells[::-1]
    # The picture stands on the bottom left corner of the box around its cell.
    middle = (size - lattice.size) * (0.5, -0.5) + tile.tileset.offset * scale
    matrix = moving(*middle) @ flips @ scaling(*scale) @ moving(*-tile.size / 2)
    # A picture with an offset, or one on a slanted map, overhangs cells that it does not stand on.
    if lattice.orientation != "orthogonal" or tile.tileset.offset.any() or tile.shapes:
        return matrix, lattice.outline
    width, height = cells * lattice.size
    return matrix, rectangle(-lattice.size[0] / 2, lattice.size[1] / 2 - height, width, height)


def object_thing(
    node: Node, tile: Tile | None, labels: Sequence[Label], offset: Points, lattice: Lattice
) -> tuple[Thing | None, Points]:
    """The object, unless it is a point or a text, and where its middle is."""
    origin, matrix = placement_of(node, lattice.projection)
    origin = origin + offset
    own = [*_labels_from_tile(node, tile), *labels_of(node, class_of(node))]
    labels, denial = [*labels, *own], denial_in(own)
    # An event that is named "blocked" is no wall.
    if (name := str(node.get("name") or "")) and not (class_of(node) and is_wall_name(name)):
        labels.append(Label(Kind.CLASS, name))
    if tile:
        matrix, cover = _place_object(node, tile, lattice)
        shapes = tile.shapes_at(matrix)
        thing = Thing(
            labels, origin[None], Shape(cover), shapes, sprite=tile.sprite_at(matrix), denial=denial
        )
        return thing, origin + cover.mean(axis=0)
    middle = origin + transformed(matrix, np.array(numbers_of(node, "width", "height")) / 2)
    if outline := outline_of(node):
        drawn = Shape(transformed(matrix, outline.points), outline.is_filled)
        return Thing(labels, origin[None], drawn, denial=denial), middle
    return None, middle


def _labels_from_tile(node: Node, tile: Tile | None) -> list[Label]:
    """Those that the object's own class and properties do not replace."""
    properties = properties_of(node)
    return [
        label
        for label in (tile.labels if tile else ())
        if not (label.kind is Kind.PROPERTY and label.name.partition("=")[0] in properties)
        and not (label.kind is Kind.CLASS and class_of(node))
    ]


def _place_object(node: Node, tile: Tile, lattice: Lattice) -> tuple[Matrix, Points]:
    """From the pixels of an object's tile to offsets from its origin, and the ground it covers."""
    size = np.array(numbers_of(node, "width", "height"))
    size = np.where(size != 0, size, tile.size)
    usual = "bottom" if lattice.orientation == "isometric" else "bottomleft"
    alignment = str(tile.tileset.node.get("objectalignment", usual)).replace("unspecified", usual)
    anchor = [
        0 if first in alignment else 1 if last in alignment else 0.5
        for first, last in (("left", "right"), ("top", "bottom"))
    ]
    scale, turn = _drawn_scale(tile, size), turning(*numbers_of(node, "rotation"))
    middle = size * (0.5 - np.array(anchor))
    drawn = turn @ moving(*middle + tile.tileset.offset * scale) @ _mirroring(int(node["gid"]))
    matrix = drawn @ scaling(*scale) @ moving(*-tile.size / 2)
    if not lattice.has_diamonds:
        return matrix, transformed(drawn, rectangle(*-size / 2, *size))
    # It stands on a diamond at its foot, however tall it is.
    diamond = lattice.outline * min(size / lattice.size)
    return matrix, transformed(turn, diamond + middle + (0, size[1] / 2 - diamond[:, 1].max()))
