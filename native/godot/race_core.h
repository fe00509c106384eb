/// WitsRaceCore: the walkers of a playtest, on a grid of their own. race_core.c moves them, and
/// race_views.c tells what the editor shows of them.
#ifndef WITS_GODOT_RACE_CORE_H
#define WITS_GODOT_RACE_CORE_H

#include "binding.h"
#include "navigation/search/search.h"

typedef struct Walker {
    WitsAgent *agent; ///< NULL once it has been retired.
    WitsWalk walk;
    int32_t lane;
    Cells trail; ///< The start, and the cell after each step.
    bool is_scripted;
    Cells script; ///< For a scripted walker, where it is to be after each tick.
} Walker;

typedef struct RaceCore {
    Instance instance;
    WitsGrid *grid;
    WitsSearch *search;
    Walker *walkers;
    int32_t walker_count, walker_capacity;
} RaceCore;

/// The walker that an argument numbers, or NULL after logging that there is none.
Walker *race_walker(RaceCore *self, Arguments arguments, int32_t index);

/// Reads the algorithm in a String.
WitsStatus race_algorithm(const void *string, WitsAlgorithm *algorithm, WitsError *error);

extern const Method RACE_VIEW_METHODS[];

#endif
