/// Writing a raster to a grid, without undoing what a game has done to that grid.
#include "base/error.h"
#include "navigation/maps/raster/raster.h"

typedef struct Writing {
    const WitsRaster *raster;
    WitsGrid *last, *grid;
    int64_t *changes;
} Writing;

static WitsCell cell_of(const Writing *writing, WitsCell point) {
    return grid_cell_of_axial(writing->raster->lattice, point);
}

static bool is_open(const Writing *writing, WitsCell cell) {
    const WitsRaster *raster = writing->raster;
    const RasterCell *found = &raster->cells[raster_index(raster, cell)];
    return rect_contains(writing->last->bounds, cell) && !(found->walls & TOUCHES_CENTRE) &&
           (found->has_floor || !raster->settings.needs_floor);
}

/// Whether a forward step touches a wall or leaves the floor.
static bool is_hindered(const Writing *writing, WitsCell cell, Direction step) {
    const WitsRaster *raster = writing->raster;
    const uint64_t whole = ((uint64_t)1 << STEP_SAMPLES) - 1;
    size_t index = raster_index(raster, cell);
    return raster->cells[index].walls >> step & 1 ||
           (raster->floor_samples &&
            (raster->floor_samples[index] >> step * STEP_SAMPLES & whole) != whole);
}

/// Whether walls or thin walls beside a diagonal step between squares forbid it already.
static bool is_cut_off(const Writing *writing, WitsCell from, Direction step) {
    WitsCell left = {from.x - (step == SOUTH_WEST), from.y}, right = cell_step(left, EAST);
    WitsCell side = step == SOUTH_WEST ? left : right;
    return !is_open(writing, side) || !is_open(writing, cell_step(from, SOUTH)) ||
           is_hindered(writing, left, EAST) || is_hindered(writing, left, SOUTH) ||
           is_hindered(writing, right, SOUTH) || is_hindered(writing, cell_step(left, SOUTH), EAST);
}

static bool is_barred(const Writing *writing, WitsEdge edge, Direction step) {
    return is_hindered(writing, edge.from, step) && is_open(writing, edge.from) &&
           is_open(writing, edge.to) &&
           (writing->last->hexagons.layout || !(step & 1) || !is_cut_off(writing, edge.from, step));
}

static WitsStatus set_thin_wall(WitsGrid *grid, WitsEdge edge, bool barred, WitsError *error) {
    WITS_TRY(wits_grid_set_barred(grid, edge, barred, error));
    return wits_grid_set_barred(grid, (WitsEdge){edge.to, edge.from}, barred, error);
}

static WitsStatus write_steps(const Writing *writing, WitsCell cell, WitsError *error) {
    const WitsGrid *lattice = writing->raster->lattice;
    // Of the two diagonals between points, hexagons have the one against their slant.
    Direction missing = lattice->hexagons.slant > 0 ? SOUTH_EAST : SOUTH_WEST;
    for (Direction step = 0; step < (Direction)FORWARD_STEPS; step++) {
        WitsEdge edge = {cell, cell_of(writing, cell_step(grid_axial(lattice, cell), step))};
        if (lattice->hexagons.layout && step == missing)
            continue;
        bool barred = is_barred(writing, edge, step);
        if (barred == wits_grid_is_barred(writing->last, edge))
            continue;
        WITS_TRY(set_thin_wall(writing->last, edge, barred, error));
        WITS_TRY(set_thin_wall(writing->grid, edge, barred, error));
        ++*writing->changes;
    }
    return WITS_OK;
}

static WitsStatus write_cell(const Writing *writing, WitsCell cell, WitsError *error) {
    const WitsRaster *raster = writing->raster;
    const RasterCell *found = &raster->cells[raster_index(raster, cell)];
    const char *terrain = found->terrain ? raster->lattice->terrain.names[found->terrain - 1] : "";
    bool solid = !is_open(writing, cell);
    bool has_new_wall = solid != wits_grid_is_solid(writing->last, cell);
    bool has_new_weight = found->weight != wits_grid_weight(writing->last, cell);
    bool has_new_terrain = strcmp(terrain, wits_grid_terrain(writing->last, cell)) != 0;
    WitsGrid *const grids[] = {writing->grid, writing->last};
    for (int32_t i = 0; i < 2; i++) {
        if (has_new_wall)
            WITS_TRY(wits_grid_set_solid(grids[i], cell, solid, error));
        if (has_new_weight)
            WITS_TRY(wits_grid_set_weight(grids[i], cell, found->weight, error));
        if (has_new_terrain)
            WITS_TRY(
                wits_grid_fill_terrain(grids[i], (WitsRect){cell.x, cell.y, 1, 1}, terrain, error));
    }
    *writing->changes += has_new_wall + has_new_weight + has_new_terrain;
    return write_steps(writing, cell, error);
}

WitsStatus wits_raster_write(const WitsRaster *raster, WitsGrid *last, WitsGrid *grid,
                             int64_t *changes, WitsError *error) {
    Writing writing = {raster, last, grid, changes};
    WitsHexLayout hexagons = raster->settings.layout.hexagons;
    *changes = 0;
    if (memcmp(&last->bounds, &grid->bounds, sizeof grid->bounds) != 0 ||
        last->hexagons.layout != hexagons || grid->hexagons.layout != hexagons)
        return wits_invalid(error, "a raster's grids must have its hexagons, and equal bounds");
    WitsRect shared = wits_rect_overlap(raster->settings.bounds, grid->bounds);
    for (int32_t y = shared.y; y < shared.y + shared.height; y++)
        for (int32_t x = shared.x; x < shared.x + shared.width; x++)
            WITS_TRY(write_cell(&writing, (WitsCell){x, y}, error));
    return WITS_OK;
}

static uint32_t barred_steps(const WitsGrid *grid, WitsCell cell) {
    return grid->edges.count ? grid->edges.barred[grid_index(grid, grid_pack(grid, cell))] : 0;
}

static bool is_edited(const WitsGrid *last, const WitsGrid *grid, WitsCell cell) {
    return !rect_contains(last->bounds, cell) ||
           wits_grid_is_solid(last, cell) != wits_grid_is_solid(grid, cell) ||
           wits_grid_weight(last, cell) != wits_grid_weight(grid, cell) ||
           barred_steps(last, cell) != barred_steps(grid, cell) ||
           strcmp(wits_grid_terrain(last, cell), wits_grid_terrain(grid, cell)) != 0;
}

WitsRect wits_raster_find_edits(const WitsGrid *last, const WitsGrid *grid) {
    WitsCell low = {INT32_MAX, INT32_MAX}, high = {INT32_MIN, INT32_MIN};
    FOR_EACH_CELL(packed, grid_area(grid)) {
        WitsCell cell = grid_cell(grid, packed);
        if (is_edited(last, grid, cell)) {
            low = (WitsCell){WITS_MIN(low.x, cell.x), WITS_MIN(low.y, cell.y)};
            high = (WitsCell){WITS_MAX(high.x, cell.x), WITS_MAX(high.y, cell.y)};
        }
    }
    return low.x > high.x ? (WitsRect){0, 0, 0, 0}
                          : (WitsRect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}
