"""Commands that grow family trees from tables of results."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from wits.cli import reproduce
from wits.cli.console import AsJson, Seed, progress_bars, show, show_tables
from wits.errors import located
from wits.host import bundle, system
from wits.host.extras import training_imports
from wits.io.files import write_file
from wits.io.pages import check_page_path

app = typer.Typer()

Matrix = Annotated[
    Path, typer.Argument(help="A CSV with a row for each game and a column for each algorithm.")
]


@app.command()
def cluster(
    matrix: Matrix,
    method: Literal["bubble", "kmeans", "upgma"] = "bubble",
    instability: Annotated[
        bool, typer.Option(help="Measure how the rows' tree changes when one is left out.")
    ] = False,
    branches: Annotated[
        int, typer.Option(min=1, help="How many to list, each with a row for a test set.")
    ] = 6,
    scale: Annotated[
        Literal["none", "rows", "columns"],
        typer.Option(help="Stretch each row, or each column, from its worst to its best."),
    ] = "none",
    lower_is_better: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Give it for each such, or as all.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="HTML", help="Write a report.")
    ] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Grow the family trees of a table's rows and of its columns."""
    from wits import taxonomy
    from wits.taxonomy.page import render_page

    if output:
        check_page_path(output)
    results, notes = taxonomy.read_results(matrix, lower_is_better or ())
    found = taxonomy.Taxonomy(results, taxonomy.Method(method), taxonomy.Scale(scale), seed)
    notes, shift = notes + results.advice(found.scale), None
    if instability:
        with progress_bars() as progress, located(matrix):
            shift = taxonomy.instability(found.points, found.method, seed, progress)
    if output:
        write_file(output, render_page(matrix.name, found, branches, notes, shift))
    listed = found.branches(branches)
    result: dict[str, Any] = {
        "newick": found.row_tree.newick(results.rows),
        "column_newick": found.column_tree.newick(results.columns),
        "instability": shift and shift.clade_sizes,
        "branch_instability": shift and shift.branches,
        "branches": list(map(asdict, listed)),
        "test_set": [branch.typical for branch in listed],
        "notes": notes,
    }
    lines = [f"Rows: {result['newick']}", f"Columns: {result['column_newick']}", "Branches:"]
    lines += [f"{len(x.rows):6} like {x.typical}, where {x.best} does best" for x in listed]
    if shift:
        lines.append(
            f"Instability: {shift.clade_sizes:.4f}, with {shift.left_out} left out in turn"
        )
    show(result, as_json, "\n".join([*lines, *(f"Note: {note}." for note in notes)]))


@app.command()
def assign(
    matrix: Matrix,
    features: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Each row's features, in place of probes.")
    ] = None,
    probes: Annotated[
        int, typer.Option(min=1, help="How many columns' results place a row in the tree.")
    ] = 4,
    lower_is_better: Annotated[bool, typer.Option(help="As with times and costs.")] = False,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Test how well a row's place in the tree picks its best column, on rows that are left out."""
    from wits.taxonomy import read_results

    results, notes = read_results(matrix, ["all"] if lower_is_better else ())
    clues = read_results(features)[0] if features else probes
    with training_imports():
        from wits.taxonomy.validation import validate
    with progress_bars() as progress, located(matrix):
        found = validate(results, clues, seed, progress)
    share, interval = found.gap or (None, None)
    result = asdict(found) | {"gap_closed": share, "interval": interval, "notes": notes}
    del result["gap"]
    lines = [
        f"{found.static:.4g} with the best single column, {found.best_single}",
        f"{found.selected:.4g} with the assignment",
        f"{found.oracle:.4g} with a perfect choice",
    ]
    if interval:
        lines.append(f"It closes {share:.0%} of the gap ({interval[0]:.0%} to {interval[1]:.0%}).")
    show(result, as_json, "\n".join([*lines, *(f"Note: {note}." for note in notes)]))


@reproduce.app.command(name="taxonomy")
def reproduce_taxonomy(
    sets: Annotated[int, typer.Option(min=2, max=10**5, help="Of points, in each space.")] = 100,
    matrix: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Stephenson et al.'s GVGAI win rates.")
    ] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Ashlock et al. (2017): its Figure 1, and the same comparison on the GVGAI matrix."""
    from wits.research.reproduce.taxonomy import reproduce_taxonomy
    from wits.taxonomy import read_results

    usual = bundle.data_folder() / "matrices" / "gvgai_winrate.csv"
    if not (matrix or usual.exists()):
        system.announce("the GVGAI matrix was not found, so it is left out; give it as --matrix")
    results = read_results(matrix or usual)[0] if matrix or usual.exists() else None
    with progress_bars() as progress:
        tables = reproduce_taxonomy(sets, results, seed, progress)
    show_tables(tables, as_json)
