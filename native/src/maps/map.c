/// A map's terrain and markers, and its conversion to and from a grid.
#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "grid/grid.h"
#include "maps/formats.h"

const WitsLayout WITS_DEFAULT_LAYOUT = {
    WITS_DIAGONAL_ONLY_IF_NO_OBSTACLES, WITS_METRIC_EUCLIDEAN, WITS_CELL_SQUARE, {1, 1}, {0, 0}};

WitsStatus wits_check_layout(const WitsLayout *layout, WitsError *error) {
    if ((uint32_t)layout->diagonal_mode > WITS_DIAGONAL_ONLY_IF_NO_OBSTACLES ||
        (uint32_t)layout->metric > WITS_METRIC_CHEBYSHEV ||
        (uint32_t)layout->cell_shape > WITS_CELL_ISOMETRIC_DOWN)
        return wits_invalid(error, "the diagonal mode, the metric or the cell shape is unknown");
    for (int32_t axis = 0; axis < 2; axis++)
        if (!isnormal(layout->cell_size[axis]) || !isfinite(layout->offset[axis]))
            return wits_invalid(error,
                                "the cell size and offset must be finite, and the size not 0");
    return WITS_OK;
}

WitsStatus wits_map_create(WitsRect bounds, WitsMap **map, WitsError *error) {
    *map = NULL;
    WITS_TRY(wits_check_bounds(bounds, error));
    if (!bounds.width || !bounds.height)
        return wits_invalid(error, "a map needs at least one cell, but its size is %d x %d",
                            bounds.width, bounds.height);
    // The cells follow the map in one block.
    *map = wits_allocate(1, sizeof(WitsMap) + rect_area(bounds));
    if (!*map)
        return wits_no_memory(error);
    (*map)->bounds = bounds;
    (*map)->layout = WITS_DEFAULT_LAYOUT;
    (*map)->cells = (uint8_t *)(*map + 1);
    return WITS_OK;
}

void wits_map_destroy(WitsMap *map) {
    if (map) {
        free(map->markers);
        free(map->source);
    }
    free(map);
}

static WitsStatus copy_name(Text name, char *copy, WitsError *error) {
    name = wits_text_trim(name);
    if (!name.length)
        return wits_invalid(error, "the name is missing");
    if (name.length >= WITS_MAX_NAME)
        return wits_invalid(error, "the name '%.*s...' is past the limit of %d bytes",
                            TEXT_QUOTE(name), WITS_MAX_NAME - 1);
    if (!wits_text_is_printable(name))
        return wits_invalid(error, "the name '%.*s' is not plain UTF-8 text", TEXT_QUOTE(name));
    memcpy(copy, name.start, name.length);
    return WITS_OK;
}

static bool has_symbol(const WitsMap *map, char symbol) {
    for (int32_t i = 0; i < map->terrain_count; i++)
        if (map->terrains[i].symbol == symbol)
            return true;
    return false;
}

WitsStatus wits_map_add_named_terrain(WitsMap *map, Text name, char symbol, bool solid,
                                      float weight, WitsError *error) {
    WitsTerrain terrain = {.symbol = symbol, .solid = solid, .weight = weight};
    if (map->terrain_count == WITS_MAX_TERRAINS)
        return wits_invalid(error, "a map is limited to %d terrains", WITS_MAX_TERRAINS);
    if (symbol < '!' || symbol > '~')
        return wits_invalid(error, "a terrain's symbol must be one visible ASCII character");
    if (has_symbol(map, symbol))
        return wits_invalid(error, "two terrains have the symbol '%c'", symbol);
    WITS_TRY(wits_check_weight(weight, error));
    WITS_TRY(copy_name(name, terrain.name, error));
    map->terrains[map->terrain_count++] = terrain;
    return WITS_OK;
}

WitsStatus wits_map_add_terrain(WitsMap *map, const char *name, char symbol, bool solid,
                                float weight, WitsError *error) {
    return wits_map_add_named_terrain(map, wits_text(name), symbol, solid, weight, error);
}

WitsStatus wits_map_set_terrain(WitsMap *map, int32_t index, const char *name, bool solid,
                                float weight, WitsError *error) {
    WITS_TRY(wits_map_check_terrain(map, index, error));
    WitsTerrain terrain = {.symbol = map->terrains[index].symbol, .solid = solid, .weight = weight};
    WITS_TRY(wits_check_weight(weight, error));
    WITS_TRY(copy_name(wits_text(name), terrain.name, error));
    map->terrains[index] = terrain;
    return WITS_OK;
}

