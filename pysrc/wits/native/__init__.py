"""The C library, bound with cffi from its own public headers."""

import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError, SetupError
from wits.host.platforms import HOST

#: Written by the build, beside the library.
_declarations: Any = import_module("wits.native._declarations")

DECLARATIONS_PATH = Path(_declarations.__file__)

#: The wheel that `wits package` makes has a folder for each platform's library.
_FOLDER = DECLARATIONS_PATH.with_name(HOST.name)
LIBRARY_PATH = (_FOLDER if _FOLDER.is_dir() else _FOLDER.parent) / HOST.library
ffi: Any = _declarations.ffi
lib: Any = ffi.dlopen(str(LIBRARY_PATH))


def call(function: Callable[..., int], *arguments: Any) -> None:
    """Calls a function whose last parameter is a WitsError, and raises its failure."""
    error = ffi.new("WitsError *")
    status = function(*arguments, error)
    if status != lib.WITS_OK:
        kinds = {lib.WITS_NO_MEMORY: MemoryError, lib.WITS_UNAVAILABLE: SetupError}
        raise kinds.get(status, InputError)(text(error.message))


def create(type_name: str, function: Callable[..., int], *arguments: Any) -> Any:
    """Calls a function that makes an object, which then lives as long as the pointer returned."""
    made = ffi.new(f"Wits{type_name} **")
    call(function, *arguments, made)
    return own(type_name, made[0])


def own(type_name: str, pointer: Any) -> Any:
    """Has an object destroyed along with the pointer returned."""
    if not pointer:
        raise MemoryError
    words = re.sub(r"\B(?=[A-Z])", "_", type_name).lower()
    return ffi.gc(pointer, getattr(lib, f"wits_{words}_destroy"))


def text(characters: Any) -> str:
    return str(ffi.string(characters), "utf-8", "replace")


def c_text(string: str) -> bytes:
    if "\0" in string:
        raise InputError(f"the text {string[:60]!r} holds a zero character")
    return string.encode("utf-8", "replace")


def seed_bits(seed: int) -> int:
    """A seed as C takes it. A negative one means what it does in GDScript."""
    return int(seed) % 2**64


def pointer(type_name: str, array: NDArray[Any]) -> Any:
    """The memory of a contiguous array, which the pointer keeps alive."""
    return ffi.from_buffer(f"{type_name}[]", array)


def copy_array(items: Any, count: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Copies `count` items out of the library's memory."""
    return np.frombuffer(ffi.buffer(items, count * dtype.itemsize) if count else b"", dtype).copy()


def _layout(ctype: Any) -> np.dtype[Any]:
    if ctype is ffi.typeof("WitsCell"):
        return np.dtype((np.int32, 2))
    if ctype.kind == "array":
        return np.dtype((_layout(ctype.item), ctype.length))
    if ctype.kind == "struct":
        return np.dtype(
            {
                "names": [name for name, _ in ctype.fields],
                "formats": [_layout(field.type) for _, field in ctype.fields],
                "offsets": [field.offset for _, field in ctype.fields],
                "itemsize": ffi.sizeof(ctype),
            }
        )
    kind = {"float": "f", "double": "f", "_Bool": "b"}.get(ctype.cname, "i")
    return np.dtype(f"{kind}{ffi.sizeof(ctype)}")


@cache
def record_type(type_name: str) -> np.dtype[Any]:
    """The numpy type that is laid out like a C struct. A cell is a pair of numbers."""
    return _layout(ffi.typeof(type_name))


def enum_names(type_name: str, prefix: str) -> dict[int, str]:
    """The values of a C enum, with their names in lower case and without the prefix."""
    elements = ffi.typeof(type_name).elements
    return {value: name.removeprefix(prefix).lower() for value, name in elements.items()}
