"""Where a Tiled map's things lie. The expected places are those at which Tiled draws them."""

import json

import numpy as np
import pytest

from support import SAMPLES
from support.grids import picture
from support.tiled import element, layer, objects, properties, thing, tile, tileset, tmx
from wits.maps.importers import Choices, import_map
from wits.maps.raster import cells_at

ACROSS, DOWN, DIAGONALLY = 1 << 31, 1 << 30, 1 << 29


def walls(imported, *children, **attributes):
    return picture(imported("a.tmx", tmx(*children, **attributes)).map)


def thin_walls(level):
    assert {(end, start) for start, end in level.barred} == set(level.barred)
    return sorted(edge for edge in level.barred if edge[0] < edge[1])


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        (thing(32, 0, 16, 48), "..#.. ..#.. ..#.."),
        (thing(48, 16, 16, 48, rotation=90), "..... ###.. ....."),
        (thing(8, 2, 64, 44, element("ellipse")), ".###. ##### .###."),
        (thing(0, 0, 0, 0, element("polygon", points="0,0 44,0 0,44")), "###.. ##... #...."),
        (thing(8, 8, 0, 0, element("polyline", points="0,0 32,0 32,32")), "###.. ..#.. ..#.."),
        (thing(8, 8, 0, 0, element("point")), "..... ..... ....."),
        (thing(0, 0, 80, 48, element("text", "Walls go here")), "..... ..... ....."),
        (thing(-500, 32, 5000, 900), "..... ..... #####"),
    ],
)
def test_objects_of_each_shape(imported, shape, expected):
    assert walls(imported, objects("Collisions", shape)) == expected


def test_a_line_along_the_cells_edges_is_a_thin_wall_until_the_agent_is_too_wide(imported):
    line = thing(32, 0, 0, 0, element("polyline", points="0,0 0,32"), type="collision-line")
    content = tmx(objects("Things", line))
    level = imported("a.tmx", content).map
    assert (picture(level), level.markers) == ("..... ..... .....", [])
    assert thin_walls(level) == [((1, 0), (2, 0)), ((1, 1), (2, 1))]
    assert picture(imported("a.tmx", content, agent_radius=9).map) == ".##.. .##.. ....."


@pytest.mark.parametrize(
    ("flips", "beyond"),
    [
        (0, (2, 0)),
        (ACROSS, (2, 0)),
        (DOWN, (2, 2)),
        (DIAGONALLY, (1, 1)),
        (DIAGONALLY | ACROSS, (3, 1)),
    ],
)
def test_a_fence_turns_with_its_tile(imported, flips, beyond):
    rows = [[0] * 5, [0, 0, 1 | flips, 0, 0], [0] * 5]
    content = tmx(tileset(tile(1, shapes=[thing(0, 0, 16, 2)])), layer("Fences", rows))
    assert thin_walls(imported("a.tmx", content).map) == [tuple(sorted([(2, 1), beyond]))]


def test_a_large_tile_with_no_shape_covers_its_picture_unless_that_overhangs(imported):
    houses = layer("Walls", "..... ..... .1...")
    assert walls(imported, tileset(tilewidth=32, tileheight=40), houses) == "..... .##.. .##.."
    overhanging = tileset(element("tileoffset", x=-16, y=0), tilewidth=32, tileheight=32)
    assert walls(imported, overhanging, houses) == "..... ..... .#..."


def test_offsets_of_layers_and_groups_add_up(imported):
    moved = layer("Walls", "1.... ..... .....", offsetx=16), objects("", thing(0, 0, name="here"))
    content = tmx(layer("Ground", "11111 " * 3), element("group", *moved, offsetx=32, offsety=16))
    level = imported("a.tmx", content).map
    assert (picture(level), level.markers) == ("..... ...#. .....", [("here", (2, 1))])
    alone = imported("a.tmx", tmx(layer("Walls", "1.... ..... .....", offsetx=21))).map
    assert (picture(alone), alone.layout.offset) == (".#... ..... .....", (13, 8))
    sky = layer("Sky", "11111 " * 3, offsetx=8, offsety=8)
    assert walls(imported, sky, layer("Walls", "11111 ..... 11111")) == "##### ..... #####"


