import base64
import gzip
import json
import struct
import zlib

import pytest
import zstandard

from support.grids import picture
from wits.errors import InputError
from wits.maps.importers import ChoiceNeededError, Choices, import_map

FLIPPED = 0xE0000000
WALLS = [0, 2, 0, 2 | FLIPPED, 0, 0]
COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
TILESET = """<tileset name="things">
 <tile id="1"><properties><property name="Collides" type="bool" value="true"/></properties></tile>
 <tile id="2"><objectgroup><object id="1" width="16" height="8"/></objectgroup></tile>
 <tile id="3"><properties><property name="weight" type="float" value="2.5"/></properties></tile>
 <tile id="4"><properties><property name="collides" type="bool" value="false"/>
  <property name="deep" type="bool" value="true"/></properties></tile>
</tileset>"""


def packed(tiles, compression):
    raw = struct.pack(f"<{len(tiles)}I", *tiles)
    return base64.b64encode(COMPRESSORS[compression](raw)).decode()


def tmx(body, **attributes):
    attributes = {"orientation": "orthogonal", "width": 3, "height": 2} | attributes
    listed = " ".join(f'{name}="{value}"' for name, value in attributes.items())
    return f'<?xml version="1.0"?>\n<map tilewidth="16" tileheight="8" {listed}>\n{body}</map>'


def layer(name, tiles=WALLS, data=None):
    data = data or f'<data encoding="csv">\n{",".join(map(str, tiles))}\n</data>'
    return f'<layer name="{name}" width="3" height="2">{data}</layer>\n'


def tmj(*layers, **fields):
    sizes = {"width": 3, "height": 2}
    filled = [{"type": "tilelayer", "name": "Walls", **sizes, **each} for each in layers]
    root = {"orientation": "orthogonal", "tilewidth": 16, "tileheight": 8, "layers": filled}
    return json.dumps(root | sizes | fields)


def every_encoding():
    yield "a.tmx", tmx(layer("Walls"))
    yield "a.TMX", b"\xef\xbb\xbf" + tmx(layer("Walls")).replace("\n", "\r\n").encode()
    yield (
        "a.tmx",
        tmx(
            layer("Walls", data=f"<data>{''.join(f'<tile gid={str(g)!r}/>' for g in WALLS)}</data>")
        ),
    )
    yield "a.tmj", tmj({"data": WALLS})
    for compression in COMPRESSORS:
        data = packed(WALLS, compression)
        element = f'<data encoding="base64" compression="{compression}">\n  {data}\n</data>'
        yield "a.tmx", tmx(layer("Walls", data=element))
        yield "a.json", tmj({"data": data, "encoding": "base64", "compression": compression})


def test_every_encoding_gives_the_same_map(imported):
    for name, content in every_encoding():
        result = imported(name, content)
        assert (picture(result.map), result.notes) == (
            ".#. #..",
            ["Walls are the tiles on 'Walls'."],
        )
        assert (result.map.layout.cell_size, result.map.layout.offset) == ((16, 8), (8, 4))


def test_properties_shapes_and_weights_from_an_external_tileset(imported, tmp_path):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/things.tsx").write_text(TILESET)
    body = '<tileset firstgid="11" source="sets/things.tsx"/>'
    body += layer("Ground", [11, 12 | FLIPPED, 13, 14, 15, 11]) + layer(
        "Top", [0, 14, 0, 11, 0, 14]
    )
    level = imported("a.tmx", tmx(body)).map
    assert picture(level) == ".## ..."
    assert level.to_grid().weights()[1].tolist() == [2.5, 1, 2.5]
    assert picture(imported("a.tmx", tmx(body), solid_property=["DEEP"]).map) == "... .#."
    assert picture(imported("a.tmx", tmx(body), solid_layer=["top"]).map) == ".#. #.#"


def test_a_tileset_as_tiled_wrote_json_before_1_2(imported):
    tiles = {"firstgid": 1, "name": "old", "tiles": {}, "tileproperties": {"1": {"collides": True}}}
    content = tmj({"name": "Ground", "data": WALLS}, tilesets=[tiles])
    assert picture(imported("a.json", content).map) == ".#. #.."


