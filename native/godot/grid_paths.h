/// What the paths of a WitsGridCore share with the agents that walk on it.
#ifndef WITS_GODOT_GRID_PATHS_H
#define WITS_GODOT_GRID_PATHS_H

#include "grid_core.h"

/// A function that calls the script's `_compute_cost`, with the grid as its context; or NULL.
WitsStepLength grid_scripted_length(GridCore *self);

#endif
