/// Finding the open cells that are nearest to a cell.
#ifndef WITS_SRC_NAVIGATION_GRID_NEAREST_H
#define WITS_SRC_NAVIGATION_GRID_NEAREST_H

#include "navigation/grid/grid.h"

/// Measures from a point as a host does, whose cells may be wider than they are high.
typedef struct WorldMetric {
    double x, y;       ///< The point.
    double xx, xy, yy; ///< The squared length of (dx, dy) is xx dx² + 2 xy dx dy + yy dy².
} WorldMetric;

/// Looks for the open cells that are nearest to a cell, among those that may be connected to `home`
/// or, with 0, among all.
typedef struct Nearest {
    PackedCell centre, home;
    int32_t max_radius;
    /// If it is set, only the cells for which it holds count.
    bool (*accepts)(const WitsGrid *grid, const struct Nearest *nearest, PackedCell packed);
    const void *context;
    /// If it is set, distances are its own. `centre` is then the cell nearest to its point.
    const WorldMetric *metric;
    PackedCell found[16]; ///< Equally near.
    int32_t count;
    int64_t ticks; ///< What the looking has cost.
} Nearest;

void wits_find_nearest(const WitsGrid *grid, Nearest *nearest);

#endif
