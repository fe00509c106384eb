/// Every way in which the acting unit can use a skill: from each destination, with each aim.
#include "battles/field/battlefield.h"

/// A pass over the uses of one skill.
typedef struct Listing {
    const Battlefield *field;
    int32_t index;
    const Skill *skill;
    uint64_t meant; ///< Those that the skill is for.
    UseVisitor *visit;
    void *context;
} Listing;

static void offer(const Listing *listing, uint64_t targets, int32_t destination, WitsCell aim) {
    if (targets & listing->meant)
        listing->visit(listing->context, &(SkillUse){listing->index, destination, aim, targets});
}

/// Offers one aim from each destination. `target` is the unit at which it is taken, for a skill
/// with no area.
static void offer_aim(Listing *listing, MapCell aim, const Unit *target) {
    const Battlefield *field = listing->field;
    const Unit *actor = actor_of(field->battle);
    const Skill *skill = listing->skill;
    const Targeting *targeting = &skill->targeting;
    uint64_t own = (uint64_t)1 << field->battle->state.actor, others = 0;
    bool knows_others = false;
    for (int32_t i = 0; i < field->destination_count; i++) {
        MapCell from = field->destinations[i].cell;
        if (!wits_can_aim(field->map, targeting, from, actor->state.size, aim))
            continue;
        if (targeting->shape == SHAPE_SINGLE) {
            if (!overlap(from.xy, actor->state.size, target->state.cell, target->state.size))
                offer(listing, (uint64_t)1 << target->index, i, aim.xy);
            continue;
        }
        if (!knows_others || targeting->shape >= SHAPE_LINE)
            others = wits_find_targets(field, skill, from, aim) & ~own;
        knows_others = true;
        offer(listing, others | (wits_covers_unit(field, skill, from, aim, actor, from) ? own : 0),
              i, aim.xy);
    }
}

/// Offers each new aim that may hit a unit: at its cells, or around them for a blast.
static void offer_aims_at(Listing *listing, const Unit *target, CellMask *tried) {
    const Battlefield *field = listing->field;
    const BattleMap *map = field->map;
    const Targeting *targeting = &listing->skill->targeting;
    int32_t radius = targeting->radius, size = target->state.size;
    MapCell cell = cell_of(field, target), home = field->destinations[0].cell;
    double walk = field->destinations[field->destination_count - 1].cost /
                  (double)traits_of(field, actor_of(field->battle))->view->lightest;
    double furthest = walk + targeting->max_range + 2 * actor_of(field->battle)->state.size - 1;
    for (int32_t y = -radius; y < size + radius; y++) {
        for (int32_t x = -radius; x < size + radius; x++) {
            MapCell aim = map_cell_at(map, (WitsCell){cell.axial.x + x, cell.axial.y + y});
            bool is_on_it = overlap(aim.xy, 1, cell.xy, size);
            if ((!is_on_it &&
                 (wits_grid_is_solid(map->sight, aim.xy) ||
                  !wits_covers_unit(field, listing->skill, home, aim, target, cell))) ||
                distance_between(map, home, aim) > furthest)
                continue;
            if (targeting->shape == SHAPE_SINGLE || mask_add(tried, aim.axial))
                offer_aim(listing, aim, target);
        }
    }
}

static void list_uses(Listing *listing) {
    const Battlefield *field = listing->field;
    const Unit *actor = actor_of(field->battle);
    const Skill *skill = listing->skill;
    CellMask tried = {.centre = field->destinations[0].cell.axial};
    FOR_EACH_UNIT(unit, field->battle)
        listing->meant |= (uint64_t)wits_skill_reaches(skill, actor, unit) << unit->index;
    bool aims_at_itself = takes_whole_team(skill) ||
                          (listing->meant >> field->battle->state.actor & 1 &&
                           !skill->targeting.min_range && skill->targeting.shape < SHAPE_LINE);
    for (int32_t i = 0; aims_at_itself && i < field->destination_count; i++) {
        MapCell from = field->destinations[i].cell;
        bool is_alone = skill->targeting.shape == SHAPE_SINGLE && !takes_whole_team(skill);
        offer(listing,
              is_alone ? (uint64_t)1 << field->battle->state.actor
                       : wits_find_targets(field, skill, from, from),
              i, from.xy);
    }
    FOR_EACH_UNIT(target, field->battle)
        if (!takes_whole_team(skill) && target != actor && listing->meant >> target->index & 1 &&
            (is_standing(target) ||
             wits_is_vacant(field, target->state.cell, target->state.size, actor)))
            offer_aims_at(listing, target, &tried);
}

void wits_visit_uses(const Battlefield *field, int32_t slot, UseVisitor *visit, void *context) {
    const Battle *battle = field->battle;
    int32_t index = actor_of(battle)->type->skills.items[slot];
    if (wits_can_use(battle, actor_of(battle), slot))
        list_uses(&(Listing){field, index, &battle->scenario->skills[index], 0, visit, context});
}

/// Of the targets that the skill is meant for, the one with the fewest HP.
int32_t wits_main_target(const Battle *battle, const SkillUse *use) {
    const Skill *skill = &battle->scenario->skills[use->skill];
    const Unit *weakest = NULL;
    for (uint64_t left = takes_whole_team(skill) ? 0 : use->targets; left; left &= left - 1) {
        const Unit *unit = &battle->units[wits_lowest_bit(left)];
        if (wits_skill_reaches(skill, actor_of(battle), unit) &&
            (!weakest || unit->state.hp < weakest->state.hp))
            weakest = unit;
    }
    return weakest ? weakest->index : -1;
}
