/// Alpha-beta with iterative deepening, on a stack of its own so that it can stop after any step.
///
/// A network sees so few positions for the work that it would walk into short traps. So it gets a
/// share of the work to rank the root's actions, trying only those that its policy favours, and
/// the rest goes to passes that know only the game's ends. Those reach far deeper, and overrule the
/// ranking where they prove a win or a loss.
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "games/search/values.h"
#include "models/contract.h"

enum {
    /// Guesses lie within ±1. A win is worth this, less 1 for each action on the way.
    WIN = 4 * WITS_MAX_SEARCH_DEPTH,
    ENDLESS = INT16_MAX, ///< The depth of a value that no horizon has touched.
    FAVOURITES = 6,      ///< Actions that are brought forward for their record of cutoffs.
    ROOT_BEAM = 8,       ///< Actions that a policy lets through at the root.
    BEAM = 4,            ///< And further down.
    MAX_BATCH = 32,
    BATCH_WORK = 32768, ///< About the most that one run of the model may cost.
    MAX_TABLE_BITS = 20,
};

static const double MODEL_SHARE = 0.75;

/// Who gives the values at the horizon.
typedef enum Evaluator {
    EVALUATOR_RULES,
    EVALUATOR_MODEL,
    EVALUATOR_NONE,
} Evaluator;

/// What is known of a state: its value lies from `low` to `high`, looking `depth` ahead.
typedef struct Entry {
    uint64_t key;
    float low, high;
    int32_t action;
    int16_t depth;
} Entry;

/// A state on the line being searched. Values are for its player.
typedef struct Frame {
    StateBuffer buffer;
    uint64_t key;
    int32_t player;
    int32_t first, count, next; ///< Its part of the stack of actions.
    float alpha, beta, best;
    int32_t best_action;
    int64_t horizons_before;
    bool is_narrowed; ///< A policy has left out some of its actions.
} Frame;

typedef struct Choice {
    int32_t action;
    float value; ///< In the last pass that reached it; for all but the best, an upper bound.
    float guess; ///< Likewise, leaving out the passes that know only the ends.
} Choice;

/// A position in the model's batch.
typedef struct Leaf {
    uint64_t key;
    int32_t action;
    WitsOutcome outcome;
} Leaf;

typedef struct AlphaBeta {
    Evaluator evaluator;
    int32_t depth;    ///< Of this pass.
    int32_t ply;      ///< The frame at work.
    int64_t horizons; ///< How many guesses have been used; a value with none behind it is exact.
    Frame *frames;
    int32_t frame_count;
    int32_t *actions;
    int32_t action_capacity;
    Choice *choices; ///< The root's. Those that this pass has reached come first, best first.
    int32_t choice_count, reached;
    int32_t *cutoffs; ///< For each player and action.
    Entry *table;
    uint64_t table_mask;
    Leaf leaves[MAX_BATCH];
} AlphaBeta;

static bool is_decisive(float value) {
    return fabsf(value) > 1;
}

/// A win that is counted from the root, counted from `plies` further on.
static float shifted(float value, int32_t plies) {
    return is_decisive(value) ? value + (float)(value > 0 ? plies : -plies) : value;
}

static uint64_t key_of(const AlphaBeta *search, const WitsRules *rules, const void *state) {
    return wits_random_next(&(WitsRandom){rules->hash(state) + search->evaluator});
}

static void remember(AlphaBeta *search, Entry entry) {
    search->table[entry.key & search->table_mask] = entry;
}

static const Entry *recall(const AlphaBeta *search, uint64_t key) {
    const Entry *entry = &search->table[key & search->table_mask];
    return entry->key == key ? entry : NULL;
}

static void begin_pass(AlphaBeta *search, WitsThinker *thinker, Evaluator evaluator,
                       int32_t depth) {
    Frame *root = search->frames;
    search->evaluator = evaluator;
    search->depth = depth;
    search->ply = search->reached = root->next = thinker->batch.count = 0;
    root->alpha = root->best = -WIN;
    root->beta = WIN;
    root->horizons_before = search->horizons;
    if (evaluator == EVALUATOR_NONE) {
        root->count = search->choice_count;
        root->is_narrowed = false;
    }
    for (int32_t i = 0; i < root->count; i++)
        search->actions[i] = search->choices[i].action;
}

