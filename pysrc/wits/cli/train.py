"""Commands that train models."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from wits.cli.console import AsJson, Seed, progress_bars, show
from wits.ranking.settings import Kind, Labels

app = typer.Typer(help="Train a model, and write it as one ONNX file.", no_args_is_help=True)

Output = Annotated[
    Path, typer.Option("--output", "-o", metavar="MODEL", help="The .onnx to write.")
]


@app.command()
def selector(
    output: Output,
    maps: Annotated[
        list[Path] | None, typer.Argument(help="Map files, or folders of them.", show_default=False)
    ] = None,
    generated: Annotated[int, typer.Option(min=0, help="Add this many generated maps.")] = 0,
    trips: Annotated[
        int | None, typer.Option(min=1, help="Trips on each map; 100, or more for a few maps.")
    ] = None,
    steps: Annotated[int, typer.Option(min=1, help="Steps of gradient descent.")] = 3000,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Learn which search algorithm suits each request. A quarter of the maps are held out."""
    from wits.training import write_selector

    with progress_bars() as progress:
        report = write_selector(
            maps or [],
            output,
            generated=generated,
            trips=trips,
            steps=steps,
            seed=seed,
            progress=progress,
        )
    summary = (
        f"Wrote {output}, which picks from: {'  '.join(report.portfolio)}\n"
        f"Mean suboptimality on {report.held_out_maps} held-out maps:\n"
        f"  {report.static:.4f} with the best single algorithm\n"
        f"  {report.default:.4f} with default, which needs no model\n"
        f"  {report.selected:.4f} with the model\n"
        f"  {report.oracle:.4f} with a perfect choice"
    )
    show(report.scores(), as_json, summary)


@app.command()
def ranker(
    scenarios: Annotated[list[Path], typer.Argument(help="One or more .wbattle files.")],
    output: Output,
    iterations: Annotated[int, typer.Option(min=1, help="Rounds of playing and learning.")] = 20,
    battles: Annotated[int, typer.Option(min=1, help="Battles in each of them.")] = 2000,
    labels: Annotated[
        Labels, typer.Option(help="What to learn of an action. The last two are the paper's.")
    ] = Labels.ADVANTAGE,
    model: Annotated[Kind, typer.Option(help="Which of the paper's models.")] = Kind.ENSEMBLE,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Learn to choose skills and targets, and test that on the first scenario against greedy."""
    from wits.training import write_ranker

    with progress_bars() as progress:
        result = write_ranker(
            scenarios,
            output,
            iterations=iterations,
            battles=battles,
            seed=seed,
            progress=progress,
            labels=labels,
            kind=model,
        )
    show(
        {**asdict(result), "opponent": "greedy"},
        as_json,
        f"Wrote {output}. Against greedy: {result}",
    )
