"""One level of an LDtk project, read into a level."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from wits.errors import InputError, located
from wits.io.files import parse_json, read_file
from wits.maps import Bounds, Layout
from wits.maps.importers import assembly
from wits.maps.importers.choices import ChoiceNeededError, Choices, Imported, pick
from wits.maps.importers.levels.baking import import_level
from wits.maps.importers.levels.level import (
    Frame,
    Kind,
    Label,
    Level,
    Sprite,
    Thing,
    moving,
    scaling,
)
from wits.maps.importers.levels.names import (
    denial_in,
    is_floor_name,
    is_wall_name,
    means_wall,
    property_label,
)
from wits.maps.map import MAX_MAP_MEGABYTES
from wits.maps.raster import Points, Shape, rectangle

Node = dict[str, Any]

#: What LDtk calls an IntGrid layer until it is given a name.
_NEW_LAYER = re.compile(r"IntGrid(_?layer)?\d*", re.IGNORECASE)
#: In these layouts of a world, levels have no place of their own.
_LINEAR = ("LinearHorizontal", "LinearVertical")


def import_ldtk(content: bytes, path: Path, choices: Choices) -> Imported:
    level, names, name = _read(content, path, choices)
    imported = import_level(level, _narrowed(level, replace(choices, level=name)))
    return replace(imported, options={"level": names, **imported.options})


def read_ldtk(content: bytes, path: Path, choices: Choices) -> Level:
    return _read(content, path, choices)[0]


def _read(content: bytes, path: Path, choices: Choices) -> tuple[Level, list[str], str]:
    """The level, the names of all levels, and its own."""
    with assembly.expecting("an LDtk project"):
        project = parse_json(content)
        levels = _levels_of(project)
        if choices.level is None and len(levels) != 1:
            raise ChoiceNeededError(f"the project has {len(levels)} levels", level=levels)
        name = min(pick([choices.level], list(levels), "level") if choices.level else levels)
        node, corner = levels[name]
        instances, files = _read_instances(node, path.parent)
        if not instances:
            raise InputError("the level has no layers")
        layers = [_Layer(each, project["defs"], corner, path) for each in reversed(instances)]
        grids = [layer for layer in layers if layer.values]
        level = Level((grids or layers)[0].frame, files=files)
        for layer in layers:
            level.layers.append([*layer.value_things(len(grids) == 1), *layer.tile_things()])
            for entity in layer.node.get("entityInstances", ()):
                level.layers[-1].append(thing := layer.entity_thing(entity))
                if not is_wall_name(entity["__identifier"]):
                    level.markers.append((entity["__identifier"], thing.places[0]))
        _list_labels(level, layers, grids)
    return level, list(levels), name


def _levels_of(project: Node) -> dict[str, tuple[Node, Points]]:
    """Each level with its top left corner in the world."""
    worlds = project.get("worlds") or []
    levels = {}
    for world in project, *worlds:
        prefix = f"{world['identifier']}/" if len(worlds) > 1 and world is not project else ""
        for level in world["levels"]:
            corner = np.array([level.get("worldX", 0), level.get("worldY", 0)], float)
            has_place = world.get("worldLayout") not in _LINEAR
            levels[prefix + level["identifier"]] = level, corner * has_place
    return levels


def _read_instances(level: Node, folder: Path) -> tuple[list[Node], list[Path]]:
    """A level's layers, the top one first, and the file of their own that they may lie in."""
    if level["layerInstances"] is not None:
        return level["layerInstances"], []
    path = folder / level["externalRelPath"]
    content = read_file(path, MAX_MAP_MEGABYTES)
    with located(path):
        return parse_json(content)["layerInstances"], [path]


def _with_uid(definitions: Sequence[Node], uid: int | None) -> Node:
    return next((each for each in definitions if each["uid"] == uid), {})


