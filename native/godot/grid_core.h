/// The native half of WitsGrid. Its methods are in four files: cells, features, paths and maps.
#ifndef WITS_GODOT_GRID_CORE_H
#define WITS_GODOT_GRID_CORE_H

#include "binding.h"

typedef struct GridCore {
    Instance instance;
    WitsGrid *grid;
    WitsSearch *search;
    WitsMap *map; ///< The terrain and markers of a loaded map, or NULL.
    WitsLayout layout;
    WitsRect region;         ///< As last set; the grid takes it on at `update()`.
    GdTransform2D transform; ///< From points to positions.
    GdValue compute_cost;    ///< The StringName of the method that a script may override.
    bool dirty;
    bool is_in_script; ///< A search is waiting for `_compute_cost`, which may only read cells.
    WitsCell *cells;   ///< Room for a query's result.
    int32_t cell_capacity;
} GridCore;

/// Whether the grid may be searched or edited; if not, logs why.
bool grid_check_idle(const GridCore *self);

/// The same, but also refuses a grid that awaits `update()`.
bool grid_check_ready(const GridCore *self);

/// Whether the grid is up to date and holds the cell; if not, logs why.
bool grid_check_cell(const GridCore *self, WitsCell cell);

static inline GdVector2 grid_position(const GridCore *self, WitsPoint point) {
    const GdTransform2D *t = &self->transform;
    float x = point.x, y = point.y;
    return (GdVector2){t->origin.x + (t->x.x * x + t->y.x * y),
                       t->origin.y + (t->x.y * x + t->y.y * y)};
}

static inline GdVector2 grid_centre(const GridCore *self, WitsCell cell) {
    return grid_position(self, self->layout.hexagons ? wits_grid_point(self->grid, cell)
                                                     : (WitsPoint){(float)cell.x, (float)cell.y});
}

/// Takes on a layout, unless it is invalid.
WitsStatus grid_set_layout(GridCore *self, WitsLayout layout, WitsError *error);

/// The cell that a position lies in. NaN gives a cell outside every grid.
static inline WitsCell grid_cell_at(const GridCore *self, GdVector2 position) {
    return wits_layout_cell_at(&self->layout, self->grid, (WitsPoint){position.x, position.y});
}

extern const Method GRID_CELL_METHODS[], GRID_FEATURE_METHODS[], GRID_PATH_METHODS[],
    GRID_MAP_METHODS[];

#endif
