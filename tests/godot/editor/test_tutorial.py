"""From an empty project to an exported game. The game's script is the one that the page shows."""

import shutil

import pytest

from support.editor import drive_editor, editor_project
from support.manual import samples
from support.programs import run_cleanly
from wits.shipping.godot.export import write_preset

SCENE = """[gd_scene format=3]

[ext_resource type="Script" path="res://main.gd" id="1"]

[node name="World" type="Node2D"]
script = ExtResource("1")
"""


@pytest.fixture(scope="module")
def project(engine, tmp_path_factory):
    project = editor_project(tmp_path_factory)
    (project / "main.gd").write_text(samples("gdscript")["tutorial_0"])
    (project / "main.tscn").write_text(SCENE)
    with (project / "project.godot").open("a") as settings:
        settings.write('[application]\nrun/main_scene="res://main.tscn"\n')
    write_preset(project, engine.release_template())
    (project.parent / "build").mkdir()
    return project


@pytest.fixture(scope="module")
def seen(engine, project):
    return drive_editor(engine, project, "tutorial.gd", expected=["path_selector.onnx is stale"])


def test_the_learner_arrives_by_a_longer_way(seen):
    default, learner, _ = seen["race"]
    assert default[1] == learner[1] == "1 of 1"
    assert float(learner[2]) > float(default[2])


def test_training_is_compared_and_follows_the_open_file(seen):
    assert [row[0] for row in seen["comparison"]][:2] == ["new", "default, with no model"]
    assert seen["offered for a battle"] == "first.wbattle"


def test_the_exported_game_uses_the_trained_model_without_the_project(seen, project, tmp_path):
    moved = shutil.move(project.parent / "build", tmp_path / "Ça bouge")
    shutil.rmtree(project)
    game = [moved / "game.x86_64", "--headless", "--fixed-fps", 20, "--quit-after", 600]
    assert "Status 0, selector true" in run_cleanly(*game, env={"HOME": str(tmp_path)})
