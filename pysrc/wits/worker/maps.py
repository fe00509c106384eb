"""Importing and generating maps. Each method writes a `.wmap` to `output`."""

from pathlib import Path

from wits.importers import Choices
from wits.importers.source import drops_changes, import_again, import_for
from wits.maps import Layout, Map, generators
from wits.worker.methods import Job, Message, method


@method
def import_map(
    job: Job, source: str, choices: dict[str, list[str]], destination: str, output: str
) -> Message:
    imported = import_for(Path(destination), Path(source), Choices.from_lists(choices))
    imported.map.save(output)
    return {"notes": imported.notes, "options": imported.options}


@method
def follow_source(job: Job, current: str, destination: str, output: str) -> Message:
    """`current` holds the map as it is now, which may be newer than its file at `destination`."""
    level = Map.load(current)
    fresh = import_again(level, Path(destination))
    fresh.save(output)
    return {"drops_changes": drops_changes(level, fresh)}


@method
def generate_map(
    job: Job, kind: str, width: int, height: int, seed: int, weighted: bool, output: str
) -> Message:
    level = generators.generate_map(kind, width, height, seed, weighted)
    level.layout = Layout(cell_size=(16, 16), offset=(8, 8))  # As a new map has.
    level.save(output)
    return {"kinds": list(generators.GENERATORS)}
