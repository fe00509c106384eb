"""Where on a scenario's map its units fight and fall."""

import io
from collections import Counter
from dataclasses import dataclass
from typing import Self

import numpy as np
from PIL import Image

from wits.logs import Log
from wits.maps import Cell, Map

_OPEN, _SLOW, _WALL = (232, 235, 242), (205, 211, 222), (92, 101, 124)
_WARM, _HOT = (255, 214, 120), (200, 30, 40)


@dataclass(frozen=True)
class HeatMap:
    name: str
    level: Map
    attacks: Counter[Cell]
    falls: Counter[Cell]

    @classmethod
    def of(cls, name: str, level: Map, log: Log) -> Self:
        attacks = Counter(cell for ending in log.endings for cell in ending.attacks)
        falls = Counter(cell for ending in log.endings for cell in ending.falls)
        return cls(name, level, attacks, falls)

    def picture(self, counts: Counter[Cell]) -> bytes:
        """A PNG with a pixel for each cell."""
        terrains, (left, top) = self.level.terrains, self.level.origin
        colors = [_WALL if each.solid else _SLOW if each.weight > 1 else _OPEN for each in terrains]
        pixels, most = np.array(colors, float)[self.level.cells], max(counts.values(), default=1)
        for (x, y), count in counts.items():
            share, pixel = (count / most) ** 0.7, pixels[y - top, x - left]
            heat = np.add(_WARM, share * np.subtract(_HOT, _WARM))
            pixel += min(4 * share, 1) * (heat - pixel)
        content = io.BytesIO()
        Image.fromarray(pixels.astype(np.uint8)).save(content, "PNG")
        return content.getvalue()
