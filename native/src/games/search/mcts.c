/// Monte Carlo tree search. The tree holds actions and no states, and each sample plays down it
/// from the root with fresh chances, so that a node stands for all that its actions may lead to.
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "games/search/thinker.h"

enum {
    CHILDREN_WEIGHED_PER_WORK = 8,
};

/// Node 0 is the root, so as a link 0 is no node. Values are for the first player.
typedef struct Node {
    double total;
    int32_t action, visits;
    int32_t first_child, next_sibling;
    float prior;
    bool is_proven; ///< Its `result` is certain. Never so in a game of chance.
    int8_t result;
} Node;

typedef struct Visit {
    int32_t node;
    int32_t player; ///< Who moved on from it.
} Visit;

typedef enum Phase {
    PHASE_START,
    PHASE_DESCENT,
    PHASE_PLAYOUT,
} Phase;

typedef struct Mcts {
    Node *nodes;
    int32_t node_count, node_capacity;
    Phase phase;
    Holder holder;
    int32_t depth; ///< Of the held state.
    Visit path[WITS_MAX_SEARCH_DEPTH + 1];
    int32_t last; ///< The end of the path.
    /// For each action: `listing` if it is legal in the held state and has a child, one less if it
    /// is legal and has none.
    int64_t *marks, listing;
} Mcts;

#define FOR_EACH_CHILD(child, search, parent)                                                      \
    for (const Node *child = (search)->nodes + (parent)->first_child; child != (search)->nodes;    \
         child = (search)->nodes + child->next_sibling)

static double sign_of(int32_t player) {
    return player ? -1 : 1;
}

static double mean_of(const Node *node) {
    return node->is_proven ? node->result : node->total / WITS_MAX(node->visits, 1);
}

static WitsStatus begin(void *memory, WitsThinker *thinker, WitsError *error) {
    Mcts *search = memory;
    search->marks = wits_allocate((size_t)thinker->rules->action_count, sizeof *search->marks);
    if (!search->marks || !WITS_RESERVE(search->nodes, search->node_capacity, 1))
        return wits_no_memory(error);
    search->nodes[search->node_count++] = (Node){0};
    return WITS_OK;
}

/// Gives the last node a child for each of the held state's actions that has none. With
/// `is_judged`, their priors come from the model's last run.
static WitsStatus grow(Mcts *search, WitsThinker *thinker, bool is_judged, WitsError *error) {
    int32_t count = wits_list_actions(thinker, search->holder.state);
    if (!WITS_RESERVE(search->nodes, search->node_capacity, search->node_count + count))
        return wits_no_memory(error);
    if (is_judged)
        wits_batch_policy(&thinker->batch, 0, thinker->actions, count, thinker->probabilities);
    Node *parent = &search->nodes[search->path[search->last].node];
    int64_t unborn = (search->listing += 2) - 1;
    for (int32_t i = 0; i < count; i++)
        search->marks[thinker->actions[i]] = unborn;
    FOR_EACH_CHILD(child, search, parent)
        search->marks[child->action] += search->marks[child->action] == unborn;
    for (int32_t i = count; i--;) {
        if (search->marks[thinker->actions[i]] != unborn)
            continue;
        search->marks[thinker->actions[i]]++;
        search->nodes[search->node_count] =
            (Node){.action = thinker->actions[i],
                   .next_sibling = parent->first_child,
                   .prior = is_judged ? thinker->probabilities[i] : 1 / (float)count};
        parent->first_child = search->node_count++;
    }
    return WITS_OK;
}

/// PUCT with a policy, and without one UCB, which tries every action once.
static int32_t choose_child(const Mcts *search, WitsThinker *thinker, int32_t player) {
    const Node *parent = &search->nodes[search->path[search->last].node], *best = NULL;
    bool has_policy = thinker->batch.advice.has_policy, has_chance = thinker->rules->reseed;
    double urge = thinker->settings.exploration *
                  sqrt(has_policy ? 4.0 * parent->visits : (double)wits_log_scale(parent->visits));
    double best_merit = 0;
    int32_t weighed = 0;
    FOR_EACH_CHILD(child, search, parent) {
        weighed++;
        if (has_chance && search->marks[child->action] != search->listing)
            continue;
        double merit = sign_of(player) * mean_of(child->visits ? child : parent);
        if (child->is_proven && merit < 0)
            merit = -HUGE_VAL;
        else if (has_policy)
            merit += urge * (double)child->prior / (1 + child->visits);
        else
            merit += child->visits ? urge / sqrt(child->visits) : 1e9;
        if (!best || merit > best_merit) {
            best = child;
            best_merit = merit;
        }
    }
    thinker->thought.work += weighed / CHILDREN_WEIGHED_PER_WORK;
    return (int32_t)(best - search->nodes);
}

/// A node is proven once a child is a win for its player, or all are proven.
static void try_to_prove(Mcts *search, Visit visit) {
    Node *node = &search->nodes[visit.node];
    double sign = sign_of(visit.player), best = -1;
    bool is_open = false;
    FOR_EACH_CHILD(child, search, node) {
        is_open |= !child->is_proven;
        best = child->is_proven ? WITS_MAX(best, sign * child->result) : best;
    }
    node->is_proven = best == 1 || !is_open;
    node->result = (int8_t)(sign * best);
}

