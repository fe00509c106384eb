"""Training a meta-agent: a tournament gives the tree, and probes learn to find its branches."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
import onnx
from numpy.typing import NDArray

from wits.errors import InputError
from wits.games.generalist import PROBE_SCHEMA, Generalist, play, probe
from wits.io.jobs import Progress, run_chunks, silent
from wits.models import Model
from wits.models.export import IR_VERSION, OPSET, check_agreement, finish_model, with_card
from wits.models.trees import TREE_OPSET, forest_node
from wits.numerics.tree import most_typical
from wits.taxonomy.assignment import Assigner
from wits.tournaments.contests import Contest
from wits.tournaments.tournament import (
    AGENTS,
    Entrant,
    Tournament,
    TournamentSettings,
    hold_tournament,
)

#: The last two weigh their objectives otherwise: a curious one and a careful one.
TEAM = (*AGENTS, "olets:explore=4", "olets:survive=1.5")

#: Of each contest. A game is probed at its start and then every few moves, in each of its phases.
_SAMPLES, _PHASES, _MOVES_BETWEEN = 48, 3, 16


@dataclass(frozen=True)
class TrainingData:
    tournament: Tournament
    #: [contest, sample, probe]
    probes: NDArray[np.float32]
    settings: TournamentSettings

    @classmethod
    def collect(
        cls,
        contests: Sequence[Contest],
        settings: TournamentSettings,
        cache_root: Path,
        progress: Progress = silent,
        team: Sequence[str] = TEAM,
    ) -> Self:
        if len(contests) < 2:
            raise InputError("a meta-agent needs at least two games to tell apart")
        entrants = [Entrant.specialist(name) for name in team]
        tournament = hold_tournament(contests, entrants, settings, cache_root, progress)
        probes = run_chunks(lambda each: _probe(each, settings), contests, "Probing", progress)
        return cls(tournament, np.array(probes), settings)

    def train(self, left_out: str | None = None) -> Model:
        """A meta-agent that has seen nothing of the family `left_out`."""
        contests, team = self.tournament.contests, self.tournament.entrants
        rows = [row for row, each in enumerate(contests) if each.family != left_out]
        rates, probes = self.tournament.win_rates[rows], self.probes[rows]
        assigner = Assigner.fit(rates, probes, self.settings.seed)
        typical = (most_typical(rates, leaves) for leaves in assigner.branches)
        names = [contests[rows[leaf]].name for leaf in typical]
        lists = {"team": team, "branches": names}
        model = finish_model(_graph(assigner), "meta-agent", PROBE_SCHEMA, lists)
        exported = model.run({"probes": probes[:, 0]})["scores"]
        check_agreement(exported, assigner.scores(probes[:, 0]))
        branches = [
            {"like": name, "games": [contests[rows[x]].name for x in leaves], "best": team[best]}
            for name, leaves, best in zip(
                names, assigner.branches, assigner.shortfalls.argmax(axis=1), strict=True
            )
        ]
        return with_card(model, {"settings": asdict(self.settings), "branches": branches})


def _probe(contest: Contest, settings: TournamentSettings) -> NDArray[np.float32]:
    samples: list[NDArray[np.float32]] = []
    while len(samples) < _SAMPLES:
        seed = settings.seed_of(len(samples))
        game = contest.start(seed)
        players = [Generalist(work=settings.work, seed=seed) for _ in range(game.player_count)]
        samples.append(probe(game, settings.work, seed))
        for _ in range(_PHASES - 1):
            if play(game, players, _MOVES_BETWEEN).outcome.player >= 0:
                samples.append(probe(game, settings.work, seed))
    return np.array(samples[:_SAMPLES])


def _graph(assigner: Assigner) -> onnx.ModelProto:
    def floats(name: str, width: int) -> onnx.ValueInfoProto:
        return onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["games", width])

    shortfalls = assigner.shortfalls.astype(np.float32)
    graph = onnx.helper.make_graph(
        [
            forest_node(assigner.forest, "probes", "branches"),
            onnx.helper.make_node("MatMul", ["branches", "shortfalls"], ["scores"]),
        ],
        "meta-agent",
        [floats("probes", len(PROBE_SCHEMA.split()))],
        [floats("branches", shortfalls.shape[0]), floats("scores", shortfalls.shape[1])],
        [onnx.numpy_helper.from_array(shortfalls, "shortfalls")],
    )
    opsets = [onnx.helper.make_opsetid("", OPSET), TREE_OPSET]
    return onnx.helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
