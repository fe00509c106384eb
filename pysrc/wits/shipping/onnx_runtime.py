"""ONNX Runtime's library for any platform, out of its official wheels, which pip fetches."""

import hashlib
import sys
import tempfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path

from wits.errors import SetupError
from wits.host import system
from wits.io.files import write_file
from wits.models.runtime import LIBRARY_PATTERNS, NOTICE_FILES
from wits.shipping.targets import RUNTIME_VERSION, Target


def runtime_library(target: Target) -> bytes:
    with zipfile.ZipFile(_fetch_wheel(target)) as wheel:
        [name] = [
            name
            for name in wheel.namelist()
            if any(fnmatch(name, f"onnxruntime/capi/{pattern}") for pattern in LIBRARY_PATTERNS)
        ]
        return wheel.read(name)


def runtime_notices(target: Target) -> bytes:
    with zipfile.ZipFile(_fetch_wheel(target)) as wheel:
        return b"\n".join(wheel.read(f"onnxruntime/{name}") for name in NOTICE_FILES)


def _fetch_wheel(target: Target) -> Path:
    kept = system.cache_folder() / f"onnxruntime-{RUNTIME_VERSION}" / f"{target.wheel_tag}.whl"
    if kept.exists() and _is_genuine(kept.read_bytes(), target):
        return kept
    system.announce(f"fetching ONNX Runtime {RUNTIME_VERSION} for {target.wheel_tag}")
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
    wanted = ["--python-version", "3.12", "--platform", target.wheel_tag]
    with tempfile.TemporaryDirectory() as scratch:
        system.run_quietly(
            [*download, *wanted, "--dest", scratch, f"onnxruntime=={RUNTIME_VERSION}"]
        )
        [wheel] = Path(scratch).iterdir()
        content = wheel.read_bytes()
    if not _is_genuine(content, target):
        raise SetupError(f"{wheel.name} does not match its checksum, so it was discarded")
    write_file(kept, content)
    return kept


def _is_genuine(wheel: bytes, target: Target) -> bool:
    return hashlib.sha256(wheel).hexdigest() == target.wheel_sum
