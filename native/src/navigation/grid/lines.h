/// Straight lines across a grid.
#ifndef WITS_SRC_NAVIGATION_GRID_LINES_H
#define WITS_SRC_NAVIGATION_GRID_LINES_H

#include "navigation/grid/grid.h"

typedef bool (*StepTest)(void *context, PackedCell from, Direction direction);

/// Whether `test` allows every step of the straight line between two cells' centres.
bool wits_follow_line(const WitsGrid *grid, PackedCell from, PackedCell to, StepTest test,
                      void *context);

#endif
