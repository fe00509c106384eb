"""Naming one file inside another, so that the name still holds on a teammate's machine."""

import hashlib
import os
from pathlib import Path

_PROJECT = "res://"


def find_project(path: Path) -> Path | None:
    """The folder of the Godot project that a file lies in."""
    folders = _absolute(path).parents
    return next((folder for folder in folders if (folder / "project.godot").is_file()), None)


def portable_name(file: Path, holder: Path) -> str:
    """A name from the root of the holder's project or, outside any, from the holder's folder."""
    project = find_project(holder)
    try:
        relative = os.path.relpath(file, project or _absolute(holder).parent)
    except ValueError:  # It is on another drive.
        return _absolute(file).as_posix()
    return (_PROJECT if project else "") + Path(relative).as_posix()


def resolve_name(name: str, holder: Path) -> Path:
    root = find_project(holder) if name.startswith(_PROJECT) else None
    return _absolute((root or holder.parent) / name.removeprefix(_PROJECT))


def digest(content: bytes) -> str:
    """Tells that a file has changed. It is blind to line ends, which git may change."""
    is_text = b"\0" not in content
    plain = content.replace(b"\r\n", b"\n") if is_text else content
    return hashlib.md5(plain, usedforsecurity=False).hexdigest()


def _absolute(path: Path) -> Path:
    """Unlike `resolve`, it leaves links as the user named them."""
    return Path(os.path.normpath(path.absolute()))
