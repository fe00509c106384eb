"""What a user may have to decide about an import, and how an importer asks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from wits.errors import InputError
from wits.maps import Map

_SHOWN = 24


@dataclass(frozen=True)
class Choices:
    """Each is named as its option of `wits convert`, and docs/importing.md explains them."""

    solid_layer: Sequence[str] = ()
    solid_property: Sequence[str] = ()
    #: Symbols, numbers, colours or IntGrid values.
    solid: Sequence[str] = ()
    level: str | None = None
    solid_tile: Sequence[str] = ()
    solid_class: Sequence[str] = ()
    solid_terrain: Sequence[str] = ()
    solid_shapes: bool = False
    open_layer: Sequence[str] = ()
    open_property: Sequence[str] = ()
    open_tile: Sequence[str] = ()
    open_class: Sequence[str] = ()
    agent_radius: float | None = None
    #: They come from an earlier import, and not from the user now.
    is_remembered: bool = field(default=False, compare=False)

    @classmethod
    def from_lists(cls, chosen: Mapping[str, Sequence[Any]]) -> Self:
        """The reverse of `as_lists`. Other keys are passed over."""
        singles = {"level": str, "solid_shapes": bool, "agent_radius": float}
        given: dict[str, Any] = {
            name: singles[name](values[0]) if name in singles else [*map(str, values)]
            for name in (each.name for each in fields(cls))
            if (values := chosen.get(name))
        }
        return cls(**given)

    def as_lists(self) -> dict[str, list[Any]]:
        """The values of each choice that has been made."""
        return {
            name: list(value) if isinstance(value, list | tuple) else [value]
            for name, value in vars(self).items()
            if name != "is_remembered"
            and value is not None
            and value is not False
            and value not in ([], ())
        }

    def allow_only(self, *names: str) -> None:
        self.refuse(*(name for name in vars(self) if name not in names))

    def refuse(self, *names: str) -> None:
        for name in self.as_lists():
            if name in names:
                raise InputError(f"{flag(name)} does not apply to this kind of file")


@dataclass(frozen=True)
class Imported:
    map: Map
    #: What was assumed or left out, for the user to read.
    notes: list[str] = field(default_factory=list)
    #: What each field of Choices could be instead.
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: The other files that were read, such as tilesets.
    files: Sequence[Path] = ()
    #: The choices that were given, with what the importer has decided by itself.
    choices: Choices = field(default_factory=Choices)


class ChoiceNeededError(InputError):
    """The file leaves something open. `options` lists what each field of Choices could be."""

    def __init__(self, question: str, **options: Iterable[str]) -> None:
        self.question = question
        self.options = {name: list(dict.fromkeys(values)) for name, values in options.items()}
        ways = [
            f"{flag(name)} with one of {quoted(values)}"
            for name, values in self.options.items()
            if values
        ]
        super().__init__(question + (f"; give {', or '.join(ways)}" if ways else ""))


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def quoted(names: Iterable[str]) -> str:
    listed = [f"'{name}'" for name in dict.fromkeys(names)]
    more = f" and {len(listed) - _SHOWN} more" if len(listed) > _SHOWN else ""
    return ", ".join(listed[:_SHOWN]) + more


def pick(
    wanted: Iterable[str], available: Sequence[str], option: str, aliases: Iterable[str] = ()
) -> set[str]:
    """The names that were asked for: exactly, or else in another letter case.

    The `aliases` may be asked for too, but are not offered.
    """
    known, picked = [*available, *aliases], set[str]()
    for name in wanted:
        alike = {each for each in known if each.strip().casefold() == name.strip().casefold()}
        if not alike:
            raise ChoiceNeededError(f"there is no '{name}'", **{option: available})
        picked |= {name} if name in alike else alike
    return picked
