/// WitsGridCore: its life, its settings and its cells.
#include <stdlib.h>

#include "grid_core.h"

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
           (wits_rect_has_cell(wits_grid_bounds(self->grid), cell) ||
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

METHOD(GridCore, is_in_bounds) {
    RESULT(bool) = wits_rect_has_cell(self->region,
                                      (WitsCell){small_int(arguments, 0), small_int(arguments, 1)});
}

METHOD(GridCore, is_in_boundsv) {
    RESULT(bool) = wits_rect_has_cell(self->region, ARGUMENT(WitsCell, 0));
}

METHOD(GridCore, set_point_solid) {
    if (grid_check_cell(self, ARGUMENT(WitsCell, 0)) && grid_check_idle(self))
        wits_grid_set_solid(self->grid, ARGUMENT(WitsCell, 0), ARGUMENT(bool, 1), NULL);
}

METHOD(GridCore, is_point_solid) {
    WitsCell cell = ARGUMENT(WitsCell, 0);
    RESULT(bool) = grid_check_cell(self, cell) && wits_grid_is_solid(self->grid, cell);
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
        RESULT(double) = (double)wits_grid_weight(self->grid, cell);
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

METHOD(GridCore, read_cells) {
    gd_reset(GD_DICTIONARY, result);
    WitsRect bounds = wits_grid_bounds(self->grid);
    GdValue solid = gd_empty(GD_PACKED_BYTE_ARRAY), weights = gd_empty(GD_PACKED_FLOAT32_ARRAY);
    int64_t count = wits_rect_cell_count(bounds),
            weight_count = wits_grid_is_weighted(self->grid) ? count : 0;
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
    int64_t solid_count, weight_count, count = wits_rect_cell_count(wits_grid_bounds(self->grid));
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
    {"is_dirty", is_dirty, GD_BOOL,
     .help = "Whether a property has changed that takes effect only at the next "
             "[code]update()[/code]."},
    {"is_in_bounds", is_in_bounds, GD_BOOL, {{"x", GD_INT}, {"y", GD_INT}},
     .help = "Whether the cell ([param x], [param y]) lies in the grid's region."},
    {"is_in_boundsv", is_in_boundsv, GD_BOOL, {{"id", GD_VECTOR2I}},
     .help = "Whether the cell [param id] lies in the grid's region."},
    {"set_point_solid", set_point_solid, GD_NIL, {{"id", GD_VECTOR2I}, {"solid", GD_BOOL, DEFAULT_TRUE}},
     .help = "Makes a cell a wall, or opens it again. Agents that walk on the grid notice the "
             "change by themselves."},
    {"is_point_solid", is_point_solid, GD_BOOL, {{"id", GD_VECTOR2I}},
     .help = "Whether a cell is a wall. A cell outside the region is an error."},
    {"set_point_weight_scale", set_point_weight_scale, GD_NIL, {{"id", GD_VECTOR2I}, {"weight_scale", GD_FLOAT}},
     .help = "Sets a cell's weight, which must be 0 or more. A step costs its length times the "
             "weight of the cell that it enters."},
    {"get_point_weight_scale", get_point_weight_scale, GD_FLOAT, {{"id", GD_VECTOR2I}},
     .help = "A cell's weight, which is 1 until it is set."},
    {"fill_solid_region", fill_solid_region, GD_NIL, {{"region", GD_RECT2I}, {"solid", GD_BOOL, DEFAULT_TRUE}},
     .help = "Makes every cell of a rectangle a wall, or opens it. Cells outside the grid are "
             "ignored."},
    {"fill_weight_scale_region", fill_weight_scale_region, GD_NIL, {{"region", GD_RECT2I}, {"weight_scale", GD_FLOAT}},
     .help = "Sets the weight of every cell of a rectangle. Cells outside the grid are ignored."},
    {"get_point_position", get_point_position, GD_VECTOR2, {{"id", GD_VECTOR2I}},
     .help = "The position of a cell in the world. [method get_point_id] is the reverse."},
    {"get_point_id", get_point_id, GD_VECTOR2I, {{"position", GD_VECTOR2}},
     .help = "The cell at a position in the world. It may lie outside the region; see [method "
             "is_in_boundsv]."},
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
    LOCKED_AS_RULES,
    "The methods of [WitsGrid] that read and edit cells. Use [WitsGrid], which inherits them."};
