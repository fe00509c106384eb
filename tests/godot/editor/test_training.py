import shutil
import site
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from support.editor import drive_editor, editor_project
from wits.host import bundle


def make_environment(folder, has_wits):
    """A real environment: an empty one, or one with all of ours but torch."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    for entry in Path(site.getsitepackages([sys.prefix])[0]).iterdir() if has_wits else ():
        if not entry.name.startswith("torch"):
            (packages / entry.name).symlink_to(entry)


@pytest.fixture(scope="module")
def seen(engine, tmp_path_factory):
    project = editor_project(tmp_path_factory)
    shutil.copy(bundle.MODELS / "battle_ranker.onnx", project)
    shutil.copy(bundle.DEMO / "scenarios/arena.wbattle", project)
    make_environment(project.parent / "bare", has_wits=False)
    make_environment(project.parent / "lacking", has_wits=True)
    return drive_editor(engine, project, "training.gd")


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("model page", "It picks skills and targets"),
        ("absent", "This needs Python 3.11 or later"),
        ("absent on the set-up page", "create an environment"),
        ("bare", "package is not installed"),
        ("lacking", "training needs torch"),
        ("lacking on the set-up page", "Training needs torch==2.13.0."),
        ("ready", "Everything that training needs is installed."),
        ("killed", "Python stopped before it had finished"),
        ("verdict", "does worse than battle_ranker.onnx"),
        ("changed meanwhile", "has changed since the training began"),
        ("loaded model trained on", "res://arena.wbattle"),
    ],
)
def test_the_editor_says(seen, step, words):
    assert words in seen[step]


def test_an_interrupted_job_leaves_no_process_and_the_old_model(seen):
    assert not seen["killed process lives"]
    assert not seen["cancelled process lives"]
    assert "stopped" not in seen["cancelled"]
    assert seen["old model kept so far"]


def test_the_result_is_compared_before_it_is_kept(seen):
    assert [row[0] for row in seen["comparison"]] == ["new", "current", "scripted, with no model"]
    assert seen["points"] == 4
    assert seen["asked before closing"]
    assert seen["asked before training again"]


def test_the_new_model_is_calibrated_for_both_teams(seen):
    assert seen["win rates"] == [True, True]
