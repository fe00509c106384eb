/// Making, reading and editing a grid.
#include "grid/grid.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"

/// Leaves room to add a side to a coordinate, and to subtract one coordinate from another.
enum {
    MAX_COORDINATE = 1000000000
};

WitsStatus wits_check_bounds(WitsRect bounds, WitsError *error) {
    if (bounds.width < 0 || bounds.height < 0)
        return wits_invalid(error, "the size %d x %d is negative", bounds.width, bounds.height);
    if (bounds.width > WITS_MAX_GRID_SIDE || bounds.height > WITS_MAX_GRID_SIDE)
        return wits_invalid(error, "the size %d x %d is past the limit of %d cells a side",
                            bounds.width, bounds.height, WITS_MAX_GRID_SIDE);
    if (llabs(bounds.x) > MAX_COORDINATE || llabs(bounds.y) > MAX_COORDINATE)
        return wits_invalid(error, "the origin (%d, %d) is past the limit of %d cells from zero",
                            bounds.x, bounds.y, MAX_COORDINATE);
    return WITS_OK;
}

WitsStatus wits_check_weight(float weight, WitsError *error) {
    if (isnan(weight) || weight < 0)
        return wits_invalid(error, "a weight must be 0 or more, not %g", (double)weight);
    return WITS_OK;
}

static WitsStatus check_cell(const WitsGrid *grid, WitsCell cell, WitsError *error) {
    WitsRect bounds = grid->bounds;
    if (!rect_contains(bounds, cell))
        return wits_invalid(error, "the cell (%d, %d) is outside the %d x %d grid at (%d, %d)",
                            cell.x, cell.y, bounds.width, bounds.height, bounds.x, bounds.y);
    return WITS_OK;
}

WitsRect wits_rect_overlap(WitsRect a, WitsRect b) {
    int32_t x = WITS_MAX(a.x, b.x), y = WITS_MAX(a.y, b.y);
    int64_t width = WITS_MIN((int64_t)a.x + a.width, (int64_t)b.x + b.width) - x;
    int64_t height = WITS_MIN((int64_t)a.y + a.height, (int64_t)b.y + b.height) - y;
    if (width <= 0 || height <= 0)
        return (WitsRect){0, 0, 0, 0};
    return (WitsRect){x, y, (int32_t)width, (int32_t)height};
}

static void free_cells(WitsGrid *grid) {
    free(grid->rows.open);
    free(grid->columns.open);
    free(grid->weights);
    wits_regions_drop(&grid->regions);
}

static bool reserve_weights(WitsGrid *grid) {
    if (grid->weights)
        return true;
    size_t area = rect_area(grid->bounds);
    grid->weights = wits_allocate(area, sizeof(float));
    for (size_t i = 0; grid->weights && i < area; i++)
        grid->weights[i] = 1;
    return grid->weights;
}

/// The weights are reserved, unless `weight` is 1.
static void put_weight(WitsGrid *grid, Spot spot, float weight) {
    float *stored = grid->weights ? &grid->weights[grid_index(grid, spot)] : NULL;
    if (!stored || *stored == weight)
        return;
    grid->weighted_cells += (weight != 1) - (*stored != 1);
    grid->light_cells += (weight < 1) - (*stored < 1);
    grid->lightest = grid->light_cells ? WITS_MIN(grid->lightest, weight) : 1;
    grid->edits++;
    *stored = weight;
}

static void put_open(WitsGrid *grid, Spot spot, bool open) {
    line_put(&grid->rows, spot_y(spot), spot_x(spot), open);
    line_put(&grid->columns, spot_x(spot), spot_y(spot), open);
}

static void refresh_stops(WitsGrid *grid, Spot first, Spot last) {
    wits_lines_refresh(&grid->rows, spot_y(first), spot_y(last), spot_x(first), spot_x(last));
    wits_lines_refresh(&grid->columns, spot_x(first), spot_x(last), spot_y(first), spot_y(last));
}

/// Ends a change to the walls of a whole block.
static void finish_block(WitsGrid *grid, Spot first, Spot last) {
    refresh_stops(grid, first, last);
    wits_regions_drop(&grid->regions);
    grid->edits +=
        (uint64_t)(spot_x(last) - spot_x(first) + 1) * (uint64_t)(spot_y(last) - spot_y(first) + 1);
}

