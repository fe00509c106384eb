import json
from functools import reduce
from operator import getitem

import jsonschema
import pytest

from support import SAMPLES
from wits.battles import Battle, Ranker, Scenario, play_match
from wits.errors import InputError
from wits.host import bundle

SAMPLE, TACTICS = SAMPLES / "version1.wbattle", SAMPLES / "version1_tactics.wbattle"
SCHEMA = jsonschema.Draft202012Validator(
    json.loads((bundle.ADDON / "wbattle.schema.json").read_text())
)
REMOVED = ...
AMOUNT = ("skills", 0, "effects", 0, "amount")


def changed(path, value, sample=SAMPLE):
    data = json.loads(sample.read_text())
    parent = reduce(getitem, path[:-1], data)
    if value is REMOVED:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return data


def paths_in(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths_in(value[key], (*path, key))


def fits_schema(data, path):
    """The sample fits, so only the entry that was changed is checked. That is much quicker."""
    key = path[0]
    if len(path) == 1:
        return SCHEMA.is_valid(data)
    schema, part = SCHEMA.schema["properties"][key], data[key]
    if len(path) > 2 and "items" in schema:
        schema, part = schema["items"], part[path[1]]
    return SCHEMA.evolve(schema=schema).is_valid(part)


@pytest.mark.parametrize(
    "path", [SAMPLE, TACTICS, *bundle.DEMO.glob("scenarios/*.wbattle")], ids=lambda p: p.name
)
def test_shipped_scenarios_fit_the_schema_and_play(path):
    SCHEMA.validate(json.loads(path.read_text()))
    assert play_match(Scenario.load(path), "scripted", "random", 20).win_rate > 0.25


@pytest.mark.parametrize("sample", [SAMPLE, TACTICS], ids=["plain", "tactics"])
def test_the_library_refuses_whatever_the_published_schema_does(sample):
    """The library is stricter only about references, formulas and fields that must agree."""
    for path in paths_in(json.loads(sample.read_text())):
        for value in REMOVED, None, -1, 0, 0.5, 2, 2e4, 1e10, True, "", "rat", [], {}, {"odd": 1}:
            data = changed(path, value, sample)
            try:
                Scenario(data)
            except InputError as error:
                beyond_schema = any(
                    words in str(error)
                    for words in (
                        "there is no",
                        "character",
                        "twice",
                        "revived",
                        "min_range",
                        "swap_sides",
                    )
                )
                assert beyond_schema or not fits_schema(data, path), (path, value, error)
            else:
                assert fits_schema(data, path), (path, value)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("version",), 2, "version 2.*update Wits"),
        (("version",), REMOVED, "the field 'version' is missing"),
        (("skills", 1, "mp_cost"), -1, r"skills\[1\].mp_cost: must be from 0"),
        (("skills", 1, "mp_cost"), "6", r"skills\[1\].mp_cost: expected a number, not a text"),
        (("skills", 1, "mpcost"), 1, r"skills\[1\].mpcost: unknown field.* mp_cost"),
        (("skills", 1, "id"), "hit", "'hit' is used twice"),
        (("skills", 1, "element"), "ice", "there is no element 'ice'"),
        (("skills", 1, "target"), "all", "'all' is not one of: enemy"),
        (("skills", 5, "target"), "ally", "only a skill's fallen_ally target can be revived"),
        (("units", 0, "skills", 1), "flam", r"units\[0\].skills\[1\]: there is no skill 'flam'"),
        (("units", 0, "stats", "max_hp"), float("nan"), "max_hp: must be from 1"),
        (("teams", 1, "members", 0, "count"), 62, "limit of 64 units"),
        (("skills",), [{"id": str(i)} for i in range(4097)], "limit of 4096"),
        (AMOUNT, "a.attack * b.armour", r"amount: character 14: 'armour' is not a stat"),
        (AMOUNT, "2 * (3 + 4", r"character 11: expected '\)'"),
        (AMOUNT, "1,5", "character 2: expected an operator"),
        (AMOUNT, "__import__('os')", "character 1: expected a number"),
        (AMOUNT, "(" * 65 + "1" + ")" * 65, "limit of 64 levels"),
        (AMOUNT, "-" * 100000 + "1", "limit of 64 levels"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_name_the_field(path, value, message):
    with pytest.raises(InputError, match=message):
        Scenario(changed(path, value))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{\n"version": 1,\n"skills": [}', "line 3, column 12"),
        (b"\n", "the file is empty"),
        (b"[1]", "expected an object"),
        (b'{"version": 1, "version": 1}', "'version' is given twice"),
        (b'{\n"name": "caf\xe9"}', "line 2: the text is not UTF-8"),
        (b"[" * 100, "line 1"),
        (b"[" * 100 + b"]" * 100, "limit of 32 levels"),
        (b"[" * 100000 + b"]" * 100000, "limit of 32 levels"),
        (b" " * (17 << 20), "limit of 16 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_broken_files(content, message, tmp_path):
    (tmp_path / "a.wbattle").write_bytes(content)
    with pytest.raises(InputError, match=f"a.wbattle: .*{message}"):
        Scenario.load(tmp_path / "a.wbattle")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(encoding, tmp_path):
    (tmp_path / "a.wbattle").write_text(SAMPLE.read_text(), encoding, newline="\r\n")
    assert Scenario.load(tmp_path / "a.wbattle").data == Scenario.load(SAMPLE).data


def test_an_edit_of_its_data_reaches_later_battles_alone(shipped_ranker):
    scenario = Scenario.load(SAMPLES / "boss.wbattle")
    earlier, ranker = Battle(scenario), Ranker(shipped_ranker, scenario)
    scenario.data["units"][0]["stats"]["max_hp"] = 999
    scenario.data["units"].reverse()
    later = Battle(scenario)
    first_units = [battle.units()[0] for battle in (earlier, later)]
    assert [(unit.id, unit.hp) for unit in first_units] == [("hero", 70), ("hero", 999)]
    assert len(ranker.score(later)) == len(ranker.score(earlier))
    scenario.data["skills"][0]["mp_cost"] = -3
    with pytest.raises(InputError, match="mp_cost: must be from 0"):
        Battle(scenario)


def test_naming_another_map_reads_it():
    scenario = Scenario.load(SAMPLES / "version1_tactics.wbattle")
    scenario.data["map"] = "gone.wmap"
    with pytest.raises(InputError, match=r"gone\.wmap: cannot be read"):
        Battle(scenario)
