"""A selector's inputs, and its choices, both computed by the library as they are in a game."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wits.errors import located
from wits.maps import Grid
from wits.models import Model
from wits.native import call, create, ffi, lib, pointer, record_type, text
from wits.navigation import Algorithm

SCHEMA = text(lib.wits_selector_schema())
FEATURE_NAMES = SCHEMA.partition("request:")[2].split()
IMAGE_SHAPE: tuple[int, int, int] = (
    lib.WITS_MAP_IMAGE_CHANNELS,
    lib.WITS_MAP_IMAGE_SIDE,
    lib.WITS_MAP_IMAGE_SIDE,
)
REQUEST_FEATURES: int = lib.WITS_REQUEST_FEATURES


def _requests(problems: NDArray[Any], work_per_move: ArrayLike, sight: ArrayLike) -> Any:
    requests = np.zeros(len(problems), record_type("WitsRequest"))
    requests["start"], requests["goal"] = problems["start"], problems["goal"]
    requests["work_per_move"], requests["sight"] = work_per_move, sight
    return pointer("WitsRequest", requests)


def map_image(grid: Grid) -> NDArray[np.float32]:
    image = np.empty(IMAGE_SHAPE, np.float32)
    lib.wits_map_image(grid.handle, pointer("float", image))
    return image


def request_features(
    grid: Grid, problems: NDArray[Any], work_per_move: ArrayLike, sight: ArrayLike = 0
) -> NDArray[np.float32]:
    features = np.empty((len(problems), REQUEST_FEATURES), np.float32)
    requests = _requests(problems, work_per_move, sight)
    lib.wits_request_features(grid.handle, requests, len(problems), pointer("float", features))
    return features


class Selector:
    """A selector model applied to one grid."""

    def __init__(self, model: Model, grid: Grid) -> None:
        self.model, self.grid = model, grid
        with located(model.name):
            self._handle = create("Selector", lib.wits_selector_create, model.handle, grid.handle)
        count = ffi.new("int32_t *")
        members = lib.wits_selector_portfolio(self._handle, count)
        self.portfolio = [Algorithm.from_native(members + i) for i in range(count[0])]

    def score(
        self, problems: NDArray[Any], work_per_move: ArrayLike, sight: ArrayLike = 0
    ) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        """For each problem, the index of the portfolio's chosen member, and all their scores."""
        choices = np.empty(len(problems), np.int32)
        scores = np.empty((len(problems), len(self.portfolio)), np.float32)
        with located(self.model.name):
            call(
                lib.wits_selector_choose,
                self._handle,
                _requests(problems, work_per_move, sight),
                len(problems),
                pointer("int32_t", choices),
                pointer("float", scores),
            )
        return choices, scores

    def choose(
        self, problems: NDArray[Any], work_per_move: ArrayLike, sight: ArrayLike = 0
    ) -> list[Algorithm]:
        choices = self.score(problems, work_per_move, sight)[0]
        sights = np.broadcast_to(sight, len(problems)).tolist()
        return [
            self.portfolio[i].in_fog(each).on(self.grid)
            for i, each in zip(choices, sights, strict=True)
        ]
