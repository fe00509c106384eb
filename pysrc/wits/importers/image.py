"""Images, a pixel for each cell."""

import io
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import PngImagePlugin

from wits.errors import InputError
from wits.importers import assembly
from wits.importers.choices import ChoiceNeededError, Choices, Imported, pick

_TRANSPARENT = 1 << 24
#: A picture counts as black and white if this share of it is nearly one or the other.
_TWO_TONE_SHARE = 0.9


def import_image(content: bytes, path: Path, choices: Choices) -> Imported:
    choices.allow_only("solid")
    colors, indices, counts = np.unique(
        _read_pixels(content), return_inverse=True, return_counts=True
    )
    common_first = np.argsort(-counts, kind="stable")[:256]
    names = [_name(color) for color in colors[common_first]]
    if choices.solid:
        asked = [
            name if name.lower() == "transparent" else "#" + name.lstrip("#")
            for name in choices.solid
        ]
        picked = pick(asked, names, "solid")
        solid = np.isin(np.arange(len(colors)), common_first[[name in picked for name in names]])
        note = []
    else:
        solid, how = _guess_walls(colors, counts, common_first)
        note = [f"Walls are the {how} pixels."]
    return Imported(
        assembly.assemble(solid.astype(np.uint8)[indices], [assembly.GROUND, assembly.WALL]),
        note,
        {"solid": names},
    )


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


def _guess_walls(
    colors: NDArray[np.uint32], counts: NDArray[np.intp], common_first: NDArray[np.intp]
) -> tuple[NDArray[np.bool_], str]:
    is_clear = colors == _TRANSPARENT
    if is_clear.any() and len(colors) <= 2:
        return ~is_clear, "opaque"
    channels = np.where(is_clear[:, None], 255, colors[:, None] >> np.array([16, 8, 0]) & 0xFF)
    brightness = channels @ np.array([0.299, 0.587, 0.114])
    if len(colors) == 2:
        return brightness < brightness.max(), "darker"
    is_grey = (np.ptp(channels, axis=1) < 32).all()
    if is_grey and counts[np.abs(brightness - 128) > 80].sum() >= _TWO_TONE_SHARE * counts.sum():
        return brightness < 128, "dark"
    names = map(_name, colors[common_first])
    raise ChoiceNeededError(f"it is unclear which of {len(colors)} colours are walls", solid=names)
