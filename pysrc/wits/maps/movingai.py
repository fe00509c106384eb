"""Sturtevant's benchmark of game maps (2012): finding it, and fetching it from its site."""

import io
import tempfile
import urllib.request
import zipfile
import zlib
from http.client import HTTPException
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from wits.errors import InputError, SetupError
from wits.host import bundle
from wits.io.files import check_writable, write_file
from wits.io.jobs import Progress, silent
from wits.maps.map import Map
from wits.maps.problems import parse_problems

SITE = "https://movingai.com/benchmarks"

_MAX_SET_MEGABYTES = 256


class MapSet(NamedTuple):
    #: Of its folder.
    name: str
    game: str
    game_type: str


SETS = (
    MapSet("dao", "Dragon Age: Origins", "RPG"),
    MapSet("bg512", "Baldur's Gate II", "RPG"),
    MapSet("sc1", "StarCraft", "RTS"),
    MapSet("wc3maps512", "Warcraft III", "RTS"),
)


def usual_folder() -> Path:
    return bundle.data_folder() / "movingai"


def list_maps(folder: Path) -> list[tuple[MapSet, Path]]:
    """Every map of the four sets. Its problems are in a file of its name with ".scen" added."""
    found = [(each, file) for each in SETS for file in sorted((folder / each.name).glob("*.map"))]
    if missing := [each.name for each in SETS if each not in dict(found)]:
        raise InputError(
            f"{folder}: there are no maps in {', '.join(missing)}; get them with: wits data fetch"
        )
    return found


def fetch(folder: Path, site: str = SITE, progress: Progress = silent) -> int:
    """Downloads each set that the folder lacks, and returns the number of maps in all."""
    for done, each in enumerate(SETS):
        progress("Fetching maps", done, len(SETS))
        if not any((folder / each.name).glob("*.map")):
            _fetch_set(folder / each.name, f"{site.rstrip('/')}/{each.name}/{each.name}")
    progress("Fetching maps", len(SETS), len(SETS))
    return len(list_maps(folder))


def _fetch_set(folder: Path, stem: str) -> None:
    """A set appears only when all of it has come, and has been found to read."""
    check_writable(folder.with_suffix(".probe"))
    maps, listings = _download(f"{stem}-map.zip", ".map"), _download(f"{stem}-scen.zip", ".scen")
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        unpacked = Path(scratch) / folder.name
        for name, content in maps.items():
            if f"{name}.scen" not in listings:
                raise SetupError(f"{stem}-scen.zip has no problems for {name}")
            try:
                parse_problems(listings[f"{name}.scen"], Map.parse(content).bounds)
            except InputError as error:
                raise SetupError(f"{stem}: {name} or its problems are damaged: {error}") from None
            write_file(unpacked / name, content)
            write_file(unpacked / f"{name}.scen", listings[f"{name}.scen"])
        try:
            unpacked.replace(folder)
        except OSError as error:
            raise InputError(f"{folder}: cannot be written: {error.strerror}") from None


def _download(address: str, suffix: str) -> dict[str, bytes]:
    """An archive's files of one kind, by their bare names: its folders lead nowhere."""
    limit = _MAX_SET_MEGABYTES << 20
    try:
        with urllib.request.urlopen(address, timeout=60) as response:
            content = response.read(limit)
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = {PureWindowsPath(each.filename).name: each for each in archive.infolist()}
            wanted = {
                name: each
                for name, each in members.items()
                if name.endswith(suffix) and not name.startswith(".")
            }
            if sum(each.file_size for each in wanted.values()) > limit:
                raise SetupError(f"{address} is past the limit of {_MAX_SET_MEGABYTES} MB")
            if not wanted:
                raise SetupError(f"{address} holds no {suffix} file")
            return {name: archive.read(each) for name, each in wanted.items()}
    except (OSError, ValueError, HTTPException, zipfile.BadZipFile, zlib.error) as error:
        raise SetupError(f"{address} could not be fetched: {error}") from None
