"""Builds the C tests beside this file, and runs each."""

import sys
from pathlib import Path

import pytest

from support import SAMPLES
from support.programs import run
from wits import bundle

HERE = Path(__file__).parent
INPUTS = [
    *(SAMPLES / name for name in ("version1.wmap", "yard.map", "yard.map.scen")),
    bundle.MODELS / "path_selector.onnx",
    *(SAMPLES / name for name in ("version1.wbattle", "freecell.txt")),
    *(file.as_posix() for file in sorted(HERE.glob("fuzz/found/*"))),
]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder, programs = tmp_path_factory.mktemp("c"), Path(sys.executable).parent
    run(
        programs / "cmake",
        "-S",
        HERE,
        "-B",
        folder,
        "-G",
        "Ninja",
        f"-DCMAKE_MAKE_PROGRAM={programs / 'ninja'}",
    )
    run(programs / "cmake", "--build", folder)
    return folder


@pytest.mark.parametrize("name", sorted(source.stem for source in HERE.glob("*_test.c")))
def test_in_c(build, name):
    run(build / name, *INPUTS)
