/// Where fighters stand: at the start, after a move, and on objectives.
#include "battles/field/tactics.h"

enum {
    /// Units are drawn into a zone one by one, which may leave a large one no room.
    PLACING_TRIES = 32,
};

void wits_put_fighter(WitsBattle *battle, Fighter *fighter, WitsCell cell) {
    const Battlefield *field = battle->tactics->field;
    TerrainRule terrain = terrain_under(field, fighter->unit.type, cell);
    battle->tactics->sites[index_of(battle, fighter)] = site_of(field, cell);
    fighter->unit.cell = cell;
    fighter->is_placed = true;
    fighter->cover = terrain.cover;
    fighter->hazard = terrain.damage;
}

bool wits_is_vacant(const WitsBattle *battle, WitsCell cell, int32_t size, const Fighter *ignored) {
    FOR_EACH_FIGHTER(other, battle)
        if (other != ignored && other->is_placed && is_standing(other) &&
            overlap(cell, size, other->unit.cell, other->unit.size))
            return false;
    return true;
}

static bool can_spawn(const WitsBattle *battle, const Fighter *fighter, WitsCell cell) {
    return !wits_grid_is_solid(kit_of(battle, fighter)->view, cell) &&
           wits_is_vacant(battle, cell, fighter->unit.size, NULL);
}

static bool spawn(WitsBattle *battle, Fighter *fighter) {
    const Cells *zone = &battle->tactics->field->spawns[side_of(battle, fighter->unit.team)];
    uint32_t free_count = 0;
    for (int32_t i = 0; i < zone->count; i++)
        free_count += can_spawn(battle, fighter, zone->items[i]);
    if (!free_count)
        return false;
    uint32_t drawn = wits_random_below(&battle->random, free_count);
    for (int32_t i = 0; !fighter->is_placed; i++)
        if (can_spawn(battle, fighter, zone->items[i]) && !drawn--)
            wits_put_fighter(battle, fighter, zone->items[i]);
    return true;
}

/// Returns a fighter that has found no room, or NULL. Larger ones go first.
static const Fighter *try_to_place(WitsBattle *battle) {
    Fighter *fighter = battle->fighters;
    for (const Team *team = battle->scenario->teams; team < battle->scenario->teams + WITS_TEAMS;
         team++) {
        for (const Slot *slot = team->slots; slot < team->slots + team->slot_count; slot++) {
            for (int32_t i = 0; i < slot->count; i++, fighter++) {
                fighter->is_placed = false;
                if (slot->is_placed)
                    wits_put_fighter(battle, fighter, slot->at);
            }
        }
    }
    for (int32_t size = WITS_MAX_UNIT_SIZE; size > 0; size--)
        FOR_EACH_FIGHTER(each, battle)
            if (!each->is_placed && each->unit.size == size && !spawn(battle, each))
                return each;
    return NULL;
}

WitsStatus wits_tactics_begin(WitsBattle *battle, WitsError *error) {
    const WitsScenario *scenario = battle->scenario;
    Tactics *tactics = battle->tactics = wits_allocate(1, sizeof *tactics);
    if (!tactics ||
        !(tactics->dangers = wits_allocate((size_t)scenario->unit_count, sizeof(Danger))) ||
        !WITS_RESERVE(tactics->places, tactics->place_capacity, 1) ||
        !WITS_RESERVE(battle->candidates, battle->candidate_capacity, WITS_SHORTLIST))
        return wits_no_memory(error);
    tactics->field = scenario->field;
    tactics->has_swapped = scenario->rules.swaps_sides && battle->seed & 1;
    tactics->stage = STAGE_READY;
    const Fighter *left_out = try_to_place(battle);
    for (int32_t tries = 1; left_out && tries < PLACING_TRIES; tries++)
        left_out = try_to_place(battle);
    return left_out ? wits_invalid(error, "teams[%d].spawn: it has no room left for %s",
                                   side_of(battle, left_out->unit.team),
                                   scenario->unit_names.ids[left_out->unit.type])
                    : WITS_OK;
}

void wits_tactics_destroy(Tactics *tactics) {
    if (!tactics)
        return;
    wits_frontier_free(&tactics->reach);
    wits_frontier_free(&tactics->spread);
    wits_frontier_free(&tactics->glance);
    free(tactics->dangers);
    free(tactics->places);
    free(tactics->strikes);
    free(tactics);
}

bool wits_serves_objective(const WitsBattle *battle, const Fighter *fighter, Site site) {
    int32_t team = fighter->unit.team, wanted = objective_of(battle, team)->unit;
    return (wanted < 0 || wanted == fighter->unit.type) &&
           is_on_objective(battle->tactics->field, side_of(battle, team), site, fighter->unit.size);
}

void wits_tactics_move(WitsBattle *battle, Fighter *fighter, WitsCell destination) {
    int32_t steps = wits_battle_path_to(battle, destination, NULL) - 1;
    if (steps > 0)
        wits_report(battle, WITS_EVENT_MOVE, fighter, -1, -1, steps);
    wits_put_fighter(battle, fighter, destination);
}

static void win(WitsBattle *battle, const Fighter *fighter) {
    battle->state.winner = battle->is_settled ? -1 : fighter->unit.team;
    battle->is_settled = true;
    wits_report(battle, WITS_EVENT_OBJECTIVE, fighter, -1, -1, 0);
}

void wits_tactics_end_turn(WitsBattle *battle, const Fighter *fighter, uint64_t caught) {
    for (; caught; caught &= caught - 1)
        if (battle->fighters[wits_lowest_bit(caught)].unit.team != fighter->unit.team)
            battle->tactics->last_blow_round = battle->state.round;
    if (objective_of(battle, fighter->unit.team)->kind == OBJECTIVE_REACH && is_standing(fighter) &&
        wits_serves_objective(battle, fighter, site_of_fighter(battle, fighter)))
        win(battle, fighter);
}

/// One of the team's on its objective, or NULL if there is none or an enemy is there too.
static const Fighter *find_holder(const WitsBattle *battle, int32_t team) {
    const Fighter *holder = NULL;
    FOR_EACH_FIGHTER(fighter, battle) {
        Site site = site_of_fighter(battle, fighter);
        if (!is_standing(fighter))
            continue;
        if (fighter->unit.team == team)
            holder = !holder && wits_serves_objective(battle, fighter, site) ? fighter : holder;
        else if (is_on_objective(battle->tactics->field, side_of(battle, team), site,
                                 fighter->unit.size))
            return NULL;
    }
    return holder;
}

void wits_tactics_end_round(WitsBattle *battle) {
    for (int32_t team = 0; team < WITS_TEAMS; team++) {
        const Objective *objective = objective_of(battle, team);
        const Fighter *holder =
            objective->kind == OBJECTIVE_HOLD ? find_holder(battle, team) : NULL;
        int32_t *rounds = &battle->tactics->rounds_held[team];
        *rounds = holder ? *rounds + 1 : 0;
        if (holder)
            wits_report(battle, WITS_EVENT_HOLD, holder, -1, -1, *rounds);
        if (*rounds == objective->rounds)
            win(battle, holder);
    }
}

int32_t wits_battle_rounds_held(const WitsBattle *battle, int32_t team) {
    return battle->tactics && (uint32_t)team < WITS_TEAMS ? battle->tactics->rounds_held[team] : 0;
}

int32_t wits_battle_side(const WitsBattle *battle, int32_t team) {
    return battle->tactics ? side_of(battle, team) : team;
}
