"""Commands that search a map: path and scen."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from wits.cli.console import AsJson, Seed, parse_pair, progress_bars, show
from wits.errors import InputError, located
from wits.maps import Map, load_problems
from wits.models import Model
from wits.navigation import DEFAULT_WORK_PER_MOVE, Algorithm, Search
from wits.navigation.solve import UNLIMITED_WORK, mean_suboptimality, solve_problems
from wits.selection import Selector

app = typer.Typer()

MapFile = Annotated[Path, typer.Argument(metavar="MAP", help="A .wmap or a Moving AI .map.")]


@app.command()
def path(
    map_file: MapFile,
    start: Annotated[str, typer.Option("--from", metavar="X,Y")],
    goal: Annotated[str, typer.Option("--to", metavar="X,Y")],
    partial: Annotated[
        bool, typer.Option("--partial", help="Without a path, lead as near as can be.")
    ] = False,
    size: Annotated[int, typer.Option(min=1, max=8192, help="The side of the unit.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Find the shortest path between two cells."""
    ends = parse_pair("--from", start, "3,4"), parse_pair("--to", goal, "3,4")
    found = Search(Map.load(map_file).to_grid().view(size=size)).find(*ends, partial=partial)
    cells = " ".join(f"{x},{y}" for x, y in found.cells)
    summary = f": cost {found.cost:.6g}, {len(found.cells)} cells\n{cells}" if cells else ""
    show(asdict(found), as_json, found.status + summary)


@app.command()
def scen(
    map_file: MapFile,
    scen_file: Annotated[Path, typer.Argument(metavar="SCEN", help="A Moving AI problem list.")],
    algorithm: Annotated[
        str | None, typer.Option(help="astar, jps, tba:w=2, lrta:w=2,da=1, ... or default.")
    ] = None,
    selector: Annotated[
        Path | None, typer.Option(metavar="MODEL", help="Let a model pick for each problem.")
    ] = None,
    budget: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=UNLIMITED_WORK,
            metavar="UNITS_PER_MOVE",
            help="A move spent waiting costs 1. Without it, astar and jps search to the end before "
            f"they move, and all others get {DEFAULT_WORK_PER_MOVE}.",
        ),
    ] = None,
    sight: Annotated[
        int, typer.Option(min=0, max=32, help="Walk in fog, and see only this many cells far.")
    ] = 0,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Walk every problem of a list, and compare the costs with the optimal ones."""
    if algorithm and selector:
        raise InputError("give --algorithm or --selector, not both")
    grid = Map.load(map_file).to_grid()
    with located("--algorithm"):
        fixed = Algorithm(algorithm or "default").in_fog(sight).on(grid)
    is_optimal = not selector and str(fixed) in ("astar", "jps")
    budget = budget or (UNLIMITED_WORK if is_optimal else DEFAULT_WORK_PER_MOVE)
    problems = load_problems(scen_file, grid.bounds)
    algorithms = [fixed] * len(problems)
    if selector:
        algorithms = Selector(Model.load(selector), grid).choose(problems, budget, sight)
    with progress_bars() as progress:
        solutions = solve_problems(grid, problems, algorithms, budget, seed, progress)

    mean = mean_suboptimality(solutions)
    lines = [f"{len(solutions)} problems" + (f", mean suboptimality {mean:.4f}" if mean else "")]
    for counts in Counter(s.status for s in solutions), Counter(s.algorithm for s in solutions):
        lines += [f"{count:7} {name}" for name, count in counts.most_common()]
    result = {"mean_suboptimality": mean, "problems": [asdict(each) for each in solutions]}
    show(result, as_json, "\n".join(lines))