static void finish_all(WitsGrid *grid) {
    finish_block(grid, make_spot(1, 1), make_spot(grid->bounds.width, grid->bounds.height));
}

WitsStatus wits_grid_create(WitsRect bounds, WitsGrid **grid, WitsError *error) {
    *grid = wits_allocate(1, sizeof **grid);
    if (!*grid)
        return wits_no_memory(error);
    wits_grid_set_moves(*grid, WITS_DIAGONAL_ONLY_IF_NO_OBSTACLES, WITS_METRIC_OCTILE, NULL);
    WitsStatus status = wits_grid_resize(*grid, bounds, false, error);
    if (status != WITS_OK) {
        free(*grid);
        *grid = NULL;
    }
    return status;
}

void wits_grid_destroy(WitsGrid *grid) {
    if (grid)
        free_cells(grid);
    free(grid);
}

static void copy_overlap(const WitsGrid *from, WitsGrid *to) {
    WitsRect shared = wits_rect_overlap(from->bounds, to->bounds);
    for (WitsCell cell = {0, shared.y}; cell.y < shared.y + shared.height; cell.y++) {
        for (cell.x = shared.x; cell.x < shared.x + shared.width; cell.x++) {
            put_open(to, grid_spot(to, cell), !wits_grid_is_solid(from, cell));
            put_weight(to, grid_spot(to, cell), wits_grid_weight(from, cell));
        }
    }
    finish_all(to);
}

WitsStatus wits_grid_resize(WitsGrid *grid, WitsRect bounds, bool keep_cells, WitsError *error) {
    WITS_TRY(wits_check_bounds(bounds, error));
    WitsGrid resized = {.bounds = bounds,
                        .lightest = 1,
                        .diagonal_mode = grid->diagonal_mode,
                        .diagonal_length = grid->diagonal_length,
                        .edits = grid->edits + 1,
                        .layouts = grid->layouts + 1};
    memcpy(resized.moves, grid->moves, sizeof resized.moves);
    if (!wits_lines_create(&resized.rows, bounds.height, bounds.width) ||
        !wits_lines_create(&resized.columns, bounds.width, bounds.height) ||
        (keep_cells && grid->weighted_cells && !reserve_weights(&resized))) {
        free_cells(&resized);
        return wits_no_memory(error);
    }
    wits_grid_fill_solid(&resized, bounds, false);
    if (keep_cells)
        copy_overlap(grid, &resized);
    free_cells(grid);
    *grid = resized;
    return WITS_OK;
}

WitsStatus wits_grid_set_moves(WitsGrid *grid, WitsDiagonalMode mode, WitsMetric metric,
                               WitsError *error) {
    static const double lengths[] = {DIAGONAL_LENGTH, 2, DIAGONAL_LENGTH, 1};
    if ((uint32_t)mode > WITS_DIAGONAL_ONLY_IF_NO_OBSTACLES)
        return wits_invalid(error, "%d is not a diagonal mode", (int)mode);
    if ((uint32_t)metric > WITS_METRIC_CHEBYSHEV)
        return wits_invalid(error, "%d is not a heuristic", (int)metric);
    // Without diagonals, two straight steps stand in for one in every distance.
    double length = mode == WITS_DIAGONAL_NEVER ? 2 : lengths[metric];
    if (mode == grid->diagonal_mode && length == grid->diagonal_length)
        return WITS_OK;
    grid->diagonal_mode = mode;
    grid->diagonal_length = length;
    wits_tabulate_moves(mode, grid->moves);
    wits_regions_drop(&grid->regions);
    grid->edits++;
    grid->layouts++;
    return WITS_OK;
}

WitsRect wits_grid_bounds(const WitsGrid *grid) {
    return grid->bounds;
}

bool wits_grid_contains(const WitsGrid *grid, WitsCell cell) {
    return rect_contains(grid->bounds, cell);
}

bool wits_grid_is_solid(const WitsGrid *grid, WitsCell cell) {
    return !rect_contains(grid->bounds, cell) || !grid_is_open(grid, grid_spot(grid, cell));
}

