import json

import pytest

from support.grids import picture
from wits.errors import InputError
from wits.importers import ChoiceNeededError, Choices, import_map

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
        (project(level("One")), {"level": "Six"}, "there is no 'Six'"),
        (project(level("One")), {"solid_property": ["x"]}, "--solid-property does not apply"),
        (project(level("One", [9] * 6)), {}, "layer 'Land' has no value 9"),
        (project(level("One", [1])), {}, "damaged"),
        (project(level("One"))[:-5], {}, "line 1, column"),
    ],
    ids=range(6),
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
