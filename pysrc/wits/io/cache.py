"""The finished steps of a long job, on disk, so that one that was stopped goes on from there."""

import hashlib
import io
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Protocol, TypeVar
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError
from wits.io.files import check_writable, write_file
from wits.native import LIBRARY_PATH


class _Stored(Protocol):
    @property
    def content(self) -> bytes: ...


Value = TypeVar("Value")
Stored = TypeVar("Stored", bound=_Stored)
Arrays = Mapping[str, NDArray[Any]]


class Cache:
    """Each method gives the step of that name, and calls `make` only if it has not been kept."""

    def __init__(self, root: Path, experiment: str, inputs: Any) -> None:
        """Other `inputs`, as JSON, or other code of Wits get another folder under `root`."""
        key = json.dumps([_code_digest(), inputs], sort_keys=True)
        self.folder = root / f"{experiment}-{hashlib.sha256(key.encode()).hexdigest()[:12]}"
        check_writable(self.folder / "probe")

    def figures(self, name: str, make: Callable[[], Any]) -> Any:
        return self._step(f"{name}.json", lambda: json.dumps(make()).encode(), json.loads)

    def stored(
        self, read: Callable[[bytes], Stored], name: str, make: Callable[[], Stored]
    ) -> Stored:
        """For what is made of its own `content`, as a model is."""
        return self._step(f"{name}.bin", lambda: make().content, read)

    def arrays(self, name: str, make: Callable[[], Arrays]) -> Arrays:
        return self._step(f"{name}.npz", lambda: _pack(make()), _unpack)

    def kept_arrays(self, name: str) -> Arrays | None:
        """For a step that grows: what `keep_arrays` last wrote."""
        return self._read(f"{name}.npz", _unpack)

    def keep_arrays(self, name: str, arrays: Arrays) -> None:
        write_file(self.folder / f"{name}.npz", _pack(arrays))

    def _read(self, name: str, read: Callable[[bytes], Value]) -> Value | None:
        # A file that is missing or damaged is made again.
        with suppress(OSError, EOFError, ValueError, BadZipFile, InputError):
            return read((self.folder / name).read_bytes())
        return None

    def _step(self, name: str, make: Callable[[], bytes], read: Callable[[bytes], Value]) -> Value:
        if (kept := self._read(name, read)) is not None:
            return kept
        content = make()
        write_file(self.folder / name, content)
        return read(content)


@cache
def _code_digest() -> str:
    """A version number would not do: every commit between two releases has the same."""
    digest = hashlib.sha256(LIBRARY_PATH.read_bytes())
    for source in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()


def _pack(arrays: Arrays) -> bytes:
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    return file.getvalue()


def _unpack(content: bytes) -> Arrays:
    return dict(np.load(io.BytesIO(content)))
