import json

import pytest

from support.grids import picture
from wits.errors import InputError
from wits.maps.importers import ChoiceNeededError, Choices, import_map

DOOR = {"__identifier": "Door", "px": [24, 32], "__pivot": [0.5, 1], "width": 16, "height": 16}


def level(name, values=(1, 0, 2, 0, 0, 1)):
    grid = {"__identifier": "Land", "__type": "IntGrid", "layerDefUid": 7, "intGridCsv": values}
    sizes = {"__cWid": 3, "__cHei": 2, "__gridSize": 16}
    things = {"__identifier": "Things", "__type": "Entities", "entityInstances": [DOOR]}
    return {"identifier": name, "layerInstances": [things | sizes, grid | sizes]}


def project(*levels, names=("walls", "water"), **fields):
    values = [{"value": value, "identifier": name} for value, name in enumerate(names, 1)]
    definitions = {"layers": [{"uid": 7, "intGridValues": values}]}
    return json.dumps({"jsonVersion": "1.5.3", "defs": definitions, "levels": levels, **fields})


def test_values_keep_their_names_and_entities_become_markers(imported):
    found = imported("a.json", project(level("One"))).map
    assert (picture(found), found.markers) == ("#.. ..#", [("Door", (1, 1))])
    assert found.terrains[found.cells[0, 2]].name == "water"
    assert picture(imported("a.ldtk", project(level("One")), solid=["Water"]).map) == "..# ..."
    assert picture(imported("a.ldtk", project(level("One")), solid_layer=["land"]).map) == "#.# ..#"


def test_a_levels_place_in_the_world_and_a_layers_offset_are_applied(imported):
    placed = level("One") | {"worldX": 256, "worldY": -128}
    placed["layerInstances"][1] |= {"__pxTotalOffsetX": 18, "__pxTotalOffsetY": 0}
    found = imported("a.ldtk", project(placed, worldLayout="Free")).map
    assert (picture(found), found.layout.offset) == (".#. ...", (266, -120))
    assert found.markers == [("Door", (1, 1))]
    in_a_row = project(level("One") | {"worldX": -1, "worldY": -1}, worldLayout="LinearVertical")
    assert imported("a.ldtk", in_a_row).map.layout.offset == (8, 8)


def test_the_walls_of_values_tiles_and_entities_count_together(imported):
    placed = level("One")
    things, grid = placed["layerInstances"]
    things["entityInstances"] = [DOOR, DOOR | {"px": [8, 32], "__tags": ["solid"]}]
    tiles = [{"t": number, "px": [16 * number, 0], "src": [0, 0]} for number in (1, 2)]
    art = grid | {
        "__identifier": "Art",
        "__type": "Tiles",
        "__tilesetDefUid": 3,
        "gridTiles": tiles,
    }
    placed["layerInstances"].append(art)
    content = json.loads(project(placed))
    tags = [{"enumValueId": "Obstacle", "tileIds": [1]}]
    content["defs"]["tilesets"] = [{"uid": 3, "identifier": "Set", "enumTags": tags}]
    found = imported("a.ldtk", json.dumps(content))
    assert picture(found.map) == "##. #.#"
    assert picture(imported("a.ldtk", json.dumps(content), **vars(found.choices)).map) == "##. #.#"
    assert picture(imported("a.ldtk", json.dumps(content), solid_tile=["Set:2"]).map) == "..# ..."
    narrowed = imported("a.ldtk", json.dumps(content), solid_layer=["Land"], solid=["water"])
    assert picture(narrowed.map) == "..# ..."


def test_levels_in_worlds_and_in_files_of_their_own(imported, tmp_path):
    (tmp_path / "two.ldtkl").write_text(json.dumps(level("Two", [1] * 6)))
    apart = {"identifier": "Two", "layerInstances": None, "externalRelPath": "two.ldtkl"}
    content = project(worlds=[{"identifier": "World", "levels": [level("One"), apart]}])
    with pytest.raises(ChoiceNeededError, match="2 levels; give --level with one of 'One', 'Two'"):
        imported("a.ldtk", content)
    assert picture(imported("a.ldtk", content, level="two").map) == "### ###"


@pytest.mark.parametrize(
    ("content", "choices", "message"),
    [
        (project(level("One"), names=("dirt", None)), {}, "--solid with one of 'dirt', '2'"),
        (project(level("One"), names=("wallpaper", "no_wall")), {}, "unclear"),
        (project(level("One", [1] * 6), names=("floor",)), {}, "unclear"),
        (project(level("One", [1] * 6), names=(None,)).replace("Land", "Walkable"), {}, "unclear"),
        (project(level("One", [1] * 6), names=("floor",)).replace("Land", "Walls"), {}, "unclear"),
        (project(level("One")), {"level": "Six"}, "there is no 'Six'"),
        (project(level("One")), {"solid_property": ["x"]}, "--solid-property does not apply"),
        (project(level("One", [9] * 6)), {}, "layer 'Land' has no value 9"),
        (project(level("One", [1])), {}, "damaged"),
        (project(level("One"))[:-5], {}, "line 1, column"),
    ],
    ids=range(10),
)
def test_questions_and_broken_files(imported, content, choices, message):
    with pytest.raises(InputError, match=f"a.ldtk: .*{message}"):
        imported("a.ldtk", content, **choices)


@pytest.mark.parametrize(
    ("name", "choices", "size"),
    [
        ("AutoLayers_1_basic", {}, (37, 26)),
        ("Entities", {}, (51, 29)),
        ("SeparateLevelFiles", {"level": "World_Level_1"}, (15, 15)),
    ],
)
def test_projects_as_ldtk_saves_them(public_data, name, choices, size):
    found = import_map(public_data("ldtk") / f"{name}.ldtk", Choices(**choices)).map
    assert found.bounds == (0, 0, *size)
    assert 0 < found.to_grid().solid().mean() < 1
