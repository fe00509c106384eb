/// WitsGridCore: the map behind a grid, with its terrain and markers.
#include <string.h>

#include "grid_core.h"

METHOD(GridCore, parse_map) {
    WitsError error;
    WitsMap *map;
    int64_t length;
    const char *text = gd_elements(GD_PACKED_BYTE_ARRAY, arguments[0], &length);
    if (!answer(result, wits_map_parse(text, (size_t)length, &map, &error), &error))
        return;
    gd_set_string(result, "the grid is in use");
    if (grid_check_idle(self) &&
        answer(result, wits_map_to_grid(map, self->grid, &error), &error)) {
        grid_set_layout(self, map->layout, NULL);
        WitsMap *last = self->map;
        self->map = map;
        map = last;
    }
    wits_map_destroy(map);
}

/// The map as the grid now stands, or NULL with the reason in the dictionary's "error".
static WitsMap *current_map(GridCore *self, void *dictionary) {
    WitsError error;
    WitsMap *map;
    gd_reset(GD_DICTIONARY, dictionary);
    if (wits_map_from_grid(self->grid, self->map, &map, &error) == WITS_OK)
        map->layout = self->layout;
    else
        gd_put_text(dictionary, "error", error.message);
    return map;
}

METHOD(GridCore, format_map) {
    WitsError error;
    WitsMap *map = current_map(self, result);
    char *text = NULL;
    if (map && !ARGUMENT(bool, 0))
        wits_map_forget_source(map);
    if (map && wits_map_format(map, &text, &error) == WITS_OK) {
        GdValue bytes = gd_empty(GD_PACKED_BYTE_ARRAY);
        gd_pack_copy(GD_PACKED_BYTE_ARRAY, &bytes, (int64_t)strlen(text), text, strlen(text));
        gd_put(result, "bytes", GD_PACKED_BYTE_ARRAY, &bytes);
    } else if (map) {
        gd_put_text(result, "error", error.message);
    }
    wits_free(text);
    wits_map_destroy(map);
}

METHOD(GridCore, has_map) {
    RESULT(bool) = self->map;
}

METHOD(GridCore, get_terrain) {
    WitsMap *map = current_map(self, result);
    if (map)
        put_terrain(map, result);
    wits_map_destroy(map);
}

METHOD(GridCore, get_markers) {
    gd_reset(GD_ARRAY, result);
    if (self->map)
        append_markers(self->map, wits_grid_bounds(self->grid), result);
}

const Method GRID_MAP_METHODS[] = {
    {"_wits_parse_map", parse_map, GD_STRING, {{"bytes", GD_PACKED_BYTE_ARRAY}}},
    {"_wits_format_map", format_map, GD_DICTIONARY, {{"with_source", GD_BOOL, DEFAULT_TRUE}}},
    {"_wits_has_map", has_map, GD_BOOL},
    {"_wits_get_terrain", get_terrain, GD_DICTIONARY},
    {"_wits_get_markers", get_markers, GD_ARRAY},
    {0},
};
