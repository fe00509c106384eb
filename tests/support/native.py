"""The C tests, which run here under sanitizers, and in tests/shipping on other platforms."""

from support import SAMPLES
from wits.host import bundle

_FOLDER = bundle.ROOT / "tests" / "native"

C_TESTS = {path.stem: path for path in sorted(_FOLDER.glob("*_test.c"))}

#: The arguments of each.
INPUTS = [
    *(SAMPLES / name for name in ("version1.wmap", "yard.map", "yard.map.scen")),
    bundle.MODELS / "path_selector.onnx",
    *(SAMPLES / name for name in ("version1.wbattle", "freecell.txt")),
    *(file.as_posix() for file in sorted(_FOLDER.glob("fuzz/found/*"))),
]
