"""Putting a map together from what an importer has found."""

import string
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError
from wits.maps import Bounds, Cell, Map, Marker, Terrain
from wits.native import lib

#: What a terrain is before it has a symbol: its name, whether it is solid, and its weight.
Kind = tuple[str, bool, float]

GROUND: Kind = ("ground", False, 1)
WALL: Kind = ("wall", True, 1)

_SYMBOLS = ".#" + string.ascii_letters + string.digits + string.punctuation


def weighted_ground(weight: float) -> Kind:
    return GROUND if weight == 1 else (f"ground {weight:g}", False, weight)


def check_size(width: int, height: int) -> None:
    """Call it before making any array of that size."""
    if max(width, height) > lib.WITS_MAX_GRID_SIDE:
        limit = lib.WITS_MAX_GRID_SIDE
        raise InputError(f"the size {width} x {height} is past the limit of {limit} cells a side")
    if min(width, height) < 1:
        raise InputError("the map has no cells")


@contextmanager
def expecting(format_name: str) -> Iterator[None]:
    """Explains the slips of code that walks a file which is not shaped as its format says."""
    try:
        yield
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"this is not {format_name}: the field {error} is missing") from None
    except (
        ValueError,
        TypeError,
        AttributeError,
        LookupError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise InputError(f"this is not {format_name}, or it is damaged: {error}") from None


def short_name(name: str) -> str:
    plain = " ".join("".join(c if c.isprintable() else " " for c in name).split())
    return plain.encode()[: lib.WITS_MAX_NAME - 1].decode(errors="ignore")


def assemble(indices: NDArray[Any], kinds: Sequence[Kind], origin: Cell = (0, 0)) -> Map:
    """Makes a map whose cells are `kinds[indices]`. Equal kinds become one terrain."""
    distinct = list(dict.fromkeys([GROUND, WALL, *kinds]))
    if len(distinct) > lib.WITS_MAX_TERRAINS:
        raise InputError(
            f"{len(distinct)} kinds of cell are past the limit of {lib.WITS_MAX_TERRAINS} terrains"
        )
    terrains = [
        Terrain(short_name(name) or "unnamed", symbol, solid, weight)
        for (name, solid, weight), symbol in zip(distinct, dict.fromkeys(_SYMBOLS), strict=False)
    ]
    numbers = np.array([distinct.index(kind) for kind in kinds], np.uint8)
    return Map(numbers[indices], terrains, origin=origin)


def markers_within(bounds: Bounds, places: Iterable[tuple[str, Cell]]) -> list[Marker]:
    return [
        Marker(short_name(name), (x, y))
        for name, (x, y) in places
        if short_name(name)
        and 0 <= x - bounds.x < bounds.width
        and 0 <= y - bounds.y < bounds.height
    ]
