/// Working out, once, all that a scenario's battles ask of its map.
#include "battles/scenario/battle_map.h"

#include "battles/scenario/goal_search.h"

void wits_battle_map_destroy(BattleMap *map) {
    if (!map)
        return;
    for (int32_t side = 0; side < WITS_TEAMS; side++) {
        free(map->spawns[side].items);
        free(map->objectives[side].items);
        for (MapTraits *traits = map->traits; traits < map->traits + WITS_MAX_UNITS; traits++)
            free(traits->owns_paths ? traits->objective_paths[side] : NULL);
    }
    wits_grid_destroy(map->grid);
    free(map->objective_marks);
    free(map->sights);
    free(map->flaws);
    free(map);
}

void wits_compute_sight(const BattleMap *map, MapCell from, atomic_uint_least32_t *middle_row) {
    // The middle row, which has the cell itself and so is never 0, is written last.
    int32_t radius = map->sight_radius;
    for (int32_t turn = 2 * radius; turn >= 0; turn--) {
        int32_t dy = turn > radius ? radius - turn : turn;
        uint32_t seen = 0;
        for (uint32_t left = map->discs[radius][dy + WITS_MAX_RANGE]; left; left &= left - 1) {
            int32_t bit = wits_lowest_bit(left);
            MapCell to = map_cell_at(
                map, (WitsCell){from.axial.x + bit - WITS_MAX_RANGE, from.axial.y + dy});
            seen |= (uint32_t)wits_grid_has_line_of_sight(map->sight, from.xy, to.xy) << bit;
        }
        atomic_store_explicit(&middle_row[dy], seen, memory_order_release);
    }
}

static void tabulate_distances(BattleMap *map) {
    for (int32_t y = 0; y < RANGE_SIDE; y++) {
        for (int32_t x = 0; x < RANGE_SIDE; x++) {
            WitsCell offset = {x - WITS_MAX_RANGE, y - WITS_MAX_RANGE};
            int32_t distance = (int32_t)(grid_offset_span(map->grid, offset) + 0.5);
            map->distances[y][x] = (uint8_t)distance;
            for (; distance <= WITS_MAX_RANGE; distance++)
                map->discs[distance][y] |= 1u << x;
        }
    }
}

static WitsStatus make_grid(const WitsMap *source, BattleMap *map, WitsError *error) {
    if (WITS_MAX(source->bounds.width, source->bounds.height) > WITS_MAX_BATTLE_SIDE)
        return wits_invalid(error, "the size %d x %d is past a battle's limit of %d cells a side",
                            source->bounds.width, source->bounds.height, WITS_MAX_BATTLE_SIDE);
    WitsMap walked = *source;
    for (int32_t i = 0; i < source->terrain_count; i++)
        walked.terrains[i].weight = WITS_MAX(source->terrains[i].weight, LIGHTEST_TERRAIN);
    WITS_TRY(wits_grid_create((WitsRect){0, 0, 0, 0}, &map->grid, error));
    return wits_map_to_grid(&walked, map->grid, error);
}

/// Sight is a movement profile too, with the number after the scenario's own.
static WitsStatus apply_terrain(const WitsScenario *scenario, BattleMap *map, WitsError *error) {
    const Terrain *terrain = &map->grid->terrain;
    WitsProfile sight = {0};
    for (int32_t i = 0; i < terrain->count; i++) {
        const char *name = terrain->names[i];
        int32_t index = wits_find_name(&scenario->terrain_names, name, strlen(name));
        if (index < 0)
            continue;
        WitsTerrainRule *rule = &sight.rules[sight.rule_count++];
        map->terrain[i + 1] = scenario->terrain[index];
        rule->passage = scenario->terrain[index].sight;
        memcpy(rule->terrain, name, sizeof rule->terrain);
    }
    int32_t count = scenario->movement_names.count;
    WitsGrid *view;
    for (int32_t i = 0; i <= count; i++)
        WITS_TRY(wits_grid_set_profile(map->grid, i + 1,
                                       i < count ? &scenario->movements[i] : &sight, error));
    WITS_TRY(wits_grid_view(map->grid, count + 1, 1, &view, error));
    map->sight = view;
    return WITS_OK;
}

static bool hurts_enemies(const Skill *skill) {
    for (int32_t i = 0; skill->scope == SCOPE_ENEMY && i < skill->effect_count; i++)
        if (skill->effects[i].kind == EFFECT_DAMAGE && !skill->effects[i].on_user)
            return true;
    return false;
}

