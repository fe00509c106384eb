/// Turning a map into a grid, and a grid into a map.
#include <stdio.h>

#include "base/memory.h"
#include "navigation/grid/editing.h"
#include "navigation/maps/formats.h"

static WitsStatus apply_cells(const WitsMap *map, WitsGrid *grid, WitsError *error) {
    uint8_t numbers[WITS_MAX_TERRAINS];
    for (int32_t i = 0; i < map->terrain_count; i++) {
        WITS_TRY(wits_grid_number_terrain(grid, map->terrains[i].name, &numbers[i], error));
        if (map->terrains[i].weight != 1 && memchr(map->cells, i, rect_area(map->bounds)) &&
            !wits_grid_reserve_weights(grid))
            return wits_no_memory(error);
    }
    // Each row is an edit of its own, as narrow as can be, so that agents notice no more than need
    // be.
    for (int32_t y = 1, i = 0; y <= map->bounds.height; y++) {
        Area changed = {0, 0};
        for (PackedCell packed = pack_cell(1, y); packed_x(packed) <= map->bounds.width;
             packed++, i++) {
            const WitsTerrain *terrain = &map->terrains[map->cells[i]];
            if (grid->terrain.cells[i] == numbers[map->cells[i]] &&
                grid_is_open(grid, packed) != terrain->solid &&
                grid_weight(grid, packed) == (double)terrain->weight)
                continue;
            grid->terrain.cells[i] = numbers[map->cells[i]];
            wits_grid_put_open(grid, packed, !terrain->solid);
            wits_grid_put_weight(grid, packed, terrain->weight);
            changed = (Area){changed.first ? changed.first : packed, packed};
        }
        wits_grid_finish_edit(grid, changed, changed.first ? CHANGED_ALL & ~CHANGED_EDGES : 0);
    }
    return WITS_OK;
}

static WitsStatus apply(const WitsMap *map, WitsGrid *grid, WitsError *error) {
    WITS_TRY(wits_grid_set_moves(grid, map->layout.diagonal_mode, map->layout.metric, error));
    WITS_TRY(wits_grid_set_hexagons(grid, map->layout.hexagons, error));
    for (int32_t i = 0; i < map->barred_count; i++)
        WITS_TRY(wits_grid_set_barred(grid, map->barred[i], true, error));
    return apply_cells(map, grid, error);
}

WitsStatus wits_map_to_grid(const WitsMap *map, WitsGrid *grid, WitsError *error) {
    WITS_TRY(wits_map_check(map, error));
    WITS_TRY(wits_grid_resize(grid, map->bounds, false, error));
    return apply(map, grid, error);
}

/// Whether edits can bring a grid to a map. They take away no edge and no name of a terrain.
static bool is_within_reach(const WitsMap *map, const WitsGrid *grid) {
    int32_t kept_edges = 0;
    for (int32_t i = 0; i < map->barred_count; i++)
        kept_edges += wits_grid_is_barred(grid, map->barred[i]);
    return memcmp(&map->bounds, &grid->bounds, sizeof map->bounds) == 0 &&
           kept_edges == grid->edges.count &&
           grid->terrain.count + map->terrain_count <= WITS_MAX_TERRAINS;
}

WitsStatus wits_map_update_grid(const WitsMap *map, WitsGrid *grid, WitsError *error) {
    WITS_TRY(wits_map_check(map, error));
    return (is_within_reach(map, grid) ? apply : wits_map_to_grid)(map, grid, error);
}

/// An empty name matches any.
static bool matches(const WitsTerrain *terrain, const char *name, bool solid, float weight) {
    return terrain->solid == solid && terrain->weight == weight &&
           (!*name || strcmp(terrain->name, name) == 0);
}

/// Finds the first terrain that matches, adding one if there is none.
static WitsStatus find_terrain(WitsMap *map, const char *name, bool solid, float weight,
                               uint8_t *index, WitsError *error) {
    for (*index = 0; *index < map->terrain_count; ++*index)
        if (matches(&map->terrains[*index], name, solid, weight))
            return WITS_OK;
    if (map->terrain_count == WITS_MAX_TERRAINS)
        return wits_invalid(error,
                            "the grid has more different weights than a map's limit of %d terrains",
                            WITS_MAX_TERRAINS);
    char plain_name[WITS_MAX_NAME], number[NUMBER_TEXT_SIZE] = "";
    if (weight != 1)
        wits_format_number(weight, number);
    snprintf(plain_name, sizeof plain_name, "%s %s", solid ? "wall" : "ground", number);
    return wits_map_add_terrain(map, *name ? name : plain_name,
                                wits_map_free_symbol(map, solid, weight), solid, weight, error);
}

static WitsStatus copy_cell(const WitsGrid *grid, const WitsMap *original, WitsCell cell,
                            WitsMap *map, uint8_t *index, WitsError *error) {
    bool solid = wits_grid_is_solid(grid, cell);
    float weight = wits_grid_weight(grid, cell);
    const char *name = wits_grid_terrain(grid, cell);
    if (original && rect_contains(original->bounds, cell)) {
        WitsRect known = original->bounds;
        *index = original->cells[(cell.y - known.y) * known.width + cell.x - known.x];
        if (matches(&map->terrains[*index], name, solid, weight))
            return WITS_OK;
        // A cell that has only been built on or cleared becomes one of the map's own terrains.
        name = strcmp(map->terrains[*index].name, name) == 0 ? "" : name;
    } else if (!*name && !original && grid->terrain.count) {
        name = solid ? "wall" : "ground"; // Not a name that a profile may have a rule for.
    }
    return find_terrain(map, name, solid, weight, index, error);
}

static WitsStatus copy_grid(const WitsGrid *grid, const WitsMap *original, WitsMap *map,
                            WitsError *error) {
    if (!WITS_RESERVE(map->barred, map->barred_capacity, grid->edges.count))
        return wits_no_memory(error);
    map->barred_count = wits_grid_read_barred(grid, map->barred);
    uint8_t *index = map->cells;
    FOR_EACH_CELL(packed, grid_area(grid))
        WITS_TRY(copy_cell(grid, original, grid_cell(grid, packed), map, index++, error));
    return WITS_OK;
}

WitsStatus wits_map_from_grid(const WitsGrid *grid, const WitsMap *original, WitsMap **map,
                              WitsError *error) {
    WITS_TRY(original ? wits_map_create_like(original, grid->bounds, map, error)
                      : wits_map_create(grid->bounds, map, error));
    return wits_map_keep_if_sound(copy_grid(grid, original, *map, error), map);
}

static WitsStatus mark_unusable(const WitsMap *map, WitsGrid *grid, int32_t size, uint8_t *marks,
                                WitsError *error) {
    WITS_TRY(wits_map_to_grid(map, grid, error));
    if (size > 1)
        WITS_TRY(wits_grid_mark_unusable(grid, size, 2, marks, error));
    return wits_grid_mark_unusable(grid, 1, 1, marks, error);
}

WitsStatus wits_map_find_unusable(const WitsMap *map, int32_t size, uint8_t *marks,
                                  WitsError *error) {
    WitsGrid *grid;
    memset(marks, 0, rect_area(map->bounds));
    WITS_TRY(wits_grid_create((WitsRect){0, 0, 0, 0}, &grid, error));
    WitsStatus status = mark_unusable(map, grid, size, marks, error);
    wits_grid_destroy(grid);
    return status;
}
