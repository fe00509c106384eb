"""What a map remembers of its import, and importing it again. docs/formats.md has the lines.

The map remembers what the import gave. Whatever differs from that is the designer's, and is carried
over to the next import, or else reported as lost.
"""

import base64
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np

from wits.errors import InputError, located
from wits.io.files import read_file
from wits.io.projects import digest, portable_name, resolve_name
from wits.maps import Bounds, Cell, Layout, Map, Terrain
from wits.maps.importers import Choices, Imported, import_map
from wits.maps.map import MAX_MAP_MEGABYTES

Edge = tuple[Cell, Cell]
Record = TypeVar("Record", Layout, Terrain)

#: Only the source can say what shape its cells have.
_SHAPE_FIELDS = ("cell_shape", "hexagons")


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
    #: These three are as they were imported, if it says.
    layout: Layout | None
    terrains: Sequence[Terrain]
    barred: frozenset[Edge]

    @classmethod
    def of(cls, level: Map) -> Self:
        values: dict[str, list[Any]] = {}
        try:
            for key, _, value in (line.partition(" ") for line in level.source):
                values.setdefault(key, []).append(json.loads(value))
            if not values:
                raise InputError("the map was not imported, so it has no source")
            return cls(
                {str(name): str(known) for name, known in values["file"]},
                Choices.from_lists(values),
                values["cells"][0],
                values.get("marker", []),
                values.get("labels", [None])[0],
                _read_layout(values["layout"][0]) if "layout" in values else None,
                [Terrain(*each) for each in values.get("terrain", ())],
                _unpack_edges(values["barred"][0]) if "barred" in values else frozenset(),
            )
        except InputError:
            raise
        except (ValueError, TypeError, KeyError, zlib.error):
            raise InputError("its source lines are damaged; import it again") from None

    def lines(self) -> list[str]:
        entries: list[tuple[str, Any]] = [("file", pair) for pair in self.files.items()]
        entries += [
            (key, each) for key, chosen in self.choices.as_lists().items() for each in chosen
        ]
        entries += [("cells", self.cells), *(("marker", name) for name in self.markers)]
        entries += [("labels", self.labels)] if self.labels else []
        entries += [("layout", _unusual_fields(self.layout))] if self.layout else []
        entries += [("terrain", terrain) for terrain in self.terrains]
        entries += [("barred", _pack_edges(self.barred))] if self.barred else []
        return [f"{key} {json.dumps(value, ensure_ascii=False)}" for key, value in entries]

    def path(self, holder: Path) -> Path:
        """Of the file that was imported into the map at `holder`."""
        return resolve_name(next(iter(self.files)), holder)


def import_for(destination: Path, path: Path, choices: Choices) -> Imported:
    """Imports a map that is to be saved at `destination`, and has it remember how."""
    imported = import_map(path, choices)
    level = Map.parse(imported.map.format())  # Names and numbers count as a file holds them.
    if path.resolve() != destination.resolve():
        markers = list(dict.fromkeys(marker.name for marker in level.markers))
        level.source = Source(
            {
                portable_name(file, destination): digest(read_file(file, MAX_MAP_MEGABYTES))
                for file in (path, *imported.files)
            },
            imported.choices,
            _digest_of_cells(level),
            markers,
            _digest_of_labels(level, markers),
            level.layout,
            level.terrains,
            frozenset(level.barred),
        ).lines()
    return replace(imported, map=level)


def follow(level: Map, path: Path) -> Imported:
    """The map at `path` with its source's present cells, and with what the designer has added."""
    with located(path):
        source = Source.of(level)
    imported = import_for(path, source.path(path), replace(source.choices, is_remembered=True))
    return replace(imported, map=_carry_over(level, source, imported.map))


def import_again(level: Map, path: Path) -> Map:
    return follow(level, path).map


def drops_changes(level: Map, fresh: Map) -> bool:
    """Whether `fresh`, from `import_again`, lacks something that the designer did to `level`."""
    source = Source.of(level)
    added = {marker for marker in level.markers if marker.name not in source.markers}
    edited = {terrain.name for terrain in set(level.terrains) - set(source.terrains)}
    return (
        source.cells != _digest_of_cells(level)
        or source.labels not in (None, _digest_of_labels(level, source.markers))
        or not added.issubset(fresh.markers)
        or not (set(level.barred) - source.barred).issubset(fresh.barred)
        or bool(source.terrains and edited - {terrain.name for terrain in fresh.terrains})
    )


