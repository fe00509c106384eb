import copy
import csv
import io
import re

import pytest

from support import SAMPLES
from wits.battles.importers import import_scenario
from wits.battles.layout import format_scenario
from wits.errors import InputError
from wits.host import bundle

CRYPT = (SAMPLES / "sheets/crypt.csv").read_text()


@pytest.fixture
def imported(tmp_path):
    def run(text, name="sheet.csv", encoding="utf-8", into=None):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return import_scenario([tmp_path / name], into)

    return run


def resaved(delimiter=",", change=str, padding=0):
    out = io.StringIO()
    rows = [[*map(change, row), *[""] * padding] for row in csv.reader(io.StringIO(CRYPT))]
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def test_tables_become_a_scenario(imported):
    result = imported(CRYPT)
    data = result.scenario.data
    assert result.notes == []
    assert data["statuses"][1]["multiply"] == {"attack": 1.4}
    assert data["skills"][1] == {
        "id": "fire_bolt",
        "name": "Fire Bolt",
        "target": "enemy",
        "mp_cost": 6,
        "element": "fire",
        "hit_chance": 1,
        "effects": [
            {"type": "damage", "amount": "a.magic * 2.5"},
            {"type": "status", "status": "burn", "chance": 0.5},
        ],
    }
    assert data["units"][1]["skills"] == ["fire_bolt", "heal"]
    assert data["units"][2]["element_rates"] == {"fire": 2}
    assert data["teams"] == [
        {"name": "Heroes", "stat_scale": 1, "members": ["knight", "mage"]},
        {"name": "Undead", "stat_scale": 1.25, "members": [{"unit": "ghoul", "count": 3}]},
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (resaved(), "utf-8-sig"),
        (resaved("\t"), "utf-16"),
        (CRYPT.replace("\n", "\r"), "utf-8"),
        (resaved(";", lambda cell: re.sub(r"(\d)\.(\d)", r"\1,\2", cell)), "utf-8"),
        (resaved(",", lambda cell: {"1200": "1,200", "0.95": "95%"}.get(cell, cell)), "utf-8"),
        (resaved(";", lambda cell: f" {cell} ", padding=3) + ";;;\n\n", "utf-8"),
        ("sep=;\nCrypt balance;draft 2\n\n" + resaved(";"), "utf-8"),
        (re.sub("^Name.*", lambda row: row[0].upper(), CRYPT, flags=re.M), "utf-8"),
        (CRYPT.replace("Slash, War Cry", "SLASH; war_cry").replace("enemy", "Enemy"), "utf-8"),
        (CRYPT.replace(" - ", " \N{EN DASH} ").replace("HP", "\uff28\uff30"), "utf-8"),
    ],
    ids=[
        "bom",
        "utf16",
        "cr",
        "decimal-commas",
        "formatted",
        "blanks",
        "title",
        "upper-case",
        "references",
        "typographic",
    ],
)
def test_files_as_people_save_them_read_alike(imported, text, encoding):
    assert imported(text, encoding=encoding).scenario.data == imported(CRYPT).scenario.data


def test_a_file_for_each_table_reads_as_one_file_in_any_order(imported, tmp_path):
    expected = imported(CRYPT).scenario.data
    (tmp_path / "tables").mkdir()
    for table in CRYPT.split("\n\n"):
        title, rows = table.split("\n", 1)
        (tmp_path / f"tables/{title}.CSV").write_text(rows)
    assert import_scenario([tmp_path / "tables"]).scenario.data == expected


def test_a_lone_table_of_units_plays_and_says_what_was_assumed(imported):
    text = "Name;HP;ATK;Gold;Team;Count\nJäger;90;9;0;Us;\nWolf;30;5;2;Them;2\nTotal;120;14;2;;\n"
    result = imported(text, encoding="cp1252")
    teams = result.scenario.data["teams"]
    assert [team["members"] for team in teams] == [["jäger"], [{"unit": "wolf", "count": 2}]]
    for word in "Western European", "Gold", "line 4", "plain attack":
        assert word in " ".join(result.notes)


