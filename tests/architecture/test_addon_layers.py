import posixpath
import re

from support.layers import find_faults
from wits.host import bundle

FEATURES = {
    "battles": ["editor/features/battles/playtest"],
    "battles/forms": ["editor/worker"],
    "battles/encounter": ["editor/features/battles/forms"],
    "battles/playtest": ["editor/features/battles/encounter"],
    "export": ["editor/documents"],
    "importing": ["editor/worker"],
    "models": ["editor/worker"],
    "painting": ["editor/documents"],
    "playtest": ["editor/worker"],
    "scenes": ["editor/documents"],
    "setup": ["editor/worker"],
    "taxonomy": ["editor/worker"],
}
LAYERS = {
    "runtime/formats": [],
    "runtime/models": ["runtime/formats"],
    "runtime/navigation": ["runtime/models"],
    "runtime/battles": ["runtime/navigation"],
    "runtime/games": ["runtime/battles"],
    "editor/widgets": ["runtime/navigation"],
    "editor/documents": ["editor/widgets", "runtime/battles"],
    "editor/worker": ["editor/documents"],
    **{f"editor/features/{name}": lower for name, lower in FEATURES.items()},
    "editor/shell": [f"editor/features/{name}" for name in FEATURES],
    # Godot itself calls these two, so they join what lies below. The loader knows every kind of
    # file. It also starts the export hook, as no other script runs while the plugin is disabled.
    "runtime/formats/map_saver": ["runtime/navigation"],
    "runtime/formats/file_loader": ["editor/features/export"],
    "editor/plugin": ["editor/shell", "runtime/formats/file_loader", "runtime/formats/map_saver"],
}

SOURCES = {
    file.relative_to(bundle.ADDON).as_posix(): file.read_text("utf-8")
    for pattern in ("*.gd", "*.gdshader*")
    for file in bundle.ADDON.rglob(pattern)
}
CLASSES = {
    name: path
    for path, text in SOURCES.items()
    for name in re.findall(r"(?m)^class_name (\w+)", text)
}
#: A named file, or else text that must be passed over, or else a word.
TOKEN = re.compile(
    r'(?:(?<![\w.])(?:preload|load)\(\s*|extends |#include )"(?P<file>[^"]+)"'
    r'|""".*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'|#[^\n]*'
    r"|(?P<word>\w+)",
    re.DOTALL,
)


def uses_of(path, text):
    """The files that a script or a shader names, by their paths or by their global classes."""
    for token in TOKEN.finditer(text):
        if token["word"] in CLASSES:
            yield CLASSES[token["word"]]
        elif file := token["file"]:
            if not file.startswith("res://"):
                file = posixpath.normpath(posixpath.join(posixpath.dirname(path), file))
            yield file.removeprefix("res://addons/wits/")


def test_every_kind_of_use_is_read():
    text = """extends "../base.gd"
#include "a.gdshaderinc"
const B := preload("b.gd")  # WitsBattle
var c: WitsGrid = load("res://addons/wits/c.gd").make("# WitsRanker", WitsModel)
"""
    assert list(uses_of("one/two/script.gd", text)) == [
        "one/base.gd",
        "one/two/a.gdshaderinc",
        "one/two/b.gd",
        CLASSES["WitsGrid"],
        "c.gd",
        CLASSES["WitsModel"],
    ]


def test_uses_point_down():
    arrows = {path: sorted(set(uses_of(path, text))) for path, text in SOURCES.items()}
    assert len(arrows) > 100
    assert set().union(*arrows.values()) - SOURCES.keys() == set()
    assert find_faults(arrows, LAYERS) == []
