"""Commands of algorithm selection: training a selector, testing one, and the paper."""

from pathlib import Path
from typing import Annotated

import typer

from wits.cli import reproduce, train
from wits.cli.console import (
    AsJson,
    CacheFolder,
    DataFolder,
    Scheduler,
    Seed,
    parse_pair,
    progress_bars,
    show,
    show_tables,
)
from wits.errors import located
from wits.host import system
from wits.host.extras import extra_imports
from wits.io.files import check_writable, write_file
from wits.io.jobs import Progress
from wits.maps import movingai
from wits.models import Model
from wits.navigation import Algorithm
from wits.selection.mix import PORTFOLIO, Mix
from wits.selection.settings import SelectorSettings
from wits.selection.sweep import Sweeper

app = typer.Typer()

Maps = Annotated[
    list[Path] | None, typer.Argument(help="Map files, or folders of them.", show_default=False)
]
Budgets = Annotated[
    str, typer.Option(metavar="LOW,HIGH", help="The work units a move that agents get.")
]
Fog = Annotated[float, typer.Option(min=0, max=1, help="The share of trips that are made in fog.")]
Members = Annotated[
    list[str] | None, typer.Option(help="A member of your own portfolio; give it for each.")
]

_BUDGETS = ",".join(map(str, Mix.budgets))


def _mix(budgets: str, fog: float) -> Mix:
    return Mix(parse_pair("--budgets", budgets, _BUDGETS), fog)


def _portfolio(members: list[str] | None) -> tuple[str, ...]:
    with located("--algorithm"):
        return tuple(dict.fromkeys(str(Algorithm(each)) for each in members or PORTFOLIO))


def _sweeper(seed: int, cache: Path | None, scheduler: str | None, progress: Progress) -> Sweeper:
    return Sweeper(seed, cache or system.cache_folder() / "selection", scheduler, progress)


@train.app.command()
def selector(
    output: train.Output,
    maps: Maps = None,
    generated: Annotated[int, typer.Option(min=0, help="Add this many generated maps.")] = 0,
    trips: Annotated[
        int | None,
        typer.Option(min=1, help="Trips on each map. By default, as many as suit the steps."),
    ] = None,
    steps: Annotated[
        int, typer.Option(min=1, help="Steps of gradient descent.")
    ] = SelectorSettings.steps,
    budgets: Budgets = _BUDGETS,
    fog: Fog = Mix.fog_share,
    algorithm: Members = None,
    branches: Annotated[
        int | None,
        typer.Option(min=2, help="Choose among this many branches of the maps' tree."),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="HTML", help="By default, beside the model.")
    ] = None,
    cache: CacheFolder = None,
    scheduler: Scheduler = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Learn which search algorithm suits each request. A quarter of the maps are held out."""
    from wits.workflows.training import write_selector

    mix, portfolio = _mix(budgets, fog), _portfolio(algorithm)
    settings = SelectorSettings(seed, steps, trips, mix, portfolio, branches)
    page = report or output.with_suffix(".html")
    with progress_bars() as progress:
        sweeper = _sweeper(seed, cache, scheduler, progress)
        result = write_selector(maps or [], output, settings, sweeper, generated, page)
    summary = (
        f"Wrote {output} and {page}. {result.verdict}\n"
        f"Mean suboptimality on {result.test_set}:\n"
        f"  {result.static:.4f} with the best single algorithm, {result.static_algorithm}\n"
        f"  {result.default:.4f} with default, which needs no model\n"
        f"  {result.network:.4f} with the network\n"
        f"  {result.oracle:.4f} with a perfect choice"
    )
    show(result.scores() | {"report": str(page)}, as_json, summary)


@app.command()
def evaluate(
    model: Annotated[Path, typer.Argument(help="A selector.")],
    maps: Maps = None,
    trips: Annotated[int, typer.Option(min=1, max=10**6, help="Trips on each map.")] = 32,
    add_terrain: Annotated[
        bool, typer.Option(help="Lay mud and roads on a third of the maps.")
    ] = False,
    budgets: Budgets = _BUDGETS,
    fog: Fog = Mix.fog_share,
    cache: CacheFolder = None,
    scheduler: Scheduler = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Test a selector beside fixed choices and a perfect one. With no maps, on Moving AI's."""
    from wits.maps.map import find_maps
    from wits.selection.evaluation import evaluate_selector, map_sources
    from wits.selection.tables import standings_tables

    loaded, mix = Model.load(model), _mix(budgets, fog)
    files = find_maps(maps) if maps else [f for _, f in movingai.list_maps(movingai.usual_folder())]
    with progress_bars() as progress:
        sweeper = _sweeper(seed, cache, scheduler, progress)
        sources = map_sources(files, seed, add_terrain)
        standings = evaluate_selector(loaded, sources, mix, sweeper, trips)
    show_tables(standings_tables(standings), as_json)


