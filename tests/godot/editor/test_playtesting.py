import shutil

import pytest

from support.editor import drive_editor, editor_project
from wits.host import bundle
from wits.maps import Map
from wits.navigation import Agent, Algorithm, Search

POCKET = b"""wmap 1
size 16 9
terrain . open 1 ground
terrain # solid 1 wall
rows
................
................
......####......
.........#......
.........#......
.........#......
.....#####......
................
................
"""
GRID, TRIP = Map.parse(POCKET).to_grid(), ((1, 4), (14, 4))


@pytest.fixture(scope="module")
def seen(engine, tmp_path_factory):
    project = editor_project(tmp_path_factory)
    (project / "pocket.wmap").write_bytes(POCKET)
    shutil.copy(bundle.MODELS / "path_selector.onnx", project)
    return drive_editor(engine, project, "playtesting.gd")


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("stepping back returns", [True, True]),
        ("scrubbed to the start", [0, "(1, 4)"]),
        ("painting leaves them be", True),
        ("the wall before it was painted", 0),
        ("walled off", "0 of 1"),
        ("goal dragged", ["2.0"] * 4),
        ("ran before being started", False),
        ("printed", True),
        ("stopped", "0 of 1"),
        ("script replayed", True),
        ("goal after changing tools", "(1, 4, 14, 4)"),
        ("goal in a wall", [["0 of 1", "0.0", ""]] * 4 + [["", "0.0", ""]]),
        ("goal off the map", True),
    ],
)
def test_playtesting(seen, step, expected):
    assert seen[step] == expected


@pytest.mark.parametrize(
    ("step", "algorithm"),
    [
        ("first race", "default"),
        ("after undoing", "default"),
        ("lrta", "lrta"),
        ("weighted lrta", "lrta:w=4"),
    ],
)
def test_the_table_shows_the_walk_that_python_makes(seen, step, algorithm):
    walk = Agent(GRID, Algorithm(algorithm)).walk(*TRIP)
    ratio = walk.cost / Search(GRID).find(*TRIP).cost
    name, arrived, cost, suboptimality, _, work = seen[step]
    assert (name, arrived, work) == (algorithm, "1 of 1", str(walk.work))
    assert (cost, suboptimality) == (f"{walk.cost:.1f}", f"{ratio:.3f}")


def test_an_agent_goes_round_a_wall_painted_in_its_way_and_does_so_again_in_a_replay(seen):
    assert seen["round the new wall"][1] == "1 of 1"
    assert float(seen["round the new wall"][2]) > float(seen["first race"][2]) + 4
    assert seen["replayed"] == seen["round the new wall"]


def test_only_the_learner_has_heat(seen):
    assert seen["Revisits"][0] == seen["Where Agents Get Stuck"][0] == "no revisits"
    assert seen["Learned Heuristic"][0] == "nothing learned"
    for heat in ("Revisits", "Learned Heuristic", "Where Agents Get Stuck"):
        assert "up to" in seen[heat][1]


def test_the_selector_shows_a_score_for_each_member(seen, shipped_selector):
    members = shipped_selector.metadata("wits.portfolio").split()
    assert seen["selector"].count("score ") == len(members)
    assert any(f"it picks {member}." in seen["selector"] for member in members)
    assert {"default", "lrta:w=4", "path_selector.onnx", *members} == {
        row[0] for row in seen["benchmark"]
    }


def test_a_large_map_gets_its_shortest_paths_too(seen):
    trips, cost = seen["on a large map"]
    assert trips == ["(1, 4, 14, 4)", "(100, 100, 200, 100)"]
    assert cost == f"{Search(GRID).find(*TRIP).cost + 100:.1f}"


def test_a_script_that_prints_without_end_leaves_only_its_last_lines(seen):
    assert seen["lines kept"] <= 500


def test_a_scripts_traceback_is_shown(seen):
    assert 'mine.py", line 2, in choose_move' in seen["traceback"]
