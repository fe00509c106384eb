/// A playtest: agents that walk on one map a tick at a time, and keep their trails.
#ifndef WITS_RACE_H
#define WITS_RACE_H

#include "wits/agent.h"
#include "wits/map.h"

enum {
    /// A kind of heat beside those of WitsKnowledge: how often agents came back to a cell.
    WITS_HEAT_REVISITS = -1,
};

typedef struct WitsRaceEntry {
    int32_t lane; ///< The agents of one lane share a heat map.
    WitsAlgorithm algorithm;
    WitsCell start, goal;
    bool is_scripted; ///< It makes only the moves of `wits_race_extend_script`.
} WitsRaceEntry;

typedef struct WitsRaceProgress {
    WitsWalk walk;
    const WitsCell *trail; ///< The start, and the cell after each step. Valid until the next tick.
    int32_t trail_length;
} WitsRaceProgress;

/// Its agents are numbered from 0, in the order in which they were added.
typedef struct WitsRace WitsRace;

/// Returns NULL when memory runs out.
WITS_API WitsRace *wits_race_create(void);

WITS_API void wits_race_destroy(WitsRace *race);

/// The grid that it walks on, which lives as long as the race.
WITS_API const WitsGrid *wits_race_grid(const WitsRace *race);

/// Drops every agent, and starts again on a map.
WITS_API WitsStatus wits_race_reset(WitsRace *race, const WitsMap *map, WitsError *error);

/// Changes the map under the agents.
WITS_API WitsStatus wits_race_edit_map(WitsRace *race, const WitsMap *map, WitsError *error);

WITS_API WitsStatus wits_race_add(WitsRace *race, const WitsRaceEntry *entry, int32_t *number,
                                  WitsError *error);

/// Tells a scripted agent where it is to be after each further tick.
WITS_API WitsStatus wits_race_extend_script(WitsRace *race, int32_t number, const WitsCell *cells,
                                            int32_t count, WitsError *error);

/// Stops an agent for good, and frees all of it but its trail.
WITS_API WitsStatus wits_race_retire(WitsRace *race, int32_t number, WitsError *error);

/// Plays up to this many ticks, and returns how many it played before no agent could move.
WITS_API int32_t wits_race_step(WitsRace *race, int32_t ticks, int32_t work_per_move);

WITS_API bool wits_race_can_step(const WitsRace *race);

WITS_API WitsStatus wits_race_progress(const WitsRace *race, int32_t number,
                                       WitsRaceProgress *progress, WitsError *error);

/// Adds the heat of a lane's agents to `amounts`, which has a number for each cell, row by row.
WITS_API WitsStatus wits_race_add_heat(const WitsRace *race, int32_t lane, int32_t kind,
                                       double *amounts, WitsError *error);

#endif
