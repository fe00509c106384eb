/// WitsRasterCore: the rasteriser for one grid, and what it last wrote there.
#include <stdlib.h>
#include <string.h>

#include "grid_core.h"
#include "tile_data.h"

typedef struct RasterCore {
    Instance instance;
    WitsGrid *last;
    WitsRaster *raster; ///< Between `begin` and `write`; NULL after a failure.
} RasterCore;

static bool prepare(void *instance) {
    RasterCore *self = instance;
    return wits_grid_create((WitsRect){0, 0, 0, 0}, &self->last, NULL) == WITS_OK;
}

static void drop_raster(RasterCore *self) {
    wits_raster_destroy(self->raster);
    self->raster = NULL;
}

static void release(void *instance) {
    drop_raster(instance);
    wits_grid_destroy(((RasterCore *)instance)->last);
}

METHOD(RasterCore, get_default_radius) {
    const GridCore *grid = instance_of(arguments[0], &GRID_CLASS);
    RESULT(double) = grid ? (double)wits_default_agent_radius(&grid->layout) : 0;
}

/// Starts on some cells of a grid.
METHOD(RasterCore, begin) {
    WitsError error;
    const GridCore *grid = instance_of(arguments[0], &GRID_CLASS);
    drop_raster(self);
    if (!grid)
        return;
    WitsRasterSettings settings = {grid->layout, ARGUMENT(WitsRect, 1), (float)ARGUMENT(double, 2),
                                   ARGUMENT(bool, 3)};
    succeeded(wits_raster_create(&settings, &self->raster, &error), &error);
}

/// A raster that lacks a shape is dropped, so that it is never written.
static void stamp_shape(RasterCore *self, WitsShape shape, Arguments arguments) {
    WitsError error;
    int64_t point_count, place_count;
    shape.points = gd_elements(GD_PACKED_VECTOR2_ARRAY, arguments[0], &point_count);
    shape.point_count = (int32_t)point_count;
    const WitsPoint *places = gd_elements(GD_PACKED_VECTOR2_ARRAY, arguments[2], &place_count);
    if (self->raster && !succeeded(wits_raster_stamp(self->raster, &shape, arguments[1], places,
                                                     (int32_t)place_count, &error),
                                   &error))
        drop_raster(self);
}

METHOD(RasterCore, stamp) {
    stamp_shape(self,
                (WitsShape){.role = (WitsShapeRole)small_int(arguments, 3),
                            .is_filled = ARGUMENT(bool, 4),
                            .radius = (float)ARGUMENT(double, 5)},
                arguments);
}

METHOD(RasterCore, paint) {
    char *terrain = gd_utf8(arguments[4]);
    stamp_shape(self,
                (WitsShape){.role = WITS_SHAPE_GROUND,
                            .is_filled = true,
                            .weight = (float)ARGUMENT(double, 3),
                            .terrain = terrain},
                arguments);
    free(terrain);
}

/// Has what was last written follow the grid's bounds and hexagons.
static WitsStatus fit_to(RasterCore *self, const GridCore *grid, WitsError *error) {
    WitsRect bounds = wits_grid_bounds(grid->grid), known = wits_grid_bounds(self->last);
    if (memcmp(&bounds, &known, sizeof bounds) != 0)
        WITS_TRY(wits_grid_resize(self->last, bounds, true, error));
    return wits_grid_set_hexagons(self->last, grid->layout.hexagons, error);
}

/// Gives how much has changed, or -1 after a failure, which has been logged.
METHOD(RasterCore, write_raster) {
    WitsError error;
    GridCore *grid = instance_of(arguments[0], &GRID_CLASS);
    if (!grid || !self->raster || !grid_check_ready(grid) ||
        !succeeded(fit_to(self, grid, &error), &error) ||
        !succeeded(wits_raster_write(self->raster, self->last, grid->grid, result, &error), &error))
        RESULT(int64_t) = -1;
    drop_raster(self);
}

/// It also forgets the cells that the game has cut off the grid, which may come back blank.
METHOD(RasterCore, find_edits) {
    WitsError error;
    const GridCore *grid = instance_of(arguments[0], &GRID_CLASS);
    RESULT(WitsRect) = grid ? wits_raster_find_edits(self->last, grid->grid) : (WitsRect){0};
    if (grid)
        succeeded(fit_to(self, grid, &error), &error);
}

/// The positions of the four corner cells of a rectangle, which need not lie in the grid.
METHOD(RasterCore, get_corners) {
    const GridCore *grid = instance_of(arguments[0], &GRID_CLASS);
    WitsRect cells = ARGUMENT(WitsRect, 1);
    GdVector2 *corners = gd_pack(GD_PACKED_VECTOR2_ARRAY, result, grid ? 4 : 0);
    for (int32_t i = 0; corners && i < 4; i++)
        corners[i] =
            grid_centre(grid, (WitsCell){(int32_t)(cells.x + (i & 1) * (cells.width - 1LL)),
                                         (int32_t)(cells.y + (i >> 1) * (cells.height - 1LL))});
}

METHOD(RasterCore, group_tiles) {
    WitsError error;
    gd_reset(GD_DICTIONARY, result);
    if (!group_tile_data(arguments[0], arguments[1], arguments[2], result))
        succeeded(wits_no_memory(&error), &error);
}

METHOD(RasterCore, find_changed_tiles) {
    compare_tile_data(arguments[0], arguments[1], result);
}

// clang-format off
#define GRID {"grid", GD_NIL}
#define PLACED {"points", GD_PACKED_VECTOR2_ARRAY}, {"transform", GD_TRANSFORM2D}, {"places", GD_PACKED_VECTOR2_ARRAY}
static const Method METHODS[] = {
    {"get_default_radius", get_default_radius, GD_FLOAT, {GRID}},
    {"begin", begin, GD_NIL, {GRID, {"cells", GD_RECT2I}, {"agent_radius", GD_FLOAT}, {"needs_floor", GD_BOOL}}},
    {"stamp", stamp, GD_NIL, {PLACED, {"role", GD_INT}, {"is_filled", GD_BOOL}, {"radius", GD_FLOAT}}},
    {"paint", paint, GD_NIL, {PLACED, {"weight", GD_FLOAT}, {"terrain", GD_STRING}}},
    {"write", write_raster, GD_INT, {GRID}},
    {"find_edits", find_edits, GD_RECT2I, {GRID}},
    {"get_corners", get_corners, GD_PACKED_VECTOR2_ARRAY, {GRID, {"cells", GD_RECT2I}}},
    {"group_tiles", group_tiles, GD_DICTIONARY, {{"tile_map_data", GD_PACKED_BYTE_ARRAY}, {"axes", GD_TRANSFORM2D}, {"stagger", GD_TRANSFORM2D}}},
    {"find_changed_tiles", find_changed_tiles, GD_PACKED_VECTOR2_ARRAY, {{"before", GD_PACKED_BYTE_ARRAY}, {"after", GD_PACKED_BYTE_ARRAY}}},
    {0},
};
// clang-format on

const NativeClass RASTER_CLASS = {"WitsRasterCore", "RefCounted", sizeof(RasterCore), prepare,
                                  release,          {METHODS},    LOCKED_AS_STATE};
