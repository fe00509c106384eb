import shutil

import pytest

from support.editor import drive_editor, editor_project
from wits.host import bundle

YARD = """wmap 1
size 4 3
terrain . open 1 ground
terrain # solid 1 wall
rows
....
....
....
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = editor_project(tmp_path_factory)
    (project / "maps").mkdir()
    (project / "maps/yard.wmap").write_text(YARD)
    (project / "level.tscn").write_text('[gd_scene format=3]\n[node name="Level" type="Node"]\n')
    (project / "foreign.onnx").write_text("no model")
    shutil.copy(bundle.MODELS / "path_selector.onnx", project)
    shutil.copy(bundle.DEMO / "scenarios/arena.wbattle", project)
    return project


@pytest.fixture(scope="module")
def seen(engine, project):
    return drive_editor(engine, project, "guarding.gd")


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (
            "opened",
            [True, ["res://path_selector.onnx", "res://arena.wbattle", "res://maps/yard.wmap"]],
        ),
        ("unsaved after the inspector", ["res://maps/yard.wmap"]),
        ("shortest without diagonals", "10.0"),
        ("stroke undone", ["#... .... ....", True]),
        ("inspector undone", ["#... .... ....", False]),
        ("undone from 2D", [True, "res://maps/yard.wmap", ".... .... ...."]),
        ("unsaved after discarding", []),
        ("merge after Ctrl+S", [True, True]),
        ("merge after running a scene", [True, True]),
        ("merge after the inspector", [True, True]),
        ("merge after training", [True, True]),
        ("merge after growing a tree", [True, True]),
        ("training began on the merge", False),
        ("growing a tree began on the merge", False),
        ("overwritten when asked", True),
        ("playtest's wall", [1, []]),
        ("playtest left the file", True),
        ("playtest's wall kept", "#... ..#. ...."),
        ("renamed and deleted", ["res://picker.onnx", "res://levels/court.wmap"]),
        ("deleted while unsaved", ["res://levels/court.wmap"]),
        ("process lives", False),
        ("after disabling", "#... .... .###"),
    ],
)
def test_guarding(seen, step, expected):
    assert seen[step] == expected


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("typed", "solid 1 hedge"),
        ("typed", "open 2.5 ground"),
        ("saved again", "....\n...#\n"),
    ],
)
def test_nothing_is_dropped(seen, step, words):
    assert words in seen[step]


@pytest.mark.usefixtures("seen")
def test_a_moved_file_does_not_come_back(project):
    assert [path.name for path in project.rglob("*.wmap")] == ["court.wmap"]


@pytest.mark.usefixtures("seen")
def test_tabs_and_work_that_was_not_asked_about_come_back(engine, project):
    with (project / "levels/court.wmap").open("a") as pulled:
        pulled.write("\n")
    assert drive_editor(engine, project, "reopening.gd") == {
        "asked about the pull": True,
        "tabs": ["res://levels/court.wmap", "res://picker.onnx"],
        "restored": "#... .##. .###",
        "undone": ["#... .... .###", []],
        "asked about the job": True,
    }