def is_untouched_import(level: Map, path: Path, original: Path, fresh: Map) -> bool:
    """Whether the map at `path` came from `original`, and has nothing that `fresh` would lack."""
    try:
        source = Source.of(level)
    except InputError:
        return False
    merged = _carry_over(level, source, fresh)
    return (
        source.path(path).resolve() == original.resolve()
        and not drops_changes(level, merged)
        and merged.format() == fresh.format()
    )


def _carry_over(level: Map, source: Source, fresh: Map) -> Map:
    added = [
        marker
        for marker in level.markers
        if marker.name not in source.markers
        and marker not in fresh.markers
        and _holds(fresh.bounds, marker.cell)
    ]
    removed = source.barred - set(level.barred)
    edges = [edge for edge in fresh.barred if edge not in removed]
    edges += (
        edge
        for edge in level.barred
        if edge not in source.barred and all(_holds(fresh.bounds, cell) for cell in edge)
    )
    # A map that does not say what was imported keeps all of its layout that it can.
    imported_layout = source.layout or fresh.layout._replace(
        **{name: getattr(level.layout, name) for name in _SHAPE_FIELDS if _has_shape(fresh.layout)}
    )
    return replace(
        fresh,
        terrains=[_carry_terrain(each, level, source) for each in fresh.terrains],
        markers=[*fresh.markers, *added],
        layout=_merged(imported_layout, level.layout, fresh.layout),
        barred=list(dict.fromkeys(edges)),
        comments=level.comments,
    )


def _has_shape(layout: Layout) -> bool:
    """A picture or a text says nothing of its cells."""
    return layout != Layout()


def _carry_terrain(fresh: Terrain, level: Map, source: Source) -> Terrain:
    """Two terrains may share a name, so the designer's is found by the symbol of the imported."""
    namesakes = [each for each in source.terrains or level.terrains if each.name == fresh.name]
    imported = min(
        namesakes, key=lambda x: (x.solid != fresh.solid, x.weight != fresh.weight), default=None
    )
    present = (each for each in level.terrains if imported and each[:2] == imported[:2])
    if not imported or not (edited := next(present, None)):
        return fresh
    base = imported if source.terrains else fresh._replace(symbol=edited.symbol)
    return _merged(base, edited, fresh)


def _merged(imported: Record, edited: Record, fresh: Record) -> Record:
    """Each field as the designer has set it, and the others as the source now has them."""
    fields = zip(imported, edited, fresh, strict=True)
    values: list[Any] = [new if own == old else own for old, own, new in fields]
    return type(fresh)(*values)


def _holds(bounds: Bounds, cell: Cell) -> bool:
    return 0 <= cell[0] - bounds.x < bounds.width and 0 <= cell[1] - bounds.y < bounds.height


def _unusual_fields(layout: Layout) -> dict[str, Any]:
    usual = Layout()._asdict()
    return {name: value for name, value in layout._asdict().items() if value != usual[name]}


def _read_layout(fields: dict[str, Any]) -> Layout:
    return Layout(**{name: _as_tuples(value) for name, value in dict(fields).items()})


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def _pack_edges(edges: frozenset[Edge]) -> str:
    numbers = np.array(sorted(edges), "<i4").reshape(-1, 4)
    differences = np.diff(numbers, axis=0, prepend=0).astype("<i4")
    return base64.b64encode(zlib.compress(differences.tobytes())).decode()


def _unpack_edges(text: str) -> frozenset[Edge]:
    packed = zlib.decompressobj().decompress(base64.b64decode(text), MAX_MAP_MEGABYTES << 20)
    numbers = np.frombuffer(packed, "<i4").reshape(-1, 4).cumsum(axis=0)
    return frozenset(((x, y), (to_x, to_y)) for x, y, to_x, to_y in numbers.tolist())


def _digest_of_labels(level: Map, marker_names: list[str]) -> str:
    saved = Map.parse(level.format())  # Names count as a file holds them.
    imported = set(marker_names)
    markers = sorted((name, *cell) for name, cell in saved.markers if name in imported)
    return digest(json.dumps([[each.name for each in saved.terrains], markers]).encode())


def _digest_of_cells(level: Map) -> str:
    return digest(repr(tuple(level.bounds)).encode() + level.cells.tobytes())
