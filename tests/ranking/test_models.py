"""The paper's models on plain arrays, with other widths than a scenario's."""

from dataclasses import replace

import numpy as np
import onnx
import pytest
import torch
from sklearn.metrics import roc_auc_score

from wits.battles.batch import Observation
from wits.errors import WitsError
from wits.ranking import export
from wits.ranking.examples import Vocabulary, take
from wits.ranking.gld import Fitter
from wits.ranking.scaling import fit_scaler
from wits.ranking.settings import Kind, ModelSettings, Scaling

VOCABULARY = Vocabulary(list("abcde"), list("xyz"))
SETTINGS = ModelSettings(widths=(16, 8), learning_rate=0.01, epochs=2, trees=30, tree_share=0.5)


def draw(seed, rows=3000):
    """An action is good by a feature, by a product of two, and by being skill 3."""
    random = np.random.default_rng(seed)
    state, candidates = (random.standard_normal((rows, n), np.float32) for n in (3, 5))
    actor_ids, ids = random.integers(4, size=(rows, 3)), random.integers((6, 4), size=(rows, 2))
    worth = candidates[:, 0] + np.sign(state[:, 1]) * candidates[:, 1] + 2 * (ids[:, 0] == 3)
    return Observation(state, actor_ids, candidates, ids), worth.astype(np.float32)


@pytest.fixture(scope="module", params=["outcomes", "numbers"])
def fitter(request):
    torch.set_num_threads(1)
    examples, worth = draw(0)
    labels = (worth > 0).astype(np.float32) if request.param == "outcomes" else worth / worth.std()
    return Fitter(examples, labels, VOCABULARY, SETTINGS)


def exported(gld, fitter):
    return export.export_ranker(gld, fitter.examples, VOCABULARY, "test")


@pytest.mark.parametrize("kind", Kind)
def test_each_kind_learns_and_is_exported_as_one_graph(fitter, kind):
    gld, (fresh, worth) = fitter.fit(kind), draw(1)
    area = roc_auc_score(worth > 0, gld.predict(fresh))
    assert 0.75 < area < 0.9 if kind == Kind.LR else area > 0.92

    model = exported(gld, fitter)
    turn = take(fresh, slice(40))._replace(state=fresh.state[:1], actor_ids=fresh.actor_ids[:1])
    repeated = turn._replace(state=turn.state[[0] * 40], actor_ids=turn.actor_ids[[0] * 40])
    assert model.run(turn._asdict())["scores"] == pytest.approx(gld.predict(repeated), abs=1e-4)
    operators = [node.op_type for node in onnx.load_from_string(model.content).graph.node]
    assert operators.count("TreeEnsembleRegressor") == (kind not in (Kind.LR, Kind.DNN))
    assert ("Gemm" in operators) == (kind not in (Kind.GBDT, Kind.GBDT_LR))


def test_joint_training_moves_the_leaves_and_an_ensemble_keeps_its_parts(fitter):
    joint, ensemble, alone = map(fitter.fit, (Kind.JOINT, Kind.ENSEMBLE, Kind.DNN))
    assert ensemble.network is alone.network is not joint.network
    assert roc_auc_score(draw(1)[1] > 0, joint.leaves.predict(draw(1)[0])) > 0.8


@pytest.mark.parametrize("scaling", Scaling)
def test_each_scaling_is_exported_and_a_wrong_export_is_refused(fitter, scaling, monkeypatch):
    gld = replace(fitter, settings=replace(SETTINGS, scaling=scaling, epochs=0)).fit(Kind.DNN)
    exported(gld, fitter)
    monkeypatch.setattr(export, "_scaled", lambda graph, _, features: graph.add("Neg", features))
    with pytest.raises(WitsError, match="differ from the trained"):
        exported(gld, fitter)


def test_cumulative_scaling_spreads_a_skewed_feature_evenly():
    random = np.random.default_rng(0)
    sample = np.column_stack([random.exponential(50, 5000), np.ones(5000)]).astype(np.float32)
    scaled = fit_scaler(Scaling.CUMULATIVE, sample)(torch.from_numpy(sample)).numpy()
    assert np.sort(scaled[:, 0]) == pytest.approx(np.linspace(0, 1, 5000), abs=0.06)
    assert (scaled[:, 1] == 0).all()
