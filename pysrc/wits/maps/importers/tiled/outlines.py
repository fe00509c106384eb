"""The outlines of Tiled's rectangles, ellipses, capsules, polygons and lines."""

import numpy as np

from wits.maps.importers.levels.level import Matrix, moving, transformed, turning
from wits.maps.importers.tiled.files import Node, numbers_of
from wits.maps.raster import Points, Shape, rectangle

#: Of each quarter of an ellipse. The polygon is then within 0.2% of it.
_SIDES = 12


def placement_of(node: Node, projection: Matrix) -> tuple[Points, Matrix]:
    """Where an object's origin is drawn, and the way from its own coordinates to offsets from that.

    It is turned after it is projected.
    """
    origin = transformed(projection, np.array(numbers_of(node, "x", "y")))
    upright = moving(*-projection[:2, 2]) @ projection
    return origin, turning(*numbers_of(node, "rotation")) @ upright


def outline_of(node: Node) -> Shape | None:
    """In the object's own coordinates. A point or a text has none."""
    width, height = numbers_of(node, "width", "height")
    for kind in "polygon", "polyline":
        if node.get(kind):
            points = np.array([numbers_of(point, "x", "y") for point in node[kind]])
            return Shape(points, is_filled=kind == "polygon")
    if node.get("point") or node.get("text") or not (width or height):
        return None
    if node.get("ellipse"):
        return Shape(_rounded(width, height, np.array([width, height]) / 2))
    if node.get("capsule"):
        return Shape(_rounded(width, height, np.full(2, min(width, height) / 2)))
    return Shape(rectangle(0, 0, width, height))


def _rounded(width: float, height: float, radii: Points) -> Points:
    """A rectangle whose corners are quarters of an ellipse."""
    middles = rectangle(radii[0], radii[1], width - 2 * radii[0], height - 2 * radii[1])
    angles = (np.arange(2, 6)[:, None] + np.linspace(0, 1, _SIDES + 1)) * np.pi / 2
    arcs = np.stack([np.cos(angles), np.sin(angles)], axis=-1) * radii
    return np.asarray(middles[:, None] + arcs).reshape(-1, 2)
