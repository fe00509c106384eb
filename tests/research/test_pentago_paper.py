import shutil

from support import SAMPLES
from wits.io.jobs import silent
from wits.research.reproduce import pentago


def test_a_small_study_gives_every_table_and_resumes(tmp_path, monkeypatch):
    (tmp_path / "pentago").mkdir()
    for name in ("test_middle", "solver_checks", "book"):
        shutil.copy(SAMPLES / "pentago.csv", tmp_path / "pentago" / f"{name}.csv")
    monkeypatch.setenv("WITS_DATA", str(tmp_path))
    monkeypatch.setattr(pentago, "FEWEST_STONES", 28)
    monkeypatch.setattr(pentago, "_WORK", 10_000)
    tables = pentago.reproduce_pentago(tmp_path, 0, silent, games=2, positions=12)
    accuracy, confusion, solver, matches = (table.rows for table in tables)
    assert [row["positions"] for row in accuracy] == [6, 12, 12, 12, 12, 48, 6]
    assert [row["win"] + row["tie"] + row["loss"] for row in confusion] == [2, 2, 2]
    assert solver[0]["agreeing"] == 6
    assert [row["equal"] for row in matches] == ["work", "time"] * 3

    monkeypatch.delattr(pentago, "play_match")
    again = pentago.reproduce_pentago(tmp_path, 0, silent, games=2, positions=12)
    assert list(map(str, again)) == list(map(str, tables))