static WitsStatus end_sample(Mcts *search, WitsThinker *thinker, double value) {
    for (int32_t i = search->last; i >= 0; i--) {
        Node *node = &search->nodes[search->path[i].node];
        node->visits++;
        node->total += value;
        if (i < search->last && search->nodes[search->path[i + 1].node].is_proven)
            try_to_prove(search, search->path[i]);
    }
    WitsThought *thought = &thinker->thought;
    thought->depth = WITS_MAX(thought->depth, search->last);
    thought->is_proven = search->nodes[0].is_proven;
    thought->is_done = thought->is_proven || search->nodes[0].visits == INT32_MAX;
    search->phase = PHASE_START;
    return WITS_OK;
}

/// Asks the model about a node that has been reached for the first time, or starts a playout.
static WitsStatus judge(Mcts *search, WitsThinker *thinker, WitsOutcome outcome, bool has_room,
                        WitsError *error) {
    WitsAdvice advice = thinker->batch.advice;
    search->phase = PHASE_PLAYOUT;
    if (!advice.has_policy && !advice.has_value)
        return WITS_OK;
    WITS_TRY(wits_batch_add(&thinker->batch, search->holder.state, error));
    WITS_TRY(wits_consult(thinker, error));
    if (advice.has_policy && has_room)
        WITS_TRY(grow(search, thinker, true, error));
    if (!advice.has_value)
        return WITS_OK;
    double value = sign_of(outcome.player) * wits_judged_value(thinker, 0);
    return end_sample(search, thinker, wits_with_score(thinker, value, outcome, 0));
}

/// Where there is no choice, the model's time is better spent on the position that follows.
static bool is_forced(const Mcts *search, WitsThinker *thinker) {
    return thinker->batch.advice.has_value && wits_list_actions(thinker, search->holder.state) == 1;
}

static WitsStatus descend(Mcts *search, WitsThinker *thinker, WitsOutcome outcome,
                          WitsError *error) {
    const Node *node = &search->nodes[search->path[search->last].node];
    bool has_room = (size_t)search->node_count < MAX_TREE_BYTES / sizeof(Node);
    if (node->is_proven)
        return end_sample(search, thinker, node->result);
    if ((!node->first_child && !has_room) || (!node->visits && !is_forced(search, thinker)))
        return judge(search, thinker, outcome, has_room, error);
    if (!node->first_child || thinker->rules->reseed)
        WITS_TRY(grow(search, thinker, false, error));
    int32_t child = choose_child(search, thinker, outcome.player);
    search->path[search->last].player = outcome.player;
    search->path[++search->last].node = child;
    search->depth++;
    return wits_take(thinker, search->holder.state, search->nodes[child].action, error);
}

static WitsStatus start_sample(Mcts *search, WitsThinker *thinker, WitsError *error) {
    const WitsRules *rules = thinker->rules;
    search->phase = PHASE_DESCENT;
    search->depth = search->last = 0;
    thinker->thought.work++;
    WITS_TRY(wits_hold(rules, &search->holder, thinker->root->state, error));
    if (!rules->reseed)
        return WITS_OK;
    return rules->reseed(search->holder.state, wits_random_next(&thinker->random), error);
}

static WitsStatus step(void *memory, WitsThinker *thinker, WitsError *error) {
    Mcts *search = memory;
    if (search->phase == PHASE_START)
        return start_sample(search, thinker, error);
    void *state = search->holder.state;
    WitsOutcome outcome = thinker->rules->outcome(state);
    if (outcome.player == WITS_NOBODY) {
        double result = wits_result_for(thinker->rules, outcome, 0);
        Node *node = &search->nodes[search->path[search->last].node];
        // Where points count, two ends of one kind are not equal, so neither settles the matter.
        node->is_proven = search->phase == PHASE_DESCENT && !thinker->rules->reseed &&
                          (outcome.winner != WITS_NOBODY || outcome.score == thinker->start.score);
        node->result = (int8_t)result;
        return end_sample(search, thinker, wits_with_score(thinker, result, outcome, 0));
    }
    if (search->depth == thinker->settings.max_depth)
        return end_sample(search, thinker,
                          sign_of(outcome.player) * wits_estimate(thinker, state, outcome));
    if (search->phase == PHASE_DESCENT)
        return descend(search, thinker, outcome, error);
    uint32_t count = (uint32_t)wits_list_actions(thinker, state);
    search->depth++;
    return wits_take(thinker, state, thinker->actions[wits_random_below(&thinker->random, count)],
                     error);
}

/// A proven win; otherwise the most visited that is not proven lost, and of those the best.
static const Node *favourite(const Mcts *search, const Node *parent, double sign) {
    const Node *best = NULL;
    double best_merit = 0;
    FOR_EACH_CHILD(child, search, parent) {
        double merit = child->visits + sign * mean_of(child) / 4 + (double)child->prior / 4 +
                       (child->is_proven ? sign * child->result * 1e10 : 0);
        if (!best || merit > best_merit) {
            best = child;
            best_merit = merit;
        }
    }
    return best;
}

static void report(void *memory, WitsThinker *thinker) {
    Mcts *search = memory;
    double sign = sign_of(thinker->start.player);
    const Node *best = favourite(search, search->nodes, sign);
    if (!best)
        return;
    thinker->thought.action = best->action;
    thinker->thought.value = sign * mean_of(best->visits ? best : search->nodes);
    thinker->thought.line = &best->action;
    thinker->thought.line_length = 1;
}

static void end(void *memory, const WitsRules *rules) {
    Mcts *search = memory;
    wits_free_holder(rules, &search->holder);
    free(search->nodes);
    free(search->marks);
}

const Method wits_mcts = {sizeof(Mcts), begin, step, report, end};
