"""Making a map of a level."""

from dataclasses import replace

from wits.maps import Map, Terrain
from wits.maps.importers import assembly
from wits.maps.importers.choices import Choices, Imported
from wits.maps.importers.levels.level import Frame, Level
from wits.maps.importers.levels.walls import Walls, decide, options_of
from wits.maps.raster import Raster, Role, cells_at


def import_level(level: Level, choices: Choices) -> Imported:
    walls, notes = decide(level, choices)
    return Imported(
        bake(level, walls, choices.agent_radius),
        notes + level.notes,
        options_of(level),
        level.files,
        walls.added_to(choices),
    )


def bake(level: Level, walls: Walls, agent_radius: float | None = None) -> Map:
    layout, bounds, floor = _finest_frame(level, walls)
    assembly.check_size(bounds.width, bounds.height)
    raster = Raster(layout, bounds, agent_radius, needs_floor=floor is not None)
    if floor:
        raster.stamp(Role.FLOOR, floor)
    for layer in level.layers:
        for thing in filter(walls.is_open, layer):
            raster.stamp(Role.BRIDGE, thing.cover, thing.places)
        for thing in layer:
            for shape in walls.shapes_of(thing):
                raster.stamp(Role.WALL, shape, thing.places)
    # A wall keeps its own terrain's name under another's, unless a bridge opens it.
    for thing in sorted(level.things, key=lambda t: (walls.is_open(t), bool(walls.shapes_of(t)))):
        terrain = assembly.short_name(thing.terrain)
        if thing.weight is not None or terrain:
            raster.stamp(Role.GROUND, thing.cover, thing.places, thing.weight, terrain)
    baked = raster.to_map()
    named = {assembly.short_name(thing.terrain) for thing in level.things}
    kinds = [_kind_of(terrain, terrain.name in named) for terrain in baked.terrains]
    cells = cells_at(layout, [position for _, position in level.markers])
    return replace(
        assembly.assemble(baked.cells, kinds, baked.origin),
        layout=layout,
        barred=baked.barred,
        markers=assembly.markers_within(
            bounds, zip((name for name, _ in level.markers), cells, strict=True)
        ),
    )


def _finest_frame(level: Level, walls: Walls) -> Frame:
    frames = [thing.frame for thing in level.things if thing.frame and walls.shapes_of(thing)]
    return min(frames, key=lambda frame: frame.layout.cell_size, default=level.frame)


def _kind_of(terrain: Terrain, is_named: bool) -> assembly.Kind:
    if is_named:
        return terrain.name, terrain.solid, terrain.weight
    return assembly.WALL if terrain.solid else assembly.weighted_ground(terrain.weight)
