"""One table, saved in many ways, gives the same cells to every subject that reads tables."""

import csv
import io
import unicodedata

import pytest

from wits.battles.importers import import_scenario
from wits.games.pentago.sheet import read_positions
from wits.io.spreadsheets import find_separator
from wits.maps.importers.text_rows import read_rows
from wits.taxonomy import read_results

TABLE = [
    ["name", "hp", "attack", "value", "board"],
    ["épée", "12", "2.5", "1", "X" + "." * 35],
    ["œil", "30", "0.25", "-1", "XO" + "." * 34],
    ["rat", "7", "4", "0", "XOX" + "." * 33],
]


def saved(table, encoding="utf-8", change=str, before="", after="", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([map(change, row) for row in table])
    return (before + text.getvalue() + after).encode(encoding)


def with_decimal_comma(cell):
    return cell.replace(".", ",") if cell[0].isdigit() else cell


WAYS = {
    "plain": {"lineterminator": "\n"},
    "byte order mark": {"encoding": "utf-8-sig"},
    "Excel's Unicode text": {"encoding": "utf-16", "delimiter": "\t"},
    "big-endian": {"encoding": "utf-16-be", "before": "\ufeff"},
    "German Excel": {"encoding": "cp1252", "change": with_decimal_comma, "delimiter": ";"},
    "quoted decimal commas": {"change": with_decimal_comma},
    "named separator": {"before": "sep=;\r\n", "delimiter": ";"},
    "bars": {"change": " {} ".format, "delimiter": "|"},
    "all quoted": {"quoting": csv.QUOTE_ALL, "lineterminator": " \n"},
    "code fence": {"before": "```csv\n", "after": "```\n"},
    "old Mac": {"lineterminator": "\r"},
    "doubled returns": {"lineterminator": "\r\r\n"},
    "spare cells": {"lineterminator": ",,\n", "after": ",,,,,,\n\n\x1a"},
    "decomposed accents": {"change": lambda cell: unicodedata.normalize("NFD", cell)},
    "typographic minus": {"change": lambda cell: cell.replace("-", "\N{MINUS SIGN}")},
}


@pytest.mark.parametrize("way", WAYS)
def test_every_subject_reads_the_same_cells(tmp_path, way):
    path = tmp_path / "units.csv"
    path.write_bytes(saved(TABLE, **WAYS[way]))

    grid = [row[:-1] for row in TABLE]  # To a map, a board is a row of symbols.
    rows, _ = read_rows(saved(grid, **WAYS[way]), walls=set(grid[0]))
    assert [row.cells for row in rows] == grid

    units = import_scenario([path]).scenario.data["units"]
    stats = [(unit["name"], unit["stats"]["max_hp"], unit["stats"]["attack"]) for unit in units]
    assert stats == [("épée", 12, 2.5), ("œil", 30, 0.25), ("rat", 7, 4)]

    results, _ = read_results(path)
    assert results.rows == ["épée", "œil", "rat"]
    assert results.values.tolist() == [[12, 2.5, 1], [30, 0.25, -1], [7, 4, 0]]

    positions = read_positions(path)
    assert positions.values.tolist() == [1, -1, 0]
    assert len({board.tobytes() for board in positions.boards}) == 3


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("0,5;1,5\n2,5;3,5\n", ";"),
        ("Results, final\nBy Ann, Bo\ngame;score\nx;0,5\ny;1,5\n", ";"),
        ("name;skills\nMage;Fire, Ice, Heal\nMonk;Kick, Pray, Heal\n", ";"),
        ("name,hp,skills,role\nMage,5,fire;ice\nMonk,7,kick;pray,tank\n", ","),
        ("|,.,|\n|,#,|\n", ","),
        ("name,skills\nMage,fire|ice\nMonk,kick|pray\n", ","),
    ],
)
def test_a_separator_inside_cells_is_not_taken_for_the_table_s(text, separator):
    assert find_separator(text) == separator
