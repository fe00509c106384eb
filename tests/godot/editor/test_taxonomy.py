import shutil

import pytest

from support.editor import drive_editor, editor_project
from support.games import drawn_level
from wits.host import bundle
from wits.maps.generators import generate_map

MAPS = {
    "market": ("towns", False),
    "harbour": ("towns", False),
    "marsh": ("open", True),
    "moor": ("open", True),
    "meadow": ("open", False),
    "mine": ("caves", True),
    "keep": ("rooms", False),
    "hedges": ("mazes", False),
    "catacombs": ("mazes", True),
}


@pytest.fixture(scope="module")
def seen(engine, tmp_path_factory):
    project = editor_project(tmp_path_factory)
    for seed, (name, (kind, weighted)) in enumerate(MAPS.items()):
        generate_map(kind, 80, 80, seed, weighted=weighted).save(project / f"{name}.wmap")
    for name, picture in ("hall", "P...E"), ("alley", "P..E"):
        drawn_level(picture).save(project / f"{name}.wmap")
    drawn_level("#").save(project / "rock.wmap")
    shutil.copy(bundle.DEMO / "scenarios/arena.wbattle", project)
    return drive_editor(engine, project, "taxonomy.gd")


def test_the_tree_has_every_map_and_a_best_algorithm_for_each_branch(seen):
    rows = seen["Maps"]["rows"]
    assert sorted(row[1] for row in rows) == sorted([*MAPS, "hall", "alley"])
    assert len([row for row in rows if row[2]]) == 4
    assert "Left out: rock.wmap: there is no room to walk." in seen["Maps"]["words"]


def test_a_click_opens_the_map(seen):
    assert seen["opened"] == f"res://{seen['Maps']['rows'][2][1]}.wmap"


def test_levels_that_play_alike_are_pointed_out(seen):
    assert "Play alike: alley, " in seen["Arcade Levels"]["words"]
    assert "Play alike: harbour, market" in seen["Maps"]["words"]
    assert len(seen["Arcade Levels"]["rows"]) == 4


def test_one_battle_makes_no_tree(seen):
    assert "at least two battles" in seen["Battles"]["words"]
