/// Sweeps: many algorithms make the same trips, to learn which suits which.
#ifndef WITS_SWEEP_H
#define WITS_SWEEP_H

#include "wits/agent.h"

/// Writes, trip by trip, the walk of each algorithm: just what `wits_agent_walk_many` would give.
/// Where many are `lrta` and the grid is of plain squares, it is several times faster, and takes
/// 21 bytes a cell while it runs. Unless `max_work` is 0, any other algorithm's walk is left
/// IN_PROGRESS once it has taken that many units.
WITS_API WitsStatus wits_sweep(const WitsGrid *grid, const WitsAlgorithm *algorithms,
                               int32_t algorithm_count, const WitsTrip *trips, int32_t trip_count,
                               int64_t max_work, uint64_t seed, WitsWalk *walks, WitsError *error);

#endif
