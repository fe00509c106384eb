"""Images, a pixel for each cell."""

import io
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import PngImagePlugin

from wits.errors import InputError
from wits.maps.importers import assembly
from wits.maps.importers.choices import ChoiceNeededError, Choices, Imported, pick

_TRANSPARENT = 1 << 24
_SHIFTS = np.array([16, 8, 0], np.uint32)
#: A picture counts as black and white if this share of it is nearly one or the other.
_TWO_TONE_SHARE = 0.9


def import_image(content: bytes, path: Path, choices: Choices) -> Imported:
    choices.allow_only("solid")
    colors, indices, counts = np.unique(
        _read_pixels(content), return_inverse=True, return_counts=True
    )
    common_first = np.argsort(-counts, kind="stable")[:256]
    names = [_name(color) for color in colors[common_first]]
    notes = []
    if not choices.solid:
        how, chosen = _guess_walls(colors, counts, names)
        choices, notes = Choices(solid=[chosen]), [f"Walls are the {how} pixels."]
    rules = {"opaque": colors != _TRANSPARENT, "dark": _brightness(colors) < 128}
    asked = [
        name if name.lower() in ("transparent", *rules) else "#" + name.lstrip("#")
        for name in choices.solid
    ]
    picked = pick(asked, names, "solid", rules)
    solid = np.isin(np.arange(len(colors)), common_first[[name in picked for name in names]])
    for rule in picked & set(rules):
        solid |= rules[rule]
    level = assembly.assemble(solid.astype(np.uint8)[indices], [assembly.GROUND, assembly.WALL])
    offered = [*names, *sorted(picked & set(rules))]
    return Imported(level, notes, {"solid": offered}, choices=choices)


def _read_pixels(content: bytes) -> NDArray[np.uint32]:
    """0xRRGGBB for each pixel, or _TRANSPARENT."""
    try:
        image = PngImagePlugin.PngImageFile(io.BytesIO(content))
        assembly.check_size(*image.size)
        if image.mode.startswith("I"):  # Pillow would clip 16-bit greys instead of scaling them.
            return (np.asarray(image, np.uint32) >> 8) * 0x010101
        pixels = np.asarray(image.convert("RGBA")).view(">u4")[..., 0].astype(np.uint32)
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"this is not a PNG image, or it is damaged: {error}") from None
    return np.where(pixels & 0xFF < 128, np.uint32(_TRANSPARENT), pixels >> 8)


def _name(color: int) -> str:
    return "transparent" if color == _TRANSPARENT else f"#{color:06x}"


def _channels(colors: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """What is transparent counts as white."""
    return np.where(colors[:, None] == _TRANSPARENT, 255, colors[:, None] >> _SHIFTS & 0xFF)


def _brightness(colors: NDArray[np.uint32]) -> NDArray[np.float64]:
    return np.asarray(_channels(colors) @ np.array([0.299, 0.587, 0.114]))


def _guess_walls(
    colors: NDArray[np.uint32], counts: NDArray[np.intp], names: list[str]
) -> tuple[str, str]:
    """A word for the pixels that are walls, and the choice that picks them."""
    brightness = _brightness(colors)
    if _TRANSPARENT in colors and len(colors) <= 2:
        return "opaque", "opaque"
    if len(colors) == 2 and brightness[0] != brightness[1]:
        is_dark = brightness.min() < 128 <= brightness.max()
        return "darker", "dark" if is_dark else _name(colors[brightness.argmin()])
    is_grey = (np.ptp(_channels(colors), axis=1) < 32).all()
    if is_grey and counts[np.abs(brightness - 128) > 80].sum() >= _TWO_TONE_SHARE * counts.sum():
        return "dark", "dark"
    raise ChoiceNeededError(f"it is unclear which of {len(colors)} colours are walls", solid=names)
