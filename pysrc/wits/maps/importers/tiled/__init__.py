"""Tiled maps, read into a level."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wits.errors import located
from wits.maps.importers import assembly
from wits.maps.importers.choices import Choices
from wits.maps.importers.levels.level import Denial, Frame, Kind, Label, Level, Thing
from wits.maps.importers.levels.names import denial_in, is_wall_name, means_wall
from wits.maps.importers.tiled.files import Node, class_of, decode_tiles, numbers_of, parse_tiled
from wits.maps.importers.tiled.lattice import Lattice
from wits.maps.importers.tiled.library import Library
from wits.maps.importers.tiled.things import object_thing, tile_things
from wits.maps.importers.tiled.tilesets import labels_of
from wits.maps.raster import Points


@dataclass(frozen=True)
class _Layer:
    node: Node
    #: Its name or, if another layer has that too, its name and its id.
    label: Label
    #: Its own and those of its groups.
    labels: Sequence[Label]
    #: Its own that mean walls.
    stated: Sequence[Label]
    #: Whether neither it nor one of its groups says that nothing on it collides.
    collides: bool
    offset: Points
    #: The column and row of each of its tiles, and their numbers.
    cells: NDArray[np.int32]
    tiles: NDArray[np.uint32]


def read_tiled(content: bytes, path: Path, choices: Choices) -> Level:
    choices.refuse("solid", "level")
    with assembly.expecting("a Tiled map"):
        root = parse_tiled(content)
        lattice = Lattice(root)
        needs_tilesets = set(choices.as_lists()) - {"agent_radius", "open_layer"} != {"solid_layer"}
        library = Library(root, path, lattice.size, not needs_tilesets)
        names = Counter(str(node.get("name", "")) for node in _descendants(root))
        numbers = {id(node): number for number, node in enumerate(_descendants(root), 1)}
        layers = list(_read_layers(root, None, names, numbers))
        level = Level(_frame_of(root, layers, lattice))
        for layer in layers:
            with located(f"layer '{layer.label.name}'"):
                things = list(_things_on(layer, lattice, library, level))
            denied = (replace(thing, denial=Denial.NO_COLLISION) for thing in things)
            level.layers.append(things if layer.collides else list(denied))
        _list_labels(level, layers, library)
    level.files = list(library.folder.read)
    level.notes = [
        f"The tileset {name} is missing, so its weights are too." for name in library.missing
    ]
    return level


def _descendants(group: Node) -> Iterator[Node]:
    for node in group["layers"]:
        if node["type"] != "imagelayer":
            yield node
            yield from _descendants(node) if node["type"] == "group" else ()


def _read_layers(
    group: Node, parent: _Layer | None, names: Counter[str], numbers: dict[int, int]
) -> Iterator[_Layer]:
    """Groups are listed too, each before its layers."""
    for node in (each for each in group["layers"] if id(each) in numbers):
        name = str(node.get("name", ""))
        plain = Label(Kind.LAYER, name)
        exact = Label(Kind.LAYER, f"{name}#{node.get('id', numbers[id(node)])}")
        label = plain if names[name] == 1 else exact
        own = labels_of(node, str(node.get("class", "")))
        collides = denial_in([plain, *own]) is not Denial.NO_COLLISION
        stated = [label] * is_wall_name(name) + [each for each in own if means_wall(each)]
        # Tiled's XML has fewer digits than its JSON.
        offset = np.round(numbers_of(node, "offsetx", "offsety"), 2)
        with located(f"layer '{name}'"):
            layer = _Layer(
                node,
                label,
                [*(parent.labels if parent else ()), plain, exact, *own],
                stated if collides else [],
                collides and (not parent or parent.collides),
                offset + parent.offset if parent else offset,
                *_read_tiles(node),
            )
        yield layer
        if node["type"] == "group":
            yield from _read_layers(node, layer, names, numbers)


def _read_tiles(layer: Node) -> tuple[NDArray[np.int32], NDArray[np.uint32]]:
    cells, tiles = [np.zeros((0, 2), np.int32)], [np.zeros(0, np.uint32)]
    # An infinite map's layer with no tiles has neither chunks nor data.
    data = layer.get("data")
    for block in layer.get("chunks") or ([layer] if data and str(data[:99]).strip() else []):
        numbers = decode_tiles(block, layer)
        corner = np.array([int(block.get("x", 0)), int(block.get("y", 0))], np.int32)
        cells.append(np.argwhere(numbers)[:, ::-1].astype(np.int32) + corner)
        tiles.append(numbers[numbers != 0])
    return np.concatenate(cells), np.concatenate(tiles)


def _frame_of(root: Node, layers: Sequence[_Layer], lattice: Lattice) -> Frame:
    """The cells move with the layers if all move alike. An infinite map reaches to its tiles."""
    filled = [layer for layer in layers if len(layer.cells)]
    shifts = {tuple(lattice.cells_of(layer.offset)[1].round(2)) for layer in filled}
    shift = np.array(shifts.pop() if len(shifts) == 1 else (0, 0))
    low, high = np.zeros(2, int), np.array([int(root["width"]), int(root["height"])]) - 1
    if str(root.get("infinite")).lower() in ("1", "true") and filled:
        steps = [lattice.cells_of(layer.offset - shift)[0].astype(int) for layer in filled]
        moved = list(zip(filled, steps, strict=True))
        low = np.min([layer.cells.min(axis=0) + step for layer, step in moved], axis=0)
        high = np.max([layer.cells.max(axis=0) + step for layer, step in moved], axis=0)
    assembly.check_size(*(high - low + 1).tolist())
    return lattice.frame(low, high, shift)


def _things_on(layer: _Layer, lattice: Lattice, library: Library, level: Level) -> Iterator[Thing]:
    """It adds the layer's markers to the level."""
    places = (lattice.centres(layer.cells) + layer.offset).astype(np.float32)
    yield from tile_things(layer.tiles, places, layer.labels, lattice, library)
    for listed in layer.node.get("objects", ()):
        node, tile = library.complete(listed)
        thing, middle = object_thing(node, tile, layer.labels, layer.offset, lattice)
        name = str(node.get("name") or class_of(node) or (class_of(tile.node) if tile else ""))
        if not (thing and is_wall_name(name)):
            level.markers.append((name, middle))
        if thing:
            yield thing


def _list_labels(level: Level, layers: Sequence[_Layer], library: Library) -> None:
    described = [tile for tileset in library.tilesets for tile in tileset.described_tiles()]
    of_tiles = dict.fromkeys(label for tile in described for label in tile.labels)
    of_layers = {label for layer in layers for label in layer.labels}
    counts = Counter[Label]()
    for thing in level.things:
        counts.update(dict.fromkeys(thing.labels, len(thing.places)))
    used = [label for label, _ in counts.most_common() if label.kind is not Kind.LAYER]
    level.has_shapes = any(tile.shapes for tile in described)
    level.stated = [label for layer in layers for label in layer.stated]
    level.stated += filter(means_wall, [*of_tiles, *(x for x in used if x not in of_layers)])
    level.offered = [layer.label for layer in layers]
    # Objects often hold a game's scripts, which say nothing of walls.
    level.offered += (x for x in used if x in of_tiles or "=" not in x.name or means_wall(x))
    level.known = {*of_tiles, *of_layers}
