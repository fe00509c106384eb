"""This Python package as one wheel for every platform, so that installing it takes no compiler."""

import base64
import hashlib
from collections.abc import Mapping
from importlib.metadata import distribution

from wits.host import bundle
from wits.host.platforms import PLATFORMS
from wits.native import DECLARATIONS_PATH
from wits.shipping.archive import zip_files
from wits.shipping.godot.install import NOTICES

_TAG = "py3-none-any"


def portable_wheel(binaries: Mapping[str, bytes]) -> tuple[str, bytes]:
    """Returns its name and its content. `binaries` are the files of the addon's bin folder."""
    installed = distribution("godot-wits")
    stem = f"godot_wits-{installed.version}"
    files = {f"wits/{name}": content for name, content in bundle.package_files().items()}
    files[f"wits/native/{DECLARATIONS_PATH.name}"] = DECLARATIONS_PATH.read_bytes()
    for platform in PLATFORMS:
        library = f"{platform.name}/{platform.library}"
        files[f"wits/native/{library}"] = binaries[library]
        files[f"wits/native/{platform.name}/{NOTICES}"] = binaries[NOTICES]

    info = f"{stem}.dist-info"
    for name in "METADATA", "entry_points.txt":
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    for licence in bundle.LICENCE, bundle.THIRD_PARTIES:
        files[f"{info}/licenses/{licence.name}"] = licence.read_bytes()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: wits\nRoot-Is-Purelib: true\nTag: {_TAG}\n".encode()
    )
    files = dict(sorted(files.items(), key=lambda file: (file[0].startswith(info), file[0])))
    record = "".join(_record(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    return f"{stem}-{_TAG}.whl", zip_files(files)


def _record(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"
