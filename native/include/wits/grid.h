/// The grid that searches run on: one bit a cell for walls, optional weights, connected regions.
#ifndef WITS_GRID_H
#define WITS_GRID_H

#include "wits/base.h"

enum {
    WITS_MAX_GRID_SIDE = 8192,
    WITS_MAX_STEPS = 8,
};

/// When a diagonal step is allowed. The values are those of Godot's `AStarGrid2D.DiagonalMode`.
typedef enum WitsDiagonalMode {
    WITS_DIAGONAL_ALWAYS,
    WITS_DIAGONAL_NEVER,
    WITS_DIAGONAL_AT_LEAST_ONE_WALKABLE,
    WITS_DIAGONAL_ONLY_IF_NO_OBSTACLES,
} WitsDiagonalMode;

/// How long a diagonal step is. The values are those of Godot's `AStarGrid2D.Heuristic`.
typedef enum WitsMetric {
    WITS_METRIC_EUCLIDEAN, ///< The square root of 2.
    WITS_METRIC_MANHATTAN, ///< 2.
    WITS_METRIC_OCTILE,    ///< The square root of 2.
    WITS_METRIC_CHEBYSHEV, ///< 1.
} WitsMetric;

/// A step costs its length times the weight of the cell entered.
typedef struct WitsGrid WitsGrid;

/// Makes a grid of open cells of weight 1, with octile steps that cut no corners.
WITS_API WitsStatus wits_grid_create(WitsRect bounds, WitsGrid **grid, WitsError *error);

WITS_API void wits_grid_destroy(WitsGrid *grid);

/// Gives the grid new bounds. Walls and weights are wiped, unless `keep_cells` is set, which keeps
/// those that lie in both the old and the new bounds. Agents on the grid plan again.
WITS_API WitsStatus wits_grid_resize(WitsGrid *grid, WitsRect bounds, bool keep_cells,
                                     WitsError *error);

WITS_API WitsStatus wits_grid_set_moves(WitsGrid *grid, WitsDiagonalMode mode, WitsMetric metric,
                                        WitsError *error);

WITS_API WitsRect wits_grid_bounds(const WitsGrid *grid);

WITS_API bool wits_grid_contains(const WitsGrid *grid, WitsCell cell);

/// Cells outside the bounds count as solid.
WITS_API bool wits_grid_is_solid(const WitsGrid *grid, WitsCell cell);

WITS_API WitsStatus wits_grid_set_solid(WitsGrid *grid, WitsCell cell, bool solid,
                                        WitsError *error);

/// Cells outside the bounds weigh 1.
WITS_API float wits_grid_weight(const WitsGrid *grid, WitsCell cell);

/// A weight of 0 is free to enter and an infinite one is the last resort. NaN and negative weights
/// are refused.
WITS_API WitsStatus wits_grid_set_weight(WitsGrid *grid, WitsCell cell, float weight,
                                         WitsError *error);

/// Whether any cell weighs other than 1.
WITS_API bool wits_grid_is_weighted(const WitsGrid *grid);

/// A legal step from some cell.
typedef struct WitsStep {
    WitsCell cell;
    double cost;
} WitsStep;

/// Lists the legal steps from a cell, at most WITS_MAX_STEPS, and returns their number.
WITS_API int32_t wits_grid_steps(const WitsGrid *grid, WitsCell from, WitsStep *steps);

/// Sets the cells of `area` that lie in the grid.
WITS_API void wits_grid_fill_solid(WitsGrid *grid, WitsRect area, bool solid);

/// Sets the cells of `area` that lie in the grid.
WITS_API WitsStatus wits_grid_fill_weight(WitsGrid *grid, WitsRect area, float weight,
                                          WitsError *error);

/// Replaces every cell, row by row. `solid` is non-zero for walls; `weights` is NULL for all ones.
WITS_API WitsStatus wits_grid_write_cells(WitsGrid *grid, const uint8_t *solid,
                                          const float *weights, WitsError *error);

/// Copies every cell out, row by row. Either array may be NULL.
WITS_API void wits_grid_read_cells(const WitsGrid *grid, uint8_t *solid, float *weights);

/// Makes the connected regions exact; it costs nothing when they are.
///
/// From the first call on, edits keep the regions up to date locally, except that a wall which may
/// cut a region in two leaves it as one until the next call. So cells of different regions are
/// never connected, and searches use that to refuse a goal without any work.
WITS_API WitsStatus wits_grid_update_regions(WitsGrid *grid, WitsError *error);

/// A number that the cells of one region share, or 0 for a wall and outside the bounds.
WITS_API uint32_t wits_grid_region(const WitsGrid *grid, WitsCell cell);

/// Copies out `wits_grid_region` of every cell, row by row.
WITS_API void wits_grid_read_regions(const WitsGrid *grid, uint32_t *regions);

/// Sets `marks`, row by row, to `mark` for each open cell that a square unit of this size never
/// covers while it keeps to the largest region that it fits in. For size 1, those are the
/// sealed-off regions. Other cells are left as they are.
WITS_API WitsStatus wits_grid_mark_unusable(const WitsGrid *grid, int32_t size, uint8_t mark,
                                            uint8_t *marks, WitsError *error);

#endif
