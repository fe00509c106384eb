/// WitsMapCore: a map that the editor paints. A method that can be refused returns why, or "".
#include <stdlib.h>
#include <string.h>

#include "grid_core.h"

void put_terrain(const WitsMap *map, void *dictionary) {
    GdValue kinds = gd_empty(GD_ARRAY), cells = gd_empty(GD_PACKED_BYTE_ARRAY);
    for (const WitsTerrain *terrain = map->terrains; terrain < map->terrains + map->terrain_count;
         terrain++) {
        GdValue kind = gd_empty(GD_DICTIONARY);
        gd_put_text(&kind, "name", terrain->name);
        gd_put_bool(&kind, "solid", terrain->solid);
        gd_put_float(&kind, "weight", (double)terrain->weight);
        gd_append(&kinds, GD_DICTIONARY, &kind);
    }
    int64_t count = wits_rect_cell_count(map->bounds);
    gd_pack_copy(GD_PACKED_BYTE_ARRAY, &cells, count, map->cells, (size_t)count);
    gd_put(dictionary, "kinds", GD_ARRAY, &kinds);
    gd_put(dictionary, "cells", GD_PACKED_BYTE_ARRAY, &cells);
}

void append_markers(const WitsMap *map, WitsRect bounds, void *array) {
    for (int32_t i = 0; i < map->marker_count; i++) {
        WitsMarker marker = map->markers[i];
        if (!wits_rect_has_cell(bounds, marker.cell))
            continue;
        GdValue entry = gd_empty(GD_DICTIONARY);
        gd_put_text(&entry, "name", marker.name);
        gd_put(&entry, "cell", GD_VECTOR2I, &marker.cell);
        gd_append(array, GD_DICTIONARY, &entry);
    }
}

static bool prepare(void *instance) {
    MapCore *self = instance;
    return wits_map_create((WitsRect){0, 0, 1, 1}, &self->map, NULL) == WITS_OK &&
           wits_map_add_terrain(self->map, "ground", '.', false, 1, NULL) == WITS_OK;
}

static void release(void *instance) {
    wits_map_destroy(((MapCore *)instance)->map);
}

METHOD(MapCore, parse) {
    WitsError error;
    WitsMap *map;
    int64_t length;
    const char *text = gd_elements(GD_PACKED_BYTE_ARRAY, arguments[0], &length);
    if (answer(result, wits_map_parse(text, (size_t)length, &map, &error), &error)) {
        release(self);
        self->map = map;
    }
}

METHOD(MapCore, format) {
    WitsError error;
    char *text;
    size_t length = succeeded(wits_map_format(self->map, &text, &error), &error) ? strlen(text) : 0;
    gd_pack_copy(GD_PACKED_BYTE_ARRAY, result, (int64_t)length, text, length);
    wits_free(text);
}

METHOD(MapCore, resize) {
    WitsError error;
    WitsMap *map;
    if (answer(result, wits_map_resized(self->map, ARGUMENT(WitsRect, 0), &map, &error), &error)) {
        release(self);
        self->map = map;
    }
}

METHOD(MapCore, take_layout) {
    const GridCore *grid = instance_of(arguments[0], &GRID_CLASS);
    if (grid)
        self->map->layout = grid->layout;
}

METHOD(MapCore, get_region) {
    RESULT(WitsRect) = self->map->bounds;
}

METHOD(MapCore, get_hex_layout) {
    RESULT(int64_t) = self->map->layout.hexagons;
}

/// Four numbers for each barred step: x and y of the cell that it leaves and of the one it enters.
METHOD(MapCore, get_barred) {
    size_t count = (size_t)self->map->barred_count;
    gd_pack_copy(GD_PACKED_INT32_ARRAY, result, 4 * (int64_t)count, self->map->barred,
                 count * sizeof(WitsEdge));
}

METHOD(MapCore, get_source) {
    gd_set_string(result, self->map->source.text ? self->map->source.text : "");
}

METHOD(MapCore, forget_source) {
    wits_map_forget_source(self->map);
}

