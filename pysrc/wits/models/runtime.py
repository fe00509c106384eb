"""ONNX Runtime's shared library, as its official wheel carries it. The wheel is never imported."""

from importlib.util import find_spec
from pathlib import Path

from wits.errors import SetupError

LIBRARY_PATTERNS = ("libonnxruntime.so*", "libonnxruntime.*dylib", "onnxruntime.dll")
NOTICE_FILES = ("LICENSE", "ThirdPartyNotices.txt")


def runtime_folder() -> Path:
    spec = find_spec("onnxruntime")
    if not spec or not spec.origin:
        raise SetupError("ONNX Runtime is missing; install it with: pip install onnxruntime")
    return Path(spec.origin).parent


def runtime_library() -> Path:
    for pattern in LIBRARY_PATTERNS:
        for library in (runtime_folder() / "capi").glob(pattern):
            return library
    raise SetupError(f"there is no ONNX Runtime library in {runtime_folder() / 'capi'}")
