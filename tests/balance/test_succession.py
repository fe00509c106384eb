"""What becomes of a model, and of its calibration, when another is trained in its place."""

import shutil
from dataclasses import replace

import pytest

from support import SAMPLES
from support.logs import duel, write_log
from support.programs import wits_here
from wits.balance.difficulty import at_win_rate, read_curves, with_curves
from wits.errors import InputError
from wits.host import bundle
from wits.io.jobs import silent
from wits.logs import read_logs
from wits.models import Model
from wits.models.saving import save_model
from wits.ranking.settings import LOG_SETTINGS, Effort
from wits.workflows.calibration import calibrate_successor

BOSS, BOSS_RANKER = SAMPLES / "boss.wbattle", SAMPLES / "models/boss_ranker.onnx"


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr("wits.workflows.calibration._MOST_BATTLES", 200)
    quick = replace(LOG_SETTINGS, imitation=Effort(1, 20))
    monkeypatch.setattr("wits.workflows.training.LOG_SETTINGS", quick)


def test_a_successor_is_measured_where_its_predecessor_was_and_against_the_same_player(tmp_path):
    model, fight = tmp_path / "r.onnx", shutil.copy(BOSS, tmp_path / "ogre.wbattle")
    shutil.copy(BOSS_RANKER, model)
    wits_here("calibrate", model, fight, "--opponent", "random", "--battles", 200)
    before = model.read_bytes()
    cellar = SAMPLES / "version1.wbattle"
    wits_here("train", "ranker", cellar, "--imitate", "greedy", "--battles", 30, "-o", model)
    curves = [(each.fight, each.team, each.opponent) for each in read_curves(Model.load(model))]
    fights = "version1.wbattle", "ogre.wbattle"
    assert curves == [(fight, team, "random") for fight in fights for team in (0, 1)]
    assert (tmp_path / "r.onnx.1.bak").read_bytes() == before


def test_with_logs_alone_it_inherits_curves_that_steer_it_but_state_nothing(tmp_path):
    output = shutil.copy(SAMPLES / "models/version1_log_ranker.onnx", tmp_path / "r.onnx")
    model, log = Model.load(output), read_logs([write_log(tmp_path / "a.jsonl", duel(2))])
    [curve], [note] = calibrate_successor(model, output, log, 2, silent)
    assert (curve.noise, curve.is_inherited) == (read_curves(model)[0].noise, True)
    assert "wits calibrate" in note
    with pytest.raises(InputError, match="no win rates"):
        at_win_rate(with_curves(model, [curve]), 0.3)


def test_a_fight_that_cannot_be_played_does_not_cost_the_model(tmp_path):
    gone = [tmp_path / "gone.wbattle"]
    found = calibrate_successor(Model.load(BOSS_RANKER), tmp_path / "r.onnx", gone, 1, silent)
    assert "could not be calibrated on gone.wbattle" in found.notes[0]


def test_every_earlier_file_is_kept(tmp_path):
    for content in b"first", b"second":
        (tmp_path / "r.onnx").write_bytes(content)
        save_model(Model.load(BOSS_RANKER), tmp_path / "r.onnx")
    assert [x.read_bytes() for x in sorted(tmp_path.glob("*.bak"))] == [b"first", b"second"]


@pytest.mark.parametrize(
    ("present", "command", "words"),
    [
        ("path_selector", ["ranker", BOSS], "this is a selector, which a ranker cannot"),
        ("tactics_ranker", ["ranker", BOSS], "this is a ranker for battles on a map"),
        ("battle_ranker", ["selector", "--generated", 2], "which a selector cannot"),
        ("pentago_value", ["freecell"], "this is a network for pentago"),
        ("freecell_policy", ["pentago"], "this is a network for freecell"),
        ("battle_ranker", ["meta-agent"], "which a meta-agent cannot"),
    ],
)
def test_a_model_of_another_kind_is_never_replaced(tmp_path, present, command, words):
    output = shutil.copy(bundle.MODELS / f"{present}.onnx", tmp_path)
    with pytest.raises(InputError, match=words):
        wits_here("train", *command, "-o", output)


def test_a_selectors_report_does_not_replace_a_page_of_the_designers(tmp_path):
    (tmp_path / "game.html").write_text("<!DOCTYPE html><title>My game</title>")
    with pytest.raises(InputError, match="not a report of Wits"):
        wits_here("train", "selector", "--generated", 2, "-o", tmp_path / "game.onnx")