WitsStatus wits_map_check_terrain(const WitsMap *map, int32_t index, WitsError *error) {
    return index >= 0 && index < map->terrain_count
               ? WITS_OK
               : wits_invalid(error, "the map has no terrain %d", index);
}

char wits_map_free_symbol(const WitsMap *map, bool solid, float weight) {
    if (map->terrain_count == WITS_MAX_TERRAINS)
        return 0;
    char symbol = weight != 1 ? 'a' : solid ? '#' : '.';
    while (has_symbol(map, symbol))
        symbol = symbol == '~' ? '!' : (char)(symbol + 1);
    return symbol;
}

WitsStatus wits_map_add_named_marker(WitsMap *map, Text name, WitsCell cell, WitsError *error) {
    WitsMarker marker = {.cell = cell};
    WITS_TRY(copy_name(name, marker.name, error));
    if (!rect_contains(map->bounds, cell))
        return wits_invalid(error, "the marker '%s' at (%d, %d) is outside the map", marker.name,
                            cell.x, cell.y);
    if (!WITS_RESERVE(map->markers, map->marker_capacity, map->marker_count + 1))
        return wits_no_memory(error);
    map->markers[map->marker_count++] = marker;
    return WITS_OK;
}

WitsStatus wits_map_add_marker(WitsMap *map, const char *name, WitsCell cell, WitsError *error) {
    return wits_map_add_named_marker(map, wits_text(name), cell, error);
}

WitsStatus wits_map_add_source_text(WitsMap *map, Text line, WitsError *error) {
    size_t length = map->source ? strlen(map->source) : 0;
    line = wits_text_trim(line);
    if (!line.length || !wits_text_is_printable(line))
        return wits_invalid(error, "a source line must be plain UTF-8 text");
    if (length + line.length >= WITS_MAX_SOURCE)
        return wits_invalid(error, "the source lines are past the limit of %d bytes",
                            WITS_MAX_SOURCE);
    char *source = realloc(map->source, length + line.length + 2);
    if (!source)
        return wits_no_memory(error);
    snprintf(source + length, line.length + 2, "%.*s\n", (int)line.length, line.start);
    map->source = source;
    return WITS_OK;
}

WitsStatus wits_map_add_source_line(WitsMap *map, const char *line, WitsError *error) {
    return wits_map_add_source_text(map, wits_text(line), error);
}

void wits_map_forget_source(WitsMap *map) {
    free(map->source);
    map->source = NULL;
}

WitsStatus wits_map_check(const WitsMap *map, WitsError *error) {
    for (size_t i = 0; i < rect_area(map->bounds); i++)
        if (map->cells[i] >= map->terrain_count)
            return wits_invalid(error, "a cell has terrain %d, but the map has only %d terrains",
                                map->cells[i], map->terrain_count);
    return wits_check_layout(&map->layout, error);
}

WitsStatus wits_map_to_grid(const WitsMap *map, WitsGrid *grid, WitsError *error) {
    WITS_TRY(wits_map_check(map, error));
    bool weighted = false;
    for (int32_t i = 0; i < map->terrain_count; i++)
        weighted |= map->terrains[i].weight != 1;
    size_t area = rect_area(map->bounds);
    uint8_t *solid = wits_allocate(area, 1);
    float *weights = weighted ? wits_allocate(area, sizeof(float)) : NULL;
    WitsStatus status = !solid || (weighted && !weights)
                            ? wits_no_memory(error)
                            : wits_grid_resize(grid, map->bounds, false, error);
    if (status == WITS_OK) {
        for (size_t i = 0; i < area; i++) {
            solid[i] = map->terrains[map->cells[i]].solid;
            if (weighted)
                weights[i] = map->terrains[map->cells[i]].weight;
        }
        wits_grid_set_moves(grid, map->layout.diagonal_mode, map->layout.metric, NULL);
        status = wits_grid_write_cells(grid, solid, weights, error);
    }
    free(solid);
    free(weights);
    return status;
}

