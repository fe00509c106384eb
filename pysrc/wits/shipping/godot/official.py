"""Godot's official builds, downloaded and checked against the checksums of their release."""

import hashlib
import os
import shutil
import tempfile
import urllib.request
import zipfile
from http.client import HTTPException
from pathlib import Path
from typing import IO

from wits.errors import SetupError
from wits.host import system

VERSION = "4.6.3"

#: $WITS_GODOT_RELEASES replaces it with a mirror of the same layout.
RELEASES = "https://github.com/godotengine/godot/releases/download"


def _host_files() -> tuple[str, str, str]:
    """The end of the editor's archive name, the editor in that archive, and the template's name."""
    stem, architecture = f"Godot_v{VERSION}-stable", system.ARCHITECTURE
    if system.PLATFORM == "macos":
        return "macos.universal.zip", "Godot.app/Contents/MacOS/Godot", "macos.zip"
    if system.PLATFORM == "windows":
        return "win64.exe.zip", f"{stem}_win64_console.exe", "windows_release_x86_64.exe"
    linux = f"linux.{architecture}"
    return f"{linux}.zip", f"{stem}_{linux}", f"linux_release.{architecture}"


def fetch_editor() -> Path:
    archive, editor, _ = _host_files()
    return _fetch(VERSION, archive, editor, whole=True)


def fetch_template(version: str) -> Path:
    return _fetch(version, "export_templates.tpz", f"templates/{_host_files()[2]}", whole=False)


def find_template(version: str) -> Path | None:
    """The template that Godot's own template manager has installed, if it has."""
    data = {
        "windows": Path(os.environ.get("APPDATA", "")) / "Godot",
        "macos": Path.home() / "Library/Application Support/Godot",
        "linux": Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "godot",
    }[system.PLATFORM]
    template = data / "export_templates" / f"{version}.stable" / _host_files()[2]
    return template if template.exists() else None


def _fetch(version: str, ending: str, member: str, whole: bool) -> Path:
    """Unpacks one of a release's archives, or just `member` of it, and returns that file."""
    name = f"Godot_v{version}-stable_{ending}"
    folder = system.cache_folder() / Path(name).stem
    if (folder / member).exists():
        return folder / member
    release = f"{os.environ.get('WITS_GODOT_RELEASES', RELEASES).rstrip('/')}/{version}-stable"
    system.announce(f"downloading {release}/{name}")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        unpacked = Path(scratch) / "unpacked"
        try:
            with (Path(scratch) / name).open("w+b") as download:
                _download_checked(release, name, download)
                with zipfile.ZipFile(download) as archive:
                    archive.extractall(unpacked, None if whole else [member])
            (unpacked / member).chmod(0o755)
        except (OSError, HTTPException, KeyError, zipfile.BadZipFile) as error:
            advice = "install Godot yourself and set $GODOT"
            raise SetupError(f"{release}/{name} could not be fetched: {error}; {advice}") from None
        shutil.rmtree(folder, ignore_errors=True)
        unpacked.replace(folder)
    return folder / member


def _download_checked(release: str, name: str, file: IO[bytes]) -> None:
    with urllib.request.urlopen(f"{release}/SHA512-SUMS.txt", timeout=60) as response:
        lines = [line.split() for line in response.read().decode(errors="replace").splitlines()]
    expected = [words[0] for words in lines if len(words) == 2 and words[1].lstrip("*") == name]
    if not expected:
        raise SetupError(f"{release}/SHA512-SUMS.txt has no checksum for {name}")
    digest = hashlib.sha512()
    with urllib.request.urlopen(f"{release}/{name}", timeout=60) as response:
        while chunk := response.read(1 << 20):
            digest.update(chunk)
            file.write(chunk)
    if digest.hexdigest() != expected[0].lower():
        raise SetupError(f"{name} does not match its checksum, so it was discarded; try again")
