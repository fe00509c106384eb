import pytest

from support.editor import drive_editor, editor_project


@pytest.fixture(scope="module")
def seen(engine, tmp_path_factory):
    return drive_editor(engine, editor_project(tmp_path_factory), "tiles.gd")


def test_the_grid_and_its_playtest_follow_the_tiles(seen):
    size, weight, cost = seen["at first"]
    assert (size, weight, seen["playtest"]) == ("(12, 7)", 3, str(cost))
    assert cost > 13
    assert (seen["erased"][2], seen["playtest afterwards"]) == (9, "9.0")
    assert seen["without its scene"] == "1 of 1"


def test_the_viewport_tints_walls_alone(seen):
    assert seen["tints"] == [True, False]
    assert seen["hexagon tints"] == [True, False, False]


def test_the_grid_is_not_saved_with_the_scene(seen):
    assert "solid_layers = " in seen["scene"]
    assert "grid = " not in seen["scene"]
