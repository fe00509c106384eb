/// Where a scenario does not fit its map: units that have no room, and goals out of reach.
#include "battles/scenario/battle_map.h"

typedef struct Inspection {
    const WitsScenario *scenario;
    BattleMap *map;
    WitsError spare; ///< Takes the reason of a flaw for which there is no memory.
    bool has_memory;
} Inspection;

/// Adds a flaw, and returns where to write its reason.
static WitsError *flaw_at(Inspection *inspection, WitsCell cell, bool is_fatal) {
    BattleMap *map = inspection->map;
    inspection->has_memory &= WITS_RESERVE(map->flaws, map->flaw_capacity, map->flaw_count + 1);
    if (!inspection->has_memory)
        return &inspection->spare;
    map->flaws[map->flaw_count] = (WitsFlaw){.cell = cell, .is_fatal = is_fatal};
    return &map->flaws[map->flaw_count++].reason;
}

static bool fits(const BattleMap *map, int32_t type, WitsCell cell) {
    return !wits_grid_is_solid(map->traits[type].view, cell);
}

static int32_t largest_size(const WitsScenario *scenario, const Slot *slot) {
    int32_t size = 1;
    for (int32_t i = 0; i < slot->types.count; i++)
        size = WITS_MAX(size, scenario->unit_types[slot->types.items[i]].size);
    return size;
}

/// Whether a placed slot overlaps one that comes before it.
static bool is_crowded_out(const WitsScenario *scenario, const Slot *slot) {
    for (const Team *team = scenario->teams;; team++) {
        for (const Slot *other = team->slots; other < team->slots + team->slot_count; other++) {
            if (other == slot)
                return false;
            if (other->is_placed && overlap(slot->at, largest_size(scenario, slot), other->at,
                                            largest_size(scenario, other)))
                return true;
        }
    }
}

static void check_start_cell(Inspection *inspection, int32_t team, int32_t index) {
    const WitsScenario *scenario = inspection->scenario;
    const Slot *slot = &scenario->teams[team].slots[index];
    const char *fault = is_crowded_out(scenario, slot) ? "on another unit" : NULL;
    for (int32_t i = 0; i < slot->types.count; i++)
        fault = fits(inspection->map, slot->types.items[i], slot->at) ? fault : "inside a wall";
    if (!rect_contains(inspection->map->grid->bounds, slot->at))
        fault = "off the map";
    if (fault)
        wits_invalid(flaw_at(inspection, slot->at, true),
                     "teams[%d].members[%d].at: %s is %s at (%d, %d)", team, index,
                     scenario->unit_names.ids[slot->types.items[0]], fault, slot->at.x, slot->at.y);
}

static WitsCell corner_of(const BattleMap *map, const Zone *zone) {
    WitsRect rect = zone->count ? zone->rects[0] : map->grid->bounds;
    return (WitsCell){rect.x, rect.y};
}

static void check_spawn(Inspection *inspection, const Team *team, int32_t side) {
    const WitsScenario *scenario = inspection->scenario;
    const Cells *cells = &inspection->map->spawns[side];
    int32_t needed = 0, fewest = INT32_MAX, cramped = 0;
    for (const Slot *slot = team->slots; slot < team->slots + team->slot_count; slot++) {
        needed += slot->is_placed ? 0 : slot->count;
        for (int32_t i = 0; !slot->is_placed && i < slot->types.count; i++) {
            int32_t type = slot->types.items[i], room = 0;
            for (int32_t at = 0; at < cells->count; at++)
                room += fits(inspection->map, type, cells->items[at]);
            cramped = room < fewest ? type : cramped;
            fewest = WITS_MIN(fewest, room);
        }
    }
    WitsCell corner = corner_of(inspection->map, &scenario->teams[side].spawn);
    if (needed > cells->count)
        wits_invalid(flaw_at(inspection, corner, true),
                     "teams[%d].spawn: %d units need a place, but it has %d cells on the map", side,
                     needed, cells->count);
    else if (!fewest)
        wits_invalid(flaw_at(inspection, corner, true),
                     "teams[%d].spawn: it has no cell that %s can stand on", side,
                     scenario->unit_names.ids[cramped]);
}

static bool can_get_to(const BattleMap *map, int32_t type, int32_t size, WitsCell from,
                       const Cells *area) {
    const WitsGrid *view = map->traits[type].view;
    uint32_t region = wits_grid_region(view, from);
    for (int32_t i = 0; region && i < area->count; i++)
        for (int32_t part = 0; part < size * size; part++)
            if (region == wits_grid_region(view, (WitsCell){area->items[i].x - part % size,
                                                            area->items[i].y - part / size}))
                return true;
    return false;
}

static bool can_reach_objective(const Inspection *inspection, const Team *team, int32_t side) {
    const BattleMap *map = inspection->map;
    int32_t wanted = inspection->scenario->teams[side].objective.unit_type;
    for (const Slot *slot = team->slots; slot < team->slots + team->slot_count; slot++) {
        const WitsCell *starts = slot->is_placed ? &slot->at : map->spawns[side].items;
        int32_t count = slot->is_placed ? 1 : map->spawns[side].count;
        for (int32_t i = 0; i < slot->types.count; i++) {
            int32_t type = slot->types.items[i], size = inspection->scenario->unit_types[type].size;
            uint32_t tried = 0;
            for (int32_t at = 0; (wanted < 0 || wanted == type) && at < count; at++) {
                uint32_t region = wits_grid_region(map->traits[type].view, starts[at]);
                if (region && region != tried &&
                    can_get_to(map, type, size, starts[at], &map->objectives[side]))
                    return true;
                tried = region ? region : tried;
            }
        }
    }
    return false;
}

bool wits_find_flaws(const WitsScenario *scenario, BattleMap *map) {
    Inspection inspection = {scenario, map, .has_memory = true};
    for (int32_t side = 0; side < WITS_TEAMS; side++) {
        const Team *team = &scenario->teams[side], *other = &scenario->teams[1 - side];
        bool swaps = scenario->rules.swaps_sides;
        for (int32_t i = 0; i < team->slot_count; i++)
            if (team->slots[i].is_placed)
                check_start_cell(&inspection, side, i);
        int32_t before = map->flaw_count;
        check_spawn(&inspection, team, side);
        if (swaps && map->flaw_count == before)
            check_spawn(&inspection, other, side);
        if (team->objective.kind && map->flaw_count == before &&
            !(can_reach_objective(&inspection, team, side) &&
              (!swaps || can_reach_objective(&inspection, other, side))))
            wits_invalid(flaw_at(&inspection, corner_of(map, &team->objective.area), false),
                         "teams[%d].objective: nobody who could win by it can get there", side);
    }
    return inspection.has_memory;
}

const WitsFlaw *wits_scenario_flaws(const WitsScenario *scenario, int32_t *count) {
    *count = scenario->map ? scenario->map->flaw_count : 0;
    return scenario->map ? scenario->map->flaws : NULL;
}

WitsStatus wits_scenario_check(const WitsScenario *scenario, WitsError *error) {
    if (scenario->map_path && !scenario->map)
        return wits_invalid(error, "map: '%.200s' has not been loaded", scenario->map_path);
    int32_t count;
    for (const WitsFlaw *flaw = wits_scenario_flaws(scenario, &count); count--; flaw++)
        if (flaw->is_fatal)
            return wits_invalid(error, "%s", flaw->reason.message);
    return WITS_OK;
}