static WitsStatus begin(void *memory, WitsThinker *thinker, WitsError *error) {
    AlphaBeta *search = memory;
    const WitsRules *rules = thinker->rules;
    int32_t count = wits_list_actions(thinker, thinker->root->state);
    // Most steps end at the horizon, and leave no entry.
    uint64_t entries = (uint64_t)(thinker->settings.work / rules->step_work / 16) | 1024;
    search->table_mask = ((uint64_t)1 << WITS_MIN(wits_highest_bit(entries), MAX_TABLE_BITS)) - 1;
    search->table = wits_allocate(search->table_mask + 1, sizeof(Entry));
    search->frames = wits_allocate((size_t)thinker->settings.max_depth + 1, sizeof(Frame));
    search->choices = wits_allocate((size_t)count, sizeof(Choice));
    search->cutoffs = wits_allocate(2 * (size_t)rules->action_count, sizeof(int32_t));
    if (!search->table || !search->frames || !search->choices || !search->cutoffs ||
        !WITS_RESERVE(search->actions, search->action_capacity, count))
        return wits_no_memory(error);
    search->frame_count = thinker->settings.max_depth + 1;
    // The shuffle lets the seed choose among equals.
    for (int32_t i = 0; i < count; i++) {
        uint32_t other = wits_random_below(&thinker->random, (uint32_t)i + 1);
        search->choices[i] = search->choices[other];
        search->choices[other] = (Choice){.action = thinker->actions[i]};
    }
    search->choice_count = count;
    search->frames[0] = (Frame){.player = thinker->start.player, .count = count};
    begin_pass(search, thinker, EVALUATOR_RULES, 1);
    return wits_store_state(rules, &search->frames[0].buffer, thinker->root->state, error);
}

static void rank_choice(AlphaBeta *search, int32_t action, float value) {
    Choice *choices = search->choices;
    int32_t at = search->reached++;
    while (choices[at].action != action)
        at++;
    Choice choice = {action, value,
                     search->evaluator == EVALUATOR_NONE ? choices[at].guess : value};
    for (; at && (at >= search->reached || value > choices[at - 1].value); at--)
        choices[at] = choices[at - 1];
    choices[at] = choice;
}

/// Tells the frame at work what one of its actions leads to, as a value for `player`.
static void back_up(AlphaBeta *search, int32_t action, float value, int32_t player) {
    Frame *frame = &search->frames[search->ply];
    value = player == frame->player ? value : -value;
    if (!search->ply)
        rank_choice(search, action, value);
    if (value > frame->best) {
        frame->best = value;
        frame->best_action = action;
    }
}

/// Brings the remembered action to the front, and then those that have cut off most.
static void order_actions(const AlphaBeta *search, const WitsRules *rules, const Frame *frame,
                          int32_t remembered) {
    const int32_t *cutoffs = search->cutoffs + frame->player * rules->action_count;
    int32_t *actions = search->actions + frame->first, merits[FAVOURITES] = {0};
    for (int32_t i = 0; i < frame->count; i++) {
        int32_t action = actions[i], merit = action == remembered ? INT32_MAX : cutoffs[action];
        int32_t at = WITS_MIN(i, FAVOURITES - 1);
        if (i > at && merit <= merits[at])
            continue;
        actions[i] = actions[at];
        for (; at && merit > merits[at - 1]; at--) {
            actions[at] = actions[at - 1];
            merits[at] = merits[at - 1];
        }
        actions[at] = action;
        merits[at] = merit;
    }
}

