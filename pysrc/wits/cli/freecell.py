"""Commands that solve FreeCell and tune its solver."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from wits.cli.console import AsJson, Seed, progress_bars, show
from wits.errors import InputError
from wits.host import bundle

if TYPE_CHECKING:
    from wits.games.freecell import Solution
    from wits.models import Model

app = typer.Typer(help="Solve FreeCell, with or without a policy network.", no_args_is_help=True)

MAX_DEALS = 1_000_000
#: With more deals than this, the summary leaves their moves to --json.
_LISTED_DEALS = 10

Policy = Annotated[
    str | None,
    typer.Option(
        metavar="MODEL|none",
        help="The network that guides the search; by default, the shipped one. With none, the "
        "search expands more states and takes less time.",
    ),
]


def _load_policy(name: str | None) -> "Model | None":
    from wits.models import Model

    if name == "none":
        return None
    return Model.load(bundle.MODELS / "freecell_policy.onnx" if name is None else name)


def _parse_deals(text: str) -> range | None:
    """None if the text names a file instead."""
    from wits.games.freecell import Board

    if not re.fullmatch(r"[\d\s,-]*", text):
        return None
    match = re.fullmatch(r"\s*(\d{1,18})\s*(?:-\s*(\d{1,18})\s*)?", text)
    if not match:
        raise InputError(f"expected a deal, a range such as 1-100, or a file, not '{text[:60]}'")
    first, last = int(match[1]), int(match[2] or match[1])
    for end in first, last:
        Board.deal(end)
    if not 0 <= last - first < MAX_DEALS:
        raise InputError(f"{text}: a range must rise, and hold at most {MAX_DEALS:,} deals")
    return range(first, last + 1)


def _describe(name: str, solution: "Solution", grade: bool) -> str:
    states = f"{solution.expanded:,} states"
    if solution.status == "unsolvable":
        return f"{name}: unsolvable, as a search of {states} proves"
    if solution.status == "gave_up":
        return f"{name}: undecided after {states}; raise --max-states"
    cells = f" with {solution.cells} of the cells" if grade else ""
    moves = " ".join(solution.moves)
    return f"{name}: solved in {len(solution.numbers)} moves{cells}, after {states}\n  {moves}"


@app.command()
def solve(
    deals: Annotated[
        str,
        typer.Argument(
            metavar="FIRST[-LAST]|FILE",
            help="Microsoft's deal numbers, or a file of fc-solve's board text.",
        ),
    ],
    policy: Policy = None,
    max_states: Annotated[
        int | None,
        typer.Option(min=1, max=2 * 10**7, help="Give up after so many; by default, two million."),
    ] = None,
    grade: Annotated[
        bool, typer.Option("--grade", help="Use as few cells as a short search can, and no policy.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Find a solution, or prove that there is none.

    A move takes one card: from and to, with columns 1 to 8, cells a to d, and home h.
    """
    from wits.games.freecell import Board, Solver, solve_deals
    from wits.games.freecell.solver import summarize

    numbers, model = _parse_deals(deals), _load_policy("none" if grade else policy)
    if numbers:
        with progress_bars() as progress:
            solutions = solve_deals(numbers, model, progress, max_states=max_states, grades=grade)
    else:
        solutions = [Solver(model, max_states=max_states, grades=grade).solve(Board.load(deals))]
    rows, lines, totals = [], [], summarize(solutions)
    for number, each in zip(numbers or [None], solutions, strict=True):
        row = {"deal": number, "status": each.status, "expanded": each.expanded}
        rows.append(row | {"moves": each.moves} | ({"cells": each.cells} if grade else {}))
        if len(solutions) <= _LISTED_DEALS or each.status != "solved":
            lines.append(_describe(f"Deal {number}" if number else deals, each, grade))
    if len(solutions) > 1:
        lines.append(f"Of {len(solutions):,} deals, {describe_totals(totals)}")
    show({"deals": rows, **totals}, as_json, "\n".join(lines))


def describe_totals(totals: dict[str, float]) -> str:
    return (
        f"{totals['solved']:,} are solved, in {totals['mean_moves']:.1f} moves on average, after "
        f"{totals['median_expanded']:,.0f} states in the median"
    )


@app.command()
def tune(
    policy: Policy = None,
    generations: Annotated[int, typer.Option(min=1, help="Steps of the search.")] = 20,
    deals: Annotated[int, typer.Option(min=1, max=MAX_DEALS, help="Deals for each trial.")] = 300,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Go on with the search that found the solver's weights. It changes nothing."""
    from wits.games.freecell.solver import default_weights
    from wits.games.freecell.tuning import tune_solver
    from wits.io.table import Column, Table

    model = _load_policy(policy)
    with progress_bars() as progress:
        found = tune_solver(model, generations, deals, seed, progress)
    frozen = default_weights(guided=bool(model))
    rows = [{"term": term, "frozen": frozen[term], "found": found[term]} for term in found]
    columns = [Column(key, key.capitalize()) for key in rows[0]]
    show({"weights": rows}, as_json, str(Table("weights", "The solver's weights", columns, rows)))
