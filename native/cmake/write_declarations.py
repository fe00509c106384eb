"""Compiles preprocessed C declarations into a cffi module that imports without parsing them."""

import sys
from pathlib import Path

from cffi import FFI

if __name__ == "__main__":
    declarations, module = sys.argv[1:]
    ffi = FFI()
    ffi.cdef(Path(declarations).read_text(encoding="utf-8"))
    ffi.set_source("wits.native._declarations", None)
    ffi.emit_python_code(module)
