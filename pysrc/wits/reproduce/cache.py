"""The finished steps of an experiment, on disk, so that one that was stopped goes on from there."""

import hashlib
import io
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError
from wits.files import check_writable, write_file
from wits.models import Model

Value = TypeVar("Value")
Arrays = Mapping[str, NDArray[Any]]


class Cache:
    """Each method gives the step of that name, and calls `make` only if it has not been kept."""

    def __init__(self, root: Path, experiment: str, inputs: Any) -> None:
        """Other `inputs`, as JSON, or another version of Wits get another folder under `root`."""
        key = json.dumps([version("godot-wits"), inputs], sort_keys=True)
        self.folder = root / f"{experiment}-{hashlib.sha256(key.encode()).hexdigest()[:12]}"
        check_writable(self.folder / "probe")

    def figures(self, name: str, make: Callable[[], Any]) -> Any:
        return self._step(f"{name}.json", lambda: json.dumps(make()).encode(), json.loads)

    def model(self, name: str, make: Callable[[], Model]) -> Model:
        return self._step(f"{name}.onnx", lambda: make().content, Model)

    def arrays(self, name: str, make: Callable[[], Arrays]) -> Arrays:
        def pack() -> bytes:
            file = io.BytesIO()
            np.savez(file, allow_pickle=False, **make())
            return file.getvalue()

        return self._step(f"{name}.npz", pack, lambda content: dict(np.load(io.BytesIO(content))))

    def _step(self, name: str, make: Callable[[], bytes], read: Callable[[bytes], Value]) -> Value:
        path = self.folder / name
        # A file that is missing or damaged is made again.
        with suppress(OSError, EOFError, ValueError, BadZipFile, InputError):
            return read(path.read_bytes())
        content = make()
        write_file(path, content)
        return read(content)
