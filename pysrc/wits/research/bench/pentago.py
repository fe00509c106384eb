"""Pentago's exact solver, beside its own portable code, and its network."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

from wits.games import judge
from wits.games.pentago.boards import draw_boards, start_game
from wits.games.pentago.evaluation import SHIPPED_MODEL
from wits.games.pentago.solver import Solver
from wits.models import Model
from wits.research.bench.rig import Report, Rig, Row

#: How many sweeps are timed at each count of stones.
_SWEEPS = {24: 15, 22: 7, 20: 3, 18: 2}


def bench_pentago(rig: Rig) -> Report:
    """A sweep's work depends on the count of stones alone, so the best time at each stands."""
    random, rows = rig.random(), list[Row]()
    for stones, count in _SWEEPS.items():
        roots = draw_boards(random, np.full(count, stones))
        own, portable = (
            min(_seconds(partial(solver.label, root, 0, 1, random)) for root in roots) * 1e3
            for solver in (Solver(portable=is_portable) for is_portable in (False, True))
        )
        rows.append(
            Row(f"Pentago: solve {stones} stones", "ms", own, portable, "the portable code")
        )
        rig.progress("Pentago", len(rows), len(_SWEEPS))
    model = Model.load(SHIPPED_MODEL)
    games = list(map(start_game, draw_boards(random, np.full(64, 15))))
    for batch in (1, len(games)):
        best = min(_seconds(partial(judge, model, games[:batch])) for _ in range(50))
        rows.append(Row(f"Pentago: judge a position, {batch} at a time", "µs", best / batch * 1e6))
    return Report(rows)


def _seconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start
