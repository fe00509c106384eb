/// What the methods of search share: the game, the model and the account of work.
#ifndef WITS_SRC_GAMES_SEARCH_THINKER_H
#define WITS_SRC_GAMES_SEARCH_THINKER_H

#include "games/batch.h"
#include "wits/thinker.h"

enum {
    /// A search that would need more memory than this for its tree ends, or stops growing it.
    MAX_TREE_BYTES = 512 * 1024 * 1024,
};

/// A method keeps its whole state in `size` bytes, which start as zeros, so it can stop anywhere.
typedef struct Method {
    size_t size;
    WitsStatus (*begin)(void *search, WitsThinker *thinker, WitsError *error);
    /// Takes at most one action and runs the model at most once.
    WitsStatus (*step)(void *search, WitsThinker *thinker, WitsError *error);
    /// Brings the thought's action, value and line up to date, and changes nothing else.
    void (*report)(void *search, WitsThinker *thinker);
    void (*end)(void *search, const WitsRules *rules);
} Method;

extern const Method wits_best_first, wits_alpha_beta, wits_mcts, wits_olets, wits_evolution,
    wits_one_step, wits_random_action;

struct WitsThinker {
    WitsGame *root;
    const WitsRules *rules;
    WitsOutcome start;
    double start_distance;
    WitsThinkerSettings settings;
    WitsRandom random;
    const Method *method;
    void *search;
    Batch batch; ///< Its advice offers nothing while there is no model.
    bool has_model_failed, is_busy;
    WitsError warning;
    int64_t allowed; ///< The budgets of the slices so far.
    WitsThought thought;
    int32_t *actions;     ///< The last listing.
    float *probabilities; ///< With room for as many.
};

/// Room for a state, which may hold none.
typedef struct StateBuffer {
    void *state;
    bool is_full;
} StateBuffer;

/// Replaces what a buffer has with a copy of a state.
WitsStatus wits_store_state(const WitsRules *rules, StateBuffer *buffer, const void *state,
                            WitsError *error);

void wits_free_state_buffer(const WitsRules *rules, StateBuffer *buffer);

/// Takes an action, and charges a step.
static inline WitsStatus wits_apply_action(WitsThinker *thinker, void *state, int32_t action,
                                           WitsError *error) {
    thinker->thought.work += thinker->rules->step_work;
    return thinker->rules->apply(state, action, error);
}

/// Lists the actions worth trying in `thinker->actions`, charges for it, and returns their number.
int32_t wits_list_actions(WitsThinker *thinker, const void *state);

/// Runs the model on the batch and charges for it. If it fails, the search begins anew without it.
WitsStatus wits_evaluate_batch(WitsThinker *thinker, WitsError *error);

/// The value, by the last run, of a position for its player to move.
double wits_judged_value(const WitsThinker *thinker, int32_t position);

/// Draws one of the actions worth trying, and charges for listing them.
int32_t wits_draw_action(WitsThinker *thinker, const void *state, WitsRandom *random);

/// Reports a line of one action.
static inline void wits_report_action(WitsThinker *thinker, int32_t action, double value) {
    WitsThought *thought = &thinker->thought;
    thought->action = action;
    thought->value = value;
    thought->line = &thought->action;
    thought->line_length = 1;
}

/// Like `wits_thinker_create`, for a method that the settings cannot name.
WitsStatus wits_thinker_create_for(const Method *method, const WitsGame *game,
                                   const WitsThinkerSettings *settings, WitsThinker **thinker,
                                   WitsError *error);

WitsStatus wits_check_objectives(WitsObjectives objectives, WitsError *error);

#endif
