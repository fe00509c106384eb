"""The zip for Godot's Asset Library. It replaces no file of a project but Wits's own."""

from pathlib import Path

from wits.errors import InputError
from wits.host import bundle
from wits.io.files import check_writable, write_file
from wits.shipping.archive import zip_files
from wits.shipping.binaries import portable_binaries
from wits.shipping.godot.install import addon_files
from wits.shipping.wheel import portable_wheel

#: It lies beside addons/, since the Asset Library drops a folder that is alone at a zip's top.
_NOTE_NAME = "wits-readme.txt"
_NOTE = b"""Enable Wits under Project > Project Settings > Plugins, and open the Wits screen at the
top of the editor. Keep it enabled when you export.

Trained models are in addons/wits/models. You may delete this file.
"""


def write_asset(path: Path) -> None:
    if path.suffix.lower() != ".zip" and not path.is_dir():
        raise InputError(f"{path}: the package's name must end in .zip")
    check_writable(path)
    binaries = portable_binaries()
    wheel_name, wheel = portable_wheel(binaries)
    files = addon_files(binaries) | {f"python/{wheel_name}": wheel, "python/.gdignore": b""}
    files |= {f"models/{model.name}": model.read_bytes() for model in bundle.MODELS.glob("*.onnx")}
    addon = {f"addons/wits/{name}": files[name] for name in sorted(files)}
    write_file(path, zip_files({_NOTE_NAME: _NOTE} | addon))
