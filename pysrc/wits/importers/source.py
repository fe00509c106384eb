"""What a map remembers of its import, and importing it again. docs/formats.md has the lines."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

from wits.errors import InputError, located
from wits.files import read_file
from wits.importers import Choices, Imported, import_map
from wits.maps import Layout, Map
from wits.maps.map import MAX_MAP_MEGABYTES
from wits.projects import digest, portable_name, resolve_name


@dataclass(frozen=True)
class Source:
    #: The digest of each file that was read, by its portable name. The first was the one imported.
    files: dict[str, str]
    choices: Choices
    #: The digest of the cells as they were imported, which tells whether they have been painted.
    cells: str
    #: The names of the markers that were imported. Any others are the designer's.
    markers: list[str]
    #: The digest of the terrains' names and of those markers, as imported, if it says.
    labels: str | None

    @classmethod
    def of(cls, level: Map) -> Self:
        values: dict[str, list[Any]] = {}
        try:
            for key, _, value in (line.partition(" ") for line in level.source):
                values.setdefault(key, []).append(json.loads(value))
            if not values:
                raise InputError("the map was not imported, so it has no source")
            files = {str(name): str(known) for name, known in values["file"]}
            chosen = {key: list(map(str, values.get(key, ()))) for key in asdict(Choices())}
            choices = Choices.from_lists(chosen)
            labels = values.get("labels", [None])[0]
            return cls(files, choices, values["cells"][0], values.get("marker", []), labels)
        except InputError:
            raise
        except (ValueError, TypeError, KeyError):
            raise InputError("its source lines are damaged; import it again") from None

    def lines(self) -> list[str]:
        entries: list[tuple[str, Any]] = [("file", pair) for pair in self.files.items()]
        entries += [
            (key, each) for key, chosen in self.choices.as_lists().items() for each in chosen
        ]
        entries += [("cells", self.cells), *(("marker", name) for name in self.markers)]
        entries += [("labels", self.labels)] if self.labels else []
        return [f"{key} {json.dumps(value, ensure_ascii=False)}" for key, value in entries]


def import_for(destination: Path, path: Path, choices: Choices) -> Imported:
    """Imports a map that is to be saved at `destination`, and has it remember how."""
    imported = import_map(path, choices)
    level = imported.map
    if path.resolve() != destination.resolve():
        files = {
            portable_name(file, destination): digest(read_file(file, MAX_MAP_MEGABYTES))
            for file in (path, *imported.files)
        }
        markers = list(dict.fromkeys(marker.name for marker in level.markers))
        labels = _digest_of_labels(level, markers)
        level.source = Source(files, choices, _digest_of_cells(level), markers, labels).lines()
    return imported


def drops_changes(level: Map, fresh: Map) -> bool:
    """Whether `fresh`, from `import_again`, lacks something that the designer did to `level`."""
    source = Source.of(level)
    added = {marker for marker in level.markers if marker.name not in source.markers}
    return (
        source.cells != _digest_of_cells(level)
        or source.labels not in (None, _digest_of_labels(level, source.markers))
        or not added.issubset(fresh.markers)
    )


def import_again(level: Map, path: Path) -> Map:
    """The map at `path` with its source's present cells.

    It keeps what the designer has added: markers, the settings of terrains, and the layout.
    """
    with located(path):
        source = Source.of(level)
    fresh = import_for(path, resolve_name(next(iter(source.files)), path), source.choices).map
    known = {terrain.name: terrain for terrain in level.terrains}
    x, y, width, height = fresh.bounds
    added = [
        marker
        for marker in level.markers
        if marker.name not in source.markers
        and marker not in fresh.markers
        and 0 <= marker.cell[0] - x < width
        and 0 <= marker.cell[1] - y < height
    ]
    # A picture or a text says nothing of the size of cells, and no source says how to walk.
    drawn = level.layout if fresh.layout == Layout() else fresh.layout
    return replace(
        fresh,
        terrains=[
            known.get(each.name, each)._replace(symbol=each.symbol) for each in fresh.terrains
        ],
        markers=[*fresh.markers, *added],
        layout=drawn._replace(diagonal_mode=level.layout.diagonal_mode, metric=level.layout.metric),
    )


def _digest_of_labels(level: Map, marker_names: list[str]) -> str:
    saved = Map.parse(level.format())  # Names count as a file holds them.
    imported = set(marker_names)
    markers = sorted((name, *cell) for name, cell in saved.markers if name in imported)
    return digest(json.dumps([[each.name for each in saved.terrains], markers]).encode())


def _digest_of_cells(level: Map) -> str:
    return digest(repr(tuple(level.bounds)).encode() + level.cells.tobytes())
