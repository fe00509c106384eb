"""A level as things in the world, whichever editor made it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wits.maps import Bounds, Layout
from wits.maps.raster import Points, Shape

#: Takes [x, y, 1] to [x, y, 1].
Matrix = NDArray[np.float64]


def moving(x: float, y: float) -> Matrix:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def scaling(x: float, y: float) -> Matrix:
    return np.diag(np.array([x, y, 1], float))


def turning(degrees: float) -> Matrix:
    """Clockwise on screen."""
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cosine, -sine, 0], [sine, cosine, 0], [0, 0, 1]])


def transformed(matrix: Matrix, points: Points) -> Points:
    return points @ matrix[:2, :2].T + matrix[:2, 2]


class Kind(StrEnum):
    LAYER = "layer"
    VALUE = "value"
    CLASS = "class"
    TERRAIN = "terrain"
    PROPERTY = "property"
    TILE = "tile"

    @property
    def solid_option(self) -> str:
        return "solid" if self is Kind.VALUE else f"solid_{self}"


class Label(NamedTuple):
    """Something by which things can be picked, such as their layer or their class."""

    kind: Kind
    name: str


class Denial(IntEnum):
    """How far a thing, or its layer, says that it is no wall."""

    NONE = 0
    #: It is a wall only where it has a collision shape.
    WALKABLE = 1
    NO_COLLISION = 2


class Sprite(NamedTuple):
    """A part of an image, and where its pixels lie from a thing's place."""

    image: Path
    #: Left, top, width and height.
    part: tuple[int, int, int, int]
    matrix: Matrix


class Frame(NamedTuple):
    """The cells of a map, and where they lie."""

    layout: Layout
    bounds: Bounds
    #: If the level fills only a part of the bounds, that part.
    floor: Shape | None = None


@dataclass(frozen=True)
class Thing:
    """An object, or all of a layer's tiles that are alike. Its shapes lie around each place."""

    labels: Sequence[Label]
    places: Points
    #: The ground that it stands on.
    cover: Shape
    #: The collision shapes of its tile.
    shapes: Sequence[Shape] = ()
    weight: float | None = None
    terrain: str = ""
    sprite: Sprite | None = None
    #: How it is drawn without a sprite: in this colour, or else as an outline.
    color: str | None = None
    #: Its layer's own cells. A map gets the finest that any wall has.
    frame: Frame | None = None
    denial: Denial = Denial.NONE


@dataclass
class Level:
    frame: Frame
    #: From the bottom up.
    layers: list[list[Thing]] = field(default_factory=list)
    #: What a user is offered to pick from. Things may have other labels too.
    offered: list[Label] = field(default_factory=list)
    #: The labels that may be picked although nothing has them now.
    known: set[Label] = field(default_factory=set)
    #: The labels that clearly mean walls, whether or not anything has them yet.
    stated: list[Label] = field(default_factory=list)
    #: Whether any tile has a collision shape, likewise.
    has_shapes: bool = False
    #: Why the stated walls cannot be all, if they cannot.
    doubt: str = ""
    markers: list[tuple[str, Points]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    #: The other files that were read.
    files: list[Path] = field(default_factory=list)

    @property
    def things(self) -> list[Thing]:
        return [thing for layer in self.layers for thing in layer]
