"""Tiled maps: walls by layer, by tile property or by collision shape."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError, located
from wits.files import read_file
from wits.importers import assembly
from wits.importers.choices import (
    ChoiceNeededError,
    Choices,
    Imported,
    pick,
    quoted,
    suggests_walls,
)
from wits.importers.tiled_files import Node, decode_tiles, parse_tiled, properties_of
from wits.maps import Bounds, Cell, Grid, HexLayout, Layout
from wits.maps.map import MAX_MAP_MEGABYTES
from wits.native import lib

_WEIGHT_PROPERTIES = ("weight", "cost")


@dataclass(frozen=True)
class _Block:
    """A tile layer, or one chunk of an infinite one."""

    #: The layer's name, after those of its groups.
    names: tuple[str, ...]
    is_marked_solid: bool
    corner: Cell
    tiles: NDArray[np.uint32]


def import_tiled(content: bytes, path: Path, choices: Choices) -> Imported:
    choices.allow_only("solid_layer", "solid_property")
    with assembly.expecting("a Tiled map"):
        root = parse_tiled(content)
        layout = _layout_of(root)
        layers = list(_flatten(root, (), False))
        blocks = [block for layer in layers for block in _blocks_of(*layer)]
        bounds = _bounds_of(root, blocks)
        notes: list[str] = []
        files: list[Path] = []
        tiles = dict(_read_tilesets(root, path.parent, choices, notes, files))
        names = [
            name for layer, names, _ in layers if layer["type"] == "tilelayer" for name in names
        ]
        solid_layers, solid_tiles = _find_walls(blocks, names, tiles, choices, notes)

        weights = {
            gid: weight for gid, tile in tiles.items() if (weight := _weight_of(tile)) is not None
        }
        kinds = [assembly.GROUND, *map(assembly.weighted_ground, dict.fromkeys(weights.values()))]
        kind_of = {gid: kinds.index(assembly.weighted_ground(w)) for gid, w in weights.items()}
        indices = np.zeros((bounds.height, bounds.width), np.uint16)
        for block in blocks:
            whole = not solid_layers.isdisjoint(block.names)
            _stamp(indices, bounds, block, kind_of, None if whole else solid_tiles, len(kinds))

        level = assembly.assemble(indices, [*kinds, assembly.WALL], (bounds.x, bounds.y))
        level.layout = layout
        objects = (each for layer, _, _ in layers for each in layer.get("objects", ()))
        level.markers = assembly.markers_within(
            bounds, (_place(each, root, layout) for each in objects)
        )
    options = {"solid_layer": list(dict.fromkeys(names)), "solid_property": _flags_of(tiles)}
    return Imported(level, notes, options, files)


def _layout_of(root: Node) -> Layout:
    width, height = float(root["tilewidth"]), float(root["tileheight"])
    if root["orientation"] == "orthogonal":
        return Layout(cell_size=(width, height), offset=(width / 2, height / 2))
    if root["orientation"] == "isometric":
        return Layout(cell_shape=lib.WITS_CELL_ISOMETRIC_DOWN, cell_size=(width, height))
    if root["orientation"] == "hexagonal":
        return _hexagons_of(root, width, height)
    raise InputError(
        f"the map is {root['orientation']}, so its neighbours may lie two rows apart; "
        "only orthogonal, isometric and hexagonal maps can be imported"
    )


def _hexagons_of(root: Node, width: float, height: float) -> Layout:
    """Wits's rows lie three quarters of a cell apart, so the size is chosen to space them alike."""
    in_rows, is_odd = root["staggeraxis"] == "y", root["staggerindex"] == "odd"
    layout = HexLayout[f"{'ODD' if is_odd else 'EVEN'}_{'ROWS' if in_rows else 'COLUMNS'}"]
    length = ((height if in_rows else width) + float(root["hexsidelength"])) / 1.5
    shift = 1 if is_odd else 2  # Tiled shifts the first row to the right, if it is even.
    return Layout(
        cell_size=(width, length) if in_rows else (length, height),
        offset=(shift * width / 2, height / 2) if in_rows else (width / 2, shift * height / 2),
        hexagons=layout,
    )


def _is_true(value: Any) -> bool:
    return str(value).strip().lower() in ("true", "1", "1.0", "yes")


def _true_properties(node: Node) -> set[str]:
    return {name for name, value in properties_of(node).items() if _is_true(value)}


def _flags_of(tiles: dict[int, Node]) -> list[str]:
    return sorted({name for tile in tiles.values() for name in _true_properties(tile)})


def _flatten(
    group: Node, names: tuple[str, ...], marked: bool
) -> Iterator[tuple[Node, tuple[str, ...], bool]]:
    for layer in group["layers"]:
        own = (
            (*names, layer.get("name", "")),
            marked or any(map(suggests_walls, _true_properties(layer))),
        )
        yield from _flatten(layer, *own) if layer["type"] == "group" else [(layer, *own)]


def _blocks_of(layer: Node, names: tuple[str, ...], marked: bool) -> Iterator[_Block]:
    if layer["type"] != "tilelayer":
        return
    # An infinite map's layer with no tiles has neither chunks nor data.
    for block in layer.get("chunks") or ([layer] if str(layer.get("data") or "").strip() else []):
        with located(f"layer '{names[-1]}'"):
            corner = int(block.get("x", 0)), int(block.get("y", 0))
            yield _Block(names, marked, corner, decode_tiles(block, layer))


