/// Making a battlefield of a map.
#include "battles/field/battlefield.h"

void wits_battlefield_destroy(Battlefield *field) {
    if (!field)
        return;
    for (int32_t side = 0; side < WITS_TEAMS; side++) {
        free(field->spawns[side].items);
        free(field->objectives[side].items);
        for (Kit *kit = field->kits; kit < field->kits + WITS_MAX_UNITS; kit++)
            free(kit->owns_paths ? kit->objective_paths[side] : NULL);
    }
    wits_grid_destroy(field->grid);
    free(field->objective_marks);
    free(field->sights);
    free(field->flaws);
    free(field);
}

void wits_field_look(const Battlefield *field, Site from, atomic_uint_least32_t *middle_row) {
    // The middle row, which has the cell itself and so is never 0, is written last.
    int32_t radius = field->sight_radius;
    for (int32_t turn = 2 * radius; turn >= 0; turn--) {
        int32_t dy = turn > radius ? radius - turn : turn;
        uint32_t seen = 0;
        for (uint32_t left = field->discs[radius][dy + WITS_MAX_RANGE]; left; left &= left - 1) {
            int32_t bit = wits_lowest_bit(left);
            Site to =
                site_at(field, (WitsCell){from.point.x + bit - WITS_MAX_RANGE, from.point.y + dy});
            seen |= (uint32_t)wits_grid_has_line_of_sight(field->sight, from.cell, to.cell) << bit;
        }
        atomic_store_explicit(&middle_row[dy], seen, memory_order_release);
    }
}

static void tabulate_distances(Battlefield *field) {
    for (int32_t y = 0; y < RANGE_SIDE; y++) {
        for (int32_t x = 0; x < RANGE_SIDE; x++) {
            WitsCell offset = {x - WITS_MAX_RANGE, y - WITS_MAX_RANGE};
            int32_t distance = (int32_t)(grid_offset_span(field->grid, offset) + 0.5);
            field->distances[y][x] = (uint8_t)distance;
            for (; distance <= WITS_MAX_RANGE; distance++)
                field->discs[distance][y] |= 1u << x;
        }
    }
}

static WitsStatus make_grid(const WitsMap *map, Battlefield *field, WitsError *error) {
    if (WITS_MAX(map->bounds.width, map->bounds.height) > WITS_MAX_BATTLE_SIDE)
        return wits_invalid(error, "the size %d x %d is past a battle's limit of %d cells a side",
                            map->bounds.width, map->bounds.height, WITS_MAX_BATTLE_SIDE);
    WitsMap walked = *map;
    for (int32_t i = 0; i < map->terrain_count; i++)
        walked.terrains[i].weight = WITS_MAX(map->terrains[i].weight, LIGHTEST_TERRAIN);
    WITS_TRY(wits_grid_create((WitsRect){0, 0, 0, 0}, &field->grid, error));
    return wits_map_to_grid(&walked, field->grid, error);
}

/// Sight is a movement profile too, with the number after the scenario's own.
static WitsStatus apply_terrain(const WitsScenario *scenario, Battlefield *field,
                                WitsError *error) {
    const Terrain *terrain = &field->grid->terrain;
    WitsProfile sight = {0};
    for (int32_t i = 0; i < terrain->count; i++) {
        const char *name = terrain->names[i];
        int32_t index = wits_find_name(&scenario->terrain_names, name, strlen(name));
        if (index < 0)
            continue;
        WitsTerrainRule *rule = &sight.rules[sight.rule_count++];
        field->terrain[i + 1] = scenario->terrain[index];
        rule->passage = scenario->terrain[index].sight;
        memcpy(rule->terrain, name, sizeof rule->terrain);
    }
    int32_t count = scenario->movement_names.count;
    WitsGrid *view;
    for (int32_t i = 0; i <= count; i++)
        WITS_TRY(wits_grid_set_profile(field->grid, i + 1,
                                       i < count ? &scenario->movements[i] : &sight, error));
    WITS_TRY(wits_grid_view(field->grid, count + 1, 1, &view, error));
    field->sight = view;
    return WITS_OK;
}

static bool hurts_enemies(const Skill *skill) {
    for (int32_t i = 0; skill->scope == SCOPE_ENEMY && i < skill->effect_count; i++)
        if (skill->effects[i].kind == EFFECT_DAMAGE && !skill->effects[i].on_user)
            return true;
    return false;
}