@pytest.mark.parametrize(
    ("title", "cells"), [("crit", "1 20"), ("Crit %", "1 20"), ("crit", "0.01 20%")]
)
def test_a_column_of_chances_is_read_as_a_whole(imported, title, cells):
    first, second = cells.split()
    units = imported(f"name,hp,{title}\nA,5,{first}\nB,5,{second}").scenario.data["units"]
    assert [unit["stats"]["critical"] for unit in units] == [0.01, 0.2]


def test_teams_may_have_a_row_for_each_member(imported):
    text = (
        CRYPT.split("Teams")[0] + "Team,Unit,Count\nA,Knight,\n,Mage / Ghoul,2\nB,Ghoul,1\nC,Mage,1"
    )
    result = imported(text)
    drawn = {"unit": ["mage", "ghoul"], "count": 2}
    assert [t["members"] for t in result.scenario.data["teams"]] == [["knight", drawn], ["ghoul"]]
    assert result.notes == ["A battle has two teams, so these were left out: C."]


def test_a_unit_s_own_name_is_not_taken_for_a_list_of_members(imported):
    text = 'name,hp,team\n"Ann, the Bold",5,A\nFighter/Mage,5,B\nDroid X2,5,B\n'
    data = imported(text).scenario.data
    ids = [unit["id"] for unit in data["units"]]
    assert [team["members"] for team in data["teams"]] == [ids[:1], ids[1:]]


def test_merging_changes_only_the_cells_that_are_filled(imported, arena):
    before = copy.deepcopy(arena.data)
    result = imported("name,mp cost,damage\nFIREBALL,20,a.magic * 3\nStrike,,\n", into=arena.data)
    assert arena.data == before
    fireball = next(skill for skill in before["skills"] if skill["id"] == "fireball")
    fireball["mp_cost"], fireball["effects"][0]["amount"] = 20, "a.magic * 3"
    assert format_scenario(result.scenario.data) == format_scenario(before)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Mage,70", "Mage,lots", "line 16, column 'HP': expected a number, not 'lots'"),
        ("Mage,70", "Mage,-5", "line 16, column 'HP': must be from 1 to"),
        ("Mage,70", "Mage,", "line 16: the field 'max_hp' is missing"),
        ("Mage,70", "Knight,70", "line 16, column 'Name': 'Knight' is already given at .*line 15"),
        ("Mage,70", ",70", "line 16: this row has neither an id nor a name"),
        ("Bolt, Heal", "Bolt, Hael", "line 16, column 'Skills': there is no skill 'Hael'"),
        ("* 2.5", "* * 2", "line 9, column 'Damage': character 11: expected a number"),
        ("Burn,0.5", "Burn,500", "line 9, column 'Status Chance': must be from 0 to 1"),
        ("Fire,1,", "Fire,90,", "line 9, column 'Hit Chance': this column has shares of 1"),
        ("Heal,ally", "Heal,pal", "line 10, column 'Target': 'pal' is not one of"),
        ("2,yes", "2,maybe", "line 3, column 'Harmful': expected yes or no"),
        ('"Knight, Mage"', "Knight, Mage", "line 21: this row has more cells than the 3 columns"),
        ('"Knight, Mage"', '"Knight, Mage', "line 21: a quote is out of place or not closed"),
        ("Ghoul x3", "Ghost x3", "line 22: there is no unit 'Ghost'"),
        ("HP,MP", "HP,Health", "line 14: the columns 'HP' and 'Health' both give max_hp"),
        (CRYPT, "1,2\n3,4", "line 1: expected a row of column names"),
        (CRYPT, "name,damage\nZap,3", "line 1: these columns fit skills and statuses"),
        (CRYPT, "name,hp\n", "there are no rows"),
        (CRYPT, "\n", "the file is empty"),
    ],
    ids=lambda value: value[:16],
)
def test_a_broken_file_is_explained_by_its_line(imported, old, new, message):
    with pytest.raises(InputError, match=r"sheet\.csv: " + message):
        imported(CRYPT.replace(old, new))


def test_a_scenario_is_written_as_the_shipped_ones_are(arena):
    assert format_scenario(arena.data) == (bundle.DEMO / "scenarios/arena.wbattle").read_text()