def _bounds_of(root: Node, blocks: Sequence[_Block]) -> Bounds:
    """An infinite map reaches as far as its tiles do."""
    bounds = Bounds(0, 0, int(root["width"]), int(root["height"]))
    used = [
        np.argwhere(block.tiles)[:, ::-1] + block.corner for block in blocks if block.tiles.any()
    ]
    if _is_true(root.get("infinite")) and used:
        low = np.min([cells.min(axis=0) for cells in used], axis=0)
        high = np.max([cells.max(axis=0) for cells in used], axis=0)
        bounds = Bounds(*low.tolist(), *(high - low + 1).tolist())
    assembly.check_size(bounds.width, bounds.height)
    return bounds


def _read_tilesets(
    root: Node, folder: Path, choices: Choices, notes: list[str], files: list[Path]
) -> Iterator[tuple[int, Node]]:
    """Each tile that has anything said of it, by its number in the map."""
    for entry in root.get("tilesets", ()):
        tileset = entry
        if "source" in entry:
            path = folder / entry["source"].replace("\\", "/")
            if not path.is_file() and choices.solid_layer and not choices.solid_property:
                notes.append(f"The tileset {entry['source']} is missing, so its weights are too.")
                continue
            content = read_file(path, MAX_MAP_MEGABYTES)
            files.append(path)
            with located(path):
                tileset = parse_tiled(content)
        for tile in tileset.get("tiles", ()):
            yield int(entry["firstgid"]) + int(tile["id"]), tile


def _weight_of(tile: Node) -> float | None:
    for name, value in properties_of(tile).items():
        if name.lower() in _WEIGHT_PROPERTIES:
            return float(str(value).replace(",", "."))
    return None


def _find_walls(
    blocks: Sequence[_Block],
    names: Sequence[str],
    tiles: dict[int, Node],
    choices: Choices,
    notes: list[str],
) -> tuple[set[str], set[int]]:
    """The layers on which every tile is a wall, and the tiles that are walls on any layer."""
    properties = _flags_of(tiles)

    def tiles_with(wanted: set[str]) -> set[int]:
        return {gid for gid, tile in tiles.items() if wanted & _true_properties(tile)}

    if choices.solid_layer or choices.solid_property:
        wanted = pick(choices.solid_property, properties, "solid_property")
        return pick(choices.solid_layer, names, "solid_layer"), tiles_with(wanted)

    marked = {block.names[-1] for block in blocks if block.is_marked_solid}
    named = {name for name in names if suggests_walls(name)}
    telling = set(filter(suggests_walls, properties))
    shaped = {gid for gid, tile in tiles.items() if tile.get("objectgroup", {}).get("objects")}
    layers = marked if marked or telling or shaped or len(named) > 1 else named
    if not (layers or telling or shaped):
        question = "it is unclear which tiles are walls"
        raise ChoiceNeededError(question, solid_layer=names, solid_property=properties)
    notes += [f"Walls are the tiles on {quoted(sorted(layers))}."] if layers else []
    notes += (
        [f"Walls are the tiles with the property {quoted(sorted(telling))}."] if telling else []
    )
    notes += ["Walls are the tiles with a collision shape."] if shaped else []
    return layers, shaped | tiles_with(telling)


def _stamp(
    indices: NDArray[np.uint16],
    bounds: Bounds,
    block: _Block,
    kind_of: dict[int, int],
    solid_tiles: set[int] | None,
    wall: int,
) -> None:
    """Lays a block over the layers below. A wall stays one; otherwise the top weight holds.

    With no `solid_tiles`, every tile of the block is a wall.
    """
    left, top = block.corner[0] - bounds.x, block.corner[1] - bounds.y
    tiles = block.tiles[max(-top, 0) :, max(-left, 0) :]
    below = indices[max(top, 0) :, max(left, 0) :][: tiles.shape[0], : tiles.shape[1]]
    tiles = tiles[: below.shape[0], : below.shape[1]]
    gids, places = np.unique(tiles, return_inverse=True)
    kinds = [
        wall if gid and (solid_tiles is None or gid in solid_tiles) else kind_of.get(gid, -1)
        for gid in gids.tolist()
    ]
    laid = np.array(kinds, np.int32)[places].reshape(tiles.shape)
    np.copyto(below, laid, "unsafe", where=(laid >= 0) & (below != wall))


def _place(thing: Node, root: Node, layout: Layout) -> tuple[str, Cell]:
    """An object's name, or else its class, and the cell under its middle."""
    name = thing.get("name") or thing.get("type") or thing.get("class") or ""
    x, y, width, height = (float(thing.get(key, 0)) for key in ("x", "y", "width", "height"))
    # A tile object hangs from its bottom edge, and isometric maps count both axes in tile heights.
    y += -height / 2 if "gid" in thing else height / 2
    if layout.hexagons:
        return name, _hexagon_at(layout, x + width / 2, y)
    across = root["tilewidth" if root["orientation"] == "orthogonal" else "tileheight"]
    return name, (
        math.floor((x + width / 2) / float(across)),
        math.floor(y / float(root["tileheight"])),
    )


def _hexagon_at(layout: Layout, x: float, y: float) -> Cell:
    grid = Grid(Bounds(0, 0, 0, 0))
    grid.set_hexagons(HexLayout(layout.hexagons))
    x, y = np.subtract((x, y), layout.offset) / layout.cell_size
    in_rows = layout.hexagons < HexLayout.ODD_COLUMNS
    point = (x - y / 1.5, y / 0.75) if in_rows else (x / 0.75, y - x / 1.5)
    cell = lib.wits_grid_cell_at(grid.handle, *point)
    return cell.x, cell.y
