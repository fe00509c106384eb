/// WitsGridCore: its life, its settings and its cells.
#include <stdlib.h>

#include "grid_core.h"
#include "navigation/grid/grid.h"

bool grid_check_idle(const GridCore *self) {
    WitsError error;
    return !self->is_in_script ||
           succeeded(wits_invalid(&error, "the grid is in use; _compute_cost may only read cells"),
                     &error);
}

static bool check_updated(const GridCore *self) {
    WitsError error;
    return !self->dirty ||
           succeeded(wits_invalid(&error, "the grid has changed; call update()"), &error);
}

bool grid_check_ready(const GridCore *self) {
    return check_updated(self) && grid_check_idle(self);
}

bool grid_check_cell(const GridCore *self, WitsCell cell) {
    WitsError error;
    return check_updated(self) &&
           (rect_contains(self->grid->bounds, cell) ||
            succeeded(wits_invalid(&error, "the point (%d, %d) is outside the grid's region",
                                   cell.x, cell.y),
                      &error));
}

WitsStatus grid_set_layout(GridCore *self, WitsLayout layout, WitsError *error) {
    WITS_TRY(wits_check_layout(&layout, error));
    WITS_TRY(wits_grid_set_moves(self->grid, layout.diagonal_mode, layout.metric, error));
    WITS_TRY(wits_grid_set_hexagons(self->grid, layout.hexagons, error));
    WitsTransform transform = wits_layout_transform(&layout);
    memcpy(&self->transform, &transform, sizeof transform);
    self->layout = layout;
    return WITS_OK;
}

static bool prepare(void *instance) {
    GridCore *self = instance;
    self->compute_cost = gd_string_name("_compute_cost");
    if (wits_grid_create((WitsRect){0, 0, 0, 0}, &self->grid, NULL) != WITS_OK)
        return false;
    WitsLayout layout = wits_default_layout();
    layout.diagonal_mode = WITS_DIAGONAL_ALWAYS; // As in AStarGrid2D.
    grid_set_layout(self, layout, NULL);
    return (self->search = wits_search_create(self->grid));
}

static void release(void *instance) {
    GridCore *self = instance;
    gd_destroy(GD_STRING_NAME, &self->compute_cost);
    wits_search_destroy(self->search);
    wits_grid_destroy(self->grid);
    wits_map_destroy(self->map);
    free(self->cells);
}

METHOD(GridCore, resize) {
    WitsError error;
    if (!(RESULT(bool) = grid_check_idle(self)))
        return;
    WitsStatus status =
        wits_grid_resize(self->grid, ARGUMENT(WitsRect, 0), ARGUMENT(bool, 1), &error);
    if (status == WITS_OK && !ARGUMENT(bool, 1)) {
        wits_map_destroy(self->map);
        self->map = NULL;
    }
    RESULT(bool) = succeeded(status, &error);
}

/// The script's properties that are fields of the layout.
static const struct LayoutProperty {
    const char *name;
    GdType type;
    size_t offset;
} LAYOUT_PROPERTIES[] = {
    {"diagonal_mode", GD_INT, offsetof(WitsLayout, diagonal_mode)},
    {"default_compute_heuristic", GD_INT, offsetof(WitsLayout, metric)},
    {"cell_shape", GD_INT, offsetof(WitsLayout, cell_shape)},
    {"hex_layout", GD_INT, offsetof(WitsLayout, hexagons)},
    {"half_offset_squares", GD_BOOL, offsetof(WitsLayout, half_offset_squares)},
    {"cell_size", GD_VECTOR2, offsetof(WitsLayout, cell_size)},
    {"offset", GD_VECTOR2, offsetof(WitsLayout, offset)},
    {"transform", GD_TRANSFORM2D, offsetof(WitsLayout, transform)},
    {"jumping_enabled", GD_BOOL, offsetof(WitsLayout, jumping)},
};

/// False if the Variant is not of the property's type.
static bool put_property(WitsLayout *layout, const struct LayoutProperty *property,
                         const void *variant) {
    void *field = (char *)layout + property->offset;
    int64_t number;
    if (property->type != GD_INT)
        return gd_unwrap(variant, property->type, field);
    if (!gd_unwrap(variant, GD_INT, &number))
        return false;
    *(uint32_t *)field = number < 0 || number > UINT32_MAX ? UINT32_MAX : (uint32_t)number;
    return true;
}

