"""What the names in a level clearly say. A name counts only as a whole."""

import re
from collections.abc import Sequence

from wits.maps.importers.levels.level import Denial, Kind, Label

_WALL = re.compile(
    r"walls?|solids?|obstacles?|block(ed|ing|ers?)|impassable|unwalkable|collid(es?|able)"
    r"|(collisions?|colliders?)( (line|shape|box|object|tile|area|mask|map|grid)(e?s)?)?"
)
_WALKABLE = re.compile(r"walkable|passable|traversable|can walk")
_NOT_COLLIDING = re.compile(rf"sensor|trigger|(no|non|not|without) ({_WALL.pattern})")
_FLOOR = re.compile(rf"floors?|ground|empty|air|open|none|{_WALKABLE.pattern}")
#: Unlike "wall", these words are seldom in the name of mere art.
_PERHAPS_WALL = re.compile(r"\b(collisions?|colliders?|obstacles?)\b")
#: These add nothing to a name, as in "isSolid" and "Collision Layer 2".
_FILLERS = frozenset(["is", "has", "layer"])


def _plain(name: str) -> str:
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())
    return " ".join(word for word in words if word not in _FILLERS)


def is_wall_name(name: str) -> bool:
    return bool(_WALL.fullmatch(_plain(name)))


def is_floor_name(name: str) -> bool:
    return bool(_FLOOR.fullmatch(_plain(name)) or _NOT_COLLIDING.fullmatch(_plain(name)))


def may_mean_wall(name: str) -> bool:
    """As "Water Collision" may."""
    words = _plain(name)
    return bool(_PERHAPS_WALL.search(words)) and not re.search(r"\b(no|non|not|without)\b", words)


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


def denial_in(labels: Sequence[Label]) -> Denial:
    """What the labels of one layer, tile, object or shape say. `solid` outweighs `wall=false`."""
    if any(label.kind is Kind.PROPERTY and means_wall(label) for label in labels):
        return Denial.NONE
    return max(map(_denial_of, labels), default=Denial.NONE)


def _denial_of(label: Label) -> Denial:
    name, has_value, value = label.name.partition("=")
    if label.kind in (Kind.TILE, Kind.TERRAIN) or (has_value and value != "false"):
        return Denial.NONE
    if is_wall_name(name) if has_value else _NOT_COLLIDING.fullmatch(_plain(name)):
        return Denial.NO_COLLISION
    return Denial.WALKABLE if not has_value and _WALKABLE.fullmatch(_plain(name)) else Denial.NONE


def means_bridge(label: Label) -> bool:
    """`solid=false` does not: tilesets often give it to all their tiles, flowers on walls too."""
    is_flag = label.kind in (Kind.CLASS, Kind.PROPERTY) and "=" not in label.name
    return is_flag and _plain(label.name) == "bridge"
