"""Driving the real editor, on a virtual screen, with a script of tests/godot/editor."""

import os
import re
import shutil
from pathlib import Path

from support.programs import empty_project, on_a_screen, run
from wits.host import bundle
from wits.shipping.godot.demo import last_json_line
from wits.shipping.godot.install import install_addon

_DRIVERS = Path(__file__).parents[1] / "godot" / "editor"
_IMAGES = bundle.ROOT / "docs" / "images"


def editor_project(tmp_path_factory):
    """An empty project that has Wits, in a folder with a space and an accent in its name."""
    project = empty_project(tmp_path_factory.mktemp("editor") / "Mön Jeu 2")
    with (project / "project.godot").open("a") as settings:
        settings.write('[rendering]\nrenderer/rendering_method="gl_compatibility"\n')
        settings.write(
            '[editor_plugins]\nenabled=PackedStringArray("res://addons/driver/plugin.cfg")\n'
        )
    install_addon(project)
    return project


def drive_editor(engine, project, script, size=(1600, 900), expected=()):
    """Returns what the script saw. The editor must log no error, warning or leak but those that
    match `expected`. With WITS_SCREENSHOTS set, the manual's screenshots are brought up to date.
    """
    driver = project / "addons/driver"
    driver.mkdir(exist_ok=True)
    for file in (*_DRIVERS.glob("*driver.gd"), _DRIVERS / script):
        shutil.copy(file, driver)
    fields = f'name="Driver"\ndescription=""\nauthor=""\nversion=""\nscript="{script}"\n'
    (driver / "plugin.cfg").write_text(f"[plugin]\n{fields}")
    window = ["--single-window", "--resolution", "{}x{}".format(*size), "--position", "0,0"]
    # The editor must neither read nor change the settings of whoever runs the tests.
    settings = {f"XDG_{kind}_HOME": str(project.parent) for kind in ("CONFIG", "DATA")}
    settings |= {"LANGUAGE": "en", "LC_ALL": "C.UTF-8"}
    output = run(
        *on_a_screen(*size, engine.path, "--editor", "--path", project, *window),
        env=os.environ | settings,
        fatal="SCRIPT ERROR",
    )
    allowed = "|".join(["Could not set V-Sync", *expected])
    trouble = re.findall("(?m)^.*(?:ERROR|WARNING|leaked).*(?:\n\\s+at: .*)?", output)
    unexpected = [lines for lines in trouble if not re.search(allowed, lines)]
    assert not unexpected, "\n".join(dict.fromkeys(unexpected))
    for picture in project.parent.glob("screenshots/*.png"):
        if os.environ.get("WITS_SCREENSHOTS") and (_IMAGES / picture.name).exists():
            shutil.copy(picture, _IMAGES)
    return last_json_line(output)
