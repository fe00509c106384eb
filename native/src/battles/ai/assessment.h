/// How each unit stands at a choice. The state's and the candidates' features both draw on it.
#ifndef WITS_SRC_BATTLES_AI_ASSESSMENT_H
#define WITS_SRC_BATTLES_AI_ASSESSMENT_H

#include "battles/ai/ai.h"

/// HP is counted in the battle's mean hits. A fallen unit has only its `wait`.
typedef struct Assessment {
    double helped, harmed; ///< By its statuses, over their remaining turns.
    double tick;           ///< The HP that they give or take at its next turn.
    double exposure;       ///< The share of a blow that it can expect to take.
    double ready;          ///< The share of its skills that it could use at its next turn.
    bool can_revive;       ///< Likewise.
    int32_t wait;          ///< How many turns come before its next turn.
    double imminence;      ///< 1 if it acts next, and less for each turn that comes first.
    /// What comes before its next turn: the threat of its foes and friends, and its healers.
    double blows_first, friends_first, heals_first;
} Assessment;

/// Writes one for each unit. The next round's order is taken to be this one's.
void wits_assess_units(const Ai *ai, Assessment *assessments);

#endif
