/// Ranker models for a scenario's battles, and the features that they can read.
#ifndef WITS_RANKER_H
#define WITS_RANKER_H

#include "wits/choice.h"
#include "wits/scenario.h"

enum {
    WITS_ACTOR_IDS = 1 + WITS_SKILL_HISTORY, ///< Its unit type, then the skills it used last.
    WITS_CANDIDATE_IDS = 2,                  ///< The skill, then the target's unit type.
};

/// What a ranker sees.
typedef struct WitsFeatures {
    int32_t state_count, candidate_count;
    /// Names them. A model records it, and is refused by a library whose features differ.
    const char *schema;
} WitsFeatures;

/// A battle on a map has further features, and so needs a model of its own.
WITS_API WitsFeatures wits_ranker_features(bool on_map);

/// A model applied to one scenario; both must outlive it. Skills and units are matched by id, and
/// those that the model has not seen are judged by their features alone.
typedef struct WitsRanker WitsRanker;

/// Fails unless the model is a ranker that was trained on this library's features.
WITS_API WitsStatus wits_ranker_create(WitsModel *model, const WitsScenario *scenario,
                                       WitsRanker **ranker, WitsError *error);

WITS_API void wits_ranker_destroy(WitsRanker *ranker);

#endif
