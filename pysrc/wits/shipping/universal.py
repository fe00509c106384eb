"""Joining macOS libraries for several processors into one file, as Apple's lipo does."""

import struct
from collections.abc import Sequence

_MAGIC = 0xCAFEBABE
#: Each part starts on a page of Apple silicon: 2¹⁴ bytes.
_ALIGNMENT_BITS = 14


def join_libraries(libraries: Sequence[bytes]) -> bytes:
    """The parts keep every byte, so their signatures stay valid."""
    page = 1 << _ALIGNMENT_BITS
    header, body = struct.pack(">II", _MAGIC, len(libraries)), b""
    for library in libraries:
        body += bytes(-len(body) % page)
        processor = struct.unpack_from("<II", library, 4)
        header += struct.pack(">5I", *processor, page + len(body), len(library), _ALIGNMENT_BITS)
        body += library
    return header.ljust(page, b"\0") + body
