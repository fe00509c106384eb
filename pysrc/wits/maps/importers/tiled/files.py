"""Tiled's XML and JSON files, both read into the shape of its JSON, and its tile data."""

import base64
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import zstandard
from numpy.typing import NDArray

from wits.errors import InputError, located
from wits.io.files import parse_json, read_file
from wits.maps.importers.assembly import check_size
from wits.maps.map import MAX_MAP_MEGABYTES

Node = dict[str, Any]

_LAYER_TYPES = {"layer": "tilelayer", "group": "group", "objectgroup": "objectgroup"}
#: For each list of the JSON, the path of its items in the XML.
_LISTS = {
    "tilesets": "tileset",
    "tiles": "tile",
    "objects": "object",
    "terrains": "terraintypes/terrain",
    "wangsets": "wangsets/wangset",
    "colors": "wangcolor",
    "wangtiles": "wangtile",
}


class Folder:
    """Reads the files that a map names, each once."""

    def __init__(self) -> None:
        self.read: dict[Path, Node] = {}

    def load(self, path: Path) -> Node:
        if path not in self.read:
            content = read_file(path, MAX_MAP_MEGABYTES)
            with located(path):
                self.read[path] = parse_tiled(content)
        return self.read[path]


def beside(holder: Path, name: str) -> Path:
    return holder.parent / name.replace("\\", "/")


def parse_tiled(content: bytes) -> Node:
    """Reads a map, a tileset or a template. From XML, numbers stay text."""
    if not content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
        return dict(parse_json(content))
    if b"<!ENTITY" in content.replace(b"\0", b""):
        raise InputError("Tiled's files declare no XML entities")
    try:
        return _from_xml(ElementTree.fromstring(content.lstrip()))
    except ElementTree.ParseError as error:
        raise InputError(f"line {error.position[0]}: {str(error).split(':')[0]}") from None


def _from_xml(element: ElementTree.Element) -> Node:
    node: Node = dict(element.attrib)
    if element.tag in ("map", "group"):
        node["layers"] = [
            _from_xml(child) | {"type": _LAYER_TYPES[child.tag]}
            for child in element
            if child.tag in _LAYER_TYPES
        ]
    for key, path in _LISTS.items() if len(element) else ():
        node[key] = [_from_xml(child) for child in element.iterfind(path)]
    for child in element:
        node |= _member_of(element, child)
    return node


def _member_of(parent: ElementTree.Element, child: ElementTree.Element) -> Node:
    match child.tag:
        case "properties":
            return {"properties": _properties_in(child)}
        case "image":
            sizes = {f"image{key}": child.get(key, 0) for key in ("width", "height")}
            return {"image": child.get("source", ""), **sizes}
        case "polygon" | "polyline":
            points = (point.split(",") for point in child.get("points", "").split())
            return {child.tag: [{"x": x, "y": y} for x, y in points]}
        case "ellipse" | "capsule" | "point" | "text":
            return {child.tag: True}
        case "tileoffset" | "grid":
            return {child.tag: child.attrib}
        case "data":
            chunks = [each.attrib | {"data": _data_of(each)} for each in child.iterfind("chunk")]
            return child.attrib | ({"chunks": chunks} if chunks else {"data": _data_of(child)})
        case _ if parent.tag in ("tile", "template"):
            return {child.tag: _from_xml(child)}
    return {}


def _properties_in(element: ElementTree.Element) -> Node:
    return {
        each.get("name", ""): each.get("value", each.text or "")
        if (members := each.find("properties")) is None
        else _properties_in(members)
        for each in element.iterfind("property")
    }


def _data_of(element: ElementTree.Element) -> str | list[int]:
    return [int(tile.get("gid", 0)) for tile in element.iterfind("tile")] or element.text or ""


def properties_of(node: Node) -> dict[str, Any]:
    """The members of a property that is of a class count as properties of their own."""
    listed = node.get("properties") or {}  # Tiled writes a list here, but an object before 1.2.
    values = listed if isinstance(listed, dict) else {p["name"]: p["value"] for p in listed}
    return dict(_flattened(values))


def _flattened(values: Node) -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        yield from _flattened(value) if isinstance(value, dict) else [(name, value)]


def class_of(node: Node) -> str:
    """That of a tile or an object. Only Tiled 1.9 calls it so."""
    return str(node.get("class") or node.get("type") or "")


def numbers_of(node: Node, *keys: str) -> list[float]:
    return [float(node.get(key, 0)) for key in keys]


def decode_tiles(block: Node, layer: Node) -> NDArray[np.uint32]:
    """The tile numbers of a layer, or of one of its chunks, as [row, column]."""
    width, height, data = int(block["width"]), int(block["height"]), block["data"]
    check_size(width, height)
    if layer.get("encoding") == "base64":
        packed = _decompress(base64.b64decode(data), layer.get("compression"), 4 * width * height)
        tiles = np.frombuffer(packed, "<u4", len(packed) // 4)
    else:
        tiles = np.array(
            data.replace(",", " ").split() if isinstance(data, str) else data, np.uint32
        )
    if tiles.size != width * height:
        raise InputError(f"its data does not hold the {width} x {height} tiles that it declares")
    return tiles.reshape(height, width)


def _decompress(packed: bytes, compression: str | None, size: int) -> bytes:
    """Stops one tile past the declared size, however much the data would give."""
    try:
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(size + 4)
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, size + 4)
    except (zlib.error, zstandard.ZstdError) as error:
        raise InputError(f"its {compression} data is damaged: {error}") from None
    if compression:
        raise InputError(f"its compression '{compression}' is not zlib, gzip or zstd")
    return packed
