"""Training from files to a file, for the command line and the editor alike.

torch and LightGBM are imported only once the input has been found sound.
"""

from collections.abc import Sequence
from copy import copy
from functools import partial
from pathlib import Path

from wits.balance.calibration import Calibration
from wits.balance.difficulty import with_curves
from wits.balance.succession import calibrate_successor
from wits.battles import MatchResult, Scenario
from wits.battles.encounters import on_generated_maps
from wits.errors import InputError
from wits.host.extras import training_imports
from wits.io.files import format_json, read_file, write_file
from wits.io.jobs import Plot, Progress
from wits.io.pages import check_page_path, is_report
from wits.io.projects import digest, find_project, portable_name
from wits.maps.generators import generate_assorted_map
from wits.maps.map import MAX_MAP_MEGABYTES, Map, find_maps
from wits.models import Model
from wits.models.saving import MAP_RANKER, RANKER, check_output, save_model
from wits.ranking.settings import Kind, Labels, usual_settings
from wits.selection.mix import WEIGHTED_SHARE
from wits.selection.report import SelectorReport
from wits.selection.settings import SelectorSettings
from wits.selection.survey import MapSource
from wits.selection.sweep import Sweeper


def write_selector(
    maps: Sequence[Path],
    output: Path,
    settings: SelectorSettings,
    sweeper: Sweeper,
    generated: int = 0,
    page: Path | None = None,
    *,
    plot: Plot | None = None,
    rival: Model | None = None,
) -> SelectorReport:
    """Writes the model and, if `page` is given, a report of how it does."""
    check_output(output, "a selector")
    if page:
        check_page_path(page)
        if page.exists() and not is_report(page):
            raise InputError(f"{page}: this is not a report of Wits; name another with --report")
    files = find_maps(maps)
    levels, digests = [Map.load(file) for file in files], digests_of(files, output)
    if len(levels) + generated < 2:
        raise InputError("give at least two maps, or add some with --generated 100")
    with training_imports():
        from wits.selection.page import render_page
        from wits.selection.train import train_selector

    sources: list[MapSource] = [partial(copy, level) for level in levels]
    sources += [
        partial(generate_assorted_map, settings.seed, index, WEIGHTED_SHARE)
        for index in range(generated)
    ]
    model, report = train_selector(sources, settings, sweeper, plot, rival)
    write_model(model, digests, output)
    if page:
        write_file(page, render_page(output.name, report))
    return report


def write_ranker(
    scenarios: Sequence[Path],
    output: Path,
    *,
    iterations: int,
    battles: int,
    seed: int,
    progress: Progress,
    plot: Plot | None = None,
    labels: Labels = Labels.ADVANTAGE,
    kind: Kind = Kind.ENSEMBLE,
    generated_maps: int = 0,
    predecessor: Path | None = None,
) -> tuple[MatchResult, Calibration]:
    """`predecessor` is the model that this one is to replace, if that is not at `output`."""
    loaded = [Scenario.load(file) for file in scenarios]
    check_output(output, MAP_RANKER if loaded[0].has_map else RANKER)
    maps = filter(None, map(Scenario.map_file, loaded, scenarios))
    sources = digests_of([*scenarios, *(file.resolve() for file in maps)], output)
    if generated_maps:
        generated = on_generated_maps(loaded[0], generated_maps, seed, for_training=True)
        loaded = loaded * max(generated_maps // len(loaded), 1) + generated
    with training_imports():
        from wits.ranking.train import train_ranker

    settings = usual_settings(labels, kind, seed=seed, iterations=iterations, battles=battles)
    model, result = train_ranker(loaded, settings, progress, plot)
    found = calibrate_successor(
        model, output, scenarios, iterations * battles, progress, predecessor
    )
    write_model(with_curves(model, found.curves), sources, output)
    return result, found


def digests_of(files: Sequence[Path], output: Path) -> dict[str, str]:
    """Those of the files in the model's own project, by which the editor tells that it is stale."""
    project = find_project(output)
    return {
        portable_name(file, output): digest(read_file(file, MAX_MAP_MEGABYTES))
        for file in files
        if project and find_project(file) == project
    }


def write_model(model: Model, sources: dict[str, str], output: Path) -> None:
    from wits.models.export import with_metadata

    model = with_metadata(model, "wits.trained_on", format_json(sources)) if sources else model
    save_model(model, output)