/// In the model's passes, cuts a frame's actions down to the likeliest by its policy.
static WitsStatus narrow(AlphaBeta *search, WitsThinker *thinker, Frame *frame, int32_t beam,
                         WitsError *error) {
    if (search->evaluator != EVALUATOR_MODEL || !thinker->batch.advice.has_policy ||
        frame->count <= beam)
        return WITS_OK;
    int32_t *actions = search->actions + frame->first;
    float *shares = thinker->probabilities;
    WITS_TRY(wits_batch_add(&thinker->batch, frame->buffer.state, error));
    WITS_TRY(wits_evaluate_batch(thinker, error));
    wits_batch_policy(&thinker->batch, 0, actions, frame->count, shares);
    for (int32_t i = 0; i < beam; i++) {
        int32_t best = i + wits_best_score(shares + i, frame->count - i), action = actions[best];
        actions[best] = actions[i];
        shares[best] = shares[i];
        actions[i] = action;
    }
    frame->count = beam;
    frame->is_narrowed = true;
    return WITS_OK;
}

static WitsStatus try_action(AlphaBeta *search, WitsThinker *thinker, WitsError *error) {
    const WitsRules *rules = thinker->rules;
    Frame *frame = &search->frames[search->ply], *child = frame + 1;
    int32_t action = search->actions[frame->first + frame->next++], ply = search->ply + 1;
    WITS_TRY(wits_store_state(rules, &child->buffer, frame->buffer.state, error));
    void *state = child->buffer.state;
    WITS_TRY(wits_apply_action(thinker, state, action, error));
    WitsOutcome outcome = rules->outcome(state);
    if (outcome.player == WITS_NOBODY) {
        back_up(search, action, (float)(wits_result_for(rules, outcome, 0) * (WIN - ply)), 0);
        return WITS_OK;
    }
    if (ply == search->depth && search->evaluator != EVALUATOR_MODEL) {
        double guess =
            search->evaluator == EVALUATOR_RULES ? wits_estimate(thinker, state, outcome) : 0;
        search->horizons++;
        back_up(search, action, (float)guess, outcome.player);
        return WITS_OK;
    }

    float alpha = WITS_MAX(frame->alpha, frame->best);
    bool is_same = outcome.player == frame->player;
    *child = (Frame){.buffer = child->buffer,
                     .key = key_of(search, rules, state),
                     .player = outcome.player,
                     .first = frame->first + frame->count,
                     .alpha = is_same ? alpha : -frame->beta,
                     .beta = is_same ? frame->beta : -alpha,
                     .best = -WIN,
                     .horizons_before = search->horizons};
    const Entry *entry = recall(search, child->key);
    if (entry && entry->depth >= search->depth - ply) {
        float low = shifted(entry->low, -ply), high = shifted(entry->high, -ply);
        if (low == high || low >= child->beta || high <= child->alpha) {
            search->horizons += entry->depth != ENDLESS;
            back_up(search, action, low >= child->beta ? low : high, child->player);
            return WITS_OK;
        }
    }
    if (ply == search->depth) {
        search->leaves[thinker->batch.count] = (Leaf){child->key, action, outcome};
        return wits_batch_add(&thinker->batch, state, error);
    }
    child->count = wits_list_actions(thinker, state);
    if (!WITS_RESERVE(search->actions, search->action_capacity, child->first + child->count))
        return wits_no_memory(error);
    memcpy(search->actions + child->first, thinker->actions,
           (size_t)child->count * sizeof(int32_t));
    WITS_TRY(narrow(search, thinker, child, BEAM, error));
    order_actions(search, rules, child, entry ? entry->action : -1);
    search->ply++;
    return WITS_OK;
}

static WitsStatus evaluate_leaves(AlphaBeta *search, WitsThinker *thinker, WitsError *error) {
    int32_t count = thinker->batch.count;
    WITS_TRY(wits_evaluate_batch(thinker, error));
    for (int32_t i = 0; i < count; i++) {
        Leaf leaf = search->leaves[i];
        int32_t player = leaf.outcome.player;
        float value =
            (float)wits_with_score(thinker, wits_judged_value(thinker, i), leaf.outcome, player);
        remember(search, (Entry){leaf.key, value, value, -1, 0});
        back_up(search, leaf.action, value, player);
    }
    search->horizons += count;
    return WITS_OK;
}

