/// Turn-based battles between two teams, with rules that a scenario defines as data.
#ifndef WITS_BATTLE_H
#define WITS_BATTLE_H

#include "wits/action.h"
#include "wits/scenario.h"

/// Start from `wits_default_battle_settings`.
typedef struct WitsBattleSettings {
    uint64_t seed;
    /// Multiplies each team's `stat_scale`; training uses it to keep a battle close.
    double stat_scale[WITS_TEAMS];
    /// On a map, leaves the work of finding each turn's candidates to `wits_battle_think`.
    bool defers_choices;
} WitsBattleSettings;

/// A battle in progress. Its seed and its actions determine it wholly.
typedef struct WitsBattle WitsBattle;

WITS_API WitsBattleSettings wits_default_battle_settings(uint64_t seed);

/// Draws the line-ups and plays up to the first choice. The scenario must outlive the battle.
WITS_API WitsStatus wits_battle_create(const WitsScenario *scenario,
                                       const WitsBattleSettings *settings, WitsBattle **battle,
                                       WitsError *error);

WITS_API void wits_battle_destroy(WitsBattle *battle);

WITS_API WitsBattleState wits_battle_state(const WitsBattle *battle);

/// NULL for an index that names no unit. The first team's units come first.
WITS_API const WitsUnit *wits_battle_unit(const WitsBattle *battle, int32_t index);

/// How many more rounds must begin before a unit may use a skill again; 0 if it is ready.
WITS_API int32_t wits_battle_cooldown(const WitsBattle *battle, int32_t unit, int32_t skill);

/// The units in the order in which they act this round.
WITS_API const int32_t *wits_battle_order(const WitsBattle *battle);

/// The acting unit's legal choices: at least one until the battle is over.
WITS_API const WitsAction *wits_battle_candidates(const WitsBattle *battle, int32_t *count);

/// Takes the candidate with this index and plays up to the next choice.
WITS_API WitsStatus wits_battle_act(WitsBattle *battle, int32_t candidate, WitsError *error);

/// What happened in the last call that played the battle on.
WITS_API const WitsEvent *wits_battle_events(const WitsBattle *battle, int32_t *count);

/// A digest of the battle's state, for checking that two machines agree.
WITS_API uint64_t wits_battle_hash(const WitsBattle *battle);

#endif
