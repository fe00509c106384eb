import shutil

import pytest

from support import SAMPLES
from support.editor import drive_editor, editor_project
from wits.host import bundle
from wits.maps import Map
from wits.maps.generators import generate_map


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = editor_project(tmp_path_factory)
    art = project.parent / "art"
    art.mkdir()
    (art / "cave.csv").write_text("rock;rock;rock\nrock;sand;sand\nrock;sand;rock\n")
    (art / "ragged.txt").write_text("####\n#..#\n#.#\n####\n")
    for name in ("yard.map", "yard.map.scen"):
        shutil.copy(SAMPLES / name, art)
    shutil.copy(bundle.DEMO / "levels/tiles.png", art)
    ruins = (bundle.DEMO / "levels/ruins.json").read_text()
    (art / "ruins.json").write_text(ruins.replace("Collisions", "Stones"))
    return project


@pytest.fixture(scope="module")
def seen(engine, project):
    return drive_editor(engine, project, "importing.gd")


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("may import before choosing", False),
        ("imported", "### #aa #a#"),
        ("followed", ["### aaa aa# marker 1 1 spawn", []]),
        ("while asked", "### aaa #a# marker 1 1 spawn"),
        ("imported again", "a## aaa aaa marker 1 1 spawn"),
        ("undone", "### aaa #a# marker 1 1 spawn"),
        ("followed while closed", "(4, 2)"),
        ("changes left", {}),
        (
            "offered by eye",
            ["Wall", "Layer Ground", "Tile tiles:3", "Property terrain=mud", "Property weight=3"],
        ),
        ("picked", ['solid_layer "Stones"', 'solid_tile "tiles:3"']),
        ("problems", "3 of 4"),
        ("generated", "res://towns.wmap"),
    ],
)
def test_importing(seen, step, expected):
    assert seen[step] == expected


def test_a_broken_file_is_explained_and_makes_no_map(seen, project):
    words, may_import = seen["broken"]
    assert "ragged.txt: line 3" in words
    assert not may_import
    assert not (project / "ragged.wmap").exists()


def test_the_generated_map_is_the_generators(seen, project):
    made = Map.load(project / "towns.wmap")
    assert (made.cells == generate_map("towns", 80, 48, 0, weighted=True).cells).all()
