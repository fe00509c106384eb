/// A battlefield's life, and where its units start.
#include "battles/field/battlefield.h"

enum {
    /// Units are drawn into a zone one by one, which may leave a large one no room.
    PLACING_TRIES = 32,
};

void wits_put_unit(Battlefield *field, Unit *unit, WitsCell cell) {
    const BattleMap *map = field->map;
    TerrainRule terrain = terrain_under(map, unit->state.type, cell);
    field->cells[unit->index] = map_cell(map, cell);
    unit->state.cell = cell;
    unit->is_placed = true;
    unit->cover = terrain.cover;
    unit->hazard = terrain.damage;
}

bool wits_is_vacant(const Battlefield *field, WitsCell cell, int32_t size, const Unit *ignored) {
    FOR_EACH_UNIT(other, field->battle)
        if (other != ignored && other->is_placed && is_standing(other) &&
            overlap(cell, size, other->state.cell, other->state.size))
            return false;
    return true;
}

static bool can_spawn(const Battlefield *field, const Unit *unit, WitsCell cell) {
    return !wits_grid_is_solid(traits_of(field, unit)->view, cell) &&
           wits_is_vacant(field, cell, unit->state.size, NULL);
}

static bool spawn(Battlefield *field, Unit *unit) {
    const Cells *zone = &field->map->spawns[side_of(field, unit->state.team)];
    uint32_t free_count = 0;
    for (int32_t i = 0; i < zone->count; i++)
        free_count += can_spawn(field, unit, zone->items[i]);
    if (!free_count)
        return false;
    uint32_t drawn = wits_random_below(&field->battle->random, free_count);
    for (int32_t i = 0; !unit->is_placed; i++)
        if (can_spawn(field, unit, zone->items[i]) && !drawn--)
            wits_put_unit(field, unit, zone->items[i]);
    return true;
}

/// Returns a unit that has found no room, or NULL. Larger ones go first.
static const Unit *try_to_place(Battlefield *field) {
    Unit *unit = field->battle->units;
    for (const Team *team = field->battle->scenario->teams;
         team < field->battle->scenario->teams + WITS_TEAMS; team++) {
        for (const Slot *slot = team->slots; slot < team->slots + team->slot_count; slot++) {
            for (int32_t i = 0; i < slot->count; i++, unit++) {
                unit->is_placed = false;
                if (slot->is_placed)
                    wits_put_unit(field, unit, slot->at);
            }
        }
    }
    for (int32_t size = WITS_MAX_UNIT_SIZE; size > 0; size--)
        FOR_EACH_UNIT(each, field->battle)
            if (!each->is_placed && each->state.size == size && !spawn(field, each))
                return each;
    return NULL;
}

static Battlefield *allocate_field(Battle *battle) {
    Battlefield *field = wits_allocate(1, sizeof *field);
    if (!field)
        return NULL;
    field->battle = battle;
    field->map = battle->scenario->map;
    field->has_swapped = battle->scenario->rules.swaps_sides && battle->seed & 1;
    field->threat_areas = malloc((size_t)battle->state.unit_count * sizeof(ThreatArea));
    if (field->threat_areas && WITS_RESERVE(field->destinations, field->destination_capacity, 1))
        return field;
    wits_battlefield_destroy(field);
    return NULL;
}

WitsStatus wits_battlefield_create(Battle *battle, Battlefield **created, WitsError *error) {
    Battlefield *field = *created = allocate_field(battle);
    if (!field)
        return wits_no_memory(error);
    memset(field->threat_areas, 0, (size_t)battle->state.unit_count * sizeof(ThreatArea));
    const Unit *left_out = try_to_place(field);
    for (int32_t tries = 1; left_out && tries < PLACING_TRIES; tries++)
        left_out = try_to_place(field);
    return left_out ? wits_invalid(error, "teams[%d].spawn: it has no room left for %s",
                                   side_of(field, left_out->state.team),
                                   battle->scenario->unit_names.ids[left_out->state.type])
                    : WITS_OK;
}

Battlefield *wits_battlefield_copy(const Battlefield *from, Battle *battle) {
    Battlefield *field = allocate_field(battle);
    if (!field)
        return NULL;
    size_t units = (size_t)battle->state.unit_count;
    memcpy(field->cells, from->cells, units * sizeof(MapCell));
    memcpy(field->threat_areas, from->threat_areas, units * sizeof(ThreatArea));
    memcpy(field->rounds_held, from->rounds_held, sizeof from->rounds_held);
    field->last_attack_round = from->last_attack_round;
    return field;
}

void wits_battlefield_destroy(Battlefield *field) {
    if (!field)
        return;
    wits_frontier_free(&field->reach);
    wits_frontier_free(&field->scratch);
    free(field->threat_areas);
    free(field->destinations);
    free(field);
}
