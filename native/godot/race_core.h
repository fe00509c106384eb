/// WitsRaceCore: a playtest. race_core.c moves its agents, and race_views.c tells what the editor
/// shows of them.
#ifndef WITS_GODOT_RACE_CORE_H
#define WITS_GODOT_RACE_CORE_H

#include "binding.h"

typedef struct RaceCore {
    Instance instance;
    WitsRace *race;
    WitsSearch *search;
} RaceCore;

/// Reads the algorithm in a String.
WitsStatus race_algorithm(const void *string, WitsAlgorithm *algorithm, WitsError *error);

extern const Method RACE_VIEW_METHODS[];

#endif
