/// Search for any game, a slice at a time.
///
/// A step of search costs the rules' `step_work`, and a position shown to a model costs that
/// model's work. The result depends on the settings alone, never on how the work was sliced.
#ifndef WITS_THINKER_H
#define WITS_THINKER_H

#include "wits/advisor.h"

enum {
    WITS_MAX_SEARCH_DEPTH = 1024,
    WITS_VISIT_SLOTS = 16384,
};

typedef enum WitsMethod {
    /// MCTS for a game of chance. Otherwise best-first for one player, and for two alpha-beta, or
    /// MCTS if the model has a policy.
    WITS_METHOD_AUTO,
    /// Looks for a whole solution of a puzzle, by the rules' `distance` and a model's policy. An
    /// opponent is taken to move at random.
    WITS_METHOD_BEST_FIRST,
    /// Looks ever deeper, by the rules' `estimate` or a model's value.
    WITS_METHOD_ALPHA_BETA,
    /// Samples lines of play, by random playouts or a model's policy and value.
    WITS_METHOD_MCTS,

    // The rest use no model.

    /// Open-loop expectimax tree search: like MCTS, but it judges where the tree ends.
    WITS_METHOD_OLETS,
    /// Rolling-horizon evolution: breeds lines of `max_depth` actions, against a random opponent.
    WITS_METHOD_EVOLUTION,
    /// Takes the action after which the game looks best.
    WITS_METHOD_ONE_STEP,
    WITS_METHOD_RANDOM,
} WitsMethod;

/// What a search wants beside winning. Each is a weight from 0 to 1,000,000.
typedef struct WitsObjectives {
    double score;   ///< Of the points gained.
    double explore; ///< Each earlier visit to a state on the way counts as this much `distance`.
    double survive; ///< Of a loss, where a win is 1. Best-first and alpha-beta never risk one.
} WitsObjectives;

/// Start from `wits_default_thinker_settings`.
typedef struct WitsThinkerSettings {
    WitsMethod method;
    int64_t work; ///< The search ends once it has spent this much.
    uint64_t seed;
    /// May be NULL, and must outlive the thinker. If it is unfit, or fails on the way, the search
    /// goes on without it and `wits_thinker_warning` says why.
    WitsModel *model;
    int32_t model_work; ///< If above 0, what a position costs in place of the model's own figure.
    /// Best-first takes the state with the least sum of its `distance`, the actions that led to it
    /// and the policy's surprise at them (-ln p), each times its weight.
    double distance_weight, length_weight, policy_weight;
    int32_t max_depth;  ///< How many actions ahead it may look, unless it is best-first.
    double exploration; ///< How much MCTS and OLETS favour actions that they have seldom tried.
    WitsObjectives objectives;
    /// For `explore`: the visits to each `visit_key`, by its remainder among WITS_VISIT_SLOTS. It
    /// may be NULL, and must outlive the thinker, as must the next.
    const uint16_t *visits;
    /// A line that evolution starts from, such as the rest of its last.
    const int32_t *hint;
    int32_t hint_length;
} WitsThinkerSettings;

/// What a search has found so far.
typedef struct WitsThought {
    bool is_done;
    /// The end is certain: a puzzle is solved or has no solution, or best play is known.
    bool is_proven;
    int32_t action; ///< The best so far. It is legal, or -1 if the game is over.
    double value;   ///< For the player to move, from -1, a loss, to 1, a win.
    /// Best-first gives the solution, or the way to the state that seems nearest to one, and
    /// evolution its best line. The others give `action` alone, unless they have solved a puzzle.
    /// It is valid until the next call.
    const int32_t *line;
    int32_t line_length;
    int32_t depth;    ///< How many actions ahead it has looked.
    int64_t work;     ///< Spent so far.
    int64_t expanded; ///< States whose actions were listed.
    int64_t judged;   ///< Positions shown to the model.
} WitsThought;

/// One search from one state.
typedef struct WitsThinker WitsThinker;

WITS_API WitsThinkerSettings wits_default_thinker_settings(void);

/// Copies the game, and does none of the work yet.
WITS_API WitsStatus wits_thinker_create(const WitsGame *game, const WitsThinkerSettings *settings,
                                        WitsThinker **thinker, WitsError *error);

WITS_API void wits_thinker_destroy(WitsThinker *thinker);

/// Searches on for `budget` work units. A slice may overrun by one step or one run of the model,
/// which the next slices repay. A failure, such as a mistake in a host's game, ends the search.
WITS_API WitsStatus wits_thinker_think(WitsThinker *thinker, int64_t budget, WitsError *error);

WITS_API WitsThought wits_thinker_thought(WitsThinker *thinker);

/// Why the model is not being used, or NULL.
WITS_API const char *wits_thinker_warning(const WitsThinker *thinker);

#endif
