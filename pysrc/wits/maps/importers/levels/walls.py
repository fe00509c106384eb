"""Deciding which of a level's things are walls: by the user's choices, or by what it states."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from wits.errors import InputError
from wits.maps.importers.choices import ChoiceNeededError, Choices, flag, pick, quoted
from wits.maps.importers.levels.level import Denial, Kind, Label, Level, Thing
from wits.maps.importers.levels.names import may_mean_wall, means_bridge, means_wall
from wits.maps.raster import Points, Shape

_OPEN_KINDS = (Kind.LAYER, Kind.PROPERTY, Kind.TILE, Kind.CLASS)
_PHRASES = {
    Kind.LAYER: "the tiles on {}",
    Kind.VALUE: "the values {}",
    Kind.CLASS: "the things of the class {}",
    Kind.TERRAIN: "the tiles of the terrain {}",
    Kind.PROPERTY: "the things with the property {}",
    Kind.TILE: "the tiles {}",
}


@dataclass(frozen=True)
class Walls:
    solid: frozenset[Label] = frozenset()
    open: frozenset[Label] = frozenset()
    use_shapes: bool = False
    #: Those of `solid` that give way to a thing's own word that it is no wall.
    deniable: frozenset[Label] = frozenset()

    def is_open(self, thing: Thing) -> bool:
        return not self.open.isdisjoint(thing.labels)

    def shapes_of(self, thing: Thing) -> Sequence[Shape]:
        """A collision shape says more exactly than a label where a tile is a wall."""
        if self.use_shapes and thing.shapes and thing.denial is not Denial.NO_COLLISION:
            # An open tile keeps its railings, but not a shape that lies across its middle.
            is_open, middle = self.is_open(thing), thing.cover.points.mean(axis=0)
            return [shape for shape in thing.shapes if not (is_open and _holds(shape, middle))]
        labels = self.solid.intersection(thing.labels)
        labels = labels - self.deniable if thing.denial else labels
        return [thing.cover] if labels and not self.is_open(thing) else []

    def added_to(self, choices: Choices) -> Choices:
        """The choices that give these walls with nothing left to decide."""
        listed: dict[str, Any] = {kind.solid_option: _names(self.solid, kind) for kind in Kind}
        listed |= {f"open_{kind}": _names(self.open, kind) for kind in _OPEN_KINDS}
        return replace(choices, solid_shapes=self.use_shapes, **listed)


def _holds(shape: Shape, point: Points) -> bool:
    return bool(((shape.points.min(axis=0) <= point) & (point <= shape.points.max(axis=0))).all())


def options_of(level: Level) -> dict[str, list[str]]:
    offered = dict.fromkeys(level.offered)
    return {
        kind.solid_option: names
        for kind in Kind
        if (names := [label.name for label in offered if label.kind is kind])
    }


def decide(level: Level, choices: Choices) -> tuple[Walls, list[str]]:
    """The walls, and notes on them. Raises ChoiceNeededError if the level leaves them unclear."""
    solid = _pick_labels(level, choices, {kind: kind.solid_option for kind in Kind})
    opened = _pick_labels(level, choices, {kind: f"open_{kind}" for kind in _OPEN_KINDS})
    bridges = frozenset(filter(means_bridge, level.offered)) - opened
    notes = [f"Open over what is below them are {each}." for each in _phrases(bridges)]
    stated = _walls_of(level, _needed(level), opened | bridges, level.has_shapes)
    if solid or choices.solid_shapes:
        walls = _walls_of(level, solid, opened | bridges, choices.solid_shapes)
        omissions = _notes_on_omissions(level, walls, stated)
        gone = solid - _known_labels(level)
        if gone and omissions:  # It may have been renamed.
            raise ChoiceNeededError(f"there is no '{min(gone).name}'", **options_of(level))
        return walls, notes + omissions
    if doubt := level.doubt or _find_doubt(level, stated):
        raise ChoiceNeededError(doubt, **options_of(level))
    return stated, [f"Walls are {each}." for each in _phrases_in_use(level, stated)] + notes


def _walls_of(
    level: Level, solid: frozenset[Label], opened: frozenset[Label], use_shapes: bool
) -> Walls:
    """A layer of which everything says that it is no wall can only have been picked on purpose."""
    things = (thing for thing in level.things if not thing.denial)
    in_force = {label for thing in things for label in thing.labels} | set(level.stated)
    deniable = (x for x in solid if means_wall(x) and (x.kind is not Kind.LAYER or x in in_force))
    return Walls(solid, opened, use_shapes, frozenset(deniable))


def _find_doubt(level: Level, stated: Walls) -> str:
    open_things = [thing for thing in level.things if not stated.shapes_of(thing)]
    # A layer of walls that is still empty is clear enough, but a tile that is never used is not.
    has_layer = any(label.kind in (Kind.LAYER, Kind.VALUE) for label in stated.solid)
    if not has_layer and len(open_things) == len(level.things):
        return "it is unclear which tiles are walls"
    doubtful = (
        label.name
        for thing in open_things
        if not thing.denial
        for label in thing.labels
        if label.kind is Kind.LAYER and may_mean_wall(label.name) and not means_wall(label)
    )
    return next((f"it is unclear whether '{name}' holds walls" for name in doubtful), "")


def _needed(level: Level) -> frozenset[Label]:
    """The stated labels, less those of objects that say again what their layer does.

    A map that follows its source must not come to depend on them.
    """
    layers = {label for label in level.stated if label.kind is Kind.LAYER}
    said_again, needed = set[Label](), set[Label]()
    for thing in level.things:
        is_object = all(label.kind is not Kind.TILE for label in thing.labels)
        (said_again if is_object and layers & set(thing.labels) else needed).update(thing.labels)
    return frozenset(set(level.stated) - (said_again - needed - layers))


def _known_labels(level: Level) -> set[Label]:
    return {*level.known, *level.offered, *(x for thing in level.things for x in thing.labels)}


def _pick_labels(level: Level, choices: Choices, options: dict[Kind, str]) -> frozenset[Label]:
    offered, known = options_of(level), _known_labels(level)
    picked = set[Label]()
    for kind, option in options.items():
        wanted, names = getattr(choices, option), offered.get(kind.solid_option, [])
        if choices.is_remembered and kind not in (Kind.LAYER, Kind.VALUE):
            # The last tile or object that had the label may have gone, and another may come.
            picked |= {Label(kind, name) for name in wanted}
            wanted = [name for name in wanted if name.casefold() in map(str.casefold, names)]
        aliases = _names(known, kind)
        if wanted and not aliases:
            raise InputError(f"{flag(option)} does not apply to this file, which has no {kind}")
        found = {Label(kind, name) for name in pick(wanted, names, option, aliases)}
        picked = picked - {Label(kind, name) for name in wanted} | found
    return frozenset(picked)


def _notes_on_omissions(level: Level, chosen: Walls, stated: Walls) -> list[str]:
    omitted = [t for t in level.things if stated.shapes_of(t) and not chosen.shapes_of(t)]
    rest = replace(level, layers=[omitted], offered=[])
    return [f"Not chosen as walls: {each}." for each in _phrases_in_use(rest, stated)]


def _phrases_in_use(level: Level, walls: Walls) -> list[str]:
    used = {label for thing in level.things for label in thing.labels}
    used |= {label for label in level.offered if label.kind in (Kind.LAYER, Kind.VALUE)}
    tiled = {
        label
        for thing in level.things
        if any(each.kind is Kind.TILE for each in thing.labels)
        for label in thing.labels
    }
    phrases = _phrases(walls.solid & used)
    if any(label.kind is Kind.LAYER and label not in tiled for label in walls.solid & used):
        phrases[0] = phrases[0].replace("the tiles on", "the things on")
    has_shapes = walls.use_shapes and any(thing.shapes for thing in level.things)
    return phrases + ["the collision shapes of tiles"] * has_shapes


def _phrases(labels: Iterable[Label]) -> list[str]:
    return [
        _PHRASES[kind].format(quoted(names)) for kind in Kind if (names := _names(labels, kind))
    ]


def _names(labels: Iterable[Label], kind: Kind) -> list[str]:
    return sorted(label.name for label in labels if label.kind is kind)
