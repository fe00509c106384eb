/// WitsCrowdCore: the agents of one WitsWorld2D, addressed by arrays of ids, in the grid's
/// positions. crowd_core.c changes them, and crowd_views.c reads them.
#ifndef WITS_GODOT_CROWD_CORE_H
#define WITS_GODOT_CROWD_CORE_H

#include "grid_core.h"

typedef struct CrowdCore {
    Instance instance;
    GridCore *grid;
    WitsCrowd *crowd; ///< NULL until there is a grid.
} CrowdCore;

/// Whether the crowd has a grid; if not, logs that.
bool crowd_is_ready(const CrowdCore *self);

/// The ids in the first argument; none while the crowd has no grid.
const WitsMemberId *crowd_ids(const CrowdCore *self, Arguments arguments, int64_t *count);

#define IDS {"ids", GD_PACKED_INT64_ARRAY}

extern const Method CROWD_VIEW_METHODS[];

#endif
