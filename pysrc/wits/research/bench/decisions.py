"""One battle decision in Godot, beside the libraries that trained the model, or Godot's own."""

import time

import numpy as np
from numpy.typing import NDArray

from wits.battles import Scenario
from wits.battles.batch import BattleBatch, Observation
from wits.errors import WitsError
from wits.host import bundle
from wits.host.extras import training_imports
from wits.io.files import write_file
from wits.research.bench.rig import Report, Rig, Row
from wits.shipping.godot.install import copy_if_changed

_BATTLES = 20
_ROUNDS = 3


def bench_decisions(rig: Rig) -> Report:
    """The peer needs a model's trees and network apart, so a briefly trained one is timed.

    It is of the shipped model's size. The peer is handed its features, and has one thread, which is
    its fastest for so few rows. The two take turns, and each decision's best time counts.
    """
    with training_imports():
        import torch

        from wits.ranking.leaves import tree_inputs
        from wits.ranking.settings import RankerSettings
        from wits.ranking.sources import ScenarioSelfPlay
        from wits.ranking.train import fit_ranker

    scenario = Scenario.load(bundle.DEMO / "scenarios/mirror.wbattle")
    fitted = fit_ranker(
        ScenarioSelfPlay([scenario], RankerSettings(rig.seed, 2, 400)), rig.progress
    )
    gld = fitted.gld
    assert gld.network and gld.leaves
    network, booster, weights = gld.network, gld.leaves.booster, gld.leaves.weights
    trees = np.arange(len(weights))
    scenario.save(rig.scratch / "fight.wbattle")
    write_file(rig.scratch / "ranker.onnx", fitted.export().content)

    def choose(seen: Observation, rows: NDArray[np.float32]) -> int:
        leaves = np.asarray(booster.predict(rows, pred_leaf=True, num_threads=1))
        deep = network(*map(torch.from_numpy, seen)).numpy()
        return int((deep + weights[trees, leaves].sum(axis=1)).argmax())

    own, peer = [], []
    for _ in range(_ROUNDS):
        result = rig.run_without_map("decisions.gd", battles=_BATTLES)
        turns = [(seen, tree_inputs(seen)) for seen in _replay(scenario, result["choices"])]
        choices, clock = [], [time.perf_counter()]
        with torch.inference_mode():
            for turn in turns:
                choices.append(choose(*turn))
                clock.append(time.perf_counter())
        peer.append(np.diff(clock) * 1e6)
        own.append(result["usec"])
        # Rounding may part two candidates that all but tie.
        if not result["used_model"] or np.equal(choices, result["choices"]).mean() < 0.99:
            raise WitsError("Godot's choices are not those of LightGBM and torch")
    candidates = float(np.mean([len(rows) for _, rows in turns]))
    measure = f"One decision among {candidates:.0f} candidates, features included"
    own_time, peer_time = (float(np.min(times, axis=0).mean()) for times in (own, peer))
    return Report([Row(measure, "µs", own_time, peer_time, "LightGBM with torch")])


def bench_tactics(rig: Rig) -> Report:
    """Each turn's best time of a few runs counts, on both sides."""
    for name in "scenarios/skirmish.wbattle", "maps/skirmish.wmap":
        copy_if_changed(bundle.DEMO / name, rig.scratch / name)
    copy_if_changed(bundle.MODELS / "tactics_ranker.onnx", rig.scratch / "tactics_ranker.onnx")
    runs = [rig.run_without_map("tactics.gd", battles=_BATTLES) for _ in range(_ROUNDS)]
    if not all(run["used_model"] for run in runs):
        raise WitsError("Godot could not use the tactics ranker")
    best = {
        side: float(np.min([run[side] for run in runs], axis=0).mean())
        for side in ("wits", "whole", "near")
    }
    measures = {"whole": "a unit's range", "near": "a range that leaves out what roads add"}
    return Report(
        [
            Row(f"A decision on a map, beside {measure}", "µs", best["wits"], best[side])
            for side, measure in measures.items()
        ]
    )


def _replay(scenario: Scenario, choices: list[int]) -> list[Observation]:
    turns: list[Observation] = []
    for seed in range(_BATTLES):
        batch = BattleBatch(scenario, [seed], (None, None))
        while len(batch.waiting):
            turns.append(batch.observe())
            batch.act(np.array([choices[len(turns) - 1]]))
    return turns
