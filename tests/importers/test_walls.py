"""Which of a Tiled map's things are walls, and what is asked."""

import pytest

from support import SAMPLES
from support.grids import picture
from support.tiled import element, layer, objects, properties, thing, tile, tileset, tmx
from wits.errors import InputError
from wits.maps.importers import ChoiceNeededError, Choices, import_map

COLUMN = "..#.. ..#.. ..#.."
SHORT_COLUMN = "..#.. ..#.. ....."
FLOOR = layer("Ground", "11111 11111 11111")
FULL = thing(0, 0, 16, 16)


def row(imported, *children, **choices):
    return picture(imported("a.tmx", tmx(*children, height=1), **choices).map)


@pytest.mark.parametrize(
    ("name", "walls"),
    [
        ("object_walls.tmx", COLUMN),
        ("layer_and_shape.tmx", COLUMN),
        ("tile_objects.tmx", COLUMN),
        ("big_tile.tmx", "..##. ..##. ..##."),
        ("negated_property.tmx", SHORT_COLUMN),
        ("walkable_false.tmx", SHORT_COLUMN),
        ("tile_class.tmx", SHORT_COLUMN),
        ("cost_word.tmx", SHORT_COLUMN),
        ("numbered.csv", SHORT_COLUMN),
        ("brackets.txt", SHORT_COLUMN),
        ("roguelike.txt", "##### #...# #.#.# #####"),
    ],
)
def test_a_file_that_states_its_walls_and_the_choices_that_say_the_same(name, walls):
    found = import_map(SAMPLES / "levels" / name)
    assert (picture(found.map), list(found.map.barred)) == (walls, [])
    assert found.choices.as_lists()
    assert import_map(SAMPLES / "levels" / name, found.choices).map.format() == found.map.format()


@pytest.mark.parametrize(
    "name", ["Walls", "wall", "COLLISIONS", "Collision Layer 2", "collision_shapes", "isSolid"]
)
def test_names_of_walls(imported, name):
    assert row(imported, layer(name, ".1..."), layer("Wall Art", "11111")) == ".#..."


@pytest.mark.parametrize(
    "name", ["No Collision", "Wallpaper", "nonSolid", "Wall shadows", "Solid colour", "Unblocked"]
)
def test_a_name_counts_only_as_a_whole(imported, name):
    tiles = tileset(tile(1, properties(**{name: "true"}), type=name))
    with pytest.raises(ChoiceNeededError, match="unclear") as asked:
        row(imported, tiles, layer(name, ".1..."))
    assert asked.value.options == {
        "solid_layer": [name],
        "solid_class": [name],
        "solid_property": [name],
        "solid_tile": ["t:0"],
    }


def test_all_the_walls_that_are_stated_count_together(imported):
    tiles = tileset(tile(2, shapes=[FULL]), tile(3, properties(collides="true")))
    things = objects("Things", thing(48, 0, 16, 16, type="Wall"), thing(64, 0, 16, 16, name="door"))
    children = tiles, layer("Ground", "23111"), layer("Walls", "..1.."), things
    found = imported("a.tmx", tmx(*children, height=1))
    assert (picture(found.map), found.map.markers) == ("####.", [("door", (4, 0))])
    chosen = imported("a.tmx", tmx(*children, height=1), solid_layer=["walls"])
    assert picture(chosen.map) == "..#.."
    assert "Not chosen as walls: the collision shapes of tiles." in chosen.notes


def test_a_shape_on_a_tile_that_is_never_used_settles_nothing(imported):
    children = tileset(tile(2, shapes=[FULL])), layer("Trees", ".1...")
    with pytest.raises(ChoiceNeededError):
        row(imported, *children)
    assert row(imported, *children, solid_shapes=True) == "....."


def test_layers_of_one_name_are_told_apart(imported):
    plain = layer("Trees", "1....", id=7)
    assert row(imported, plain, layer("Trees", ".1...", properties(solid="true"))) == ".#..."
    twins = plain, layer("Trees", ".1...", id=8)
    assert row(imported, *twins, solid_layer=["Trees#7"]) == "#...."
    assert row(imported, *twins, solid_layer=["Trees"]) == "##..."
    art = layer("Walls", ".1...", properties(collides="false"))
    assert row(imported, layer("Walls", "1...."), art) == "#...."


