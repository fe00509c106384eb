import io

import numpy as np
import pytest
from PIL import Image

from support.grids import picture
from wits.errors import InputError

WALLS = np.array([[0, 1, 0], [1, 0, 0]])


def png(pixels, mode=None, dtype=np.uint8):
    image, content = Image.fromarray(np.asarray(pixels, dtype)), io.BytesIO()
    (image.convert(mode) if mode else image).save(content, "PNG")
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(png(255 - 255 * WALLS, mode) for mode in ("1", "L", "P", "RGB", "RGBA")),
        png(60000 - 59000 * WALLS, dtype=np.uint16),
        png(np.array([[200, 230, 150], [90, 60, 30]])[WALLS]),
        png(np.array([[0, 0, 0, 0], [255, 255, 255, 255]])[WALLS]),
        png([[250, 9, 241], [0, 255, 233]]),
    ],
    ids=["1", "L", "P", "RGB", "RGBA", "16 bits", "two colours", "on nothing", "noisy"],
)
def test_dark_or_opaque_pixels_are_walls(imported, content):
    assert picture(imported("a.png", content).map) == ".#. #.."


def test_it_asks_about_a_colourful_image(imported):
    content = png([[[255, 0, 0], [0, 0, 255], [0, 0, 255], [255, 255, 255]]])
    with pytest.raises(InputError, match="--solid with one of '#0000ff', '#ff0000', '#ffffff'"):
        imported("a.png", content)
    assert picture(imported("a.png", content, solid=["FF0000", "#ffffff"]).map) == "#..#"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"GIF89a", "not a PNG"),
        (png(WALLS)[:45], "damaged"),
        (png(np.zeros((1, 9000))), "limit of 8192"),
    ],
    ids=["other", "cut short", "too large"],
)
def test_broken_images(imported, content, message):
    with pytest.raises(InputError, match=f"a.png: .*{message}"):
        imported("a.png", content)
