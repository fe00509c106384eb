import json
from unittest.mock import ANY, Mock

import numpy as np
import pytest
import torch

from support.freecell import check_deal
from support.games import linear_model
from support.programs import wits_here
from wits.errors import InputError
from wits.games import Game
from wits.games.freecell import Board, Solver, solve_deals, train
from wits.games.freecell.accuracy import measure_accuracy, random_accuracy
from wits.games.freecell.board import TRAINING_DEALS
from wits.games.freecell.examples import Examples
from wits.games.freecell.links import Linker
from wits.games.freecell.network import make_network
from wits.games.freecell.settings import (
    ComparisonSettings,
    Design,
    FitSettings,
    NetworkSettings,
    PolicySettings,
)
from wits.games.freecell.solver import summarize
from wits.host import bundle
from wits.io.jobs import silent
from wits.models import Model
from wits.native import lib
from wits.research.reproduce import freecell, freecell_variants

DEALS = range(1, 21)


@pytest.fixture(scope="module")
def shipped():
    return Model.load(bundle.MODELS / "freecell_policy.onnx")


@pytest.fixture(scope="module")
def plain():
    return solve_deals(DEALS)


@pytest.fixture(scope="module")
def examples(plain):
    return Examples.of(DEALS, plain)


def constant_policy(logit):
    game = Game.from_rules(lib.wits_freecell_rules(), Board.deal(1).handle)
    return linear_model(game, policy=np.full((17 * 68, 168), logit))


def test_the_shipped_policy_is_as_accurate_as_the_papers(shipped, examples):
    accuracy = measure_accuracy(shipped, examples)
    assert accuracy["top1"] >= 0.480
    assert accuracy["masked_top4"] >= accuracy["top4"] >= 0.831


def test_the_shipped_policy_saves_states_and_its_solutions_replay(shipped, plain):
    guided = solve_deals(DEALS, shipped)
    for deal, solution in zip(DEALS, guided, strict=True):
        check_deal(deal, solution.moves)
    assert summarize(guided)["median_expanded"] < summarize(plain)["median_expanded"] / 1.5


def test_accuracy_is_that_of_chance_for_noise_and_nothing_for_ties(examples):
    random = np.random.default_rng(0)
    noise = measure_accuracy(lambda batch: random.random((len(batch), 168)), examples)
    assert noise["top4"] == pytest.approx(4 / 168, abs=0.02)
    for key, expected in random_accuracy(examples).items():
        assert noise[key] == pytest.approx(expected, abs=0.04)
    assert measure_accuracy(constant_policy(0), examples)["top4"] == 0


def test_a_useless_policy_does_not_spoil_the_proof():
    assert Solver(constant_policy(0)).solve(Board.deal(11982)).status == "unsolvable"


def test_an_unfit_policy_is_refused_by_name(shipped_selector):
    with pytest.raises(InputError, match=r"path_selector\.onnx: the model is not a game's"):
        Solver(shipped_selector)
    with pytest.raises(InputError, match=r"linear\.onnx: .* NaN"):
        Solver(constant_policy(np.nan)).solve(Board.deal(1))


def test_the_links_lead_to_the_places_that_legal_moves_do(examples):
    wiring = Linker()(torch.from_numpy(examples.observations()))
    checked = 0
    for links, places, mask in zip(
        wiring.links.numpy(), wiring.places.numpy(), examples.masks(), strict=True
    ):
        for move in np.flatnonzero(mask):
            start, end = lib.wits_freecell_move_from(move), lib.wits_freecell_move_to(move)
            if end >= lib.WITS_FREECELL_FIRST_HOME:
                assert links[places[start], 0] == places[end]
                checked += 1
    assert checked > 100


def test_the_papers_network_has_33_convolutions_and_168_classes(examples):
    network = make_network(NetworkSettings(Design.PAPER, layers=33, width=1), 0)
    kernels = [each.kernel_size for each in network.modules() if isinstance(each, torch.nn.Conv1d)]
    assert kernels.count((8,)) == 33
    assert network(torch.from_numpy(examples[:2].observations())).shape == (2, 168)


def test_training_learns_and_goes_on_with_a_guided_round(tmp_path, monkeypatch):
    output = tmp_path / "policy.onnx"
    options = "--deals 60 --guided-deals 10 --held-out-deals 10 --layers 3 --width 1 --shown 2000"
    command = ["train", "freecell", "-o", output, "--cache", tmp_path, *options.split()]
    command += ["--batch", 32, "--learning-rate", 0.02]
    report = wits_here(*command, "--rounds", 1)
    assert report["accuracy"]["masked_top1"] > report["random"]["masked_top1"] + 0.08
    model = Model.load(output)
    assert json.loads(model.metadata("wits.card"))["guided"] == report["guided"]

    solve = Mock(wraps=train.solve_for_examples)
    monkeypatch.setattr(train, "solve_for_examples", solve)
    monkeypatch.setattr(train, "export_policy", lambda *_: model)  # An export takes seconds.
    monkeypatch.setattr(train, "_test", lambda *_: train.PolicyReport(**report))
    wits_here(*command, "--rounds", 2)
    solve.assert_called_once_with(TRAINING_DEALS[60:70], model, ANY, ANY)
    assert len(list(tmp_path.glob("*/weights-*.npz"))) == 2


def test_bad_training_settings_are_refused(tmp_path):
    with pytest.raises(InputError, match="odd"):
        NetworkSettings(layers=4)
    with pytest.raises(InputError, match="device 'abacus'"):
        train.train_policy(PolicySettings(fit=FitSettings(device="abacus")), tmp_path, silent)


def test_every_table_is_made_and_a_second_run_repeats_no_work(tmp_path, monkeypatch):
    network = NetworkSettings(Design.PAPER, layers=3, width=1)
    scale = freecell.Scale(20, 4, ComparisonSettings(10, 2, network, FitSettings(128, 32)))
    tables = freecell.reproduce_freecell(tmp_path, 0, silent, scale)
    rows = json.loads(json.dumps({table.key: table.rows for table in tables}))
    assert list(map(len, rows.values())) == [5, 2, 1, 5]
    assert rows["freecell_deals"][0]["solved"] == 20
    assert len({row["positions"] for row in rows["freecell_variants"]}) == 3
    assert "| 0.480 | 0.831 |" in str(tables[0])

    steps = (freecell, "Solver"), (freecell, "solve_deals"), (freecell_variants, "fit_network")
    for module, name in steps:
        monkeypatch.setattr(module, name, lambda *_: pytest.fail("a step ran again"))
    assert freecell.reproduce_freecell(tmp_path, 0, silent, scale) == tables
