"""Drives the real editor with input events. The steps are in docs/images/paint_map.gd."""

import os
import re
import shutil

import pytest

from support import SAMPLES
from support.programs import empty_project, on_a_screen, run
from wits import bundle
from wits.godot.demo import last_json_line
from wits.godot.install import install_addon
from wits.maps import Map

PAINTED = "#.##... ....... ####... ....... marker 2 1 spawn"


@pytest.fixture(scope="module")
def output(engine, tmp_path_factory):
    project = empty_project(tmp_path_factory.mktemp("editor") / "Mön Jeu 2")
    driver = project / "addons/driver"
    driver.mkdir(parents=True)
    shutil.copy(bundle.ROOT / "docs/images/paint_map.gd", driver)
    fields = 'name="Driver"\ndescription=""\nauthor=""\nversion=""\nscript="paint_map.gd"\n'
    (driver / "plugin.cfg").write_text(f"[plugin]\n{fields}")
    with (project / "project.godot").open("a") as settings:
        settings.write(
            '[editor_plugins]\nenabled=PackedStringArray("res://addons/driver/plugin.cfg")\n'
        )
        settings.write('[rendering]\nrenderer/rendering_method="gl_compatibility"\n')
    shutil.copy(SAMPLES / "version1.wmap", project / "small.wmap")
    shutil.copy(bundle.DEMO / "maps/town.wmap", project)
    install_addon(project)
    editor = [
        engine.path,
        "--editor",
        "--path",
        project,
        "--single-window",
        "--resolution",
        "1600x900",
    ]
    environment = os.environ | {
        "XDG_DATA_HOME": str(project.parent),
        "LANGUAGE": "en",
        "LC_ALL": "C.UTF-8",
    }
    return run(
        *on_a_screen(1600, 900, *editor, "--position", "0,0", "--quit-after", 20000),
        env=environment,
    )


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
        ("terrain made solid", True),
        ("changed on disk", "...... .###,. .#..,. ====== marker -2 -1 spawn marker 3 2 café door"),
    ],
)
def test_painting(output, step, expected):
    assert last_json_line(output)[step] == expected


def test_the_saved_file_is_the_painted_map(output):
    saved = Map.parse(last_json_line(output)["file"].encode())
    assert (saved.to_grid().solid().sum(), saved.markers) == (7, [("spawn", (2, 1))])


def test_the_editor_logs_no_error_and_no_leak(output):
    assert not re.search("ERROR|leaked|WARNING(?!: Could not set V-Sync)", output), output
