/// What one agent has seen of a grid. It takes every other cell to be open, with weight 1.
#ifndef WITS_SRC_NAVIGATION_SEARCH_FOG_H
#define WITS_SRC_NAVIGATION_SEARCH_FOG_H

#include "navigation/search/cell_table.h"
#include "wits/search.h"

typedef struct Fog {
    /// For each tile of 4×4 cells that it has seen any of: a bit for each one seen, and above
    /// those, a bit for each that was then solid.
    CellTable tiles;
} Fog;

bool wits_fog_has_seen(const Fog *fog, PackedCell packed);

bool wits_fog_has_wall(const Fog *fog, PackedCell packed);

/// The steps from a cell that seem legal.
uint32_t wits_fog_moves(const Fog *fog, const WitsGrid *grid, PackedCell packed);

/// Sees the cells within a radius that no wall hides, and returns the ticks that it took; or -1
/// when memory runs out.
int64_t wits_fog_look(Fog *fog, const WitsGrid *grid, PackedCell eye, int32_t radius);

#endif
