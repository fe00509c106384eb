/// Ranges, sight and areas: what a skill can be aimed at, and whom it then takes effect on.
#include "battles/field/tactics.h"

static bool reaches(const Battlefield *field, const Targeting *targeting, Site from, Site to) {
    int32_t distance = distance_between(field, from, to);
    return distance >= targeting->min_range && distance <= targeting->max_range &&
           (!targeting->needs_sight || sees(field, from, to));
}

/// The first of a unit's cells from which a skill can be aimed at a site, or -1.
static int32_t aiming_part(const Battlefield *field, const Targeting *targeting, Site from,
                           int32_t size, Site aim) {
    for (int32_t part = 0; part < size * size; part++)
        if (reaches(field, targeting, part_of(from, size, part), aim))
            return part;
    return -1;
}

bool wits_can_aim(const Battlefield *field, const Targeting *targeting, Site from, int32_t size,
                  Site aim) {
    return aiming_part(field, targeting, from, size, aim) >= 0;
}

static double dot(const WitsGrid *grid, WitsCell a, WitsCell b) {
    return a.x * b.x + a.y * b.y + grid->hexagons.slant * (a.x * b.y + a.y * b.x) / 2.0;
}

/// A line takes in the cells whose centres lie less than half a cell from it, and a cone those
/// within 45 degrees.
static bool is_in_beam(const Battlefield *field, const Targeting *targeting, Site from, Site aim,
                       Site site) {
    WitsCell ahead = {aim.point.x - from.point.x, aim.point.y - from.point.y};
    WitsCell offset = {site.point.x - from.point.x, site.point.y - from.point.y};
    double along = dot(field->grid, ahead, offset), squared = dot(field->grid, offset, offset);
    double squared_along = along > 0 ? along * along / dot(field->grid, ahead, ahead) : 0;
    return along > 0 &&
           (targeting->shape == SHAPE_LINE ? squared - squared_along < 0.25 - 1e-9
                                           : 2 * squared_along > squared - 1e-9) &&
           reaches(field, targeting, from, site);
}

static bool is_in_blast(const Battlefield *field, const Targeting *targeting, Site aim, Site site) {
    int32_t dx = site.point.x - aim.point.x, dy = site.point.y - aim.point.y;
    int32_t slant = field->grid->hexagons.slant;
    bool is_on_arm = !dx || !dy || (slant && dx == -slant * dy);
    return abs(dx) <= targeting->radius && abs(dy) <= targeting->radius &&
           distance_between(field, aim, site) <= targeting->radius &&
           (targeting->shape != SHAPE_CROSS || is_on_arm) &&
           (!targeting->needs_sight || sees(field, aim, site));
}

static bool covers(const WitsBattle *battle, const Skill *skill, Site from, Site aim, Site site) {
    const Battlefield *field = battle->tactics->field;
    const Targeting *targeting = &skill->targeting;
    int32_t size = actor_of(battle)->unit.size;
    if (takes_whole_team(skill))
        return wits_can_aim(field, targeting, from, size, site);
    if (targeting->shape < SHAPE_LINE)
        return is_in_blast(field, targeting, aim, site);
    int32_t part = size > 1 ? WITS_MAX(aiming_part(field, targeting, from, size, aim), 0) : 0;
    return is_in_beam(field, targeting, part_of(from, size, part), aim, site);
}

bool wits_covers_fighter(const WitsBattle *battle, const Skill *skill, Site from, Site aim,
                         const Fighter *fighter, Site site) {
    const Fighter *actor = actor_of(battle);
    bool is_area = skill->targeting.shape != SHAPE_SINGLE;
    bool is_subject = skill->scope == SCOPE_SELF && is_area
                          ? fighter->unit.team == actor->unit.team && is_standing(fighter)
                          : wits_skill_reaches(skill, actor, fighter);
    is_subject |= is_area && skill->targeting.has_friendly_fire && is_standing(fighter) &&
                  (fighter != actor || skill->targeting.max_range > 0);
    for (int32_t part = 0; is_subject && part < fighter->unit.size * fighter->unit.size; part++)
        if (covers(battle, skill, from, aim, part_of(site, fighter->unit.size, part)))
            return true;
    return false;
}

uint64_t wits_catch(const WitsBattle *battle, const Skill *skill, Site from, Site aim) {
    uint64_t caught = 0;
    FOR_EACH_FIGHTER(fighter, battle) {
        Site site = fighter == actor_of(battle) ? from : site_of_fighter(battle, fighter);
        caught |= (uint64_t)wits_covers_fighter(battle, skill, from, aim, fighter, site)
                  << index_of(battle, fighter);
    }
    return caught;
}

uint64_t wits_tactics_targets(const WitsBattle *battle, WitsAction action) {
    const Battlefield *field = battle->tactics->field;
    return wits_catch(battle, &battle->scenario->skills[action.skill],
                      site_of(field, action.destination), site_of(field, action.aim));
}

int32_t wits_battle_area(const WitsBattle *battle, int32_t candidate, WitsCell *cells) {
    if (!battle->tactics || (uint32_t)candidate >= (uint32_t)battle->candidate_count ||
        battle->candidates[candidate].skill < 0)
        return 0;
    const Battlefield *field = battle->tactics->field;
    WitsAction action = battle->candidates[candidate];
    const Skill *skill = &battle->scenario->skills[action.skill];
    Site from = site_of(field, action.destination), aim = site_of(field, action.aim);
    PackedCell packed = grid_pack(field->grid, action.aim);
    Area around = grow_area(field->grid, (Area){packed, packed}, PATCH_SIDE / 2, PATCH_SIDE / 2);
    int32_t count = 0;
    if (skill->targeting.max_range > WITS_MAX_RANGE)
        return count;
    FOR_EACH_CELL(each, around) {
        WitsCell cell = grid_cell(field->grid, each);
        if (!covers(battle, skill, from, aim, site_of(field, cell)))
            continue;
        if (cells)
            cells[count] = cell;
        count++;
    }
    return count;
}
