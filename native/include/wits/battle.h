/// Turn-based battles between two teams, with rules that a scenario defines as data.
///
/// Skills, statuses and unit types are numbered in the order of the scenario's lists.
#ifndef WITS_BATTLE_H
#define WITS_BATTLE_H

#include "wits/document.h"

enum {
    WITS_SCENARIO_VERSION = 1,
    WITS_MAX_SCENARIO_BYTES = 16 * 1024 * 1024, ///< Hosts check it before they parse the JSON.
    WITS_MAX_UNITS = 64,                        ///< In a scenario's list, and in one battle.
    WITS_MAX_SKILLS = 4096,
    WITS_MAX_STATUSES = 1024,
    WITS_MAX_ELEMENTS = 32,
    WITS_MAX_FORMULA_DEPTH = 64,
    WITS_MAX_ACTIVE_STATUSES = 16, ///< On one unit; a further one replaces the shortest.
    WITS_TEAMS = 2,
};

/// The rules and rosters of a `.wbattle` file. It never changes, so battles may share it.
typedef struct WitsScenario WitsScenario;

/// Errors name the field, as in "skills[2].mp_cost". The document is not needed afterwards.
WITS_API WitsStatus wits_scenario_create(const WitsDocument *document, WitsScenario **scenario,
                                         WitsError *error);

WITS_API void wits_scenario_destroy(WitsScenario *scenario);

/// After which a battle is a draw.
WITS_API int32_t wits_scenario_max_rounds(const WitsScenario *scenario);

typedef enum WitsStat {
    WITS_STAT_MAX_HP,
    WITS_STAT_MAX_MP,
    WITS_STAT_ATTACK,
    WITS_STAT_DEFENSE,
    WITS_STAT_MAGIC,
    WITS_STAT_RESISTANCE,
    WITS_STAT_SPEED,
    WITS_STAT_ACCURACY,
    WITS_STAT_EVASION,
    WITS_STAT_CRITICAL,
    WITS_STAT_DAMAGE_TAKEN,
    WITS_STAT_MOVE, ///< Movement points a turn, on a map.
    WITS_STAT_COUNT,
} WitsStat;

/// The name of a stat in scenario files, or NULL.
WITS_API const char *wits_stat_name(WitsStat stat);

typedef struct WitsActiveStatus {
    int32_t status;
    int32_t turns;     ///< How many more of its bearer's turns it lasts.
    int32_t hp_change; ///< At the start of each of them; fixed when the status was applied.
} WitsActiveStatus;

/// A unit in a battle. It has fallen when its `hp` is 0.
typedef struct WitsUnit {
    int32_t type, team;
    int32_t hp, mp;
    double stats[WITS_STAT_COUNT]; ///< With passives and statuses applied.
    WitsActiveStatus statuses[WITS_MAX_ACTIVE_STATUSES];
    int32_t status_count;
    bool stunned, silenced;
    WitsCell cell; ///< On a map, its top left one.
    int32_t size;
} WitsUnit;

/// A legal choice for the acting unit.
typedef struct WitsAction {
    int32_t skill; ///< -1 to wait. Without a map, that is offered only when nothing else is legal.
    /// A unit, or -1 for a skill that takes a whole team. In an area, the one with the fewest HP.
    int32_t target;
    WitsCell destination, aim; ///< On a map: where it walks first, and the cell that it aims at.
} WitsAction;

typedef enum WitsEventKind {
    WITS_EVENT_ROUND,          ///< Round `amount` begins.
    WITS_EVENT_SKILL,          ///< `unit` uses `skill`, which is -1 for waiting.
    WITS_EVENT_MISS,           ///< `skill` misses `unit`.
    WITS_EVENT_DAMAGE,         ///< `unit` loses `amount` HP to `skill`, `status` or else terrain.
    WITS_EVENT_CRITICAL,       ///< The same, as a critical hit.
    WITS_EVENT_HEAL,           ///< `unit` gains `amount` HP from `skill` or `status`.
    WITS_EVENT_MP,             ///< `unit` gains `amount` MP from `skill`.
    WITS_EVENT_STATUS_ADDED,   ///< `unit` gains `status` for `amount` turns.
    WITS_EVENT_STATUS_REMOVED, ///< `unit` loses `status`.
    WITS_EVENT_STUNNED,        ///< `unit` loses its turn.
    WITS_EVENT_FALL,
    WITS_EVENT_REVIVE,    ///< `unit` rises with `amount` HP.
    WITS_EVENT_MOVE,      ///< `unit` walks `amount` steps.
    WITS_EVENT_HOLD,      ///< `unit`'s team has held its objective for `amount` rounds.
    WITS_EVENT_OBJECTIVE, ///< `unit`'s team has met its objective.
} WitsEventKind;

/// Something for a game to show. Fields that do not apply are -1, or 0 for the amount.
typedef struct WitsEvent {
    WitsEventKind kind;
    int32_t unit, skill, status, amount;
} WitsEvent;

typedef struct WitsBattleState {
    int32_t round;  ///< From 1.
    int32_t actor;  ///< The unit that must choose, or -1 once the battle is over.
    int32_t winner; ///< A team, or -1 while it runs and after a draw.
    int32_t unit_count;
    int32_t turns; ///< How many actions have been taken.
} WitsBattleState;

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