def test_tile_objects_hang_as_their_tileset_says(imported):
    markers = import_map(SAMPLES / "levels/aligned_objects.tmx").map.markers
    assert markers == [("chest", (1, 1)), ("key", (3, 0))]
    placed = thing(16, 16, 32, 16, gid=1, rotation=90), thing(48, 48, 32, 32, gid=2 | ACROSS)
    tiles = tileset(tile(1, type="Chest"), tile(2, shapes=[thing(0, 8, 8, 8)]))
    level = imported("a.tmx", tmx(tiles, objects("Things", *placed))).map
    assert (picture(level), level.markers) == ("..... ..... ....#", [("Chest", (1, 2))])


def test_objects_on_an_isometric_map(imported):
    tall = tileset(tile(1, type="Tree"), tilewidth=32, tileheight=80)
    placed = objects("Things", thing(64, 32, 32, 80, gid=1), thing(0, 32, 32, 16, type="Wall"))
    level = imported("a.tmx", tmx(tall, placed, orientation="isometric", tilewidth=32)).map
    assert (picture(level), level.markers) == ("..... ..... ##...", [("Tree", (3, 1))])


def test_the_shapes_of_an_isometric_tileset_are_slanted(imported):
    grid = element("grid", orientation="isometric", width=32, height=16)
    tiles = tileset(grid, tile(1, shapes=[thing(0, 0, 16, 16)]), tilewidth=32, tileheight=48)
    content = tmx(tiles, layer("Art", "..... .1... ....."), orientation="isometric", tilewidth=32)
    level = imported("a.tmx", content).map
    assert (picture(level), level.barred) == ("..... .#... .....", [])


def test_templates_give_their_objects_a_tile_a_size_and_a_class(imported, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/props.tsx").write_text(tileset(tile(3, shapes=[thing(0, 0, 16, 16)])))
    tree = element("object", gid=7, width=16, height=16, name="oak")
    source = element("tileset", firstgid=5, source="props.tsx")
    (tmp_path / "parts/tree.tx").write_text(element("template", source, tree))
    rock = {"object": {"width": 32, "height": 16, "type": "Wall"}, "type": "template"}
    (tmp_path / "parts/rock.tj").write_text(json.dumps(rock))
    placed = [
        element("object", template="parts/tree.tx", x=0, y=16),
        element("object", template="parts\\rock.tj", x=48, y=0),
        element("object", template="parts/rock.tj", x=0, y=32, width=64),
        element("object", properties(solid="false"), template="parts/tree.tx", x=32, y=16),
    ]
    found = imported("a.tmx", tmx(objects("Things", *placed)))
    assert picture(found.map) == "#..## ..... ####."
    assert found.map.markers == [("oak", (0, 0)), ("oak", (2, 0))]
    assert sorted(path.name for path in found.files) == ["props.tsx", "rock.tj", "tree.tx"]


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("index", ["odd", "even"])
def test_a_staggered_map_keeps_its_tiles_places_and_neighbours(imported, axis, index):
    rows = "..... ..... ..... ..1.. ..... ..... ....."
    stagger = {"staggeraxis": axis, "staggerindex": index, "tilewidth": 32, "height": 7}
    level = imported("a.tmx", tmx(layer("Walls", rows), orientation="staggered", **stagger)).map
    grid = level.to_grid()
    tiles = np.array([(x, y) for y in range(7) for x in range(5)])
    is_shifted = tiles[:, "xy".index(axis)] % 2 == (index == "odd")
    pitch, shift = ((32, 8), (16, 0)) if axis == "y" else ((16, 16), (0, 8))
    centres = tiles * pitch + is_shifted[:, None] * shift + (16, 8)
    cells = cells_at(level.layout, centres)
    assert [grid.is_solid(cell) for cell in cells] == [n == 17 for n in range(35)]
    assert (len(set(cells)), (~grid.solid()).sum(), level.barred) == (35, 34, [])
    for cell, centre in zip(cells, centres, strict=True):
        beside = np.flatnonzero((np.abs(centres - centre) == (16, 8)).all(axis=1))
        straight = {to for to, cost in grid.steps(cell).items() if cost == 1}
        assert straight == {cells[n] for n in beside if n != 17}


def test_tileds_own_staggered_example(public_data):
    path = public_data("tiled") / "examples/isometric_staggered_grass_and_water.tmx"
    everything = import_map(path, Choices(solid_shapes=True)).map.to_grid()
    land = import_map(path, Choices(solid_terrain=["Water"])).map.to_grid()
    assert (~everything.solid()).sum() == 25 * 50 > (~land.solid()).sum() > 100
