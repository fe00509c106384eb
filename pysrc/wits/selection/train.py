"""Training a selector: run algorithms on maps, form a portfolio, learn to choose from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from wits.errors import InputError
from wits.jobs import Plot, Progress, run_chunks, silent
from wits.maps import Grid
from wits.models import Model
from wits.models.export import check_agreement, finish_model, trace_network, with_card
from wits.native import seed_bits
from wits.navigation import Algorithm
from wits.selection.network import EMBEDDING, SelectorNetwork
from wits.selection.portfolio import SEARCHERS, draw_learner, form_portfolio
from wits.selection.selector import (
    IMAGE_SHAPE,
    REQUEST_FEATURES,
    SCHEMA,
    Selector,
    map_image,
    request_features,
)
from wits.selection.sweep import Course, sweep

Table = NDArray[np.float64]

_PLOTTED_MAPS, _PLOTTED_POINTS = 32, 50


@dataclass(frozen=True)
class SelectorSettings:
    seed: int = 0
    trips_per_map: int = 100
    held_out_share: float = 0.25
    #: Variants of Algorithm 1 to draw. A few trips screen them, and only the best run on all.
    learners: int = 32
    learners_kept: int = 3
    screening_trips: int = 200
    portfolio_size: int = 5
    steps: int = 3000
    maps_per_step: int = 16
    learning_rate: float = 3e-3


@dataclass(frozen=True)
class SelectorReport:
    """Mean suboptimality on the maps that were held out."""

    #: With the best single algorithm of the training maps, which leads the portfolio.
    static: float
    #: With "default", which a game uses without a selector: one of two algorithms, by the grid.
    default: float
    selected: float
    #: With the best member of the portfolio for each trip.
    oracle: float
    portfolio: list[str]
    training_maps: int
    held_out_maps: int
    #: With another selector, if one was given. It may have been trained on these maps.
    rival: float | None = None

    def scores(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}


def train_selector(
    grids: Sequence[Grid],
    settings: SelectorSettings,
    progress: Progress = silent,
    plot: Plot | None = None,
    rival: Model | None = None,
) -> tuple[Model, SelectorReport]:
    random = np.random.default_rng(seed_bits(settings.seed))
    courses = run_chunks(
        lambda pair: Course.draw(pair[0], settings.trips_per_map, pair[1]),
        list(zip(grids, random.spawn(len(grids)), strict=True)),
        "Drawing trips",
        progress,
    )
    courses = [courses[i] for i in random.permutation(len(courses)) if len(courses[i].trips)]
    if len(courses) < 2:
        raise InputError(
            "training needs at least two maps with room to walk, as some are held out for testing"
        )
    split = max(round(len(courses) * settings.held_out_share), 1)
    held_out, training = courses[:split], courses[split:]

    algorithms = [Algorithm(name) for name in SEARCHERS]
    algorithms += _screen_learners(training, settings, random, progress)
    tables = sweep(training, algorithms, settings.seed, "Running algorithms", progress)
    members = form_portfolio(np.concatenate(tables), settings.portfolio_size)
    portfolio = [algorithms[member] for member in members]

    tables = [table[:, members] for table in tables]
    tests = sweep(held_out, [*portfolio, Algorithm("default")], settings.seed, "Testing", progress)
    curves = {"Training maps": (training, tables), "Held-out maps": (held_out, tests)}
    network = _fit(training, tables, settings, progress, _plotter(plot, curves) if plot else None)
    model = _export(network, portfolio, training[0])

    table = np.concatenate(tests)
    report = SelectorReport(
        static=float(table[:, 0].mean()),
        default=float(table[:, -1].mean()),
        selected=_mean_of_choices(model, held_out, tests),
        oracle=float(table[:, :-1].min(axis=1).mean()),
        portfolio=[str(member) for member in portfolio],
        training_maps=len(training),
        held_out_maps=len(held_out),
    )
    model = with_card(model, {"settings": asdict(settings), "scores": report.scores()})
    if rival:
        report = replace(report, rival=_test(rival, held_out, settings.seed, progress))
    return model, report


def _mean_of_choices(model: Model, courses: Sequence[Course], tables: Sequence[Table]) -> float:
    choices = [Selector(model, c.grid).score(c.trips, c.trips["work_per_move"])[0] for c in courses]
    return _mean_at(np.concatenate(tables), np.concatenate(choices))


def _mean_at(table: Table, columns: NDArray[Any]) -> float:
    return float(table[np.arange(len(table)), columns].mean())


def _test(model: Model, courses: Sequence[Course], seed: int, progress: Progress) -> float:
    portfolio = Selector(model, courses[0].grid).portfolio
    return _mean_of_choices(model, courses, sweep(courses, portfolio, seed, "Comparing", progress))


def _plotter(
    plot: Plot, curves: Mapping[str, tuple[Sequence[Course], Sequence[Table]]]
) -> Callable[[SelectorNetwork, int], None]:
    """Plots the mean suboptimality of a network's choices, on some of each curve's maps."""
    samples = {
        name: (list(map(_inputs, courses[:_PLOTTED_MAPS])), np.concatenate(tables[:_PLOTTED_MAPS]))
        for name, (courses, tables) in curves.items()
    }

    @torch.no_grad()
    def watch(network: SelectorNetwork, step: int) -> None:
        for name, (inputs, table) in samples.items():
            scores = [network.score(network.embed(image[None]), each) for image, each in inputs]
            plot(name, step, _mean_at(table, torch.cat(scores).argmax(dim=1).numpy()))

    return watch


def _screen_learners(
    courses: Sequence[Course],
    settings: SelectorSettings,
    random: np.random.Generator,
    progress: Progress,
) -> list[Algorithm]:
    learners = [draw_learner(random) for _ in range(settings.learners)]
    if not learners:
        return []
    trips_each = max(settings.screening_trips // len(courses), 1)
    sample = [Course(c.grid, c.trips[:trips_each]) for c in courses[: settings.screening_trips]]
    means = np.concatenate(sweep(sample, learners, settings.seed, "Screening", progress)).mean(
        axis=0
    )
    return [learners[i] for i in np.argsort(means, kind="stable")[: settings.learners_kept]]


def _inputs(course: Course) -> tuple[torch.Tensor, torch.Tensor]:
    features = request_features(course.grid, course.trips, course.trips["work_per_move"])
    return torch.from_numpy(map_image(course.grid)), torch.from_numpy(features)


def _fit(
    courses: Sequence[Course],
    tables: Sequence[Table],
    settings: SelectorSettings,
    progress: Progress,
    watch: Callable[[SelectorNetwork, int], None] | None,
) -> SelectorNetwork:
    torch.set_num_threads(1)  # Sums split across threads would depend on their number.
    torch.manual_seed(seed_bits(settings.seed))
    images, requests = zip(*map(_inputs, courses), strict=True)
    regrets = [torch.from_numpy(t - t.min(axis=1, keepdims=True)).float() for t in tables]
    network = SelectorNetwork(tables[0].shape[1])
    optimizer = torch.optim.AdamW(network.parameters(), settings.learning_rate, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, settings.steps)

    for step in range(settings.steps):
        maps = torch.randperm(len(courses))[: settings.maps_per_step].tolist()
        # Mirroring a map changes nothing about which algorithm suits it.
        batch = torch.stack([images[i] for i in maps]).rot90(step % 4, (2, 3))
        embeddings = network.embed(batch.flip(3) if step & 4 else batch)
        counts = torch.tensor([len(requests[i]) for i in maps])
        scores = network.score(
            embeddings.repeat_interleave(counts, dim=0), torch.cat([requests[i] for i in maps])
        )
        # The loss is the regret to expect, so a near tie matters little and a blunder much. Some
        # entropy keeps every member in play while the network learns.
        shares, logs = scores.softmax(dim=1), scores.log_softmax(dim=1)
        regret = torch.cat([regrets[i] for i in maps]).clamp(max=20)
        temperature = 0.01 + 0.2 * (1 - step / settings.steps) ** 2
        optimizer.zero_grad()
        (shares * (regret + temperature * logs)).sum(dim=1).mean().backward()
        optimizer.step()
        schedule.step()
        progress("Learning", step + 1, settings.steps)
        if watch and (step + 1) % max(settings.steps // _PLOTTED_POINTS, 1) == 0:
            watch(network, step + 1)
    return network


def _export(network: SelectorNetwork, portfolio: Sequence[Algorithm], course: Course) -> Model:
    examples = {
        "map_image": np.zeros((2, *IMAGE_SHAPE), np.float32),
        "map_embedding": np.zeros((1, EMBEDDING), np.float32),
        "requests": np.zeros((2, REQUEST_FEATURES), np.float32),
    }
    batched = {"map_image": "maps", "requests": "requests"}
    graph = trace_network(network, examples, batched, ["embedding", "scores"])
    model = finish_model(graph, "selector", SCHEMA, {"portfolio": [str(a) for a in portfolio]})

    image, requests = _inputs(course)
    with torch.no_grad():
        trained = network.score(network.embed(image[None]), requests).numpy()
    selector = Selector(model, course.grid)
    check_agreement(selector.score(course.trips, course.trips["work_per_move"])[1], trained)
    return model
