"""Pentago in Wake et al., *Deep Learning for Evaluation of Game and Puzzle Positions*."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from wits.games.pentago.boards import count_stones, draw_boards
from wits.games.pentago.evaluation import (
    SHIPPED_MODEL,
    Score,
    estimate_chances,
    likeliest,
    score_predictions,
)
from wits.games.pentago.labels import Stream
from wits.games.pentago.match import Player, play_match
from wits.games.pentago.sheet import read_positions
from wits.games.pentago.solver import FEWEST_STONES, Positions, Solver
from wits.host import bundle
from wits.io.cache import Arrays, Cache
from wits.io.jobs import Progress
from wits.io.table import Column, Table
from wits.models import Model

#: The paper's accuracy at 15 stones.
_PAPER = 0.85
#: For each move: about 20 ms.
_WORK = 400_000
#: The method with the network, and the one without.
_PAIRINGS = [("mcts", "mcts"), ("alpha_beta", "alpha_beta"), ("mcts", "alpha_beta")]
#: Fresh positions are solved and kept this many at a time.
_CHUNK = 10


def reproduce_pentago(
    cache_root: Path, seed: int, progress: Progress, games: int = 100, positions: int = 100
) -> list[Table]:
    """Measures the shipped model on `positions` of each size, and in `games` of each pairing.

    Irving's values are used if they are under $WITS_DATA/pentago.
    """
    model, folder = Model.load(SHIPPED_MODEL), bundle.data_folder() / "pentago"
    exact = Cache(cache_root, "pentago-exact", seed)
    matches = Cache(cache_root, "pentago-matches", [seed, model.digest()])
    sets = {
        f"Fresh, {stones} stones": _fresh(stones, positions, seed, exact, progress)
        for stones in range(FEWEST_STONES, FEWEST_STONES + 4)
    }
    sets["Fresh, all"] = Positions.join(list(sets.values()))
    tables = []
    if folder.is_dir():
        test = read_positions(folder / "test_middle.csv")
        sets = {"test_middle.csv": test, **sets, "book.csv": read_positions(folder / "book.csv")}
        tables = [
            _score(model, test).confusion_table("Pentago: the network on test_middle.csv"),
            _agreement(read_positions(folder / "solver_checks.csv"), exact, progress),
        ]
    return [_accuracy(model, sets), *tables, _matches(model, games, seed, matches, progress)]


def _fresh(stones: int, count: int, seed: int, cache: Cache, progress: Progress) -> Positions:
    """Independent positions, each as likely as any other of its size."""
    solver, parts = Solver(), list[Positions]()

    def solve() -> Arrays:
        boards = draw_boards(Stream.TEST.random(seed, stones, len(parts)), np.full(_CHUNK, stones))
        return Positions(boards, np.array(list(map(solver.value, boards)), np.int8))._asdict()

    for first in range(0, count, _CHUNK):
        parts.append(Positions(**cache.arrays(f"fresh-{stones}-{first}", solve)))
        progress(f"Solving positions of {stones} stones", min(first + _CHUNK, count), count)
    return Positions.join(parts).where(np.arange(count))


def _score(model: Model, positions: Positions, **options: int) -> Score:
    chances = estimate_chances(model, positions.boards, **options)
    score = score_predictions(likeliest(chances), positions.values)
    assert score
    return score


def _accuracy(model: Model, sets: dict[str, Positions]) -> Table:
    rows = [
        {
            "set": name,
            **asdict(_score(model, each)),
            "one_image": _score(model, each, symmetries=1).accuracy,
        }
        for name, each in sets.items()
    ]
    return Table(
        "pentago_accuracy",
        "Pentago: values named rightly by the network alone",
        [
            Column("set", "Set"),
            Column("positions", "Positions"),
            Column("accuracy", "Right", ".1%"),
            Column("interval", "95% interval", ".1%"),
            Column("one_image", "From one image", ".1%"),
            Column("majority", "Commonest value", ".1%"),
        ],
        rows,
        f"The paper has {_PAPER:.0%} at 15 stones. An answer is the mean over a board's 8 images.",
    )


def _agreement(checks: Positions, cache: Cache, progress: Progress) -> Table:
    solver, stones = Solver(), count_stones(checks.boards)
    sizes, rows = np.unique(stones).tolist(), list[dict[str, int]]()

    def count_agreeing(some: Positions) -> int:
        return int(np.sum(list(map(solver.value, some.boards)) == some.values))

    for size in sizes:
        some = checks.where(stones == size)
        agreeing = cache.figures(f"checks-{size}", partial(count_agreeing, some))
        rows.append({"stones": size, "positions": len(some.values), "agreeing": agreeing})
        progress("Checking the solver", len(rows), len(sizes))
    total = {key: sum(row[key] for row in rows) for key in ("positions", "agreeing")}
    return Table(
        "pentago_solver",
        "Pentago: the exact solver on solver_checks.csv",
        [Column(key, key.capitalize()) for key in ("stones", *total)],
        [{"stones": f"{sizes[0]} to {sizes[-1]}", **total}],
    )


def _matches(model: Model, games: int, seed: int, cache: Cache, progress: Progress) -> Table:
    def play(own: str, other: str, equal: str, work: int) -> dict[str, Any]:
        def fight() -> dict[str, Any]:
            return asdict(
                play_match(Player(own, _WORK, model), Player(other, work), games, seed, progress)
            )

        result = cache.figures(f"{own}-{other}-{work}-{games}", fight)
        own_time, other_time = result["milliseconds"]
        times = {"own_time": own_time, "other_time": other_time}
        return {"method": own, "opponent": other, "equal": equal, **result, **times}

    rows = []
    for pairing in _PAIRINGS:
        by_work = play(*pairing, "work", _WORK)
        evened = round(_WORK * by_work["own_time"] / by_work["other_time"])
        rows += [by_work, play(*pairing, "time", evened)]
    return Table(
        "pentago_matches",
        f"Pentago: search with the network against search without it, in {games} games",
        [
            Column("method", "With"),
            Column("opponent", "Without"),
            Column("equal", "Equal"),
            Column("win_rate", "Wins", ".1%"),
            Column("interval", "95% interval", ".1%"),
            Column("tie_rate", "Ties", ".1%"),
            Column("own_time", "ms a move, with", ".1f"),
            Column("other_time", "ms a move, without", ".1f"),
        ],
        rows,
        f"A move has {_WORK:,} work units, and a position shown to the network costs "
        f"{model.metadata('wits.work')}. For equal time, the other side's work is scaled by "
        "the times measured at equal work.",
    )
