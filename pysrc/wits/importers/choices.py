"""What a user may have to decide about an import, and how an importer asks."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Self

from wits.errors import InputError
from wits.maps import Map

_WALL_WORDS = re.compile(r"wall|collid|collision|solid|obstacle|blocked", re.IGNORECASE)
_SHOWN = 24


@dataclass(frozen=True)
class Choices:
    """Each is named as its option of `wits convert`."""

    #: Tiled or LDtk layers on which everything is a wall.
    solid_layer: Sequence[str] = ()
    #: Properties of Tiled tiles that mark a wall.
    solid_property: Sequence[str] = ()
    #: Symbols, numbers, colours or IntGrid values that are walls.
    solid: Sequence[str] = ()
    #: The LDtk level.
    level: str | None = None

    @classmethod
    def from_lists(cls, chosen: Mapping[str, Sequence[str]]) -> Self:
        layers, properties, values, levels = (chosen.get(each.name, ()) for each in fields(cls))
        return cls(layers, properties, values, levels[0] if levels else None)

    def as_lists(self) -> dict[str, Sequence[str]]:
        return {**vars(self), "level": [self.level] if self.level else []}

    def allow_only(self, *names: str) -> None:
        for name in (each.name for each in fields(self)):
            if getattr(self, name) and name not in names:
                raise InputError(f"{_flag(name)} does not apply to this kind of file")


@dataclass(frozen=True)
class Imported:
    map: Map
    #: What was assumed or left out, for the user to read.
    notes: list[str] = field(default_factory=list)
    #: What each field of Choices could be instead.
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: The other files that were read, such as tilesets.
    files: Sequence[Path] = ()


class ChoiceNeededError(InputError):
    """The file leaves something open. `options` lists what each field of Choices could be."""

    def __init__(self, question: str, **options: Iterable[str]) -> None:
        self.question = question
        self.options = {name: list(dict.fromkeys(values)) for name, values in options.items()}
        ways = [
            f"{_flag(name)} with one of {quoted(values)}"
            for name, values in self.options.items()
            if values
        ]
        super().__init__(question + (f"; give {', or '.join(ways)}" if ways else ""))


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def quoted(names: Iterable[str]) -> str:
    listed = [f"'{name}'" for name in dict.fromkeys(names)]
    more = f" and {len(listed) - _SHOWN} more" if len(listed) > _SHOWN else ""
    return ", ".join(listed[:_SHOWN]) + more


def suggests_walls(name: str) -> bool:
    return bool(_WALL_WORDS.search(name))


def pick(wanted: Iterable[str], available: Sequence[str], option: str) -> set[str]:
    """The available names that were asked for: exactly, or else in another letter case."""
    picked: set[str] = set()
    for name in wanted:
        alike = {each for each in available if each.casefold() == name.strip().casefold()}
        if not alike:
            raise ChoiceNeededError(f"there is no '{name}'", **{option: available})
        picked |= {name} if name in alike else alike
    return picked
