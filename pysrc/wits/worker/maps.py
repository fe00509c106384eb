"""Importing and generating maps. Each method writes a `.wmap` to `output`."""

from pathlib import Path
from typing import Any

from wits.maps import Layout, Map, generators
from wits.maps.importers import Choices, read_level
from wits.maps.importers.levels.baking import bake
from wits.maps.importers.levels.picture import ICON_SIDE, Painter
from wits.maps.importers.levels.walls import Walls
from wits.maps.importers.source import drops_changes, follow, import_for
from wits.maps.raster import default_agent_radius
from wits.worker.methods import Job, Message, method


@method
def import_map(
    job: Job, source: str, choices: dict[str, list[Any]], destination: str, output: str
) -> Message:
    imported = import_for(Path(destination), Path(source), Choices.from_lists(choices))
    imported.map.save(output)
    return {
        "notes": imported.notes,
        "options": imported.options,
        "choices": imported.choices.as_lists(),
    }


@method
def draw_level(job: Job, source: str, choices: dict[str, list[Any]], output: str) -> Message:
    """A Tiled or LDtk level with no walls, and beside it three images: `.art.png`, `.things.png`
    and `.icons.png`. `labels` lists the icons' labels, and `things` each thing's, by their index.
    """
    level = read_level(Path(source), Choices.from_lists(choices))
    if level is None:
        return {}
    bake(level, Walls()).save(output)
    painter, labels = Painter(level), list(dict.fromkeys(level.offered))
    painter.draw_icons(labels).save(f"{output}.icons.png", compress_level=1)
    numbers = {label: number for number, label in enumerate(labels)}
    result = {
        "labels": [(label.kind.solid_option, label.name) for label in labels],
        "things": [[numbers[x] for x in thing.labels if x in numbers] for thing in level.things],
        "icon_side": ICON_SIDE,
        "has_shapes": level.has_shapes,
        "agent_radius": default_agent_radius(level.frame.layout),
    }
    if picture := painter.draw_level():
        picture.art.save(f"{output}.art.png", compress_level=1)
        picture.things.save(f"{output}.things.png", compress_level=1)
        return result | {"corner": picture.corner.tolist(), "pixel_size": picture.pixel_size}
    return result


@method
def follow_source(job: Job, current: str, destination: str, output: str) -> Message:
    """`current` holds the map as it is now, which may be newer than its file at `destination`."""
    level = Map.load(current)
    fresh = follow(level, Path(destination))
    fresh.map.save(output)
    return {"drops_changes": drops_changes(level, fresh.map), "notes": fresh.notes}


@method
def generate_map(
    job: Job, kind: str, width: int, height: int, seed: int, weighted: bool, output: str
) -> Message:
    level = generators.generate_map(kind, width, height, seed, weighted)
    level.layout = Layout(cell_size=(16, 16), offset=(8, 8))  # As a new map has.
    level.save(output)
    return {"kinds": list(generators.GENERATORS)}
