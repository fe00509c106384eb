/// Choosing actions in a battle: fixed policies, what a ranker model sees, and the model itself.
#ifndef WITS_RANKER_H
#define WITS_RANKER_H

#include "wits/battle.h"
#include "wits/model.h"

enum {
    WITS_SKILL_HISTORY = 4,
    WITS_ACTOR_IDS = 1 + WITS_SKILL_HISTORY, ///< Its unit type, then the skills it used last.
    WITS_CANDIDATE_IDS = 2,                  ///< The skill, then the target's unit type.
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

/// Scores each candidate by one of the three fixed policies and returns the index of the best, the
/// first among equals, or -1 once the battle is over. `scores` may be NULL. The random policy draws
/// from the seed and the turn, apart from the battle's own chances.
WITS_API int32_t wits_policy_choose(const WitsBattle *battle, WitsPolicy policy, float *scores);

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
typedef struct WitsPlaceWeights {
    double exposure, wounded_exposure, peril, hazard, bunching;
    double too_far, impatience, too_near, straying, objective_far;
    double cover, holding, contesting;
} WitsPlaceWeights;

WITS_API WitsPlaceWeights wits_place_weights(void);

/// What a ranker sees.
typedef struct WitsFeatures {
    int32_t state_count, candidate_count;
    /// Names them. A model records it, and is refused by a library whose features differ.
    const char *schema;
} WitsFeatures;

/// A battle on a map has further features, and so needs a model of its own.
WITS_API WitsFeatures wits_ranker_features(bool on_map);

/// Where to write a ranker's inputs. An id is a skill's or unit type's number plus 1, or 0 for
/// none.
typedef struct WitsObservation {
    float *state;           ///< The state's features, for each battle.
    int64_t *actor_ids;     ///< WITS_ACTOR_IDS for each battle.
    float *candidates;      ///< A candidate's, for each candidate.
    int64_t *candidate_ids; ///< WITS_CANDIDATE_IDS for each candidate.
} WitsObservation;

/// Describes the choice in a battle that is not over, from the acting unit's side.
WITS_API void wits_battle_observe(const WitsBattle *battle, WitsObservation observation);

/// A model applied to one scenario; both must outlive it. Skills and units are matched by id, and
/// those that the model has not seen are judged by their features alone.
typedef struct WitsRanker WitsRanker;

/// Fails unless the model is a ranker that was trained on this library's features.
WITS_API WitsStatus wits_ranker_create(WitsModel *model, const WitsScenario *scenario,
                                       WitsRanker **ranker, WitsError *error);

WITS_API void wits_ranker_destroy(WitsRanker *ranker);

/// Like `wits_policy_choose`, by the model.
WITS_API WitsStatus wits_ranker_choose(WitsRanker *ranker, const WitsBattle *battle,
                                       int32_t *choice, float *scores, WitsError *error);

/// Who chooses for a team.
typedef struct WitsPlayer {
    WitsPolicy policy;
    WitsRanker *ranker;                    ///< For WITS_POLICY_RANKER.
    const WitsScriptWeights *weights;      ///< For WITS_POLICY_SCRIPTED; NULL for its own.
    const WitsPlaceWeights *place_weights; ///< Likewise. Only `wits_battles_play` heeds them.
} WitsPlayer;

/// Like `wits_policy_choose`, for any player but the host.
WITS_API WitsStatus wits_player_choose(const WitsPlayer *player, const WitsBattle *battle,
                                       int32_t *choice, WitsError *error);

/// Where a battle of a batch stands.
typedef struct WitsProgress {
    int32_t candidate_count; ///< 0 once it is over.
    int32_t team;            ///< That must choose, or -1.
    int32_t winner;
    int32_t round;
    float hp_share[WITS_TEAMS]; ///< Each team's HP over its maximum.
} WitsProgress;

/// Plays each battle until it is over or the host must choose. If `choices` is not NULL, each
/// battle first takes the candidate that it gives. There is one player for each team.
WITS_API WitsStatus wits_battles_play(WitsBattle *const *battles, int32_t count,
                                      const int32_t *choices, const WitsPlayer *players,
                                      WitsProgress *progress, WitsError *error);

/// Writes the candidate that a player would take in each battle, and takes none.
WITS_API WitsStatus wits_battles_suggest(WitsBattle *const *battles, int32_t count,
                                         const WitsPlayer *player, int32_t *choices,
                                         WitsError *error);

/// Observes each battle, one after another in the same arrays.
WITS_API void wits_battles_observe(WitsBattle *const *battles, int32_t count,
                                   WitsObservation observation);

#endif