class _Layer:
    def __init__(self, node: Node, definitions: Node, level_corner: Points, path: Path) -> None:
        self.node, self.label = node, Label(Kind.LAYER, node["__identifier"])
        width, height, size = (int(node[key]) for key in ("__cWid", "__cHei", "__gridSize"))
        assembly.check_size(width, height)
        offset = np.array([node.get(f"__pxTotalOffset{axis}", 0) for axis in "XY"], float)
        self._corner, self._size, self._path = level_corner + offset, size, path
        # An offset of whole cells moves what the layer holds, and the rest moves the cells.
        x, y = (self._corner - np.round(offset / size) * size + size / 2).tolist()
        self.frame = Frame(
            Layout(cell_size=(size, size), offset=(x, y)), Bounds(0, 0, width, height)
        )
        self._tileset = _with_uid(definitions.get("tilesets", ()), node.get("__tilesetDefUid"))
        definition = _with_uid(definitions["layers"], node.get("layerDefUid"))
        self._groups = definition.get("intGridValuesGroups", ())
        is_grid = node["__type"] == "IntGrid"
        #: The definitions of its IntGrid values, by their names.
        self.values: dict[str, Node] = {}
        for each in definition["intGridValues"] if is_grid else ():
            name = each["identifier"] or str(each["value"])
            self.values[f"{name}#{each['value']}" if name in self.values else name] = each

    def exact_label(self, value: str) -> Label:
        return Label(Kind.VALUE, f"{self.label.name}/{value}")

    def value_things(self, is_only_grid: bool) -> Iterator[Thing]:
        if self.node["__type"] != "IntGrid":
            return
        _, _, width, height = self.frame.bounds
        numbers = np.array(self.node["intGridCsv"], np.int32).reshape(height, width)
        defined = {0, *(each["value"] for each in self.values.values())}
        if undefined := set(np.unique(numbers).tolist()) - defined:
            raise InputError(f"layer '{self.label.name}' has no value {min(undefined)}")
        for name, value in self.values.items():
            labels = [self.label, Label(Kind.VALUE, name), self.exact_label(name)]
            labels += [
                Label(Kind.VALUE, str(value["value"]))
            ] * is_only_grid  # Its name may change.
            if group := _with_uid(self._groups, value.get("groupUid")).get("identifier"):
                labels.append(Label(Kind.CLASS, group))
            places = np.argwhere(numbers == value["value"])[:, ::-1] * self._size + self._corner
            yield Thing(
                labels,
                places,
                Shape(rectangle(0, 0, self._size, self._size)),
                terrain=value["identifier"] or name,
                color=value.get("color", "gray"),
                frame=self.frame,
            )

    def tile_things(self) -> Iterator[Thing]:
        """The tiles that an IntGrid's rules draw are only its looks, and do not have its label."""
        groups: dict[tuple[int, ...], list[list[int]]] = defaultdict(list)
        for tile in (*self.node.get("autoLayerTiles", ()), *self.node.get("gridTiles", ())):
            groups[tile["t"], tile.get("f", 0), *tile["src"]].append(tile["px"])
        size = self._tileset.get("tileGridSize", self._size)
        image = self._tileset.get("relPath")
        for (number, flips, x, y), places in groups.items():
            labels = [Label(Kind.TILE, f"{self._tileset.get('identifier', 'tiles')}:{number}")]
            tags = (tag for tag in self._tileset.get("enumTags", ()) if number in tag["tileIds"])
            labels += [Label(Kind.CLASS, tag["enumValueId"]) for tag in tags]
            mirroring = scaling(-1 if flips & 1 else 1, -1 if flips & 2 else 1)
            matrix = moving(size / 2, size / 2) @ mirroring @ moving(-size / 2, -size / 2)
            yield Thing(
                labels if self.values else [self.label, *labels],
                np.array(places) + self._corner,
                Shape(rectangle(0, 0, size, size)),
                sprite=Sprite(self._path.parent / image, (x, y, size, size), matrix)
                if image
                else None,
            )

    def entity_thing(self, entity: Node) -> Thing:
        """Its place is its middle."""
        size = np.array([entity["width"], entity["height"]], float)
        middle = self._corner + entity["px"] + (0.5 - np.array(entity["__pivot"])) * size
        classes = entity["__identifier"], *entity.get("__tags", ())
        flags = (each for each in entity.get("fieldInstances", ()) if each["__type"] == "Bool")
        labels = [self.label, *(Label(Kind.CLASS, name) for name in classes)]
        labels += [property_label(each["__identifier"], each["__value"]) for each in flags]
        return Thing(
            labels, middle[None], Shape(rectangle(*-size / 2, *size)), denial=denial_in(labels)
        )


def _list_labels(level: Level, layers: Sequence[_Layer], grids: Sequence[_Layer]) -> None:
    names = Counter(name for layer in grids for name in layer.values)
    level.offered = [layer.label for layer in layers]
    for layer in grids:
        labels = {
            name: Label(Kind.VALUE, name) if names[name] == 1 else layer.exact_label(name)
            for name in layer.values
        }
        level.offered += labels.values()
        walls = list(filter(is_wall_name, layer.values))
        is_wall_layer = is_wall_name(layer.label.name)
        is_nameless = len(grids) == 1 and bool(_NEW_LAYER.fullmatch(layer.label.name))
        if len(labels) == 1 and not is_floor_name(only := min(labels)):
            walls = [only] if is_wall_layer or (is_nameless and only.isdigit()) else walls
        if is_wall_layer and not walls:
            level.doubt = f"it is unclear which values of '{layer.label.name}' are walls"
        level.stated += (labels[name] for name in walls)
    used = dict.fromkeys(label for thing in level.things for label in thing.labels)
    others = [label for label in used if label.kind not in (Kind.LAYER, Kind.VALUE)]
    level.offered += others
    level.stated += filter(means_wall, others)
    level.stated += (
        layer.label
        for layer in layers
        if layer.node["__type"] in ("Tiles", "Entities") and means_wall(layer.label)
    )


def _narrowed(level: Level, choices: Choices) -> Choices:
    """A value that is chosen along with its layer narrows that layer to the value."""
    exact = {
        label.name.casefold(): label.name
        for thing in level.things
        for label in thing.labels
        if label.kind is Kind.VALUE
    }
    pairs = {
        (layer, value): exact[key] if Label(Kind.VALUE, exact[key]) in level.offered else value
        for layer in choices.solid_layer
        for value in choices.solid
        if (key := f"{layer.strip()}/{value.strip()}".casefold()) in exact
    }
    layers, values = ({pair[side] for pair in pairs} for side in (0, 1))
    return replace(
        choices,
        solid_layer=[name for name in choices.solid_layer if name not in layers],
        solid=[*pairs.values(), *(name for name in choices.solid if name not in values)],
    )
