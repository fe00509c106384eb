/// Ranges, sight and areas: what a skill can be aimed at, and whom it then takes effect on.
#include "battles/field/battlefield.h"

static bool reaches(const BattleMap *map, const Targeting *targeting, MapCell from, MapCell to) {
    int32_t distance = distance_between(map, from, to);
    return distance >= targeting->min_range && distance <= targeting->max_range &&
           (!targeting->needs_sight || sees(map, from, to));
}

/// The first of a unit's cells from which a skill can be aimed at a cell, or -1.
static int32_t aiming_part(const BattleMap *map, const Targeting *targeting, MapCell from,
                           int32_t size, MapCell aim) {
    for (int32_t part = 0; part < size * size; part++)
        if (reaches(map, targeting, part_of(from, size, part), aim))
            return part;
    return -1;
}

bool wits_can_aim(const BattleMap *map, const Targeting *targeting, MapCell from, int32_t size,
                  MapCell aim) {
    return aiming_part(map, targeting, from, size, aim) >= 0;
}

static double dot(const WitsGrid *grid, WitsCell a, WitsCell b) {
    return a.x * b.x + a.y * b.y + grid->hexagons.slant * (a.x * b.y + a.y * b.x) / 2.0;
}

/// A line takes in the cells whose centres lie less than half a cell from it, and a cone those
/// within 45 degrees.
static bool is_in_beam(const BattleMap *map, const Targeting *targeting, MapCell from, MapCell aim,
                       MapCell cell) {
    WitsCell ahead = {aim.axial.x - from.axial.x, aim.axial.y - from.axial.y};
    WitsCell offset = {cell.axial.x - from.axial.x, cell.axial.y - from.axial.y};
    double along = dot(map->grid, ahead, offset), squared = dot(map->grid, offset, offset);
    double squared_along = along > 0 ? along * along / dot(map->grid, ahead, ahead) : 0;
    return along > 0 &&
           (targeting->shape == SHAPE_LINE ? squared - squared_along < 0.25 - 1e-9
                                           : 2 * squared_along > squared - 1e-9) &&
           reaches(map, targeting, from, cell);
}

static bool is_in_blast(const BattleMap *map, const Targeting *targeting, MapCell aim,
                        MapCell cell) {
    int32_t dx = cell.axial.x - aim.axial.x, dy = cell.axial.y - aim.axial.y;
    int32_t slant = map->grid->hexagons.slant;
    bool is_on_arm = !dx || !dy || (slant && dx == -slant * dy);
    return abs(dx) <= targeting->radius && abs(dy) <= targeting->radius &&
           distance_between(map, aim, cell) <= targeting->radius &&
           (targeting->shape != SHAPE_CROSS || is_on_arm) &&
           (!targeting->needs_sight || sees(map, aim, cell));
}

static bool covers(const Battlefield *field, const Skill *skill, MapCell from, MapCell aim,
                   MapCell cell) {
    const BattleMap *map = field->map;
    const Targeting *targeting = &skill->targeting;
    int32_t size = actor_of(field->battle)->state.size;
    if (takes_whole_team(skill))
        return wits_can_aim(map, targeting, from, size, cell);
    if (targeting->shape < SHAPE_LINE)
        return is_in_blast(map, targeting, aim, cell);
    int32_t part = size > 1 ? WITS_MAX(aiming_part(map, targeting, from, size, aim), 0) : 0;
    return is_in_beam(map, targeting, part_of(from, size, part), aim, cell);
}

bool wits_covers_unit(const Battlefield *field, const Skill *skill, MapCell from, MapCell aim,
                      const Unit *unit, MapCell cell) {
    const Unit *actor = actor_of(field->battle);
    bool is_area = skill->targeting.shape != SHAPE_SINGLE;
    bool is_subject = skill->scope == SCOPE_SELF && is_area
                          ? unit->state.team == actor->state.team && is_standing(unit)
                          : wits_skill_reaches(skill, actor, unit);
    is_subject |= is_area && skill->targeting.has_friendly_fire && is_standing(unit) &&
                  (unit != actor || skill->targeting.max_range > 0);
    for (int32_t part = 0; is_subject && part < unit->state.size * unit->state.size; part++)
        if (covers(field, skill, from, aim, part_of(cell, unit->state.size, part)))
            return true;
    return false;
}

uint64_t wits_find_targets(const Battlefield *field, const Skill *skill, MapCell from,
                           MapCell aim) {
    uint64_t targets = 0;
    FOR_EACH_UNIT(unit, field->battle) {
        MapCell cell = unit == actor_of(field->battle) ? from : cell_of(field, unit);
        targets |= (uint64_t)wits_covers_unit(field, skill, from, aim, unit, cell) << unit->index;
    }
    return targets;
}

uint64_t wits_targets_on_map(const Battlefield *field, WitsAction action) {
    if (action.skill < 0)
        return 0;
    const Skill *skill = &field->battle->scenario->skills[action.skill];
    if (action.target >= 0 && skill->targeting.shape == SHAPE_SINGLE)
        return (uint64_t)1 << action.target;
    return wits_find_targets(field, skill, map_cell(field->map, action.destination),
                             map_cell(field->map, action.aim));
}

int32_t wits_covered_cells(const Battlefield *field, WitsAction action, WitsCell *cells) {
    if (action.skill < 0)
        return 0;
    const BattleMap *map = field->map;
    const Skill *skill = &field->battle->scenario->skills[action.skill];
    MapCell from = map_cell(map, action.destination), aim = map_cell(map, action.aim);
    PackedCell packed = grid_pack(map->grid, action.aim);
    Area around = grow_area(map->grid, (Area){packed, packed}, MASK_SIDE / 2, MASK_SIDE / 2);
    int32_t count = 0;
    if (skill->targeting.max_range > WITS_MAX_RANGE)
        return count;
    FOR_EACH_CELL(each, around) {
        WitsCell cell = grid_cell(map->grid, each);
        if (!covers(field, skill, from, aim, map_cell(map, cell)))
            continue;
        if (cells)
            cells[count] = cell;
        count++;
    }
    return count;
}