static WitsStatus find_traits(const WitsScenario *scenario, BattleMap *map, int32_t index,
                              WitsError *error) {
    const UnitType *type = &scenario->unit_types[index];
    MapTraits *traits = &map->traits[index];
    WitsGrid *view;
    WITS_TRY(wits_locate(wits_grid_view(map->grid, type->movement + 1, type->size, &view, error),
                         error, "units[%d].size", index));
    WITS_TRY(wits_grid_update_regions(view, error));
    *traits = (MapTraits){
        .view = view, .flies = type->movement >= 0 && scenario->movements[type->movement].flies};
    for (int32_t i = 0; i < type->skills.count; i++) {
        const Skill *skill = &scenario->skills[type->skills.items[i]];
        const Targeting *targeting = &skill->targeting;
        int32_t range = WITS_MIN(targeting->max_range + targeting->radius, WITS_MAX_RANGE);
        if (targeting->needs_sight)
            map->sight_radius = WITS_MAX(map->sight_radius, range);
        if (!hurts_enemies(skill))
            continue;
        traits->hits_areas |= targeting->shape != SHAPE_SINGLE;
        traits->needs_sight =
            range > traits->strike_range ? targeting->needs_sight : traits->needs_sight;
        traits->strike_range = WITS_MAX(traits->strike_range, range);
        if (!skill->cooldown && skill->mp_cost <= scenario->rules.mp_regen)
            traits->usual_range = WITS_MAX(traits->usual_range, range);
    }
    traits->usual_range =
        WITS_MAX(traits->usual_range ? traits->usual_range : traits->strike_range, 1);
    return WITS_OK;
}

/// Lists each cell of a zone that is on the map, once. `marks` gets `mark` for them.
static bool list_cells(const BattleMap *map, const Zone *zone, uint8_t *marks, uint8_t mark,
                       Cells *cells) {
    Area area;
    for (int32_t i = 0; i < zone->count; i++) {
        if (!wits_grid_clip(map->grid, zone->rects[i], &area))
            continue;
        FOR_EACH_CELL(packed, area) {
            uint8_t *marked = &marks[grid_index(map->grid, packed)];
            if (*marked & mark)
                continue;
            if (!WITS_RESERVE(cells->items, cells->capacity, cells->count + 1))
                return false;
            cells->items[cells->count++] = grid_cell(map->grid, packed);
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

/// The cost of the way from each cell to the nearest goal, row by row; NULL when memory runs out.
static float *tabulate_paths(const WitsGrid *view, const Cells *goals) {
    Frontier frontier = {0};
    GoalSearch search = {&frontier, view, 0};
    float *paths = wits_frontier_reset(&frontier)
                       ? wits_allocate(rect_area(view->bounds), sizeof *paths)
                       : NULL;
    for (size_t i = 0; paths && i < rect_area(view->bounds); i++)
        paths[i] = (float)MAX_PATH;
    for (int32_t i = 0; paths && i < goals->count; i++)
        add_goal(search, goals->items[i], 1, 0);
    for (Node node; paths && next_nearest(search, &node);)
        paths[grid_index(view, node.packed)] = (float)WITS_MIN(node.cost, MAX_PATH);
    wits_frontier_free(&frontier);
    return paths;
}

/// False when memory runs out.
static bool find_objective_paths(BattleMap *map, MapTraits *traits, int32_t side) {
    const MapTraits *first = map->traits;
    while (first->view != traits->view)
        first++;
    traits->owns_paths = first == traits;
    traits->objective_paths[side] = traits->owns_paths
                                        ? tabulate_paths(traits->view, &map->objectives[side])
                                        : first->objective_paths[side];
    return traits->objective_paths[side];
}

static WitsStatus build(const WitsScenario *scenario, const WitsMap *source, BattleMap *map,
                        WitsError *error) {
    WITS_TRY(wits_locate(make_grid(source, map, error), error, "map"));
    WITS_TRY(apply_terrain(scenario, map, error));
    tabulate_distances(map);
    for (int32_t i = 0; i < scenario->unit_names.count; i++)
        WITS_TRY(find_traits(scenario, map, i, error));
    size_t area = rect_area(map->grid->bounds);
    uint8_t *marks = map->objective_marks = wits_allocate(area, 1);
    map->sights = wits_allocate(area * (2 * (size_t)map->sight_radius + 1), sizeof *map->sights);
    bool has_memory = marks && map->sights;
    for (int32_t side = 0; has_memory && side < WITS_TEAMS; side++) {
        const Team *team = &scenario->teams[side];
        has_memory = list_cells(map, &team->objective.area, marks, (uint8_t)(1 << side),
                                &map->objectives[side]) &&
                     list_cells(map, &team->spawn, marks, (uint8_t)(4 << side), &map->spawns[side]);
        map->objective_centres[side] = middle_of(&map->objectives[side]);
        for (int32_t i = 0; map->objectives[side].count && i < scenario->unit_names.count; i++)
            has_memory = has_memory && find_objective_paths(map, &map->traits[i], side);
    }
    return has_memory && wits_find_flaws(scenario, map) ? WITS_OK : wits_no_memory(error);
}

const char *wits_scenario_map_path(const WitsScenario *scenario) {
    return scenario->map_path;
}

WitsStatus wits_scenario_set_map(WitsScenario *scenario, const WitsMap *source, WitsError *error) {
    if (!scenario->map_path || scenario->map)
        return wits_invalid(error, "only a scenario that names a map takes one, and only once");
    BattleMap *map = wits_allocate(1, sizeof *map);
    WitsStatus status = map ? build(scenario, source, map, error) : wits_no_memory(error);
    if (status == WITS_OK)
        scenario->map = map;
    else
        wits_battle_map_destroy(map);
    return status;
}
