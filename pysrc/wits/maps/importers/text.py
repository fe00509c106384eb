"""Grids in CSV or plain text: which values are walls, weights, terrain and markers."""

from collections import Counter
from pathlib import Path

import numpy as np

from wits.maps.importers import assembly
from wits.maps.importers.choices import ChoiceNeededError, Choices, Imported, pick, quoted
from wits.maps.importers.text_rows import MARKERS, NUMBER, OPEN, WALLS, is_known, normal, read_rows

#: In a roguelike it is the player, and in Moving AI's maps a wall.
_PLAYER = "@"
#: Beside walls of another symbol, up to this many are players. With no such walls, one is.
_MOST_PLAYERS = 4


def import_text(content: bytes, path: Path, choices: Choices) -> Imported:
    choices.allow_only("solid")
    chosen = set(map(normal, choices.solid))
    rows, notes = read_rows(content, chosen)
    counts = Counter(cell for row in rows for cell in row.cells)
    values = list(counts)
    if chosen:
        solid = pick(chosen, values, "solid", WALLS)
        if omitted := counts.keys() & WALLS - solid - {_PLAYER}:
            notes.append(f"Not chosen as walls: the cells with {quoted(sorted(omitted))}.")
    else:
        solid = _guess_walls(counts)
        notes.append(
            f"Walls are the cells with {quoted(sorted(solid))}." if solid else "It has no walls."
        )

    others = [value for value in values if value not in solid and NUMBER.fullmatch(value)]
    weighted = any(not NUMBER.fullmatch(value) for value in solid) and all(
        float(v) > 0 for v in others
    )
    notes += ["Numbers are weights."] if weighted and others else []
    markers = MARKERS | ({_PLAYER: "start"} if counts[_PLAYER] <= _MOST_PLAYERS else {})
    kinds = [
        assembly.WALL if value in solid else _kind_of("" if value in markers else value, weighted)
        for value in values
    ]
    numbers = {value: number for number, value in enumerate(values)}
    level = assembly.assemble(np.array([[numbers[c] for c in row.cells] for row in rows]), kinds)
    level.markers = assembly.markers_within(
        level.bounds,
        (
            (markers[value], (x, y))
            for y, row in enumerate(rows)
            for x, value in enumerate(row.cells)
            if value in markers and value not in solid
        ),
    )
    options = {"solid": list(filter(None, values))}
    return Imported(level, notes, options, choices=Choices(solid=sorted(solid)))


def _guess_walls(counts: Counter[str]) -> set[str]:
    walls = counts.keys() & WALLS
    if counts[_PLAYER] <= (_MOST_PLAYERS if len(walls) > 1 else 1):
        walls -= {_PLAYER}
    # Beside other walls, many an @ may be a monster, a W is often water, and one X marks a spot.
    is_mixed = len(walls) > 1 and (_PLAYER in walls or "w" in walls or counts["x"] == 1)
    numbers = {value for value in counts if NUMBER.fullmatch(value)}
    if all(map(is_known, counts)) and not is_mixed:
        if not numbers or (walls and (numbers == {"0"} or min(map(float, numbers)) > 0)):
            return walls
        if walls <= {_PLAYER} and numbers <= {"0", "1"} and counts[_PLAYER] <= _MOST_PLAYERS:
            return numbers & {"1"}
    raise ChoiceNeededError("it is unclear which values are walls", solid=filter(None, counts))


def _kind_of(value: str, weighted: bool) -> assembly.Kind:
    if NUMBER.fullmatch(value):
        return assembly.weighted_ground(float(value)) if weighted else assembly.GROUND
    return assembly.GROUND if value in OPEN else (value, False, 1)
