/// Cheap trials that tell what kind of game this is, without knowing which.
#ifndef WITS_SRC_GAMES_GENERAL_PROBE_H
#define WITS_SRC_GAMES_GENERAL_PROBE_H

#include "wits/generalist.h"

/// Makes a thinker that spends half of a move's `work` on the trials.
WitsStatus wits_start_probing(const WitsGame *game, int64_t work, uint64_t seed,
                              WitsThinker **thinker, WitsError *error);

/// Writes the WITS_PROBES numbers that such a thinker has found.
void wits_read_probes(const WitsThinker *thinker, float *probes);

#endif
