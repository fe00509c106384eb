"""What the names in a level clearly say. A name counts only as a whole."""

import re

from wits.maps.importers.levels.level import Kind, Label

_WALL = re.compile(
    r"walls?|solids?|obstacles?|block(ed|ing|ers?)|impassable|unwalkable|collid(es?|able)"
    r"|(collisions?|colliders?)( (line|shape|box|object|tile|area|mask|map|grid)(e?s)?)?"
)
_WALKABLE = re.compile(r"walkable|passable|traversable|can walk")
_NOT_COLLIDING = re.compile(r"sensor|trigger")
#: These add nothing to a name, as in "isSolid" and "Collision Layer 2".
_FILLERS = frozenset(["is", "has", "layer"])


def _plain(name: str) -> str:
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())
    return " ".join(word for word in words if word not in _FILLERS)


def is_wall_name(name: str) -> bool:
    return bool(_WALL.fullmatch(_plain(name)))


def property_label(name: str, value: object) -> Label:
    """`name` for a property that is true, and otherwise `name=value`."""
    text = str(value).strip()
    if text.casefold() in ("true", "1", "1.0", "yes"):
        return Label(Kind.PROPERTY, name)
    is_false = text.casefold() in ("false", "0", "0.0", "no")
    return Label(Kind.PROPERTY, f"{name}={'false' if is_false else text}")


def means_wall(label: Label) -> bool:
    if label.kind is Kind.PROPERTY and "=" in label.name:
        name, _, value = label.name.rpartition("=")
        return value == "false" and bool(_WALKABLE.fullmatch(_plain(name)))
    return label.kind is not Kind.TILE and is_wall_name(label.name)


def denies_wall(label: Label) -> bool:
    """Whether a property or a class says of a layer, an object or a shape that it is no wall."""
    name, has_value, value = label.name.partition("=")
    if has_value:
        return value == "false" and is_wall_name(name)
    return bool(_WALKABLE.fullmatch(_plain(name)) or _NOT_COLLIDING.fullmatch(_plain(name)))


def means_bridge(label: Label) -> bool:
    """`solid=false` does not: tilesets often give it to all their tiles, flowers on walls too."""
    is_flag = label.kind in (Kind.CLASS, Kind.PROPERTY) and "=" not in label.name
    return is_flag and _plain(label.name) == "bridge"
