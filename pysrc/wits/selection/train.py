"""Training a selector: run a portfolio on maps, learn to choose from it, and see if that pays."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np
import torch

from wits.errors import InputError
from wits.io.jobs import Plot
from wits.models import Model
from wits.models.export import with_card
from wits.native import seed_bits
from wits.selection.branches import best_of_branches
from wits.selection.evaluation import portfolio_of, standings_of, with_default
from wits.selection.fitting import Examples, export, fit, scores_of
from wits.selection.network import SelectorNetwork
from wits.selection.report import Curves, SelectorReport
from wits.selection.settings import SelectorSettings
from wits.selection.survey import MapSource, Survey, survey_maps, survey_workloads
from wits.selection.sweep import Sweeper

_PLOTTED_MAPS, _PLOTTED_POINTS = 48, 40
#: Where walks are cheap, more trips than this would teach nothing more.
_MOST_TRIPS_PER_STEP = 16


def train_selector(
    sources: Sequence[MapSource],
    settings: SelectorSettings,
    sweeper: Sweeper,
    plot: Plot | None = None,
    rival: Model | None = None,
) -> tuple[Model, SelectorReport]:
    """If the network does not beat the fixed choice on held-out maps, the model is that choice."""
    training, held_out = _survey_and_split(sources, settings, sweeper)
    if settings.branches:
        kept = best_of_branches(training, len(settings.portfolio), settings.branches, settings.seed)
        settings = replace(settings, portfolio=tuple(settings.portfolio[each] for each in kept))
        training, held_out = (
            [replace(each, table=each.table[:, [*kept, -1]]) for each in surveys]
            for surveys in (training, held_out)
        )
    portfolio = list(settings.portfolio)
    means = np.concatenate([each.table for each in training]).mean(axis=0)
    network, curves = _learn(training, held_out, settings, sweeper, plot)
    model = export(network, portfolio, training[0])
    report = SelectorReport(
        standings_of(model, held_out),
        static_member=int(means[:-1].argmin()),
        fixed_column=int(means.argmin()),
        curves=curves,
        settings=settings,
        training_maps=len(training),
        training_trips=sum(len(each.table) for each in training),
        rival=_test(rival, held_out, sweeper) if rival else None,
    )
    if not report.is_worth_it:
        model = export(SelectorNetwork(1), [report.fixed_choice], training[0])
    scores = {name: value for name, value in report.scores().items() if name != "rival"}
    return with_card(model, {"settings": asdict(settings), "scores": scores}), report


def _survey_and_split(
    sources: Sequence[MapSource], settings: SelectorSettings, sweeper: Sweeper
) -> tuple[list[Survey], list[Survey]]:
    trips = settings.trips_per_map or max(_MOST_TRIPS_PER_STEP * settings.steps // len(sources), 8)
    work = None if settings.trips_per_map else settings.work_per_step * settings.steps
    algorithms = with_default(settings.portfolio)
    surveys = survey_maps(sources, algorithms, settings.mix, sweeper, trips, work, gives_up=True)
    surveys = [each for each in surveys if len(each.table)]
    # A copy of a training map would flatter the model, so copies stay together.
    maps = list(dict.fromkeys(each.workload.packed_map for each in surveys))
    if len(maps) < 2:
        raise InputError(
            "training needs at least two maps with room to walk, and that differ, as some are "
            "held out for testing"
        )
    order = np.random.default_rng(seed_bits(settings.seed)).permutation(len(maps))
    held = {maps[i] for i in order[: max(round(len(maps) * settings.held_out_share), 1)]}
    return (
        [each for each in surveys if each.workload.packed_map not in held],
        [each for each in surveys if each.workload.packed_map in held],
    )


def _learn(
    training: Sequence[Survey],
    held_out: Sequence[Survey],
    settings: SelectorSettings,
    sweeper: Sweeper,
    plot: Plot | None,
) -> tuple[SelectorNetwork, Curves]:
    members = len(settings.portfolio)
    example_sets = [Examples.of(each, members) for each in training]
    samples = {
        "Training maps": example_sets[:_PLOTTED_MAPS],
        "Held-out maps": [Examples.of(each, members) for each in held_out[:_PLOTTED_MAPS]],
    }
    curves: Curves = defaultdict(list)

    def watch(network: SelectorNetwork, step: int) -> None:
        if step % max(settings.steps // _PLOTTED_POINTS, 1):
            return
        for name, sample in samples.items():
            chosen = [x.table.gather(1, scores_of(network, x).argmax(1, True)) for x in sample]
            curves[name].append((step, float(torch.cat(chosen).mean())))
            if plot:
                plot(name, *curves[name][-1])

    return fit(example_sets, settings, sweeper.progress, watch), curves


def _test(model: Model, surveys: Sequence[Survey], sweeper: Sweeper) -> float:
    workloads, algorithms = [each.workload for each in surveys], with_default(portfolio_of(model))
    walked = survey_workloads(workloads, algorithms, sweeper, "Comparing")
    return float(standings_of(model, walked).selected.mean())
