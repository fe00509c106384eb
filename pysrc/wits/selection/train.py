"""Training a selector: run algorithms on maps, form a portfolio, learn to choose from it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from wits.errors import InputError
from wits.jobs import Progress, run_chunks, silent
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


def train_selector(
    grids: Sequence[Grid], settings: SelectorSettings, progress: Progress = silent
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

    network = _fit(training, [table[:, members] for table in tables], settings, progress)
    model = _export(network, portfolio, training[0])

    tested = [*portfolio, Algorithm("default")]
    table = np.concatenate(sweep(held_out, tested, settings.seed, "Testing", progress))
    results = table[:, :-1]
    choices = np.concatenate(
        [Selector(model, c.grid).score(c.trips, c.trips["work_per_move"])[0] for c in held_out]
    )
    report = SelectorReport(
        static=float(results[:, 0].mean()),
        default=float(table[:, -1].mean()),
        selected=float(results[np.arange(len(results)), choices].mean()),
        oracle=float(results.min(axis=1).mean()),
        portfolio=[str(member) for member in portfolio],
        training_maps=len(training),
        held_out_maps=len(held_out),
    )
    return with_card(model, {"settings": asdict(settings), "scores": asdict(report)}), report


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