METHOD(GridCore, set_layout) {
    WitsError error;
    WitsLayout layout = self->layout;
    char *name = gd_utf8(arguments[0]);
    bool is_put = false;
    for (int32_t i = 0; name && i < WITS_COUNT(LAYOUT_PROPERTIES); i++)
        is_put |= strcmp(LAYOUT_PROPERTIES[i].name, name) == 0 &&
                  put_property(&layout, &LAYOUT_PROPERTIES[i], arguments[1]);
    free(name);
    RESULT(bool) =
        is_put && grid_check_idle(self) && succeeded(grid_set_layout(self, layout, &error), &error);
}

METHOD(GridCore, get_layout) {
    gd_reset(GD_DICTIONARY, result);
    for (int32_t i = 0; i < WITS_COUNT(LAYOUT_PROPERTIES); i++) {
        const struct LayoutProperty *property = &LAYOUT_PROPERTIES[i];
        void *field = (char *)&self->layout + property->offset;
        if (property->type == GD_INT)
            gd_put_int(result, property->name, *(uint32_t *)field);
        else
            gd_put(result, property->name, property->type, field);
    }
}

METHOD(GridCore, set_region) {
    self->region = ARGUMENT(WitsRect, 0);
}

METHOD(GridCore, set_dirty) {
    self->dirty = ARGUMENT(bool, 0);
}

METHOD(GridCore, is_dirty) {
    RESULT(bool) = self->dirty;
}

METHOD(GridCore, get_bounds) {
    RESULT(WitsRect) = wits_grid_bounds(self->grid);
}

static bool region_contains(const GridCore *self, int64_t x, int64_t y) {
    WitsRect region = self->region;
    return x >= region.x && x - region.x < region.width && y >= region.y &&
           y - region.y < region.height;
}

METHOD(GridCore, is_in_bounds) {
    RESULT(bool) = region_contains(self, small_int(arguments, 0), small_int(arguments, 1));
}

METHOD(GridCore, is_in_boundsv) {
    RESULT(bool) = region_contains(self, ARGUMENT(WitsCell, 0).x, ARGUMENT(WitsCell, 0).y);
}

METHOD(GridCore, set_point_solid) {
    if (grid_check_cell(self, ARGUMENT(WitsCell, 0)) && grid_check_idle(self))
        wits_grid_set_solid(self->grid, ARGUMENT(WitsCell, 0), ARGUMENT(bool, 1), NULL);
}

METHOD(GridCore, is_point_solid) {
    WitsCell cell = ARGUMENT(WitsCell, 0);
    RESULT(bool) =
        grid_check_cell(self, cell) && !grid_is_open(self->grid, grid_pack(self->grid, cell));
}

METHOD(GridCore, set_point_weight_scale) {
    WitsError error;
    WitsCell cell = ARGUMENT(WitsCell, 0);
    if (grid_check_cell(self, cell) && grid_check_idle(self))
        succeeded(wits_grid_set_weight(self->grid, cell, (float)ARGUMENT(double, 1), &error),
                  &error);
}

METHOD(GridCore, get_point_weight_scale) {
    WitsCell cell = ARGUMENT(WitsCell, 0);
    RESULT(double) = 0;
    if (grid_check_cell(self, cell))
        RESULT(double) = grid_weight(self->grid, grid_pack(self->grid, cell));
}

METHOD(GridCore, fill_solid_region) {
    if (grid_check_ready(self))
        wits_grid_fill_solid(self->grid, ARGUMENT(WitsRect, 0), ARGUMENT(bool, 1));
}

METHOD(GridCore, fill_weight_scale_region) {
    WitsError error;
    float weight = (float)ARGUMENT(double, 1);
    if (grid_check_ready(self))
        succeeded(wits_grid_fill_weight(self->grid, ARGUMENT(WitsRect, 0), weight, &error), &error);
}

METHOD(GridCore, get_point_position) {
    WitsCell cell = ARGUMENT(WitsCell, 0);
    RESULT(GdVector2) = grid_check_cell(self, cell) ? grid_centre(self, cell) : (GdVector2){0, 0};
}

METHOD(GridCore, get_point_id) {
    RESULT(WitsCell) = grid_cell_at(self, ARGUMENT(GdVector2, 0));
}

static int64_t cell_count(const GridCore *self) {
    WitsRect bounds = wits_grid_bounds(self->grid);
    return (int64_t)bounds.width * bounds.height;
}

