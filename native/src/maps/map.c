/// A map's terrain, markers, barred edges and source.
#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "grid/grid.h"
#include "maps/formats.h"

const WitsLayout WITS_DEFAULT_LAYOUT = {WITS_DIAGONAL_ONLY_IF_NO_OBSTACLES,
                                        WITS_METRIC_EUCLIDEAN,
                                        WITS_CELL_SQUARE,
                                        {1, 1},
                                        {0, 0},
                                        WITS_HEX_NONE};

WitsStatus wits_check_layout(const WitsLayout *layout, WitsError *error) {
    if ((uint32_t)layout->diagonal_mode > WITS_DIAGONAL_ONLY_IF_NO_OBSTACLES ||
        (uint32_t)layout->metric > WITS_METRIC_CHEBYSHEV ||
        (uint32_t)layout->cell_shape > WITS_CELL_ISOMETRIC_DOWN ||
        (uint32_t)layout->hexagons > WITS_HEX_DIAMOND_DOWN_COLUMNS)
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
        free(map->barred);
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

WitsStatus wits_map_bar_edge(WitsMap *map, WitsEdge edge, WitsError *error) {
    WITS_TRY(wits_check_edge(map->bounds, edge, error));
    if (!WITS_RESERVE(map->barred, map->barred_capacity, map->barred_count + 1))
        return wits_no_memory(error);
    map->barred[map->barred_count++] = edge;
    return WITS_OK;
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
    for (int32_t i = 0; i < original->barred_count && status == WITS_OK; i++)
        if (wits_check_edge(bounds, original->barred[i], NULL) == WITS_OK)
            status = wits_map_bar_edge(*map, original->barred[i], error);
    return wits_map_keep_if_sound(status, map);
}

WitsStatus wits_map_keep_if_sound(WitsStatus status, WitsMap **map) {
    if (status != WITS_OK) {
        wits_map_destroy(*map);
        *map = NULL;
    }
    return status;
}
