"""The tilesets and the object templates of one Tiled map."""

import bisect
import os
from pathlib import Path

from wits.maps.importers.tiled.files import Folder, Node, beside, properties_of
from wits.maps.importers.tiled.tilesets import Tile, Tileset
from wits.maps.raster import Points

#: The top four bits of a tile's number say how it is flipped or turned.
FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY, TURNED_A_THIRD = (
    1 << n for n in (31, 30, 29, 28)
)
_WITHOUT_FLIPS = TURNED_A_THIRD - 1


class Library:
    def __init__(self, root: Node, path: Path, cell_size: Points, may_lack_tilesets: bool) -> None:
        self.folder = Folder()
        #: The tilesets that were not found, as the map names them.
        self.missing: list[str] = []
        self._path, self._cell_size, self._may_lack_tilesets = path, cell_size, may_lack_tilesets
        self._tilesets: dict[object, Tileset] = {}
        entries = sorted(root.get("tilesets", ()), key=lambda entry: int(entry["firstgid"]))
        if not entries or int(entries[0]["firstgid"]) > 1:
            entries.insert(0, {"firstgid": 1})
        self._firsts = [int(entry["firstgid"]) for entry in entries]
        self._listed = [self._open(entry, path) for entry in entries]

    @property
    def tilesets(self) -> list[Tileset]:
        return list(self._tilesets.values())

    def tile(self, number: int) -> Tile:
        number &= _WITHOUT_FLIPS
        index = max(bisect.bisect(self._firsts, number) - 1, 0)
        return self._listed[index][number - self._firsts[index]]

    def complete(self, node: Node) -> tuple[Node, Tile | None]:
        """An object with what its template gives it, and its tile if it has one."""
        tile = self.tile(int(node["gid"])) if node.get("gid") else None
        if not node.get("template"):
            return node, tile
        path = _normal(beside(self._path, node["template"]))
        template = self.folder.load(path)
        base = template["object"]
        if base.get("gid") and not tile:
            number = int(base["gid"]) & _WITHOUT_FLIPS
            entry = template["tileset"]
            tile = self._open(entry, path)[number - int(entry["firstgid"])]
        return base | node | {"properties": properties_of(base) | properties_of(node)}, tile

    def _open(self, entry: Node, holder: Path) -> Tileset:
        path = _normal(beside(holder, entry["source"])) if "source" in entry else None
        key = path or entry["firstgid"]
        if key in self._tilesets:
            return self._tilesets[key]
        if path and self._may_lack_tilesets and not path.is_file():
            self.missing.append(entry["source"])
            node = {"name": path.stem}
        else:
            node = self.folder.load(path) if path else entry
        name = str(node.get("name") or "tiles")
        if twins := sum(each.node.get("name") == node.get("name") for each in self.tilesets):
            name += f"#{twins + 1}"
        self._tilesets[key] = Tileset(node, path or holder, name, self._cell_size)
        return self._tilesets[key]


def _normal(path: Path) -> Path:
    return Path(os.path.normpath(path))
