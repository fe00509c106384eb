"""What every import of a scenario gives, and the ids and notes that it makes on the way."""

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from wits.battles import Scenario

#: An object of a `.wbattle` file.
Entry = dict[str, Any]

_ID_BYTES = 56  # Leaves room, within the library's limit, for a number that tells equals apart.


@dataclass(frozen=True)
class ImportedScenario:
    scenario: Scenario
    #: What was assumed, changed or left out, for the user to read.
    notes: list[str]
    #: The troops of an RPG Maker project, by number, and the one that was taken.
    troops: dict[int, str] = field(default_factory=dict)
    troop: int = 0


class Notes:
    """Gathers what could not be carried over, as one line for each cause."""

    def __init__(self) -> None:
        self._subjects: dict[str, list[str]] = {}

    def add(self, cause: str, subject: str = "") -> None:
        subjects = self._subjects.setdefault(cause, [])
        if subject and subject not in subjects:
            subjects.append(subject)

    def lines(self) -> list[str]:
        return [
            f"{cause}: {', '.join(subjects)}." if subjects else f"{cause}."
            for cause, subjects in self._subjects.items()
        ]


def make_id(name: str, taken: Container[str] = ()) -> str:
    """Turns "Fire II" into "fire_ii", in any script, and numbers it if that is taken."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in name.lower())
    stem = re.sub(" +", "_", "".join(kept).strip())
    stem = stem.encode()[:_ID_BYTES].decode(errors="ignore") or "unnamed"
    made, number = stem, 1
    while made in taken:
        number += 1
        made = f"{stem}_{number}"
    return made
