/// The parts of an edit, for code that changes many of a grid's cells at once.
#ifndef WITS_SRC_NAVIGATION_GRID_EDITING_H
#define WITS_SRC_NAVIGATION_GRID_EDITING_H

#include "navigation/grid/grid.h"

// cells.c

/// Makes room for weights, in the grid's views too.
bool wits_grid_reserve_weights(WitsGrid *grid);

/// These two change one cell, and return whether it differed. The edit must then be finished.
bool wits_grid_put_open(WitsGrid *grid, PackedCell packed, bool open);
bool wits_grid_put_weight(WitsGrid *grid, PackedCell packed, float weight);

/// What an edit has changed.
enum {
    CHANGED_WALLS = 1,
    CHANGED_WEIGHTS = 2,
    CHANGED_EDGES = 4,
    CHANGED_TERRAIN = 8,
    CHANGED_ALL = 15,
};

/// Brings everything that depends on an area's cells in step with them.
void wits_grid_finish_edit(WitsGrid *grid, Area area, uint32_t changes);

// edges.c

/// Makes room for barred edges, in the grid's views too.
bool wits_grid_reserve_edges(WitsGrid *grid);

/// Like wits_grid_put_open. Directions that leave the grid are dropped.
bool wits_grid_put_barred(WitsGrid *grid, PackedCell packed, uint32_t directions);

/// Works out `closed` for an area.
void wits_edges_refresh(WitsGrid *grid, Area area);

/// Refuses an edge whose cells are not neighbours within the bounds.
WitsStatus wits_check_edge(WitsRect bounds, WitsEdge edge, WitsError *error);

// terrain.c

/// The number that cells of a terrain hold, which is added if it is new.
WitsStatus wits_grid_number_terrain(WitsGrid *grid, const char *name, uint8_t *number,
                                    WitsError *error);

// views.c

void wits_views_follow_edit(WitsGrid *base, Area area);

/// Follows a change of bounds or of moves.
void wits_views_follow_layout(WitsGrid *base);

#endif
