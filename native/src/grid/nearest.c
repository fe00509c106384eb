/// Finding the open cells nearest to a place, ring by ring.
#include <math.h>

#include "base/memory.h"
#include "grid/grid.h"

enum {
    CELLS_PER_TICK = 2
};

static void consider(const WitsGrid *grid, Nearest *nearest, Spot spot, double *best) {
    if (!grid_is_open(grid, spot))
        return;
    double squared = grid_squared_distance(grid, nearest->centre, spot);
    if (squared > *best || (nearest->home && !wits_regions_may_connect(grid, nearest->home, spot)))
        return;
    if (nearest->accepts && !nearest->accepts(grid, nearest->centre, spot))
        return;
    nearest->count = squared < *best ? 0 : nearest->count;
    *best = squared;
    if (nearest->count < WITS_COUNT(nearest->found))
        nearest->found[nearest->count++] = spot;
}

void wits_find_nearest(const WitsGrid *grid, Nearest *nearest) {
    int32_t x = spot_x(nearest->centre), y = spot_y(nearest->centre);
    int32_t width = grid->bounds.width, height = grid->bounds.height;
    int32_t last = WITS_MIN(nearest->max_radius, WITS_MAX(width, height));
    // A ring of hexagons is squashed, so a later one may still hold a nearer cell.
    double best = INFINITY, squash = grid->hexagons.layout ? 0.5 : 1;
    int64_t cells = 0;
    nearest->count = 0;
    for (int32_t radius = 0; radius <= last && squash * radius * radius <= best; radius++) {
        Area ring = grow_area(grid, (Area){nearest->centre, nearest->centre}, radius, radius);
        for (int32_t row = spot_y(ring.first); row <= spot_y(ring.last); row++) {
            bool is_whole = abs(row - y) == radius;
            int32_t first = is_whole ? spot_x(ring.first) : x - radius;
            for (int32_t column = first; column <= spot_x(ring.last);
                 column += is_whole ? 1 : 2 * radius, cells++)
                if (column >= 1)
                    consider(grid, nearest, make_spot(column, row), &best);
        }
    }
    nearest->ticks = 1 + cells / CELLS_PER_TICK;
}
