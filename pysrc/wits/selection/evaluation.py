"""Testing a selector on maps, through the same code that chooses in a game."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from wits.errors import InputError
from wits.maps import Bounds, Grid, Map
from wits.maps.generators import with_terrain
from wits.models import Model
from wits.native import seed_bits
from wits.navigation import Algorithm
from wits.selection.mix import WEIGHTED_SHARE, Mix
from wits.selection.selector import Selector
from wits.selection.standings import Standings
from wits.selection.survey import MapSource, Survey, survey_maps
from wits.selection.sweep import Sweeper


def map_sources(files: Sequence[Path], seed: int, add_terrain: bool) -> list[MapSource]:
    def load(index: int) -> Map:
        level, random = Map.load(files[index]), np.random.default_rng([seed_bits(seed), index, 2])
        is_weighted = add_terrain and random.random() < WEIGHTED_SHARE
        return with_terrain(level, random) if is_weighted else level

    return [partial(load, index) for index in range(len(files))]


def portfolio_of(model: Model) -> list[str]:
    """It fails unless the model is a selector that this library can use."""
    return list(map(str, Selector(model, Grid(Bounds(0, 0, 1, 1))).portfolio))


def with_default(portfolio: Sequence[str]) -> list[Algorithm]:
    """The columns of a table for `Standings`."""
    return list(map(Algorithm, (*portfolio, "default")))


def evaluate_selector(
    model: Model, sources: Sequence[MapSource], mix: Mix, sweeper: Sweeper, trips: int
) -> Standings:
    surveys = survey_maps(sources, with_default(portfolio_of(model)), mix, sweeper, trips)
    surveys = [each for each in surveys if len(each.table)]
    if not surveys:
        raise InputError("none of the maps has room to walk")
    return standings_of(model, surveys)


def standings_of(model: Model, surveys: Sequence[Survey]) -> Standings:
    """The surveys are of the model's portfolio, `with_default`."""
    choices = []
    for survey in surveys:
        trips, selector = survey.workload.trips, Selector(model, survey.workload.to_grid())
        choices.append(selector.score(trips, trips["work_per_move"], trips["sight"])[0])
    return Standings.of(portfolio_of(model), surveys, choices)