WitsStatus wits_grid_set_solid(WitsGrid *grid, WitsCell cell, bool solid, WitsError *error) {
    WITS_TRY(check_cell(grid, cell, error));
    Spot spot = grid_spot(grid, cell);
    if (grid_is_open(grid, spot) == solid) {
        put_open(grid, spot, !solid);
        refresh_stops(grid, spot, spot);
        wits_regions_follow(grid, spot);
        grid->edits++;
    }
    return WITS_OK;
}

float wits_grid_weight(const WitsGrid *grid, WitsCell cell) {
    return rect_contains(grid->bounds, cell) ? (float)grid_weight(grid, grid_spot(grid, cell)) : 1;
}

WitsStatus wits_grid_set_weight(WitsGrid *grid, WitsCell cell, float weight, WitsError *error) {
    WITS_TRY(check_cell(grid, cell, error));
    WITS_TRY(wits_check_weight(weight, error));
    if (weight != 1 && !reserve_weights(grid))
        return wits_no_memory(error);
    put_weight(grid, grid_spot(grid, cell), weight);
    return WITS_OK;
}

bool wits_grid_is_weighted(const WitsGrid *grid) {
    return grid->weighted_cells;
}

/// Finds the corners of the part of `area` that lies in the grid; false if none does.
static bool clip(const WitsGrid *grid, WitsRect area, Spot *first, Spot *last) {
    area = wits_rect_overlap(area, grid->bounds);
    if (!area.width)
        return false;
    *first = grid_spot(grid, (WitsCell){area.x, area.y});
    *last = *first + make_spot(area.width - 1, area.height - 1);
    return true;
}

void wits_grid_fill_solid(WitsGrid *grid, WitsRect area, bool solid) {
    Spot first, last;
    if (!clip(grid, area, &first, &last))
        return;
    for (int32_t y = spot_y(first); y <= spot_y(last); y++)
        wits_lines_fill(&grid->rows, y, spot_x(first), spot_x(last), !solid);
    for (int32_t x = spot_x(first); x <= spot_x(last); x++)
        wits_lines_fill(&grid->columns, x, spot_y(first), spot_y(last), !solid);
    finish_block(grid, first, last);
}

WitsStatus wits_grid_fill_weight(WitsGrid *grid, WitsRect area, float weight, WitsError *error) {
    WITS_TRY(wits_check_weight(weight, error));
    Spot first, last;
    if (!clip(grid, area, &first, &last))
        return WITS_OK;
    if (weight != 1 && !reserve_weights(grid))
        return wits_no_memory(error);
    for (int32_t y = spot_y(first); y <= spot_y(last); y++)
        for (int32_t x = spot_x(first); x <= spot_x(last); x++)
            put_weight(grid, make_spot(x, y), weight);
    return WITS_OK;
}

WitsStatus wits_grid_write_cells(WitsGrid *grid, const uint8_t *solid, const float *weights,
                                 WitsError *error) {
    bool weighted = false;
    for (size_t i = 0; weights && i < rect_area(grid->bounds); i++) {
        WITS_TRY(wits_check_weight(weights[i], error));
        weighted |= weights[i] != 1;
    }
    if (weighted && !reserve_weights(grid))
        return wits_no_memory(error);
    for (int32_t y = 1, i = 0; y <= grid->bounds.height; y++) {
        for (int32_t x = 1; x <= grid->bounds.width; x++, i++) {
            put_open(grid, make_spot(x, y), !solid[i]);
            put_weight(grid, make_spot(x, y), weighted ? weights[i] : 1);
        }
    }
    finish_all(grid);
    return WITS_OK;
}

void wits_grid_read_cells(const WitsGrid *grid, uint8_t *solid, float *weights) {
    for (int32_t y = 1, i = 0; y <= grid->bounds.height; y++) {
        for (int32_t x = 1; x <= grid->bounds.width; x++, i++) {
            if (solid)
                solid[i] = !grid_is_open(grid, make_spot(x, y));
            if (weights)
                weights[i] = (float)grid_weight(grid, make_spot(x, y));
        }
    }
}
