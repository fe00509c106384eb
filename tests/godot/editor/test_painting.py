import shutil

import pytest

from support import SAMPLES
from support.editor import drive_editor, editor_project
from wits.host import bundle
from wits.maps import Map

PAINTED = "#.##... ....... ####... ....... marker 2 1 spawn"


@pytest.fixture(scope="module")
def seen(engine, tmp_path_factory):
    project = editor_project(tmp_path_factory)
    shutil.copy(SAMPLES / "version1.wmap", project / "small.wmap")
    shutil.copy(SAMPLES / "version1_hexagons.wmap", project / "hexagons.wmap")
    shutil.copy(bundle.DEMO / "maps/town.wmap", project)
    return drive_editor(engine, project, "painting.gd")


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("brush", "####... ....... ....... ......."),
        ("shapes", "####... ....... ####.## .....## marker 2 1 spawn"),
        ("undone twice", "####... ....... .....## .....##"),
        ("erased and filled", PAINTED),
        ("unsaved after saving", []),
        ("unsaved after erasing", ["res://new_map.wmap"]),
        ("kept open", "....... ....... ....... ......."),
        ("reopened", PAINTED),
        ("the loaded grid", "(3, 2)(5.0, 6.0)"),
        ("the loaded grid afterwards", "(6, 4)"),
        ("wall made open", True),
        ("hexagons", ["...#....", "8.0"]),
        ("dark", [True, False, True]),
        ("changed on disk", "...... .###,. .#..,. ====== marker -2 -1 spawn marker 3 2 café door"),
    ],
)
def test_painting(seen, step, expected):
    assert seen[step] == expected


def test_the_saved_file_is_the_painted_map(seen):
    saved = Map.parse(seen["file"].encode())
    assert (saved.to_grid().solid().sum(), saved.markers) == (7, [("spawn", (2, 1))])
