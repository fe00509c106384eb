import copy
from functools import reduce
from operator import getitem

import pytest

from support import rpg_maker
from support.rpg_maker import effect, enemy, skill, troop
from wits.battles import play_match
from wits.battles.importers import import_scenario
from wits.battles.importers.rpg_maker.formulas import translate
from wits.errors import InputError


@pytest.fixture
def imported(tmp_path):
    def run(files=None, **options):
        folder = rpg_maker.write(tmp_path / "data", files or rpg_maker.project())
        return import_scenario([folder], **options)

    return run


def by_id(result, kind):
    return {entry["id"]: entry for entry in result.scenario.data[kind]}


def noted(result, *words):
    return any(all(word in note for word in words) for note in result.notes)


def test_an_actor_has_its_class_level_equipment_and_traits(imported):
    wren = by_id(imported(), "units")["wren"]
    assert wren["stats"] == {
        "max_hp": 306,
        "max_mp": 46,
        "attack": 22 + 10,
        "defense": (18 + 2) * 1.5,
        "magic": 20,
        "resistance": 16,
        "speed": 26,
        "accuracy": 0.85,
    }
    assert (wren["skills"], wren["immunities"]) == (["strike", "brace", "cinder"], ["venom"])
    veteran = by_id(imported(level=8), "units")["wren"]
    assert (veteran["stats"]["max_hp"], veteran["skills"][-1]) == (316, "rouse")


def test_skills_and_states_carry_over_and_separators_do_not(imported):
    result = imported()
    skills, statuses = by_id(result, "skills"), by_id(result, "statuses")
    assert list(skills) == ["strike", "brace", "cinder", "rouse", "sting"]
    assert skills["cinder"] == {
        "id": "cinder",
        "name": "Cinder",
        "target": "enemy",
        "mp_cost": 5,
        "element": "flame",
        "effects": [{"type": "damage", "amount": "60 + a.magic * 2 - b.resistance"}],
    }
    assert skills["rouse"]["effects"] == [{"type": "revive", "amount": "b.max_hp * 0.25"}]
    assert [each["type"] for each in skills["sting"]["effects"]] == ["damage", "status"] * 2
    assert statuses["braced"]["multiply"] == {"damage_taken": 0.5}
    assert (statuses["venom"]["damage"], statuses["venom"]["harmful"]) == ("b.max_hp * 0.1", True)
    assert (statuses["dazed"]["stun"], statuses["dazed"]["duration"]) == (True, 3)
    assert statuses[by_id(result, "units")["沼の蛇"]["passives"][0]]["heal"] == "b.max_hp * 0.05"
    assert play_match(result.scenario, "scripted", "random", 50).win_rate > 0.5


@pytest.mark.parametrize(
    "words", [("TP", "Sting"), ("escape", "Flee"), ("counter attack", "Dazed"), ("Items",)]
)
def test_what_is_not_carried_over_is_listed(imported, words):
    assert noted(imported(), *words)


def test_a_troop_is_chosen_by_name_or_number(imported):
    first = imported()
    assert first.troops == {1: "Moth*2", 3: "Marsh"}
    assert first.scenario.data["teams"][1]["members"] == [{"unit": "moth", "count": 2}]
    for wanted in "marsh", "3":
        assert imported(troop=wanted).scenario.data["teams"][1]["members"] == ["沼の蛇", "moth"]
    with pytest.raises(InputError, match=r"no troop 'Bog'; the troops are 'Moth\*2', 'Marsh'"):
        imported(troop="Bog")


def test_past_the_limit_of_units_the_troop_stays_and_the_rest_are_named(imported):
    files = rpg_maker.project()
    files["Enemies"] = [enemy("Wisp")] * 98 + [enemy("Forgotten"), enemy("Д" * 60)]
    files["Troops"] = [troop("Last", 100)]
    result = imported(files)
    assert len(result.scenario.unit_ids) == 64
    assert result.scenario.data["teams"][1]["members"] == ["д" * 28]
    assert noted(result, "limit of 64", "Forgotten")


