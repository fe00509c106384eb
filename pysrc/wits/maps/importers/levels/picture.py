"""Drawing a level, so that a designer can pick its walls by eye."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from wits.maps.importers.levels.level import (
    Kind,
    Label,
    Level,
    Matrix,
    Thing,
    moving,
    scaling,
    transformed,
)
from wits.maps.raster import Points

#: The longer side of a level's picture, in pixels, at most.
_MAX_SIDE = 3072
#: A level with more tiles and objects than this gets no picture, which would take many seconds.
_MAX_PLACES = 1_000_000
_OUTLINE = "#7fd4ff"
ICON_SIDE = 32
ICONS_A_ROW = 64


@dataclass(frozen=True)
class Picture:
    art: Image.Image
    #: For each pixel, as 0xRRGGBB, 0 or 1 more than the index of the topmost thing of a layer.
    things: Image.Image
    #: Where its top left corner lies in the world, and the size of its pixels there.
    corner: Points
    pixel_size: float


class Painter:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._load = cache(_load_image)

    def draw_level(self) -> Picture | None:
        things = [thing for thing in self._level.things if len(thing.places)]
        if not things or sum(len(thing.places) for thing in things) > _MAX_PLACES:
            return None
        places = np.concatenate(
            [t.places for t in things if t.sprite or t.color] or [things[0].places]
        )
        margin = 2 * np.array(self._level.frame.layout.cell_size)
        corner, size = places.min(axis=0) - margin, np.ptp(places, axis=0) + 2 * margin
        scale = min(1.0, _MAX_SIDE / float(size.max()))
        art = Image.new("RGBA", _whole(size * scale))
        numbers = Image.new("RGB", art.size)
        for number, thing in enumerate(self._level.things, 1):
            patch, start = self._draw(thing, scale)
            mask = patch.getchannel("A").point(lambda alpha: 255 * (alpha > 64))
            color = tuple(number.to_bytes(3))
            is_on_layer = any(label.kind is Kind.LAYER for label in thing.labels)
            for x, y in np.rint((thing.places - corner) * scale + start).astype(int).tolist():
                art.paste(patch, (x, y), mask)
                if is_on_layer:
                    numbers.paste(color, (x, y), mask)
        return Picture(art, numbers, corner, 1 / scale)

    def draw_icons(self, labels: Sequence[Label]) -> Image.Image:
        """For each label, row by row, the thing that stands for it best."""
        examples: dict[Label, Thing] = {}
        # A tile of one terrain shows it better than one where two meet.
        for thing in sorted(self._level.things, key=lambda t: (len(t.labels), -len(t.places))):
            for label in thing.labels:
                examples.setdefault(label, thing)
        rows = len(labels) // ICONS_A_ROW + 1
        sheet = Image.new("RGBA", (ICONS_A_ROW * ICON_SIDE, rows * ICON_SIDE))
        for index, label in enumerate(labels):
            if example := examples.get(label):
                side = max(float(np.ptp(self._corners(example), axis=0).max()), 1)
                patch, _ = self._draw(example, (ICON_SIDE - 2) / side)
                row, column = divmod(index, ICONS_A_ROW)
                left, top = ((ICON_SIDE - length) // 2 for length in patch.size)
                sheet.paste(patch, (column * ICON_SIDE + left, row * ICON_SIDE + top))
        return sheet

    def _corners(self, thing: Thing) -> Points:
        if not thing.sprite or not self._load(thing.sprite.image):
            return thing.cover.points
        _, _, width, height = thing.sprite.part
        corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], float)
        return transformed(thing.sprite.matrix, corners)

    def _draw(self, thing: Thing, scale: float) -> tuple[Image.Image, Points]:
        """The thing alone, and where that patch starts from the thing's place."""
        corners = np.clip(self._corners(thing) * scale, -_MAX_SIDE, _MAX_SIDE)
        start, size = corners.min(axis=0), _whole(np.ptp(corners, axis=0))
        if thing.sprite and (image := self._load(thing.sprite.image)):
            left, top, width, height = thing.sprite.part
            part = image.crop((left, top, left + width, top + height))
            to_patch: Matrix = moving(*-start) @ scaling(scale, scale) @ thing.sprite.matrix
            from_patch = np.linalg.pinv(to_patch)[:2].ravel().tolist()
            return part.transform(size, Image.Transform.AFFINE, from_patch), start
        patch = Image.new("RGBA", (size[0] + 1, size[1] + 1))
        pen, points = ImageDraw.Draw(patch), [tuple(each) for each in (corners - start).tolist()]
        if thing.color:
            with suppress(ValueError):
                pen.polygon(points, ImageColor.getrgb(thing.color))
        elif len(points) > 1:
            pen.line(points + points[:1] * thing.cover.is_filled, _OUTLINE, 2)
        return patch, start


def _whole(size: Points) -> tuple[int, int]:
    width, height = np.maximum(np.ceil(size - 1e-6), 1).astype(int).tolist()
    return width, height


def _load_image(path: Path) -> Image.Image | None:
    """A level is imported without its images, so one that cannot be read is only not shown."""
    with suppress(OSError, ValueError, Image.DecompressionBombError), Image.open(path) as image:
        return image.convert("RGBA")
    return None
