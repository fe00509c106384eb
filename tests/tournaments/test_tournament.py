import json

import numpy as np
import pytest

from support.games import drawn_level
from support.programs import wits, wits_here
from wits.games import Generalist
from wits.host import bundle
from wits.io.jobs import silent
from wits.models import Model
from wits.research.reproduce.meta_agent import reproduce_meta_agent
from wits.taxonomy import read_results
from wits.tournaments.contests import read_contests, usual_contests
from wits.tournaments.meta_agent import TrainingData
from wits.tournaments.tournament import Tournament, TournamentSettings

LEVELS = {"exit": "P..#.. .#.... ...#.E", "gems": "P..g.. .#..#g g....M"}


@pytest.fixture
def levels(tmp_path):
    for name, picture in LEVELS.items():
        drawn_level(picture).save(tmp_path / f"{name}.wmap")
    return sorted(tmp_path.glob("*.wmap"))


def test_there_are_twenty_games_or_more_and_each_can_start():
    contests = usual_contests()
    assert len({each.name for each in contests}) == len(contests) >= 20
    assert not any(each.start(1).is_over for each in contests)


def test_points_go_by_wins_then_score_then_speed_and_equals_tie():
    wins, scores, moves = np.array([[0, 1, 1, 1, 1], [9, 2, 3, 3, 3], [1, 1, 9, 5, 5]], float)
    held = Tournament([], "abcde", *(each[None, :, None] for each in (wins, scores, moves)))
    assert held.points().tolist() == [[10, 12, 15, 25, 25]]


def test_a_tournament_ranks_agents_writes_a_table_and_follows_an_edit(levels, tmp_path):
    command = ["tournament", *levels, "--agent", "random", "--agent", "best_first+olets"]
    command += ["--plays", 6, "--cache", tmp_path, "-o", tmp_path / "wins.csv"]
    first = wits_here(*command)
    assert [row["agent"] for row in first["standings"]] == ["best_first+olets", "random"]
    results, _ = read_results(tmp_path / "wins.csv")
    assert results.rows == ["exit", "exit, random", "gems", "gems, random"]
    assert results.values[0, 1] == 1
    drawn_level("P#E").save(levels[0])
    assert wits_here(*command)["win_rates"][0]["best_first+olets"] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--agent", bundle.MODELS / "path_selector.onnx"], "not a meta-agent"),
        ([bundle.DEMO / "scenarios/arena.wbattle", "-o", "wins.csv"], "at least two games"),
        ([bundle.DEMO / "maps/town.wmap"], "town.wmap: the map needs a marker named 'player'"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    assert cause in wits("tournament", *arguments, status=2).stderr


def test_a_meta_agent_learns_which_specialist_suits_which_game(tmp_path):
    wanted = ("crates three", "escape maze", "pentago middle", "pentago opening")
    contests = [each for each in usual_contests() if each.name in wanted]
    team = ["best_first", "alpha_beta"]
    data = TrainingData.collect(contests, TournamentSettings(plays=10), tmp_path, team=team)
    model = data.train()
    chosen = [Generalist(model=model).choose(each.start(99)).specialist for each in contests]
    assert chosen == [team[best] for best in data.tournament.win_rates.argmax(axis=1)]
    assert set(chosen) == set(team)
    assert "pentago" not in data.train(left_out="pentago").metadata("wits.card")


def test_the_study_plays_a_meta_agent_on_each_family(levels, tmp_path):
    contests, team = read_contests(levels), ["random", "best_first"]
    rows = reproduce_meta_agent(contests, TournamentSettings(3, 2000), tmp_path, silent, team)[
        0
    ].rows
    assert rows[0]["player"].endswith("best_first")
    assert rows[1]["player"] == "Meta-agent, probing once"
    assert rows[1]["escape"] == 1


def test_training_writes_a_model_with_its_branches(levels, tmp_path):
    options = ["--no-built-in", "--plays", 2, "--work", 500, "--cache", tmp_path]
    result = wits_here("train", "meta-agent", *levels, *options, "-o", tmp_path / "m.onnx")
    card = json.loads(Model.load(tmp_path / "m.onnx").metadata("wits.card"))
    assert card["branches"] == result["branches"]
    assert sum(len(branch["games"]) for branch in card["branches"]) == 4
