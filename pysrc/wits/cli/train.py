"""Commands that train models. They alone import torch and LightGBM."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from wits.cli.console import AsJson, Seed, progress_bars, show
from wits.errors import InputError
from wits.extras import training_imports
from wits.files import check_writable, write_file
from wits.jobs import run_chunks
from wits.maps.map import Map, find_maps

app = typer.Typer(help="Train a model, and write it as one ONNX file.", no_args_is_help=True)

Output = Annotated[
    Path, typer.Option("--output", "-o", metavar="MODEL", help="The .onnx to write.")
]


def _check_output(output: Path) -> None:
    if output.suffix.lower() != ".onnx":
        raise InputError(f"{output}: a model's name must end in .onnx for Godot to load it")
    check_writable(output)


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
    from wits.maps.generators import generate_assorted_map

    _check_output(output)
    levels = [Map.load(file) for file in find_maps(maps or [])]
    count = len(levels) + generated
    if count < 2:
        raise InputError("give at least two maps, or add some with --generated 100")
    with training_imports():
        from wits.selection.train import SelectorSettings, train_selector

    trips = trips or min(max(3000 // count, 100), 500)
    with progress_bars() as progress:
        levels += run_chunks(
            lambda index: generate_assorted_map(seed, index),
            range(generated),
            "Reading maps",
            progress,
        )
        grids = [level.to_grid() for level in levels]
        model, report = train_selector(grids, SelectorSettings(seed, trips, steps=steps), progress)
    write_file(output, model.content)
    summary = (
        f"Wrote {output}, which picks from: {'  '.join(report.portfolio)}\n"
        f"Mean suboptimality on {report.held_out_maps} held-out maps:\n"
        f"  {report.static:.4f} with the best single algorithm\n"
        f"  {report.default:.4f} with default, which needs no model\n"
        f"  {report.selected:.4f} with the model\n"
        f"  {report.oracle:.4f} with a perfect choice"
    )
    show(asdict(report), as_json, summary)


@app.command()
def ranker(
    scenarios: Annotated[list[Path], typer.Argument(help="One or more .wbattle files.")],
    output: Output,
    iterations: Annotated[int, typer.Option(min=1, help="Rounds of playing and learning.")] = 20,
    battles: Annotated[int, typer.Option(min=1, help="Battles in each of them.")] = 2000,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Learn to choose skills and targets, and test that on the first scenario against greedy."""
    from wits.battles import Scenario

    _check_output(output)
    loaded = [Scenario.load(file) for file in scenarios]
    with training_imports():
        from wits.ranking.train import RankerSettings, train_ranker

    with progress_bars() as progress:
        model, result = train_ranker(loaded, RankerSettings(seed, iterations, battles), progress)
    write_file(output, model.content)
    show(
        {**asdict(result), "opponent": "greedy"},
        as_json,
        f"Wrote {output}. Against greedy: {result}",
    )
