import json
import os
import shutil

import numpy as np
import pytest

from support import SAMPLES, rpg_maker
from support.editor import drive_editor, editor_project
from wits.battles import Battle, PolicyScript, Ranker, Scenario, play_match
from wits.battles.importers import import_scenario
from wits.battles.layout import format_scenario
from wits.host import bundle

ARENA = (bundle.DEMO / "scenarios/arena.wbattle").read_text()
CELLAR = json.loads((SAMPLES / "version1.wbattle").read_text())
SEED = 7


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = editor_project(tmp_path_factory)
    (project / "arena.wbattle").write_text(ARENA)
    shutil.copy(bundle.MODELS / "battle_ranker.onnx", project)
    cellar = format_scenario(CELLAR)
    misspelt = cellar.replace('"stats": {', '"stats": {"atack": 3, ', 1)
    (project / "misspelt.wbattle").write_text(misspelt)
    (project / "comma.wbattle").write_text(cellar.replace('"version": 1,', '"version": 1'))
    (project.parent / "broken.csv").write_text("name;hp\nKnight;lots\n")
    (project.parent / "balance.csv").write_text("name;hp\nKnight;999\n")
    rpg_maker.write(project.parent / "Lantern Road/data", rpg_maker.project())
    return project


@pytest.fixture(scope="module")
def seen(engine, project):
    size = (1600, 900) if os.environ.get("WITS_SCREENSHOTS") else (1280, 720)
    return drive_editor(engine, project, "battles.gd", size)


def replayed(arena, choices):
    battle = Battle(arena, SEED)
    for choice in choices:
        battle.act(choice)
    return battle


def test_a_new_battle_is_a_contest_that_skill_decides(seen):
    starter = Scenario(json.loads(seen["starter"]))
    assert seen["starter"] == format_scenario(starter.data)
    rates = [play_match(starter, each, "scripted", 300).win_rate for each in ("random", "scripted")]
    assert rates[0] < 0.3 < rates[1] < 0.95


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("at the field", "Must be from 0 to 1000000000, not -2"),
        ("a taken id", "The id 'heal' is taken."),
        ("asked before deleting", "'burn' is used by the skill flame."),
        ("users of Skills", "is used by the unit mage."),
        ("users of Units", "is used by the team Heroes."),
        ("users of Rules", "'fire' is used by the unit goblin, the skill fire, the status burn."),
        ("asked before saving", "new_battle.wbattle has changed on disk"),
        ("misspelt", "Unknown field"),
        ("not JSON", "line "),
        ("outcome", "Winner: "),
        ("traceback", 'policy.py", line 3, in score'),
        ("traceback of a match", "ZeroDivisionError"),
        ("notes", "The effect 'escape' was left out: Flee."),
    ],
)
def test_what_the_designer_reads(seen, step, words):
    assert words in seen[step]


def test_nothing_is_lost_until_the_designer_agrees(seen):
    assert seen["kept after cancelling"] == ["burn"]
    assert seen["nothing deleted"]
    assert seen["merge kept"]


def test_a_form_changes_its_fields_and_a_rename_its_references(seen):
    expected = json.loads(seen["starter"])
    expected["skills"][1] |= {"id": "flame", "name": "Flame", "mp_cost": 9}
    expected["skills"][1] |= {"cooldown": 2, "hit_chance": 0.85}
    expected["skills"][1]["effects"].append({"type": "cleanse"})
    expected["units"][1]["skills"][1] = "flame"
    assert seen["undone target"] == "enemy"
    assert seen["saved while typing"] == format_scenario(expected)


def test_tables_menus_and_deleting(seen):
    data = Scenario(json.loads(seen["edited"])).data
    copy = data["units"][1]
    assert (copy["id"], copy["stats"]["max_hp"]) == ("fighter_2", 333)
    assert copy["skills"] == ["attack", "heal"]
    assert data["teams"][1]["members"][-1] == "fighter_2"
    assert [each["type"] for each in data["skills"][1]["effects"]] == ["damage", "cleanse"]
    assert (data["skills"][1]["element"], data["units"][3]["element_rates"]) == (
        "heat",
        {"heat": 1.5},
    )


def test_each_edit_is_one_undo_step(seen):
    assert seen["all undone"] == seen["starter"]


def test_an_edit_changes_nothing_else_in_the_file(seen):
    assert seen["arena"] == ARENA.replace('"role": "attacker"', '"role": "tank"', 1)


def test_broken_files_open_and_are_mended(seen):
    assert seen["misspelt, mended"] == format_scenario(CELLAR)
    assert seen["not JSON, mended"] == ""


def test_the_watched_battle_is_the_one_that_python_plays(seen, arena, shipped_ranker):
    battle, ranker = Battle(arena, SEED), Ranker(shipped_ranker, arena)

    def scores():
        return (
            battle.score("scripted") if battle.units()[battle.actor].team else ranker.score(battle)
        )

    for _ in range(14):
        battle.act(scores().argmax())
    assert seen["stepped"] == seen["back"]
    assert seen["stepped"][1] == str(battle.hash())
    shown = [float(row[3]) for row in seen["candidates"]]
    assert shown == pytest.approx(sorted(scores(), reverse=True), abs=1e-3)


def test_the_reasons_account_for_the_best_candidates_lead(seen):
    effects = {row[0]: float(row[3]) for row in seen["reasons"]["rows"]}
    scores = np.array(seen["reasons"]["scores"])
    assert sum(effects.values()) == pytest.approx(scores.max() - scores.mean(), abs=0.15)
    assert "Skill" in effects


def test_a_side_that_is_taken_over_waits_and_plays_what_is_chosen(seen, arena):
    *before, choice = seen["taken over"]
    battle = replayed(arena, before)
    assert seen["waits for the designer"]
    assert battle.units()[battle.actor].team == 1
    assert choice == np.argsort(-battle.score("scripted"), kind="stable")[2]


def test_a_match_shows_the_win_rate_with_its_interval(seen, arena):
    result = play_match(arena, "greedy", "scripted", 400)
    interval = "{:.1%} to {:.1%}".format(*result.interval)
    assert seen["cancelled"] == []
    assert seen["matches"][2][:5] == [
        "Greedy vs. Scripted",
        "400",
        "",
        f"{result.win_rate:.1%}",
        interval,
    ]


def test_a_script_runs_once_started_and_follows_its_file(seen, arena):
    words, has_begun = seen["before it is started"]
    assert "Press Run Script" in words
    assert not has_begun
    choices, scores = seen["template"]
    template = PolicyScript(bundle.ADDON / "editor/worker/templates/policy.py")
    assert scores == pytest.approx(template.score(replayed(arena, choices)))
    assert seen["reloaded"] == list(range(len(scores)))


def test_every_tab_fits_between_the_docks(seen):
    assert seen["too large"] == []


def test_imports(seen, project):
    message, is_refused = seen["broken import"]
    assert "line 2, column 'hp': expected a number, not 'lots'" in message
    assert is_refused
    assert (seen["merged"], seen["merge undone"]) == (999, 430)
    marsh = import_scenario([project.parent / "Lantern Road"], troop="Marsh").scenario
    assert seen["imported"] == format_scenario(marsh.data)
    assert seen["train"] == ["res://marsh.wbattle"]
