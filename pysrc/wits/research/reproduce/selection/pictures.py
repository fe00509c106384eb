"""The paper's pictures of a map, and of one problem on it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from wits.maps import Grid

PAPER_SIDE = 227


def draw_picture(grid: Grid, side: int, trip: Any = None) -> NDArray[np.uint8]:
    """Black walls on white, stretched to a square, as [row, column, colour].

    A trip is a line from a green square of 3 pixels to a red one.
    """
    picture = (
        Image.fromarray(~grid.solid()).convert("RGB").resize((side, side), Image.Resampling.BOX)
    )
    if trip is not None:
        bounds, pen = grid.bounds, ImageDraw.Draw(picture)
        cells = np.array([trip["start"], trip["goal"]]) - bounds[:2] + 0.5
        ends = (cells * side / bounds[2:]).astype(int).tolist()
        pen.line([tuple(end) for end in ends], "blue")
        for (x, y), colour in zip(ends, ("lime", "red"), strict=True):
            pen.rectangle((x - 1, y - 1, x + 1, y + 1), colour)
    return np.asarray(picture)
