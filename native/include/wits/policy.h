/// The fixed ways to choose an action in a battle, and their weights.
#ifndef WITS_POLICY_H
#define WITS_POLICY_H

#include "wits/base.h"

enum {
    WITS_SHORTLIST = 32,           ///< The most candidates that a turn on a map has.
    WITS_MAX_CANDIDATES = 1 << 20, ///< The same, once it has been widened.
};

typedef enum WitsPolicy {
    WITS_POLICY_RANDOM,   ///< A random usable skill on a random legal target.
    WITS_POLICY_GREEDY,   ///< The most HP taken from enemies or given to allies at once.
    WITS_POLICY_SCRIPTED, ///< Focuses fire, heals the dying, keeps buffs up and controls threats.
    WITS_POLICY_RANKER,
    WITS_POLICY_HOST, ///< The caller chooses.
} WitsPolicy;

/// Reads "random", "greedy" or "scripted".
WITS_API WitsStatus wits_policy_parse(const char *text, WitsPolicy *policy, WitsError *error);

/// What WITS_POLICY_SCRIPTED gives for each thing that a candidate is expected to do. `waste` and
/// `mp_spent` count against it.
typedef struct WitsScriptWeights {
    double damage, focus, kills, kill_worth, over_time;
    double healing, rescue, revival, relief;
    double control, buff, debuff;
    double mp_gain, waste, mp_spent;
} WitsScriptWeights;

/// The weights that WITS_POLICY_SCRIPTED plays by, unless a WitsPlayer brings others.
WITS_API WitsScriptWeights wits_script_weights(void);

/// What it gives, on a map, for each trait of a destination. The last three count for it.
typedef struct WitsMoveWeights {
    double exposure, wounded_exposure, peril, hazard, bunching;
    double too_far, impatience, too_near, straying, objective_far;
    double cover, holding, contesting;
} WitsMoveWeights;

WITS_API WitsMoveWeights wits_move_weights(void);

#endif