WitsStatus wits_map_update_grid(const WitsMap *map, WitsGrid *grid, WitsError *error) {
    WitsRect bounds = map->bounds;
    if (memcmp(&bounds, &grid->bounds, sizeof bounds) != 0)
        return wits_map_to_grid(map, grid, error);
    WITS_TRY(wits_map_check(map, error));
    const uint8_t *index = map->cells;
    for (WitsCell cell = {0, bounds.y}; cell.y < bounds.y + bounds.height; cell.y++) {
        for (cell.x = bounds.x; cell.x < bounds.x + bounds.width; cell.x++, index++) {
            const WitsTerrain *terrain = &map->terrains[*index];
            Spot spot = grid_spot(grid, cell);
            if (grid_is_open(grid, spot) == terrain->solid)
                WITS_TRY(wits_grid_set_solid(grid, cell, terrain->solid, error));
            if (grid_weight(grid, spot) != (double)terrain->weight)
                WITS_TRY(wits_grid_set_weight(grid, cell, terrain->weight, error));
        }
    }
    return wits_grid_set_moves(grid, map->layout.diagonal_mode, map->layout.metric, error);
}

static bool terrain_matches(const WitsTerrain *terrain, bool solid, float weight) {
    return terrain->solid == solid && terrain->weight == weight;
}

/// Finds the first terrain with this wall and weight, adding one if there is none.
static WitsStatus find_terrain(WitsMap *map, bool solid, float weight, uint8_t *index,
                               WitsError *error) {
    for (*index = 0; *index < map->terrain_count; ++*index)
        if (terrain_matches(&map->terrains[*index], solid, weight))
            return WITS_OK;
    if (map->terrain_count == WITS_MAX_TERRAINS)
        return wits_invalid(error,
                            "the grid has more different weights than a map's limit of %d terrains",
                            WITS_MAX_TERRAINS);
    char name[WITS_MAX_NAME], number[NUMBER_TEXT_SIZE] = "";
    if (weight != 1)
        wits_format_number(weight, number);
    snprintf(name, sizeof name, "%s %s", solid ? "wall" : "ground", number);
    return wits_map_add_terrain(map, name, wits_map_free_symbol(map, solid, weight), solid, weight,
                                error);
}

static WitsStatus copy_grid(const WitsGrid *grid, const WitsMap *original, WitsMap *map,
                            WitsError *error) {
    WitsRect bounds = map->bounds, known = original ? original->bounds : (WitsRect){0, 0, 0, 0};
    uint8_t *index = map->cells;
    for (WitsCell cell = {0, bounds.y}; cell.y < bounds.y + bounds.height; cell.y++) {
        for (cell.x = bounds.x; cell.x < bounds.x + bounds.width; cell.x++, index++) {
            bool solid = wits_grid_is_solid(grid, cell), was_known = rect_contains(known, cell);
            float weight = wits_grid_weight(grid, cell);
            if (was_known)
                *index = original->cells[(cell.y - known.y) * known.width + cell.x - known.x];
            if (!was_known || !terrain_matches(&map->terrains[*index], solid, weight))
                WITS_TRY(find_terrain(map, solid, weight, index, error));
        }
    }
    return WITS_OK;
}

WitsStatus wits_map_create_like(const WitsMap *original, WitsRect bounds, WitsMap **map,
                                WitsError *error) {
    *map = NULL;
    WITS_TRY(wits_map_check(original, error));
    WITS_TRY(wits_map_create(bounds, map, error));
    memcpy((*map)->terrains, original->terrains, sizeof original->terrains);
    (*map)->terrain_count = original->terrain_count;
    (*map)->layout = original->layout;
    (*map)->source = original->source ? wits_text_copy(wits_text(original->source)) : NULL;
    WitsStatus status = original->source && !(*map)->source ? wits_no_memory(error) : WITS_OK;
    for (int32_t i = 0; i < original->marker_count && status == WITS_OK; i++)
        if (rect_contains(bounds, original->markers[i].cell))
            status = wits_map_add_marker(*map, original->markers[i].name, original->markers[i].cell,
                                         error);
    return wits_map_keep_if_sound(status, map);
}

WitsStatus wits_map_keep_if_sound(WitsStatus status, WitsMap **map) {
    if (status != WITS_OK) {
        wits_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

WitsStatus wits_map_from_grid(const WitsGrid *grid, const WitsMap *original, WitsMap **map,
                              WitsError *error) {
    WITS_TRY(original ? wits_map_create_like(original, grid->bounds, map, error)
                      : wits_map_create(grid->bounds, map, error));
    return wits_map_keep_if_sound(copy_grid(grid, original, *map, error), map);
}
