import shutil

import pytest

from support import SAMPLES
from support.freecell import Table, check_deal, check_solution
from support.programs import wits, wits_here
from wits.errors import InputError


@pytest.mark.parametrize("policy", [[], ["--policy", "none"]])
def test_solve_a_range(policy):
    deals = wits_here("freecell", "solve", "616-617", *policy)["deals"]
    assert [(each["deal"], each["status"]) for each in deals] == [(616, "solved"), (617, "solved")]
    for each in deals:
        assert set(each) == {"deal", "status", "expanded", "moves"}
        check_deal(each["deal"], each["moves"])


def test_solve_a_file():
    file = SAMPLES / "freecell.txt"
    table = Table([line.split()[1:] for line in file.read_text().splitlines()[2:]], ["6C"])
    table.piles["c"] = ["3D"]
    table.home["D"] = 0
    [solution] = wits_here("freecell", "solve", file, "--grade")["deals"]
    assert check_solution(table, solution["moves"]) <= max(solution["cells"], 2)


def test_an_impossible_board_exits_with_2_and_names_the_card(tmp_path):
    file = tmp_path / "board.txt"
    file.write_text((SAMPLES / "freecell.txt").read_text().replace("QC", "KD"))
    message = wits("freecell", "solve", file, status=2).stderr
    assert f"{file}: line 8: KD is on the board twice" in message


@pytest.mark.parametrize(
    ("deals", "cause"),
    [
        ("0", "no deal 0"),
        ("9-5", "must rise"),
        ("1-2000000", "at most 1,000,000"),
        ("1-", "expected a deal"),
        ("1-3000000000", "no deal 3000000000"),
        ("missing.txt", "cannot be read"),
    ],
)
def test_bad_deals_are_refused(deals, cause):
    with pytest.raises(InputError, match=cause):
        wits_here("freecell", "solve", deals, "--policy", "none")


def test_the_benchmark_runs_without_its_peer(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    result = wits_here("bench", "freecell", "--queries", 1)
    assert not result["has_fc_solve"]
    assert [row["wits"] for row in result["rows"] if row["unit"] == "deals"] == [5, 5]
    assert all(row["peer"] is None for row in result["rows"])
