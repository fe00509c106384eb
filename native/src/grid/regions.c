/// Connected regions: labelled run by run, then kept up to date around each edit.
#include "base/error.h"
#include "base/memory.h"
#include "grid/grid.h"

static uint32_t find_root(const Regions *regions, uint32_t label) {
    while (regions->parents[label] != label)
        label = regions->parents[label];
    return label;
}

/// Joins two regions under the lower root, shortening the way there, and returns that root.
static uint32_t join(Regions *regions, uint32_t a, uint32_t b) {
    uint32_t root_a = find_root(regions, a), root_b = find_root(regions, b);
    uint32_t root = WITS_MIN(root_a, root_b);
    regions->parents[root_a] = regions->parents[root_b] = root;
    regions->parents[a] = regions->parents[b] = root;
    return root;
}

/// Returns 0 when memory runs out.
static uint32_t new_label(Regions *regions) {
    if (!WITS_RESERVE(regions->parents, regions->capacity, regions->count + 1))
        return 0;
    uint32_t label = (uint32_t)regions->count++;
    return regions->parents[label] = label;
}

/// The first position from `x` on that is open, or solid; `end` if there is none before it.
static int32_t next_position(const BitLines *rows, int32_t y, int32_t x, int32_t end, bool open) {
    for (; x < end; x = (x | 63) + 1) {
        uint64_t word = rows->open[y * rows->stride + (x >> 6)];
        uint64_t ahead = (open ? word : ~word) >> (x & 63);
        if (ahead)
            return WITS_MIN(x + wits_lowest_bit(ahead), end);
    }
    return end;
}

/// Labels the open cells from `first` up to `end` of row `y`, joining the runs that touch them.
static bool label_run(WitsGrid *grid, int32_t y, int32_t first, int32_t end) {
    Regions *regions = &grid->regions;
    // Every mode but this one allows a diagonal only where two straight steps would do as well.
    int32_t reach = grid->diagonal_mode == WITS_DIAGONAL_ALWAYS;
    uint32_t label = 0;
    for (int32_t x = first - reach, limit = end + reach;
         (x = next_position(&grid->rows, y - 1, x, limit, true)) < limit;
         x = next_position(&grid->rows, y - 1, x, limit, false)) {
        uint32_t above = regions->labels[grid_index(grid, make_spot(x, y - 1))];
        label = join(regions, label ? label : above, above);
    }
    label = label ? label : new_label(regions);
    uint32_t *labels = regions->labels + grid_index(grid, make_spot(first, y));
    for (int32_t i = 0; i < end - first; i++)
        labels[i] = label;
    return label;
}

static bool label_all(WitsGrid *grid) {
    Regions *regions = &grid->regions;
    if (!regions->labels)
        regions->labels = wits_allocate(rect_area(grid->bounds), sizeof(uint32_t));
    if (!regions->labels)
        return false;
    regions->count = 1;
    int32_t limit = grid->bounds.width + 1;
    for (int32_t y = 1; y <= grid->bounds.height; y++) {
        for (int32_t x = 1; (x = next_position(&grid->rows, y, x, limit, true)) < limit;) {
            int32_t end = next_position(&grid->rows, y, x, limit, false);
            if (!label_run(grid, y, x, end))
                return false;
            x = end;
        }
    }
    // A parent is never higher than its child, so one pass points every label at its root.
    for (int32_t label = 1; label < regions->count; label++)
        regions->parents[label] = regions->parents[regions->parents[label]];
    return true;
}

WitsStatus wits_grid_update_regions(WitsGrid *grid, WitsError *error) {
    if (!grid->regions.exact && !label_all(grid)) {
        wits_regions_drop(&grid->regions);
        return wits_no_memory(error);
    }
    grid->regions.exact = true;
    return WITS_OK;
}

void wits_regions_drop(Regions *regions) {
    free(regions->labels);
    free(regions->parents);
    *regions = (Regions){0};
}

static void follow_opening(WitsGrid *grid, Spot spot) {
    Regions *regions = &grid->regions;
    uint32_t label = 0;
    for (uint32_t moves = grid_moves(grid, spot); moves; moves &= moves - 1) {
        Spot neighbour = spot_step(spot, (Direction)wits_lowest_bit(moves));
        uint32_t other = regions->labels[grid_index(grid, neighbour)];
        label = join(regions, label ? label : other, other);
    }
    // Toggling a lone cell would otherwise use up labels without end.
    if (!label && (size_t)regions->count <= rect_area(grid->bounds))
        label = new_label(regions);
    if (label)
        regions->labels[grid_index(grid, spot)] = label;
    else
        wits_regions_drop(regions);
}

static void follow_closing(WitsGrid *grid, Spot spot) {
    uint32_t pattern = grid_pattern(grid, spot), open = 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        open |= (uint32_t)grid_is_open(grid, spot_step(spot, direction)) << direction;
    grid->regions.exact = wits_ring_connects(grid, pattern, grid->moves[pattern], open);
}

void wits_regions_follow(WitsGrid *grid, Spot spot) {
    if (grid->regions.labels && grid_is_open(grid, spot))
        follow_opening(grid, spot);
    else if (grid->regions.exact)
        follow_closing(grid, spot);
}

static uint32_t region_at(const WitsGrid *grid, Spot spot) {
    const Regions *regions = &grid->regions;
    return regions->labels ? find_root(regions, regions->labels[grid_index(grid, spot)]) : 1;
}

bool wits_regions_may_connect(const WitsGrid *grid, Spot a, Spot b) {
    return region_at(grid, a) == region_at(grid, b);
}

uint32_t wits_grid_region(const WitsGrid *grid, WitsCell cell) {
    return wits_grid_is_solid(grid, cell) ? 0 : region_at(grid, grid_spot(grid, cell));
}

void wits_grid_read_regions(const WitsGrid *grid, uint32_t *regions) {
    for (int32_t y = 1; y <= grid->bounds.height; y++)
        for (Spot spot = make_spot(1, y); spot_x(spot) <= grid->bounds.width; spot++)
            *regions++ = grid_is_open(grid, spot) ? region_at(grid, spot) : 0;
}
