"""What the shipped selector's choices cost in time, beside the walks that they are for."""

import time

import numpy as np

from wits.errors import InputError
from wits.host import bundle
from wits.maps.generators import with_terrain
from wits.models import Model
from wits.navigation import Agent
from wits.research.bench.rig import Report, Rig, Row
from wits.selection import Selector
from wits.selection.mix import WEIGHTED_SHARE, Mix

_REQUESTS_PER_MAP = 64


def bench_selector(rig: Rig) -> Report:
    model, random = Model.load(bundle.MODELS / "path_selector.onnx"), rig.random()
    looks: list[float] = []
    # For each request: its share of the batch, its walk, and whether it is on plain, known ground.
    requests: list[tuple[float, float, bool]] = []
    for _, level, _ in rig.sample("Choosing"):
        is_weighted = random.random() < WEIGHTED_SHARE
        grid = (with_terrain(level, random) if is_weighted else level).to_grid()
        trips = Mix().draw(grid, _REQUESTS_PER_MAP, random)
        began = time.process_time()
        selector = Selector(model, grid)
        looked = time.process_time()
        choices, _ = selector.score(trips, trips["work_per_move"], trips["sight"])
        choosing = (time.process_time() - looked) / len(trips)
        looks.append(looked - began)
        for trip, choice in zip(trips, choices, strict=True):
            agent, began = Agent(grid, selector.portfolio[choice], rig.seed), time.process_time()
            agent.walk_many(trip[None])
            requests.append(
                (choosing, time.process_time() - began, not (is_weighted or trip["sight"]))
            )
    if not requests:
        raise InputError(f"{rig.folder}: none of the maps has a path to find")
    table = np.array(requests)
    parts = {"of the mix": table, "on plain ground, with no fog": table[table[:, 2] > 0]}
    means = {name: 1e6 * part.mean(axis=0) for name, part in parts.items() if len(part)}
    rows = [
        Row(f"Choosing for a request {name}", "µs", mean[0], mean[1], "the search")
        for name, mean in means.items()
    ]
    return Report([*rows, Row("Looking at a map, once", "ms", 1e3 * float(np.median(looks)))])
