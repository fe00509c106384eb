/// A map's terrain, markers, barred edges and source.
#include "base/memory.h"
#include "navigation/grid/editing.h"
#include "navigation/maps/formats.h"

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
    (*map)->layout = wits_default_layout();
    (*map)->cells = (uint8_t *)(*map + 1);
    return WITS_OK;
}

void wits_map_destroy(WitsMap *map) {
    if (map) {
        free(map->markers);
        free(map->barred);
        free(map->source.text);
        free(map->comments.text);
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

WitsStatus wits_append_line(WitsLines *lines, Text line, WitsError *error) {
    if (!WITS_RESERVE(lines->text, lines->capacity, lines->size + (int64_t)line.length + 2))
        return wits_no_memory(error);
    memcpy(lines->text + lines->size, line.start, line.length);
    lines->size += (int32_t)line.length + 1;
    memcpy(lines->text + lines->size - 1, "\n", 2);
    return WITS_OK;
}

static WitsStatus copy_lines(WitsLines *copy, WitsLines lines, WitsError *error) {
    return lines.size ? wits_append_line(copy, (Text){lines.text, (size_t)lines.size - 1}, error)
                      : WITS_OK;
}

WitsStatus wits_map_add_source_text(WitsMap *map, Text line, WitsError *error) {
    line = wits_text_trim(line);
    if (!line.length || !wits_text_is_printable(line))
        return wits_invalid(error, "a source line must be plain UTF-8 text");
    return wits_append_line(&map->source, line, error);
}

WitsStatus wits_map_add_source_line(WitsMap *map, const char *line, WitsError *error) {
    return wits_map_add_source_text(map, wits_text(line), error);
}

void wits_map_forget_source(WitsMap *map) {
    free(map->source.text);
    map->source = (WitsLines){0};
}

WitsStatus wits_map_add_comment_line(WitsMap *map, const char *line, WitsError *error) {
    if (strpbrk(line, "\r\n"))
        return wits_invalid(error, "a comment's line cannot hold a line end");
    return wits_append_line(&map->comments, wits_text_trim(wits_text(line)), error);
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
    WitsStatus status = copy_lines(&(*map)->source, original->source, error);
    if (status == WITS_OK)
        status = copy_lines(&(*map)->comments, original->comments, error);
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
