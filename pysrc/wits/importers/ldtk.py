"""LDtk projects: one level's IntGrid layer gives the walls, and its entities give markers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wits.errors import InputError, located
from wits.files import parse_json, read_file
from wits.importers import assembly
from wits.importers.choices import (
    ChoiceNeededError,
    Choices,
    Imported,
    pick,
    quoted,
    suggests_walls,
)
from wits.maps import Layout
from wits.maps.map import MAX_MAP_MEGABYTES

Node = dict[str, Any]


def import_ldtk(content: bytes, path: Path, choices: Choices) -> Imported:
    choices.allow_only("level", "solid_layer", "solid")
    with assembly.expecting("an LDtk project"):
        project = parse_json(content)
        levels = _levels_of(project)
        instances, files = _read_layers(_choose_level(levels, choices), path.parent)
        layers = _choose_layers(instances, choices)
        width, height, size = (int(layers[0][key]) for key in ("__cWid", "__cHei", "__gridSize"))
        assembly.check_size(width, height)
        if any(layer["__gridSize"] != size for layer in layers):
            raise InputError("the chosen layers have cells of different sizes")
        names = [_value_names(project, layer) for layer in layers]
        named_values = list(dict.fromkeys(name for each in names for name in each.values()))
        solid = _choose_solid(named_values, choices)

        indices, kinds = np.zeros((height, width), np.uint16), [assembly.GROUND]
        for layer, named in zip(reversed(layers), reversed(names), strict=True):
            values = np.array(layer["intGridCsv"], np.int32).reshape(height, width)
            if undefined := set(np.unique(values).tolist()) - {0, *named}:
                raise InputError(f"layer '{layer['__identifier']}' has no value {min(undefined)}")
            for value, name in named.items():
                is_free = ~np.array([kind[1] for kind in kinds])[indices]
                indices[(values == value) & is_free] = len(kinds)
                kinds.append((name, name in solid, 1))

        level = assembly.assemble(indices, kinds)
        level.layout = Layout(cell_size=(size, size), offset=(size / 2, size / 2))
        entities = (each for layer in instances for each in layer.get("entityInstances", ()))
        level.markers = assembly.markers_within(level.bounds, (_place(e, size) for e in entities))
    chosen = quoted(layer["__identifier"] for layer in layers)
    notes = [f"Walls are the values {quoted(sorted(solid))} of {chosen}."]
    options = {
        "level": list(levels),
        "solid_layer": list(_int_grids(instances)),
        "solid": named_values,
    }
    return Imported(level, notes, options, files)


def _levels_of(project: Node) -> dict[str, Node]:
    worlds = project.get("worlds") or []
    levels = {level["identifier"]: level for level in project["levels"]}
    for world in worlds:
        prefix = f"{world['identifier']}/" if len(worlds) > 1 else ""
        levels |= {prefix + level["identifier"]: level for level in world["levels"]}
    return levels


def _choose_level(levels: dict[str, Node], choices: Choices) -> Node:
    if choices.level is None and len(levels) != 1:
        raise ChoiceNeededError(f"the project has {len(levels)} levels", level=levels)
    return levels[min(pick([choices.level], list(levels), "level") if choices.level else levels)]


def _read_layers(level: Node, folder: Path) -> tuple[list[Node], list[Path]]:
    """A level's layers, and the file of their own that they may lie in."""
    if level["layerInstances"] is not None:
        return level["layerInstances"], []
    path = folder / level["externalRelPath"]
    content = read_file(path, MAX_MAP_MEGABYTES)
    with located(path):
        return parse_json(content)["layerInstances"], [path]


def _int_grids(instances: Sequence[Node]) -> dict[str, Node]:
    return {each["__identifier"]: each for each in instances if each["__type"] == "IntGrid"}


def _choose_layers(instances: Sequence[Node], choices: Choices) -> list[Node]:
    """The chosen IntGrid layers, the top one first."""
    layers = _int_grids(instances)
    if not layers:
        raise InputError("the level has no IntGrid layer")
    chosen = pick(choices.solid_layer, list(layers), "solid_layer")
    if not chosen:
        chosen = set(layers) if len(layers) == 1 else set(filter(suggests_walls, layers))
        if len(chosen) != 1:
            raise ChoiceNeededError("it is unclear which layer holds the walls", solid_layer=layers)
    return [layer for name, layer in layers.items() if name in chosen]


def _value_names(project: Node, layer: Node) -> dict[int, str]:
    [definition] = [
        each for each in project["defs"]["layers"] if each["uid"] == layer["layerDefUid"]
    ]
    return {
        each["value"]: each["identifier"] or str(each["value"])
        for each in definition["intGridValues"]
    }


def _choose_solid(names: Sequence[str], choices: Choices) -> set[str]:
    if choices.solid:
        return pick(choices.solid, names, "solid")
    if choices.solid_layer or len(names) == 1:
        return set(names)
    if telling := set(filter(suggests_walls, names)):
        return telling
    raise ChoiceNeededError("it is unclear which values are walls", solid=names)


def _place(entity: Node, size: int) -> tuple[str, tuple[int, int]]:
    """An entity's name, and the cell under its middle."""
    (x, y), (pivot_x, pivot_y) = entity["px"], entity["__pivot"]
    x += (0.5 - pivot_x) * entity["width"]
    y += (0.5 - pivot_y) * entity["height"]
    return entity["__identifier"], (int(x // size), int(y // size))
