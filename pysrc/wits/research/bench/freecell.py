"""FreeCell's solver, with and without its policy, beside the presets of Debian's fc-solve."""

import os
import re
import shutil
import time
from typing import NamedTuple

import numpy as np

from wits.games.freecell import Board, Solver
from wits.games.freecell.board import TEST_DEALS
from wits.games.freecell.solver import summarize
from wits.host import bundle, system
from wits.models import Model
from wits.research.bench.rig import Report, Rig, Row

_PEER, _RANGE_PEER = "fc-solve", "freecell-solver-range-parallel-solve"
_MAX_STATES = 200_000
#: Its default, and its fastest preset.
_PRESETS = {"fc-solve": [], "fc-solve -l lg": ["-l", "lg"]}


class _Figures(NamedTuple):
    solved: float
    milliseconds: float
    median_states: float
    moves: float


_WORDS = {
    "solved": ("deals solved", "deals"),
    "milliseconds": ("time for a deal", "ms"),
    "median_states": ("states, in the median", "states"),
    "moves": ("single-card moves, at least for the peer", "moves"),
}


def bench_freecell(rig: Rig) -> Report:
    """Solves the first `5 * rig.queries` deals. Times are of the processor, on one core.

    One of fc-solve's states may lie several cards' moves from the last. It moves a sequence in one
    move, which is counted here as the fewest single-card moves that could do so.
    """
    deals = TEST_DEALS[: 5 * rig.queries]
    policy = Model.load(bundle.MODELS / "freecell_policy.onnx")
    own = {
        "FreeCell": _run_own(rig, deals, None, "Without the policy"),
        "FreeCell with the policy": _run_own(rig, deals, policy, "With the policy"),
    }
    peers: dict[str, _Figures | None] = {"": None}
    if has_peer := all(map(shutil.which, (_PEER, _RANGE_PEER))):
        peers = {name: _run_peer(rig, deals, name) for name in _PRESETS}
    else:
        system.announce("fc-solve was not found, so there is no peer; install freecell-solver-bin")
    rows = [
        Row(f"{name}: {words}", unit, getattr(figures, key), peer and getattr(peer, key), peer_name)
        for name, figures in own.items()
        for key, (words, unit) in _WORDS.items()
        for peer_name, peer in peers.items()
    ]
    return Report(rows, {"deals": len(deals), "has_fc_solve": has_peer})


def _run_own(rig: Rig, deals: range, policy: Model | None, stage: str) -> _Figures:
    solver, solutions, start = Solver(policy, max_states=_MAX_STATES), [], time.thread_time()
    for deal in deals:
        solutions.append(solver.solve(Board.deal(deal)))
        rig.progress(stage, len(solutions), len(deals))
    milliseconds = 1000 * (time.thread_time() - start) / len(deals)
    totals = summarize(solutions)
    return _Figures(totals["solved"], milliseconds, totals["median_expanded"], totals["mean_moves"])


def _run_peer(rig: Rig, deals: range, name: str) -> _Figures:
    """It is timed in one process for all deals, and then asked for each deal's moves."""
    options = [*_PRESETS[name], "-mi", str(_MAX_STATES)]
    start = _children_seconds()
    system.run_quietly([_RANGE_PEER, str(deals[0]), str(deals[-1]), str(len(deals)), *options])
    milliseconds = 1000 * (_children_seconds() - start) / len(deals)
    states, lengths, file = [], [], rig.scratch / "deal.txt"
    for deal in deals:
        file.write_text(str(Board.deal(deal)), "ascii")
        output = system.run_quietly([_PEER, *options, "-m", file])
        states += re.findall(r"states checked is (\d+)", output)
        if "This game is solveable" in output:
            sizes = re.findall(r"^Move (a|\d+) card", output, re.MULTILINE)
            lengths.append(sum(1 if size == "a" else 2 * int(size) - 1 for size in sizes))
        rig.progress(name, len(states), len(deals))
    median_states = float(np.median(list(map(int, states))))
    return _Figures(len(lengths), milliseconds, median_states, float(np.mean(lengths or [0])))


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system
