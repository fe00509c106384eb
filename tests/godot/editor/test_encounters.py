import json
import shutil

import pytest

from support.editor import drive_editor, editor_project
from wits.battles import Battle, Ranker, Scenario, play_match
from wits.host import bundle
from wits.models import Model

SKIRMISH = bundle.DEMO / "scenarios/skirmish.wbattle"
RANKER = bundle.MODELS / "tactics_ranker.onnx"
HEXAGONS = "wmap 1\nsize 8 6\nhexagons odd_rows\nterrain . open 1 ground\nrows\n" + "........\n" * 6


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = editor_project(tmp_path_factory)
    for file in "scenarios/skirmish.wbattle", "maps/skirmish.wmap":
        (project / file).parent.mkdir()
        shutil.copy(bundle.DEMO / file, project / file)
    (project / "maps/hexes.wmap").write_text(HEXAGONS)
    for model in RANKER, bundle.MODELS / "battle_ranker.onnx":
        shutil.copy(model, project)
    ambush = json.loads(SKIRMISH.read_text())
    del ambush["map"]
    ambush["teams"] = [
        {"name": "Blue", "members": [{"unit": "knight", "count": 2}, "archer"]},
        {"name": "Red", "members": ["knight", "archer", "mage"]},
    ]
    (project / "ambush.wbattle").write_text(json.dumps(ambush))
    return project


@pytest.fixture(scope="module")
def seen(engine, project):
    return drive_editor(engine, project, "encounters.gd")


def replayed(turn):
    battle = Battle(Scenario.load(SKIRMISH), 0)
    for number, choice in enumerate(turn["choices"]):
        if number in turn["widened"]:
            battle.widen()
        battle.act(choice)
    assert str(battle.hash()) == turn["hash"]
    return battle


def by_cell(heat):
    return {(x, y): value for x, y, value in heat}


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("dropped", "maps/hexes.wmap"),
        ("on hexagons", [{"unit": "mage", "at": [2, 3]}, [[4, 1, 2, 3]]]),
        ("removal undone", True),
        ("flaws", [["(6, 2)", True], ["(9, 13)", False]]),
        ("mended", [[], ""]),
        ("unknown", []),
        ("walled in", [["(4, 7)", True]]),
        ("moved", ["../levels/skirmish.wmap", "", []]),
        ("undone after the move", ["../levels/skirmish.wmap", "", 0.35]),
        ("unfit", ["battle_ranker.onnx"]),
        ("to train", "res://tactics_ranker.onnx"),
    ],
)
def test_encounters(seen, step, expected):
    assert seen[step] == expected


def test_forms_without_a_map_have_no_fields_for_one(seen):
    assert "Hit Chance" in seen["form without a map"]
    assert "Range" not in seen["form without a map"]


def test_a_dropped_unit_is_a_waiting_member_or_else_a_new_one(seen):
    assert seen["placed"]["teams"][0]["members"] == [
        {"unit": "knight", "at": [4, 7]},
        "knight",
        "archer",
        {"unit": "ogre", "at": [4, 9]},
        {"unit": "mage", "at": [6, 2]},
    ]
    assert "swap_sides" not in seen["placed"]["rules"]


def test_what_was_painted_and_typed_is_saved(seen):
    saved = json.loads(seen["saved"])
    blue, red = saved["teams"]
    assert blue["members"][0] == {"unit": "paladin", "at": [4, 7]}
    assert blue["spawn"] == [[0, 4, 2, 2], [0, 6]]
    area = [[8, 13, 3, 2], [7, 14]]
    assert blue["objective"] == {"type": "reach", "area": area, "unit": "paladin"}
    assert red["objective"] == {"type": "hold", "area": [[9, 6, 3, 3]]}
    assert {"max_range": 2, "area": "cross", "friendly_fire": True}.items() <= (
        saved["skills"][0].items()
    )
    assert [saved["units"][index]["movement"] for index in (0, 2)] == ["ranger"] * 2
    assert saved["terrain"][0] == {"id": "forest", "cover": 0.5}


@pytest.mark.usefixtures("seen")
def test_a_scenario_that_was_closed_follows_its_map_and_keeps_its_layout(project):
    expected = SKIRMISH.read_text().replace("../maps/", "../levels/")
    assert (project / "scenarios/skirmish.wbattle").read_text() == expected


def test_the_heat_maps_hold_the_numbers_of_the_library(seen):
    battle = replayed(seen["score"])
    assert by_cell(seen["Movement Cost"]) == pytest.approx(battle.destinations())
    rows = (bundle.DEMO / "maps/skirmish.wmap").read_text().split("rows\n")[1].split()
    ground = [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c not in "#~T"]
    threats = {cell: battle.threat(0, cell) for cell in [*ground, *battle.destinations()]}
    assert by_cell(seen["Threat"]) == pytest.approx({k: x for k, x in threats.items() if x})
    battle.widen()
    scores = Ranker(Model.load(RANKER), battle.scenario).score(battle)
    rising = sorted(zip(scores.tolist(), (c.destination for c in battle.candidates()), strict=True))
    best = {cell: score for score, cell in rising}
    assert by_cell(seen["score"]["heat"]) == pytest.approx(best, abs=1e-3)
    assert seen["reasons"]


def test_clicks_give_the_order_and_going_back_keeps_it(seen):
    battle = replayed(seen["score"])
    battle.widen()
    taken = battle.candidates()[seen["taken over"]["choices"][-1]]
    assert [taken.skill, str(taken.destination), str(taken.aim)] == seen["ordered"]
    assert seen["back"] == seen["taken over"]
    assert f"moves to {taken.destination}" in seen["log"]


def test_a_script_scores_the_battle_that_is_shown(seen):
    cells = replayed(seen["script"]).destinations()
    assert by_cell(seen["script"]["heat"]) == {cell: cell[0] for cell in cells}


def test_a_battle_is_played_to_its_end(seen):
    outcome = ["Winner: Blue", "Winner: Red", "A draw"][replayed(seen["end"]).winner]
    assert outcome in seen["end"]["words"]


def test_the_playtest_fits_between_the_docks_of_a_small_window(seen):
    width, height = seen["least size"]
    assert width < 700
    assert height < 540


def test_the_win_rate_is_that_of_the_library(seen):
    match = play_match(Scenario.load(SKIRMISH), Model.load(RANKER), "greedy", 10)
    assert seen["win rate"] == f"{match.win_rate:.1%}"
