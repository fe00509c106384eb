/// What a host holds: a battle, its field and its candidates, kept in step with each other.
#ifndef WITS_SRC_BATTLES_MATCH_MATCH_H
#define WITS_SRC_BATTLES_MATCH_MATCH_H

#include "battles/ai/ai.h"
#include "wits/player.h"
#include "wits/tactics.h"

struct WitsBattle {
    WitsBattleSettings settings;
    Battle battle;
    Battlefield *field; ///< NULL without a map.
    Ai ai;
};

/// The team that must choose, or -1.
static inline int32_t acting_team(const Battle *battle) {
    return battle->state.actor < 0 ? -1 : actor_of(battle)->state.team;
}

/// Finds the acting unit's candidates anew.
void wits_list_candidates(WitsBattle *match);

/// One that plays on as the first would and defers no choice, or NULL. On a map it has the turn's
/// candidates but not the destinations behind them, until `wits_list_candidates` or its next turn.
WitsBattle *wits_copy_match(const WitsBattle *from);

/// Returns how many bytes the state takes, and writes them unless `bytes` is NULL.
size_t wits_save_match(const WitsBattle *match, uint8_t *bytes);

WitsStatus wits_load_match(const WitsScenario *scenario, const uint8_t *bytes, size_t size,
                           WitsBattle **match, WitsError *error);

#endif