def test_every_scope_damage_type_and_effect_gives_a_scenario_that_plays(imported):
    files = rpg_maker.project()
    codes = 11, 12, 13, 21, 22, 31, 32, 33, 34, 41, 42, 43, 44, 99
    files["Skills"] += [
        skill("Odd", "a.mat", (scope + code) % 7, 9, [effect(code, number)], scope=scope, repeats=9)
        for scope in range(16)
        for code in codes
        for number in (0, 1, 2, 7)
    ]
    files["Enemies"][0] = enemy("Moth", skills=range(1, len(files["Skills"]) + 5))
    assert play_match(imported(files).scenario, "random", "random", 20).mean_rounds >= 1


def test_a_project_is_found_from_its_root_or_a_file_in_any_case(tmp_path, imported):
    expected = imported().scenario.data
    folder = rpg_maker.write(tmp_path / "game/www/data", rpg_maker.project())
    for file in list(folder.iterdir()):
        content = b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n")
        file.unlink()
        (folder / file.name.lower()).write_bytes(content)
    for path in tmp_path / "game", folder / "troops.json":
        assert import_scenario([path]).scenario.data == expected


def test_a_broken_file_is_named_with_its_line(imported, tmp_path):
    files = rpg_maker.project()
    files["Enemies"][2]["params"][1] = "lots"
    with pytest.raises(InputError, match=r"Enemies.json: line 5, entry 3: params\[1\]: expected a"):
        imported(files)
    (tmp_path / "data/Enemies.json").write_text('[\nnull,\n{"id":1,')
    with pytest.raises(InputError, match=r"Enemies\.json: line 3"):
        import_scenario([tmp_path / "data"])
    (tmp_path / "data/Enemies.json").unlink()
    with pytest.raises(InputError, match=r"Enemies\.json is missing"):
        import_scenario([tmp_path / "data"])


def paths_in(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 1)):
            yield (*path, key)
            yield from paths_in(value[key], (*path, key))


def test_an_odd_value_anywhere_is_imported_or_explained(tmp_path):
    original, outcomes = rpg_maker.project(), set()
    for name, content in original.items():
        rpg_maker.write(tmp_path, original)
        for path in (path for path in paths_in(content) if len(path) > 1):
            for value in None, -3, "odd", []:
                changed = copy.deepcopy(content)
                reduce(getitem, path[:-1], changed)[path[-1]] = value
                rpg_maker.write(tmp_path, {name: changed})
                try:
                    outcomes.add(bool(import_scenario([tmp_path]).scenario.unit_ids))
                except InputError as error:
                    outcomes.add(str(error).count(f"{name}.json") == 1 and "explained")
    assert outcomes == {True, "explained"}


@pytest.mark.parametrize(
    ("source", "formula", "change"),
    [
        ("(a.atk-b.def)*2-(1-a.agi)", "(a.attack - b.defense) * 2 - (1 - a.speed)", None),
        ("Math.max(1, a.mat, .5);", "max(max(1, a.magic), 0.5)", None),
        ("b.hp === b.mhp ? 9 : Math.ceil(b.hp)", "if(b.hp == b.max_hp, 9, -floor(-b.hp))", None),
        ("a.hp > 1 && !b.mp", "if(a.hp > 1, b.mp == 0, 0)", None),
        ("9 / a.hpRate() // desperate", "9 / (a.hp / a.max_hp)", None),
        ("var d = a.atk + 1; Math.pow(d, 2)", "(a.attack + 1) * (a.attack + 1)", None),
        (
            "if (a.mp < 5) { 1 } else { a.hp % 7 }",
            "if(a.mp < 5, 1, a.hp - 7 * floor(a.hp / 7))",
            None,
        ),
        ("a.luk * 2", "12 * 2", "luk counts as 12"),
        ("v[3] + 4", "0 + 4", "variables"),
        ("Math.randomInt(11)", "(11 - 1) * 0.5", "mean"),
        ("a.addState(4); b.isStateAffected(4) ? 8 : 2", "if(0, 8, 2)", "addState"),
        ("$gameParty.gold()", None, None),
        ("if (a.hp) { d = 2 } d", None, None),
        ("a.atk *", None, None),
        ("(" * 5000, None, None),
        ("x = a.hp;" + "x = x * x;" * 99, None, None),
    ],
    ids=lambda value: str(value)[:24],
)
def test_formulas(source, formula, change):
    translation = translate(source, {"luk": 12})
    assert translation.formula == formula
    assert change in translation.changes[0] if change else not translation.changes
