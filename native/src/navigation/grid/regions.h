/// Which cells of a grid are connected.
#ifndef WITS_SRC_NAVIGATION_GRID_REGIONS_H
#define WITS_SRC_NAVIGATION_GRID_REGIONS_H

#include "navigation/grid/grid.h"

void wits_regions_free(Regions *regions);

/// Notes that the connections of an area's cells may have changed.
void wits_regions_outdate(Regions *regions, Area area);

/// About how many ticks it would take to make the regions exact.
int64_t wits_regions_price(const WitsGrid *grid);

/// Works toward exact regions for at most `*ticks`, and lessens them. False when memory runs out.
bool wits_regions_repair(WitsGrid *grid, int64_t *ticks);

/// False only if no path joins two open cells.
bool wits_regions_may_connect(const WitsGrid *grid, PackedCell a, PackedCell b);

#endif