static void leave_frame(AlphaBeta *search, WitsThinker *thinker) {
    const Frame *frame = &search->frames[search->ply], *parent = frame - 1;
    int32_t depth = search->depth - search->ply;
    float value = shifted(frame->best, search->ply);
    bool is_cut = frame->best >= frame->beta;
    remember(search,
             (Entry){frame->key, frame->best > frame->alpha ? value : -2 * WIN,
                     is_cut ? 2 * WIN : value, frame->best_action,
                     (int16_t)(search->horizons == frame->horizons_before ? ENDLESS : depth)});
    int32_t *cutoffs =
        &search->cutoffs[frame->player * thinker->rules->action_count + frame->best_action];
    if (is_cut && *cutoffs < INT32_MAX / 2)
        *cutoffs += depth * depth;
    thinker->batch.count = 0;
    search->ply--;
    back_up(search, search->actions[parent->first + parent->next - 1], frame->best, frame->player);
}

static WitsStatus end_pass(AlphaBeta *search, WitsThinker *thinker, WitsError *error) {
    Frame *root = search->frames;
    WitsThought *thought = &thinker->thought;
    thought->depth = WITS_MAX(thought->depth, search->depth);
    thought->is_proven = is_decisive(root->best) || search->horizons == root->horizons_before;
    if (thought->is_proven)
        thought->is_done = true;
    else if (search->evaluator == EVALUATOR_RULES && thinker->batch.advice.has_value)
        begin_pass(search, thinker, EVALUATOR_MODEL, 1);
    else if (search->depth < thinker->settings.max_depth)
        begin_pass(search, thinker, search->evaluator, search->depth + 1);
    else if (search->evaluator == EVALUATOR_MODEL)
        begin_pass(search, thinker, EVALUATOR_NONE, 1);
    else
        thought->is_done = true;
    return thought->is_done ? WITS_OK : narrow(search, thinker, root, ROOT_BEAM, error);
}

/// A cutoff often comes from a frame's first actions, so its batches start small.
static int32_t batch_size(const AlphaBeta *search, const WitsThinker *thinker) {
    int32_t most = WITS_MIN(BATCH_WORK / thinker->batch.advice.work, MAX_BATCH);
    return search->ply ? WITS_MIN(search->frames[search->ply].next / 2, most) : most;
}

static WitsStatus step(void *memory, WitsThinker *thinker, WitsError *error) {
    AlphaBeta *search = memory;
    if (search->evaluator == EVALUATOR_MODEL && !thinker->batch.count &&
        (double)thinker->thought.work > MODEL_SHARE * (double)thinker->settings.work)
        begin_pass(search, thinker, EVALUATOR_NONE, 1);
    Frame *frame = &search->frames[search->ply];
    bool is_cut = frame->best >= frame->beta, is_spent = frame->next == frame->count;
    int32_t waiting = thinker->batch.count;
    if (!is_cut && waiting && (is_spent || waiting >= batch_size(search, thinker)))
        return evaluate_leaves(search, thinker, error);
    if (!is_cut && !is_spent)
        return try_action(search, thinker, error);
    // An action that was left out might have saved the game, so nothing here is certain but a win.
    if (frame->is_narrowed) {
        frame->best = WITS_MAX(frame->best, -1);
        search->horizons++;
    }
    if (!search->ply)
        return end_pass(search, thinker, error);
    leave_frame(search, thinker);
    return WITS_OK;
}

static void report(void *memory, WitsThinker *thinker) {
    AlphaBeta *search = memory;
    WitsThought *thought = &thinker->thought;
    const Choice *choice = search->choices;
    // If all that this pass has reached are lost, the next in the ranking may not be.
    if (search->reached < search->choice_count && choice->value < -1)
        choice += search->reached;
    thought->action = choice->action;
    thought->value = wits_clamp(
        (double)(thought->is_proven || is_decisive(choice->value) ? choice->value : choice->guess),
        -1, 1);
    thought->line = &choice->action;
    thought->line_length = 1;
}

static void end(void *memory, const WitsRules *rules) {
    AlphaBeta *search = memory;
    for (int32_t i = 0; i < search->frame_count; i++)
        wits_free_state_buffer(rules, &search->frames[i].buffer);
    free(search->frames);
    free(search->actions);
    free(search->choices);
    free(search->cutoffs);
    free(search->table);
}

const Method wits_alpha_beta = {sizeof(AlphaBeta), begin, step, report, end};