METHOD(MapCore, get_terrain) {
    gd_reset(GD_DICTIONARY, result);
    put_terrain(self->map, result);
}

METHOD(MapCore, get_markers) {
    gd_reset(GD_ARRAY, result);
    append_markers(self->map, self->map->bounds, result);
}

/// The index one past the last terrain adds one.
METHOD(MapCore, set_terrain) {
    WitsError error;
    int32_t index = small_int(arguments, 0);
    char *name = gd_utf8(arguments[1]);
    bool solid = ARGUMENT(bool, 2);
    float weight = (float)ARGUMENT(double, 3);
    char symbol = wits_map_free_symbol(self->map, solid, weight);
    answer(result,
           !name ? wits_no_memory(&error)
           : index == self->map->terrain_count
               ? wits_map_add_terrain(self->map, name, symbol, solid, weight, &error)
               : wits_map_set_terrain(self->map, index, name, solid, weight, &error),
           &error);
    free(name);
}

METHOD(MapCore, add_marker) {
    WitsError error;
    char *name = gd_utf8(arguments[0]);
    answer(result,
           name ? wits_map_add_marker(self->map, name, ARGUMENT(WitsCell, 1), &error)
                : wits_no_memory(&error),
           &error);
    free(name);
}

METHOD(MapCore, remove_markers) {
    wits_map_remove_markers(self->map, ARGUMENT(WitsRect, 0));
}

METHOD(MapCore, fill) {
    WitsError error;
    succeeded(wits_map_fill(self->map, ARGUMENT(WitsRect, 0), small_int(arguments, 1), &error),
              &error);
}

METHOD(MapCore, flood) {
    WitsError error;
    succeeded(wits_map_flood(self->map, ARGUMENT(WitsCell, 0), small_int(arguments, 1), &error),
              &error);
}

METHOD(MapCore, find_unusable) {
    WitsError error;
    uint8_t *marks = gd_pack(GD_PACKED_BYTE_ARRAY, result, wits_rect_cell_count(self->map->bounds));
    if (marks)
        succeeded(wits_map_find_unusable(self->map, small_int(arguments, 0), marks, &error),
                  &error);
}

// clang-format off
static const Method METHODS[] = {
    {"parse", parse, GD_STRING, {{"bytes", GD_PACKED_BYTE_ARRAY}}},
    {"format", format, GD_PACKED_BYTE_ARRAY},
    {"resize", resize, GD_STRING, {{"region", GD_RECT2I}}},
    {"take_layout", take_layout, GD_NIL, {{"grid", GD_NIL}}},
    {"get_region", get_region, GD_RECT2I},
    {"get_hex_layout", get_hex_layout, GD_INT},
    {"get_barred", get_barred, GD_PACKED_INT32_ARRAY},
    {"get_source", get_source, GD_STRING},
    {"forget_source", forget_source, GD_NIL},
    {"get_terrain", get_terrain, GD_DICTIONARY},
    {"get_markers", get_markers, GD_ARRAY},
    {"set_terrain", set_terrain, GD_STRING, {{"index", GD_INT}, {"name", GD_STRING}, {"solid", GD_BOOL}, {"weight", GD_FLOAT}}},
    {"add_marker", add_marker, GD_STRING, {{"name", GD_STRING}, {"cell", GD_VECTOR2I}}},
    {"remove_markers", remove_markers, GD_NIL, {{"area", GD_RECT2I}}},
    {"fill", fill, GD_NIL, {{"area", GD_RECT2I}, {"terrain", GD_INT}}},
    {"flood", flood, GD_NIL, {{"cell", GD_VECTOR2I}, {"terrain", GD_INT}}},
    {"find_unusable", find_unusable, GD_PACKED_BYTE_ARRAY, {{"unit_size", GD_INT}}},
    {0},
};
// clang-format on

const NativeClass MAP_CLASS = {"WitsMapCore", "RefCounted", sizeof(MapCore), prepare,
                               release,       {METHODS},    LOCKED_AS_STATE};