@pytest.mark.parametrize(
    "children",
    [
        [
            tileset(tile(2, shapes=[thing(0, 0, 16, 16, properties(isSensor="true"))])),
            layer("A", "..2.."),
        ],
        [objects("Collision", thing(16, 0, 16, 16, properties(solid="false")))],
        [tileset(tile(2, shapes=[FULL])), layer("Above", "..2..", properties(collides="false"))],
        [
            tileset(tile(2, properties(solid="false"), shapes=[FULL], type="Wall")),
            layer("A", "..2.."),
        ],
        [tileset(tile(2, properties(walkable="true"))), layer("Collision", ".2222")],
        [element("group", layer("No Collision", "11111"), name="Walls")],
        [objects("Events", thing(16, 0, 16, 16, name="blocked", type="event"))],
    ],
    ids=range(7),
)
def test_what_says_that_it_is_no_wall_is_none(imported, children):
    found = imported("a.tmx", tmx(objects("Obstacles", FULL), *children, height=1))
    assert picture(found.map) == "#...."
    assert row(imported, objects("Obstacles", FULL), *children, **vars(found.choices)) == "#...."


def test_a_word_against_walls_does_not_outweigh_a_more_exact_one_for_them(imported):
    rock = tile(2, properties(solid="true", wall="false"))
    post = tile(3, properties(walkable="true"), shapes=[thing(6, 6, 4, 4)])
    ground = layer("Ground", "12131", properties(walkable="true"))
    assert row(imported, tileset(rock, post), ground) == ".#.#."


def test_a_layer_that_may_hold_more_walls_is_asked_about(imported):
    children = layer("Walls", "1...."), layer("Water Collision", ".1...")
    with pytest.raises(ChoiceNeededError, match="unclear whether 'Water Collision' holds walls"):
        row(imported, *children)
    assert row(imported, *children, solid_layer=["Walls"]) == "#...."


def test_objects_can_be_picked_by_their_name(imported):
    trees = (
        thing(16, 16, 16, 16, gid=1, name="tree"),
        thing(48, 0, 16, 16, name="tree", type="Prop"),
    )
    assert row(imported, tileset(), objects("Things", *trees), solid_class=["tree"]) == ".#.#."


def test_tiles_terrains_and_values_of_properties_can_be_picked(imported):
    colors = (element("wangcolor", name=name) for name in ("Sand", "Brick"))
    corners = {0: "0,1,0,1,0,1,0,1", 1: "0,1,0,2,0,1,0,1"}
    wang = [element("wangtile", tileid=number, wangid=ids) for number, ids in corners.items()]
    terrains = element("wangsets", element("wangset", *colors, *wang))
    children = tileset(terrains, tile(3, properties(kind="lava"))), layer("Ground", "12341")
    assert row(imported, *children, solid_terrain=["brick"]) == ".#..."
    assert row(imported, *children, solid_property=["kind=lava"]) == "..#.."
    assert row(imported, *children, solid_tile=["t:3"], solid_terrain=["Brick"]) == ".#.#."
    with pytest.raises(
        ChoiceNeededError, match="no 'Mud'; give --solid-terrain with one of 'Sand'"
    ):
        row(imported, *children, solid_terrain=["Mud"])


def test_the_desert_has_one_layer_and_its_bricks_can_be_picked(public_data):
    path = public_data("tiled") / "examples/desert.tmx"
    with pytest.raises(ChoiceNeededError, match=r"--solid-terrain with one of .*'Brick'"):
        import_map(path)
    assert (
        0.02 < import_map(path, Choices(solid_terrain=["Brick"])).map.to_grid().solid().mean() < 0.2
    )


def test_a_bridge_is_open_over_what_is_below_it(imported):
    water = tile(2, properties(terrain="water"), shapes=[FULL])
    below, planks = layer("Ground", "12221"), layer("Planks", ".34..")
    children = tileset(
        water, tile(3, properties(bridge="true")), tile(4, properties(solid="false"))
    )
    assert row(imported, children, below, planks) == "..##."
    assert row(imported, children, planks, below) == ".###."
    level = imported("a.tmx", tmx(children, below, planks, height=1), open_layer=["Planks"]).map
    assert (picture(level), level.barred) == ("...#.", [])
    assert level.terrains[level.cells[0, 3]].name == "water"
    assert row(imported, layer("Walls", "12111"), open_tile=["tiles:1"]) == "#.###"
    doors = layer("Doors", "....2")
    assert row(imported, children, below, planks, doors, open_layer=["Doors"]) == "..##."


def test_a_word_for_a_cost_matters_only_on_a_tile_that_is_used(imported):
    tiles = tileset(tile(2, properties(cost="free")))
    assert row(imported, tiles, layer("Walls", "1....")) == "#...."
    with pytest.raises(InputError, match=r"layer 'Walls': the tile t:1 has the cost 'free'"):
        row(imported, tiles, layer("Walls", "12..."))