METHOD(GridCore, read_cells) {
    gd_reset(GD_DICTIONARY, result);
    WitsRect bounds = wits_grid_bounds(self->grid);
    GdValue solid = gd_empty(GD_PACKED_BYTE_ARRAY), weights = gd_empty(GD_PACKED_FLOAT32_ARRAY);
    int64_t count = cell_count(self), weight_count = wits_grid_is_weighted(self->grid) ? count : 0;
    wits_grid_read_cells(self->grid, gd_pack(GD_PACKED_BYTE_ARRAY, &solid, count),
                         gd_pack(GD_PACKED_FLOAT32_ARRAY, &weights, weight_count));
    gd_put(result, "region", GD_RECT2I, &bounds);
    gd_put(result, "solid", GD_PACKED_BYTE_ARRAY, &solid);
    gd_put(result, "weights", GD_PACKED_FLOAT32_ARRAY, &weights);
}

METHOD(GridCore, write_cells) {
    WitsError error;
    if (!grid_check_idle(self))
        return;
    int64_t solid_count, weight_count, count = cell_count(self);
    const uint8_t *solid = gd_elements(GD_PACKED_BYTE_ARRAY, arguments[0], &solid_count);
    const float *weights = gd_elements(GD_PACKED_FLOAT32_ARRAY, arguments[1], &weight_count);
    WitsStatus status =
        solid_count != count || (weights && weight_count != count)
            ? wits_invalid(&error, "the arrays must hold the grid's %lld cells", (long long)count)
            : wits_grid_write_cells(self->grid, solid, weights, &error);
    succeeded(status, &error);
}

// clang-format off
const Method GRID_CELL_METHODS[] = {
    {"is_dirty", is_dirty, GD_BOOL},
    {"is_in_bounds", is_in_bounds, GD_BOOL, {{"x", GD_INT}, {"y", GD_INT}}},
    {"is_in_boundsv", is_in_boundsv, GD_BOOL, {{"id", GD_VECTOR2I}}},
    {"set_point_solid", set_point_solid, GD_NIL, {{"id", GD_VECTOR2I}, {"solid", GD_BOOL, DEFAULT_TRUE}}},
    {"is_point_solid", is_point_solid, GD_BOOL, {{"id", GD_VECTOR2I}}},
    {"set_point_weight_scale", set_point_weight_scale, GD_NIL, {{"id", GD_VECTOR2I}, {"weight_scale", GD_FLOAT}}},
    {"get_point_weight_scale", get_point_weight_scale, GD_FLOAT, {{"id", GD_VECTOR2I}}},
    {"fill_solid_region", fill_solid_region, GD_NIL, {{"region", GD_RECT2I}, {"solid", GD_BOOL, DEFAULT_TRUE}}},
    {"fill_weight_scale_region", fill_weight_scale_region, GD_NIL, {{"region", GD_RECT2I}, {"weight_scale", GD_FLOAT}}},
    {"get_point_position", get_point_position, GD_VECTOR2, {{"id", GD_VECTOR2I}}},
    {"get_point_id", get_point_id, GD_VECTOR2I, {{"position", GD_VECTOR2}}},
    {"_wits_resize", resize, GD_BOOL, {{"region", GD_RECT2I}, {"keep_cells", GD_BOOL}}},
    {"_wits_set_layout", set_layout, GD_BOOL, {{"property", GD_STRING}, {"value", GD_NIL}}},
    {"_wits_get_layout", get_layout, GD_DICTIONARY},
    {"_wits_set_region", set_region, GD_NIL, {{"region", GD_RECT2I}}},
    {"_wits_set_dirty", set_dirty, GD_NIL, {{"dirty", GD_BOOL}}},
    {"_wits_get_bounds", get_bounds, GD_RECT2I},
    {"_wits_read_cells", read_cells, GD_DICTIONARY},
    {"_wits_write_cells", write_cells, GD_NIL, {{"solid", GD_PACKED_BYTE_ARRAY}, {"weights", GD_PACKED_FLOAT32_ARRAY}}},
    {0},
};
// clang-format on

const NativeClass GRID_CLASS = {
    "WitsGridCore",
    "Resource",
    sizeof(GridCore),
    prepare,
    release,
    {GRID_CELL_METHODS, GRID_FEATURE_METHODS, GRID_PATH_METHODS, GRID_MAP_METHODS},
    LOCKED_AS_RULES};
