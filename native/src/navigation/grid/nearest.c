/// Finding the open cells nearest to a place, ring by ring.
#include <math.h>

#include "base/memory.h"
#include "navigation/grid/nearest.h"
#include "navigation/grid/regions.h"

enum {
    CELLS_PER_TICK = 2
};

static double squared_distance(const WitsGrid *grid, const Nearest *nearest, PackedCell packed) {
    const WorldMetric *metric = nearest->metric;
    if (!metric)
        return grid_squared_distance(grid, nearest->centre, packed);
    WitsCell point = grid_axial(grid, grid_cell(grid, packed));
    double dx = point.x - metric->x, dy = point.y - metric->y;
    return metric->xx * dx * dx + 2 * metric->xy * dx * dy + metric->yy * dy * dy;
}

/// No cell of a ring has a lower squared distance.
static double least_in_ring(const WitsGrid *grid, const WorldMetric *metric, int32_t radius) {
    // A ring of hexagons is squashed, so a later one may still hold a nearer cell.
    if (!metric)
        return (grid->hexagons.layout ? 0.5 : 1) * radius * radius;
    double least_stretch =
        (metric->xx * metric->yy - metric->xy * metric->xy) / (metric->xx + metric->yy);
    double cells = WITS_MAX(radius - 1, 0) * (grid->hexagons.layout ? 0.5 : 1);
    return least_stretch * cells * cells;
}

static void consider(const WitsGrid *grid, Nearest *nearest, PackedCell packed, double *best) {
    if (!grid_is_open(grid, packed))
        return;
    double squared = squared_distance(grid, nearest, packed);
    if (squared > *best ||
        (nearest->home && !wits_regions_may_connect(grid, nearest->home, packed)))
        return;
    if (nearest->accepts && !nearest->accepts(grid, nearest, packed))
        return;
    nearest->count = squared < *best ? 0 : nearest->count;
    *best = squared;
    if (nearest->count < WITS_COUNT(nearest->found))
        nearest->found[nearest->count++] = packed;
}

void wits_find_nearest(const WitsGrid *grid, Nearest *nearest) {
    int32_t x = packed_x(nearest->centre), y = packed_y(nearest->centre);
    int32_t width = grid->bounds.width, height = grid->bounds.height;
    int32_t last = WITS_MIN(nearest->max_radius, WITS_MAX(width, height));
    double best = INFINITY;
    int64_t cells = 0;
    nearest->count = 0;
    for (int32_t radius = 0; radius <= last && least_in_ring(grid, nearest->metric, radius) <= best;
         radius++) {
        Area ring = grow_area(grid, (Area){nearest->centre, nearest->centre}, radius, radius);
        for (int32_t row = packed_y(ring.first); row <= packed_y(ring.last); row++) {
            bool is_whole = abs(row - y) == radius;
            int32_t first = is_whole ? packed_x(ring.first) : x - radius;
            for (int32_t column = first; column <= packed_x(ring.last);
                 column += is_whole ? 1 : 2 * radius, cells++)
                if (column >= 1)
                    consider(grid, nearest, pack_cell(column, row), &best);
        }
    }
    nearest->ticks = 1 + cells / CELLS_PER_TICK;
}
