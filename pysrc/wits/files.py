"""Reading users' files with clear errors, and writing them so that a failure loses nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wits.errors import InputError


@contextmanager
def _explained(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be {action}: {error.strerror or error}") from None


def read_file(path: Path, max_megabytes: int) -> bytes:
    """Reads a whole file, refusing one that is too large before reading any of it."""
    with _explained("read", path):
        if path.stat().st_size > max_megabytes << 20:
            raise InputError(f"{path}: the file is past the limit of {max_megabytes} MB")
        return path.read_bytes()


def _temporary_name(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}.tmp")


def write_file(path: Path, content: bytes, mode: int | None = None) -> None:
    """Writes under a temporary name and renames, so that the old file stays whole until then."""
    temporary = _temporary_name(path)
    with _explained("written", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if mode is not None:
                temporary.chmod(mode)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Fails now if `write_file` would fail on this path after a long job."""
    if path.is_dir():
        raise InputError(f"{path}: this is a folder; name a file")
    with _explained("written", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        _temporary_name(path).touch()
        _temporary_name(path).unlink()
