"""The C tests, which run here under sanitizers, and in tests/shipping on other platforms."""

from support import SAMPLES
from wits import bundle

C_TESTS = {path.stem: path for path in sorted((bundle.ROOT / "tests/native").glob("*_test.c"))}

#: The arguments of each.
INPUTS = [
    *(SAMPLES / name for name in ("version1.wmap", "yard.map", "yard.map.scen")),
    bundle.MODELS / "path_selector.onnx",
]
