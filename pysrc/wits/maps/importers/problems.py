"""Moving AI `.scen` files: the map that they name, with their problems as markers."""

import re
from pathlib import Path

from wits.errors import InputError
from wits.maps import Map
from wits.maps.importers import assembly
from wits.maps.importers.choices import Choices, Imported
from wits.maps.problems import parse_problems

# bucket, map, and then seven numbers
_MAP_NAME = re.compile(r"^[ \t]*\S+[ \t]+(.+?)(?:[ \t]+\S+){7}[ \t\r]*$", re.MULTILINE)


def import_problems(content: bytes, path: Path, choices: Choices) -> Imported:
    choices.allow_only()
    map_file = _find_map(content, path)
    level = Map.load(map_file)
    problems = parse_problems(content, level.bounds)
    markers = assembly.markers_within(
        level.bounds,
        ((end, tuple(problem[end].tolist())) for problem in problems for end in ("start", "goal")),
    )
    if len(markers) != 2 * len(problems):
        raise InputError(f"some of its problems lie outside {map_file.name}")
    level.markers = markers
    note = f"The {len(problems)} problems on {map_file.name} are pairs of start and goal markers."
    return Imported(level, [note], files=[map_file])


def _find_map(content: bytes, path: Path) -> Path:
    """The benchmark's files name their maps by folders that users seldom have."""
    named = _MAP_NAME.search(content.decode(errors="replace"))
    written = [named[1].replace("\\", "/")] if named else []
    names = [path.stem, f"{path.stem}.map", *written, *(Path(name).name for name in written)]
    for name in names:
        if name.lower().endswith("map") and "\0" not in name and (path.parent / name).is_file():
            return path.parent / name
    raise InputError(
        f"its map, {Path(written[0]).name if written else path.stem}, is not beside it"
    )
