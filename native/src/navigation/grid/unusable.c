/// Finding the parts of a grid that a unit cannot use.
#include "base/error.h"
#include "base/memory.h"
#include "navigation/grid/grid.h"

/// Makes each cell non-zero if any in the `size` by `size` square that starts at it is non-zero.
/// The square runs toward higher indices for a `step` of 1 and lower ones for -1, and what lies
/// outside the grid counts as `outside`.
static void spread(uint8_t *cells, WitsRect bounds, int32_t size, int32_t step, bool outside) {
    for (int32_t axis = 0; axis < 2; axis++) {
        int32_t lines = axis ? bounds.width : bounds.height,
                length = axis ? bounds.height : bounds.width;
        int32_t line_stride = axis ? 1 : bounds.width, stride = axis ? bounds.width : 1;
        for (int32_t line = 0; line < lines; line++) {
            int32_t reach = outside ? size - 1 : 0; // How many more cells the last set one covers.
            for (int32_t i = 0; i < length; i++) {
                uint8_t *cell =
                    &cells[line * line_stride + (step > 0 ? length - 1 - i : i) * stride];
                reach = *cell ? size : reach;
                *cell = reach > 0;
                reach -= reach > 0;
            }
        }
    }
}

/// Makes `cells` non-zero just in the grid's largest region; the first of equals.
static WitsStatus keep_largest_region(WitsGrid *grid, uint8_t *cells, WitsError *error) {
    WITS_TRY(wits_grid_update_regions(grid, error));
    size_t area = rect_area(grid->bounds);
    uint32_t *regions = wits_allocate(area + (size_t)grid->regions.count, sizeof *regions),
             largest = 0;
    if (!regions)
        return wits_no_memory(error);
    uint32_t *sizes = regions + area;
    wits_grid_read_regions(grid, regions);
    for (size_t i = 0; i < area; i++)
        sizes[regions[i]] += regions[i] != 0;
    for (uint32_t region = 1; region < (uint32_t)grid->regions.count; region++)
        largest = sizes[region] > sizes[largest] ? region : largest;
    for (size_t i = 0; i < area; i++)
        cells[i] = largest && regions[i] == largest;
    free(regions);
    return WITS_OK;
}

/// `anchors` is a grid of the same bounds, on which the unit is a single cell.
static WitsStatus find_covered(const WitsGrid *grid, int32_t size, WitsGrid *anchors,
                               uint8_t *cells, WitsError *error) {
    wits_grid_read_cells(grid, cells, NULL);
    spread(cells, grid->bounds, size, 1, true);
    WITS_TRY(wits_grid_set_moves(anchors, grid->diagonal_mode, WITS_METRIC_OCTILE, error));
    WITS_TRY(wits_grid_set_hexagons(anchors, grid->hexagons.layout, error));
    WITS_TRY(wits_grid_write_cells(anchors, cells, NULL, error));
    WITS_TRY(keep_largest_region(anchors, cells, error));
    spread(cells, grid->bounds, size, -1, false);
    return WITS_OK;
}

WitsStatus wits_grid_mark_unusable(const WitsGrid *grid, int32_t size, uint8_t mark, uint8_t *marks,
                                   WitsError *error) {
    if (size < 1)
        return wits_invalid(error, "size must be 1 or more, not %d", size);
    WitsGrid *anchors;
    WITS_TRY(wits_grid_create(grid->bounds, &anchors, error));
    uint8_t *covered = wits_allocate(rect_area(grid->bounds), 1);
    WitsStatus status =
        covered ? find_covered(grid, size, anchors, covered, error) : wits_no_memory(error);
    for (int32_t y = 1, i = 0; status == WITS_OK && y <= grid->bounds.height; y++)
        for (int32_t x = 1; x <= grid->bounds.width; x++, i++)
            marks[i] = grid_is_open(grid, pack_cell(x, y)) && !covered[i] ? mark : marks[i];
    free(covered);
    wits_grid_destroy(anchors);
    return status;
}
