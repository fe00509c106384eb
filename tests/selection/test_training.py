import json
from functools import partial

import numpy as np
import pytest

from support.programs import wits_here
from wits.errors import InputError
from wits.maps import Map, Terrain
from wits.maps.generators import GENERATORS, generate_map
from wits.models import Model
from wits.selection.evaluation import evaluate_selector, portfolio_of
from wits.selection.mix import PORTFOLIO, Mix
from wits.selection.settings import SelectorSettings
from wits.selection.sweep import Sweeper
from wits.selection.train import train_selector


def sources(seeds):
    return [partial(generate_map, kind, 56, 56, seed) for kind in GENERATORS for seed in seeds]


def test_training_learns_what_suits_which_request():
    # On a small budget A* keeps an agent waiting, and a learner does better.
    portfolio, mix = ("astar", PORTFOLIO[-1]), Mix(budgets=(1, 64), fog_share=0.5)
    settings = SelectorSettings(steps=150, trips_per_map=40, mix=mix, portfolio=portfolio)
    model, report = train_selector(sources(range(4)), settings, Sweeper())
    assert (report.training_maps, report.held_out_maps) == (15, 5)
    assert report.oracle <= report.network < report.static - 0.3 * (report.static - report.oracle)
    assert json.loads(model.metadata("wits.card"))["scores"]["selected"] == report.selected
    assert b"site-packages" not in model.content


def test_a_network_that_does_not_pay_gives_way_to_the_fixed_choice(tmp_path):
    folder = tmp_path / "Mön Jeu 2"
    for kind in "rooms", "caves":
        generate_map(kind, 40, 30).save(folder / f"{kind}.wmap")
    result = wits_here(
        *("train", "selector", folder, "-o", folder / "s.onnx", "--cache", tmp_path / "cache"),
        *("--steps", 5, "--fog", 0, "--budgets", "5000,5000"),
        *("--algorithm", "lrta", "--algorithm", "astar"),
    )
    assert (result["exported"], result["static"], result["selected"]) == ("fixed", 1, 1)
    assert portfolio_of(Model.load(folder / "s.onnx")) == ["astar"]
    page = (folder / "s.html").read_text(encoding="utf-8")
    assert "does not beat the best fixed choice, astar" in page
    assert page.count("data:image/svg+xml") == 3


def test_training_needs_two_different_maps_to_walk_on():
    cramped = partial(Map, np.zeros((1, 1), np.uint8), [Terrain("ground", ".")])
    with pytest.raises(InputError, match="at least two maps with room"):
        train_selector([cramped, *sources([0])[:1] * 2], SelectorSettings(steps=1), Sweeper())


def test_the_shipped_selector_beats_the_fixed_choices_on_new_maps(shipped_selector):
    standings = evaluate_selector(shipped_selector, sources(range(900, 906)), Mix(), Sweeper(), 32)
    share, (low, high) = standings.gap_closed(standings.baselines()["static"])
    assert 0 < low < share < high < 1
    assert standings.selected.mean() < standings.baselines()["default"].mean()
    assert standings.gap_closed(standings.oracle) is None
    assert standings.gap_closed(standings.selected) == (0, (0, 0))


def test_the_branches_of_the_maps_tree_can_be_the_classes():
    portfolio = ("lrta", "jps", PORTFOLIO[-1], "lss:lookahead=1")
    mix = Mix(budgets=(2, 4), fog_share=0.5)
    settings = SelectorSettings(0, 30, 12, mix, portfolio, branches=3)
    _, report = train_selector(sources(range(2)), settings, Sweeper())
    assert report.scores()["portfolio"] == ["jps", PORTFOLIO[-1]]
