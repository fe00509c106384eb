"""Tiled's XML and JSON files, both read into the shape of its JSON, and its tile data."""

import base64
import zlib
from typing import Any
from xml.etree import ElementTree

import numpy as np
import zstandard
from numpy.typing import NDArray

from wits.errors import InputError
from wits.files import parse_json
from wits.importers.assembly import check_size

Node = dict[str, Any]

#: The top four bits of a tile's number say how it is flipped or turned.
_WITHOUT_FLIPS = 0x0FFFFFFF
_LAYER_TYPES = {"layer": "tilelayer", "group": "group", "objectgroup": "objectgroup"}


def parse_tiled(content: bytes) -> Node:
    """Reads a map or a tileset. From XML, numbers stay text."""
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
    node["properties"] = [
        {"name": each.get("name", ""), "value": each.get("value", each.text)}
        for each in element.iterfind("properties/property")
    ]
    node["layers"] = [
        _from_xml(child) | {"type": _LAYER_TYPES[child.tag]}
        for child in element
        if child.tag in _LAYER_TYPES
    ]
    for key, tag in ("tilesets", "tileset"), ("tiles", "tile"), ("objects", "object"):
        node[key] = [_from_xml(child) for child in element.iterfind(tag)]
    if element.tag == "tile" and node["layers"]:
        node["objectgroup"] = node["layers"][0]
    if (data := element.find("data")) is not None:
        node |= data.attrib
        chunks = [chunk.attrib | {"data": _data_of(chunk)} for chunk in data.iterfind("chunk")]
        node |= {"chunks": chunks} if chunks else {"data": _data_of(data)}
    return node


def _data_of(element: ElementTree.Element) -> str | list[int]:
    return [int(tile.get("gid", 0)) for tile in element.iterfind("tile")] or element.text or ""


def properties_of(node: Node) -> dict[str, Any]:
    """Tiled before 1.2 wrote an object here, and later ones write a list."""
    listed = node.get("properties", [])
    return listed if isinstance(listed, dict) else {each["name"]: each["value"] for each in listed}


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
    return np.asarray(tiles & _WITHOUT_FLIPS).reshape(height, width)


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
