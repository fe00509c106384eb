"""Reading users' files with clear errors, and writing them so that a failure loses nothing."""

import json
import logging
import math
import os
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wits.errors import InputError


@contextmanager
def _explained(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be {action}: {error.strerror or error}") from None


def read_file(path: Path, max_megabytes: int) -> bytes:
    """Reads a whole file, refusing one that is too large before reading any of it."""
    limit = max_megabytes << 20
    with _explained("read", path), path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        # A pipe or a device tells no size, and may never end.
        if size <= limit and len(content := file.read(-1 if size else limit + 1)) <= limit:
            return content
    raise InputError(f"{path}: the file is past the limit of {max_megabytes} MB")


def distinct_names(paths: Sequence[Path]) -> list[str]:
    """What a table calls each file: its stem or, if another shares that, its path."""
    stems = Counter(path.stem for path in paths)
    top = os.path.commonpath([path.absolute().parent for path in paths] or [Path()])
    return [
        path.stem if stems[path.stem] == 1 else path.absolute().relative_to(top).as_posix()
        for path in paths
    ]


def decode_text(content: bytes, note: Callable[[str], object] = str) -> str:
    """Reads what a byte order mark names, or UTF-8, or else what Excel saves on Windows."""
    from bs4 import UnicodeDammit  # It takes as long to load as a small command to run.

    logging.getLogger("bs4").setLevel(logging.ERROR)  # It warns of an empty text.
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"])
    if not (decoded.original_encoding or "utf").startswith("utf"):
        note("Not UTF-8, so read as Western European text; check the names")
    return decoded.unicode_markup or ""


def parse_json(content: bytes, **options: Any) -> Any:
    """Takes the options of `json.loads`."""
    try:
        return json.loads(content, **options)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: the text is not UTF-8") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise InputError("the file is empty") from None
        raise InputError(f"line {error.lineno}, column {error.colno}: {error.msg}") from None


def _finite(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _finite(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(member) for member in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def format_json(value: Any) -> str:
    """JSON has no infinity, which a path across an infinite weight costs; it becomes null."""
    return json.dumps(_finite(value))


def _temporary_name(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}.tmp")


def write_file(path: Path, content: bytes, old_copy: Path | None = None) -> None:
    """Writes under a temporary name and renames, so that the old file stays whole until then.

    With `old_copy`, the old file is kept there.
    """
    temporary = _temporary_name(path)
    with _explained("written", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if old_copy:
                shutil.copy2(path, old_copy)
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
