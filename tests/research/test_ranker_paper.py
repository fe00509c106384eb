import json
from dataclasses import replace

import pytest

from support.scenarios import damage, scenario_data, skill, unit
from wits.battles import Scenario
from wits.io.cache import Cache
from wits.io.jobs import silent
from wits.ranking.settings import PAPER_MODEL, RankerSettings
from wits.research.reproduce import ranker_study
from wits.research.reproduce.ranker import reproduce_ranker
from wits.research.reproduce.ranker_study import Study, StudySettings

SMALL = StudySettings(
    battles=150,
    model=replace(PAPER_MODEL, widths=(16,), trees=5, epochs=2, learning_rate=0.01),
    playing=RankerSettings(iterations=2, battles=100),
)


def test_every_table_is_made_and_a_second_run_repeats_no_work(tmp_path, monkeypatch):
    skills = [skill("hit", damage(40)), skill("tap", damage(10))]
    sides = [[unit(name, "tap", "hit")] for name in "ab"]
    data = scenario_data(skills, *sides, rules={"max_rounds": 10})
    scenario = Scenario(data)
    hard = Scenario(data | {"teams": [{"members": ["a"]}, {"members": ["b"], "stat_scale": 2}]})
    monkeypatch.setattr("wits.ranking.export._CHECKED_STATES", 2)
    tables = reproduce_ranker(Study(scenario, hard, SMALL, tmp_path, silent), 60)
    rows = json.loads(json.dumps({table.key: table.rows for table in tables}))
    assert {key: len(each) for key, each in rows.items()} == {
        "models": 11,
        "roles": 3,
        "offline": 3,
        "depths": 5,
        "layers": 6,
        "scalings": 4,
        "up_sampling": 9,
    }
    random, *others = rows["models"]
    assert all(row["interval"][0] > random["interval"][1] for row in others)
    assert all(row["hard_win_rate"] < row["win_rate"] for row in rows["models"])
    assert len({row["test_error"] for row in rows["up_sampling"]}) == 9
    assert "| GLD, ensemble          | 57.61% |" in str(tables[0])

    for name in "play_match", "play_for_outcomes", "fit_ranker", "Fitter":
        monkeypatch.setattr(ranker_study, name, lambda *_: pytest.fail("a step ran again"))
    assert reproduce_ranker(Study(scenario, hard, SMALL, tmp_path, silent), 60) == tables


def test_a_step_is_made_again_if_it_is_damaged_or_its_inputs_differ(tmp_path):
    cache = Cache(tmp_path, "paper", {"seed": 0})
    assert cache.figures("step", lambda: 1) == cache.figures("step", lambda: 2) == 1
    assert Cache(tmp_path, "paper", {"seed": 1}).figures("step", lambda: 3) == 3
    cache.arrays("rows", lambda: {"x": [1, 2]})
    for path in cache.folder.iterdir():
        path.write_bytes(path.read_bytes()[:-1][:40])
    assert cache.figures("step", lambda: 4) == 4
    assert cache.arrays("rows", lambda: {"x": [5]})["x"].tolist() == [5]
