"""Where the addon, the demo, the benchmarks, the trained models and the C sources are."""

import os
import re
from pathlib import Path

from wits.host import system

_PACKAGE = Path(__file__).resolve().parents[1]

#: A wheel carries these files inside the package; otherwise they are the checkout's.
IS_CHECKOUT = not (_PACKAGE / "bundled").is_dir()
ROOT = _PACKAGE.parents[1] if IS_CHECKOUT else _PACKAGE / "bundled"

ADDON = ROOT / "addons" / "wits"
DEMO = ROOT / "godot_project"
MODELS = ROOT / "exported_models"
BENCHMARKS = ROOT / "benchmarks"
NATIVE = ROOT / "native"
LICENCE = ROOT / "LICENSE"
THIRD_PARTIES = ROOT / "THIRD-PARTY-NOTICES.md"

#: What running Wits, Godot or a file manager leaves among the sources.
_LEFT_BEHIND = re.compile(
    r"/(__pycache__|\.godot|\.DS_Store)(/|$)|^/godot_project/(addons/|models/|export_presets)"
)


def read_folder(folder: Path, root: Path) -> dict[str, bytes]:
    """The content of each of Wits's own files under a folder, by its path from `root`."""
    paths = {path.relative_to(root).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and not _LEFT_BEHIND.search(f"/{name}")
    }


def package_files() -> dict[str, bytes]:
    """What CMakeLists.txt has a wheel hold, but for compiled files, by path in the package."""
    sources = read_folder(_PACKAGE, _PACKAGE)
    bundled = {file.name: file.read_bytes() for file in (LICENCE, THIRD_PARTIES)}
    for folder in ADDON, DEMO, MODELS, BENCHMARKS, NATIVE:
        bundled |= read_folder(folder, ROOT)
    return {
        name: content
        for name, content in sources.items()
        if not re.match(r"bundled/|native/.*(libwits|_declarations|notices)\.", name)
    } | {f"bundled/{name}": content for name, content in bundled.items()}


def data_folder() -> Path:
    """Where benchmarks and tests look for public data, which is no part of Wits."""
    beside = ROOT.parent / "shared" / "data"
    usual = beside if IS_CHECKOUT and beside.is_dir() else system.cache_folder() / "data"
    return Path(os.environ.get("WITS_DATA") or usual)
