"""Wake et al., *Deep Learning for Evaluation of Game and Puzzle Positions*: its FreeCell half."""

import time
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from wits.games.freecell import Board, Solver, solve_deals
from wits.games.freecell.accuracy import measure_accuracy, random_accuracy
from wits.games.freecell.board import TEST_DEALS
from wits.games.freecell.examples import Examples, pack
from wits.games.freecell.settings import ComparisonSettings
from wits.games.freecell.solver import summarize
from wits.host import bundle
from wits.io.cache import Arrays, Cache
from wits.io.jobs import Progress
from wits.io.table import Column, Table
from wits.models import Model
from wits.research.reproduce.freecell_variants import ACCURACY_COLUMNS, compare_variants

_PAPER = {"top1": 0.480, "top4": 0.831}


@dataclass(frozen=True)
class Scale:
    #: The first deals, which the solver takes without the policy, and those that it takes with it.
    deals: int = len(TEST_DEALS)
    guided_deals: int = 500
    comparison: ComparisonSettings = field(default_factory=ComparisonSettings)


def reproduce_freecell(
    root: Path, seed: int, progress: Progress, scale: Scale | None = None
) -> list[Table]:
    """Measures the shipped policy, and trains small ones to compare the paper's proposals."""
    scale = scale or Scale()
    return [
        *measure_policy(root, progress, scale),
        compare_variants(scale.comparison, root, seed, progress),
    ]


def measure_policy(root: Path, progress: Progress, scale: Scale) -> list[Table]:
    policy = Model.load(bundle.MODELS / "freecell_policy.onnx")
    cache = Cache(root, "freecell-policy", policy.digest())
    deals = TEST_DEALS[: scale.guided_deals]
    runs = {
        name: cache.arrays(f"{name}-{len(deals)}", partial(_run, deals, model, name, progress))
        for name, model in {"plain": None, "guided": policy}.items()
    }
    accuracy = cache.figures(f"accuracy-{len(deals)}", partial(_accuracy_rows, policy, runs))
    sweep = partial(_sweep, TEST_DEALS[: scale.deals], progress)
    return [
        Table(
            "freecell_accuracy",
            f"FreeCell: how often a solution's move is foreseen, in deals 1 to {len(deals)}",
            [Column("policy", "Policy"), Column("moves", "Moves of"), *ACCURACY_COLUMNS],
            [{"policy": "The paper's", "moves": "its solver", **_PAPER}, *accuracy],
            "Safe moves home are left out, and so are legal moves that only mirror another.",
        ),
        _search_table(runs),
        _sweep_table(cache.figures(f"sweep-{scale.deals}", sweep)),
    ]


def _run(deals: range, policy: Model | None, name: str, progress: Progress) -> Arrays:
    """On one thread, which is timed."""
    solver, solutions, start = Solver(policy), [], time.thread_time()
    for deal in deals:
        solutions.append(solver.solve(Board.deal(deal)))
        progress(f"Solving, {name}", len(solutions), len(deals))
    seconds = np.array(time.thread_time() - start)
    expanded = np.array([each.expanded for each in solutions])
    return {**pack(deals, solutions), "expanded": expanded, "seconds": seconds}


def _accuracy_rows(policy: Model, runs: dict[str, Arrays]) -> list[dict[str, Any]]:
    rows = []
    for name, run in runs.items():
        examples, moves = Examples.replay(run), f"the {name} solver"
        rows.append({"policy": "Ours", "moves": moves, **measure_accuracy(policy, examples)})
        rows.append({"policy": "A random legal move", "moves": moves, **random_accuracy(examples)})
    return rows


def _search_table(runs: dict[str, Arrays]) -> Table:
    rows: list[dict[str, Any]] = []
    for name, run in runs.items():
        lengths = run["lengths"][run["lengths"] > 0]
        rows.append(
            {
                "solver": name,
                "solved": len(lengths),
                "median_expanded": float(np.median(run["expanded"])),
                "mean_expanded": float(run["expanded"].mean()),
                "mean_choices": len(Examples.replay(run)) / len(lengths),
                "mean_moves": float(lengths.mean()),
                "milliseconds": 1000 * float(run["seconds"]) / len(run["deals"]),
            }
        )
    plain, guided = (row["median_expanded"] for row in rows)
    return Table(
        "freecell_search",
        "FreeCell: search without the policy and with it, on the same deals",
        [
            Column("solver", "Solver"),
            Column("solved", "Solved"),
            Column("median_expanded", "States, median", ".0f"),
            Column("mean_expanded", "States, mean", ".0f"),
            Column("mean_choices", "Choices", ".1f"),
            Column("mean_moves", "Moves", ".1f"),
            Column("milliseconds", "ms a deal", ".2f"),
        ],
        rows,
        f"The policy divides the median by {plain / guided:.1f}. Choices are a solution's moves "
        "apart from the safe ones; each costs a state at least.",
    )


def _sweep(deals: range, progress: Progress) -> dict[str, Any]:
    solutions = solve_deals(deals, None, progress, f"Solving {len(deals):,} deals")
    proofs = [
        f"{deal}, in {solution.expanded:,} states"
        for deal, solution in zip(deals, solutions, strict=True)
        if solution.status == "unsolvable"
    ]
    return {"deals": len(deals), **summarize(solutions), "proofs": "; ".join(proofs)}


def _sweep_table(row: dict[str, Any]) -> Table:
    columns = [
        Column("deals", "Deals"),
        Column("solved", "Solved"),
        Column("proofs", "Proven unsolvable"),
        Column("gave_up", "Undecided"),
        Column("mean_moves", "Moves", ".1f"),
    ]
    return Table("freecell_deals", "FreeCell: the first deals, without the policy", columns, [row])