@app.command()
def survey(
    maps: Annotated[list[Path], typer.Argument(help="Map files, or folders of them.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="CSV")],
    trips: Annotated[int, typer.Option(min=1, max=10**6, help="Trips on each map.")] = 32,
    budgets: Budgets = _BUDGETS,
    fog: Fog = 0,
    algorithm: Members = None,
    cache: CacheFolder = None,
    scheduler: Scheduler = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Write how each search algorithm does on each map, as a table for `cluster`."""
    from wits.maps.map import find_maps
    from wits.workflows.family_trees import survey_results

    check_writable(output)
    files, mix, portfolio = find_maps(maps), _mix(budgets, fog), _portfolio(algorithm)
    with progress_bars() as progress:
        sweeper = _sweeper(seed, cache, scheduler, progress)
        results = survey_results(files, portfolio, mix, sweeper, trips)
    write_file(output, results.to_csv())
    rows = dict(zip(results.rows, results.values.tolist(), strict=True))
    show({"algorithms": portfolio, "maps": rows}, as_json, f"Wrote {output}.")


@reproduce.app.command()
def selection(
    pretrained: Annotated[
        bool, typer.Option(help="Download ResNet-18 from huggingface.co, to take AlexNet's role.")
    ] = False,
    weights: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Its model.safetensors, if you have that.")
    ] = None,
    algorithms: Annotated[int, typer.Option(min=2, max=10**5, help="Random ones to draw.")] = 1000,
    problems: Annotated[int, typer.Option(min=2, max=10**4, help="On each map.")] = 50,
    splits: Annotated[int, typer.Option(min=2, max=1000, help="Into training and test.")] = 20,
    trials: Annotated[int, typer.Option(min=1, help="Of Optuna, for each game.")] = 72,
    racing: Annotated[bool, typer.Option(help="Drop hopeless algorithms early.")] = True,
    data: DataFolder = None,
    cache: CacheFolder = None,
    scheduler: Scheduler = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Sigurdson and Bulitko (2017): its Table 1 and its future work. It resumes if stopped."""
    from wits.research.reproduce.selection.study import Study, StudySettings

    settings = StudySettings(seed, algorithms, problems, splits, racing, trials=trials)
    root = cache or system.cache_folder() / "reproduce"
    with progress_bars() as progress:
        sweeper = Sweeper(seed, root, scheduler, progress)
        study = Study(data or movingai.usual_folder(), settings, sweeper)
        with extra_imports("reproduce", "this experiment"):
            from wits.research.reproduce.selection.experiments import Experiments
            from wits.research.reproduce.selection.resnet import fetch_weights
            from wits.research.reproduce.selection.tables import reproduce_selection

        if not (pretrained or weights):
            system.announce("only the small network takes part; --pretrained adds ResNet-18")
        weights = weights or (fetch_weights() if pretrained else None)
        system.announce(f"finished steps are kept in {root}")
        tables = reproduce_selection(Experiments(study, weights, root))
    show_tables(tables, as_json)
