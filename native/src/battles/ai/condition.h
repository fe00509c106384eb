/// How each fighter stands at a choice. The state's and the candidates' features both draw on it.
#ifndef WITS_SRC_BATTLES_AI_CONDITION_H
#define WITS_SRC_BATTLES_AI_CONDITION_H

#include "battles/rules/battle.h"

/// HP is counted in the battle's usual hits. A fallen fighter has only its `wait`.
typedef struct Condition {
    double helped, harmed; ///< By its statuses, over their remaining turns.
    double tick;           ///< The HP that they give or take at its next turn.
    double exposure;       ///< The share of a blow that it can expect to take.
    double ready;          ///< The share of its skills that it could use at its next turn.
    bool can_revive;       ///< Likewise.
    int32_t wait;          ///< How many places in the order come before its next turn.
    double imminence;      ///< 1 if it acts next, and less for each turn that comes first.
    /// What comes before its next turn: the threat of its foes and friends, and its healers.
    double blows_first, friends_first, heals_first;
} Condition;

/// Writes one for each fighter. The next round's order is taken to be this one's.
void wits_assess_fighters(const WitsBattle *battle, Condition *conditions);

#endif