static WitsStatus make_kit(const WitsScenario *scenario, Battlefield *field, int32_t index,
                           WitsError *error) {
    const UnitType *type = &scenario->unit_types[index];
    Kit *kit = &field->kits[index];
    WitsGrid *view;
    WITS_TRY(wits_locate(wits_grid_view(field->grid, type->movement + 1, type->size, &view, error),
                         error, "units[%d].size", index));
    WITS_TRY(wits_grid_update_regions(view, error));
    *kit = (Kit){.view = view,
                 .flies = type->movement >= 0 && scenario->movements[type->movement].flies};
    for (int32_t i = 0; i < type->skills.count; i++) {
        const Skill *skill = &scenario->skills[type->skills.items[i]];
        const Targeting *targeting = &skill->targeting;
        int32_t range = WITS_MIN(targeting->max_range + targeting->radius, WITS_MAX_RANGE);
        if (targeting->needs_sight)
            field->sight_radius = WITS_MAX(field->sight_radius, range);
        if (!hurts_enemies(skill))
            continue;
        kit->hits_areas |= targeting->shape != SHAPE_SINGLE;
        kit->needs_sight = range > kit->strike_range ? targeting->needs_sight : kit->needs_sight;
        kit->strike_range = WITS_MAX(kit->strike_range, range);
        if (!skill->cooldown && skill->mp_cost <= scenario->rules.mp_regen)
            kit->usual_range = WITS_MAX(kit->usual_range, range);
    }
    kit->usual_range = WITS_MAX(kit->usual_range ? kit->usual_range : kit->strike_range, 1);
    return WITS_OK;
}

/// Lists each cell of a zone that is on the map, once. `marks` gets `mark` for them.
static bool list_cells(const Battlefield *field, const Zone *zone, uint8_t *marks, uint8_t mark,
                       Cells *cells) {
    Area area;
    for (int32_t i = 0; i < zone->count; i++) {
        if (!wits_grid_clip(field->grid, zone->rects[i], &area))
            continue;
        FOR_EACH_CELL(packed, area) {
            uint8_t *marked = &marks[grid_index(field->grid, packed)];
            if (*marked & mark)
                continue;
            if (!WITS_RESERVE(cells->items, cells->capacity, cells->count + 1))
                return false;
            cells->items[cells->count++] = grid_cell(field->grid, packed);
            *marked |= mark;
        }
    }
    return true;
}

static WitsCell middle_of(const Cells *cells) {
    int64_t x = 0, y = 0, count = WITS_MAX(cells->count, 1);
    for (int32_t i = 0; i < cells->count; i++) {
        x += cells->items[i].x;
        y += cells->items[i].y;
    }
    return (WitsCell){(int32_t)(x / count), (int32_t)(y / count)};
}

/// False when memory runs out.
static bool find_objective_paths(Battlefield *field, Kit *kit, int32_t side) {
    const Kit *first = field->kits;
    while (first->view != kit->view)
        first++;
    kit->owns_paths = first == kit;
    kit->objective_paths[side] = kit->owns_paths
                                     ? wits_tabulate_paths(kit->view, &field->objectives[side])
                                     : first->objective_paths[side];
    return kit->objective_paths[side];
}

static WitsStatus build(const WitsScenario *scenario, const WitsMap *map, Battlefield *field,
                        WitsError *error) {
    WITS_TRY(wits_locate(make_grid(map, field, error), error, "map"));
    WITS_TRY(apply_terrain(scenario, field, error));
    tabulate_distances(field);
    for (int32_t i = 0; i < scenario->unit_names.count; i++)
        WITS_TRY(make_kit(scenario, field, i, error));
    size_t area = rect_area(field->grid->bounds);
    uint8_t *marks = field->objective_marks = wits_allocate(area, 1);
    field->sights =
        wits_allocate(area * (2 * (size_t)field->sight_radius + 1), sizeof *field->sights);
    bool has_memory = marks && field->sights;
    for (int32_t side = 0; has_memory && side < WITS_TEAMS; side++) {
        const Team *team = &scenario->teams[side];
        has_memory =
            list_cells(field, &team->objective.area, marks, (uint8_t)(1 << side),
                       &field->objectives[side]) &&
            list_cells(field, &team->spawn, marks, (uint8_t)(4 << side), &field->spawns[side]);
        field->objective_centres[side] = middle_of(&field->objectives[side]);
        for (int32_t i = 0; field->objectives[side].count && i < scenario->unit_names.count; i++)
            has_memory = has_memory && find_objective_paths(field, &field->kits[i], side);
    }
    return has_memory && wits_find_flaws(scenario, field) ? WITS_OK : wits_no_memory(error);
}

const char *wits_scenario_map_path(const WitsScenario *scenario) {
    return scenario->map_path;
}

WitsStatus wits_scenario_set_map(WitsScenario *scenario, const WitsMap *map, WitsError *error) {
    if (!scenario->map_path || scenario->field)
        return wits_invalid(error, "only a scenario that names a map takes one, and only once");
    Battlefield *field = wits_allocate(1, sizeof *field);
    WitsStatus status = field ? build(scenario, map, field, error) : wits_no_memory(error);
    if (status == WITS_OK)
        scenario->field = field;
    else
        wits_battlefield_destroy(field);
    return status;
}
