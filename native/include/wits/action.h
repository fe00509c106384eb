/// What the rules of a battle take and give: actions, events, and where the battle stands.
#ifndef WITS_ACTION_H
#define WITS_ACTION_H

#include "wits/base.h"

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

#endif