def test_a_group_stands_for_its_layers_and_objects_become_markers(imported):
    inner = f'<group name="Inner">{layer("B", [1] + [0] * 5)}</group>'
    body = f'<group name="Props">{layer("A")}{inner}</group>'
    body += """<objectgroup><object name="spawn" x="40" y="3"><point/></object>
        <object type="chest" gid="3" x="16" y="16" width="16" height="8"/>
        <object name="far" x="900" y="0"/><object x="0" y="0"/></objectgroup>"""
    level = imported("a.tmx", tmx(layer("Ground", [1] * 6) + body), solid_layer=["Props"]).map
    assert (picture(level), level.markers) == ("##. #..", [("spawn", (2, 0)), ("chest", (1, 1))])


def test_an_infinite_map_reaches_as_far_as_its_tiles(imported):
    chunks = [
        {"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 0, 0, 1]},
        {"x": 0, "y": 0, "width": 2, "height": 2, "data": [0, 1, 0, 0]},
        {"x": -90, "y": 40, "width": 2, "height": 2, "data": [0, 0, 0, 0]},
    ]
    level = imported(
        "a.tmj", tmj({"chunks": chunks}, {"name": "Empty", "chunks": []}, infinite=True)
    ).map
    assert (level.bounds, picture(level)) == ((-1, -1, 3, 2), "#.. ..#")


@pytest.mark.parametrize(
    ("axis", "index", "middle", "neighbour"),
    [
        ("y", "odd", (32, 10), (2, 0)),
        ("y", "even", (24, 10), (0, 0)),
        ("x", "odd", (18, 16), (0, 2)),
        ("x", "even", (18, 12), (0, 0)),
    ],
)
def test_hexagons_keep_their_neighbours_and_their_objects(imported, axis, index, middle, neighbour):
    place = '<objectgroup><object name="here" x="{}" y="{}"/></objectgroup>'.format(*middle)
    walls = layer("Walls", [0] * 9).replace('height="2"', 'height="3"')
    stagger = {"staggeraxis": axis, "staggerindex": index, "hexsidelength": 4}
    level = imported("a.tmx", tmx(walls + place, orientation="hexagonal", height=3, **stagger)).map
    steps = level.to_grid().steps((1, 1))
    assert (level.markers, len(steps), neighbour in steps) == ([("here", (1, 1))], 6, True)


@pytest.mark.parametrize("names", [["Ground", "Top"], ["Wall tops", "Wall shadows"]])
def test_it_asks_when_the_walls_are_unclear(imported, names):
    with pytest.raises(
        ChoiceNeededError, match=f"a.tmx: .*--solid-layer with one of '{names[0]}'"
    ) as asked:
        imported("a.tmx", tmx("".join(map(layer, names))))
    assert asked.value.options["solid_layer"] == names


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tmx", tmx(layer("Walls"))[:-9], "line 5: "),
        ("a.tmx", tmx(layer("Walls", [1, 2])), "layer 'Walls': its data does not hold the 3 x 2"),
        ("a.tmx", tmx(layer("Walls", ["x"] * 6)), "damaged"),
        ("a.tmx", tmx(layer("Walls"), width=99999), "limit of 8192"),
        ("a.tmx", tmx(layer("Walls"), orientation="oblique"), "the map is oblique"),
        ("a.tmx", tmx('<tileset firstgid="1" source="gone.tsx"/>'), "gone.tsx: cannot be read"),
        ("a.tmx", '<!DOCTYPE map [<!ENTITY a "b">]><map/>', "no XML entities"),
        ("a.tmj", tmj({"data": "AAAA", "encoding": "base64", "compression": "zlib"}), "damaged"),
        ("a.tmj", '{"name": "a tileset"}', "not a Tiled map: the field 'tilewidth' is missing"),
        *(
            (
                "a.tmj",
                tmj({"data": packed([0] * 10**6, c), "encoding": "base64", "compression": c}),
                "does not hold",
            )
            for c in ("gzip", "zstd")
        ),
    ],
    ids=lambda value: value[:20],
)
def test_broken_files(imported, name, content, message):
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        imported(name, content)


def test_maps_as_tiled_saves_them(public_data):
    folder = public_data("tiled")
    for path in folder.glob("encodings/*/map.*"):
        level = import_map(path, Choices(solid_layer=["Tile Layer 1"])).map
        assert "infinite" in path.parent.name or picture(level) == " ".join(["#" * 8] * 6), path
        assert (
            level.format()
            == import_map(path.with_suffix(".tmx"), Choices(["Tile Layer 1"])).map.format()
        )
    outside = import_map(folder / "examples/orthogonal-outside.tmx", Choices(["Fringe"])).map
    assert outside.bounds == (0, 0, 45, 31)
    assert "player-start" in dict(outside.markers)
