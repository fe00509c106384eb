/// Monte Carlo tree search.
#include <math.h>

#include "base/numbers.h"
#include "games/search/sample_tree.h"

typedef struct Mcts {
    SampleTree tree;
    bool is_playing_out; ///< The sample has left the tree.
    int32_t line[WITS_MAX_SEARCH_DEPTH];
} Mcts;

static double mean_of(const Node *node) {
    return node->is_proven ? node->result : node->total / WITS_MAX(node->visits, 1);
}

/// PUCT with a policy, and without one UCB, which tries every action once.
static int32_t choose_child(const SampleTree *tree, WitsThinker *thinker, int32_t player) {
    const Node *parent = last_node(tree), *best = NULL;
    bool has_policy = thinker->batch.advice.has_policy;
    double urge = thinker->settings.exploration *
                  sqrt(has_policy ? 4.0 * parent->visits : (double)wits_log_scale(parent->visits));
    double best_merit = 0;
    int32_t weighed = 0;
    FOR_EACH_CHILD(child, tree, parent) {
        weighed++;
        if (!is_legal_child(tree, thinker, child))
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
    return (int32_t)(best - tree->nodes);
}

/// A node is proven once a child is a win for its player, or all are proven.
static void try_to_prove(SampleTree *tree, Visit visit) {
    Node *node = &tree->nodes[visit.node];
    double sign = sign_of(visit.player), best = -1;
    bool is_open = false;
    FOR_EACH_CHILD(child, tree, node) {
        is_open |= !child->is_proven;
        best = child->is_proven ? WITS_MAX(best, sign * child->result) : best;
    }
    node->is_proven = best == 1 || !is_open;
    node->result = (int8_t)(sign * best);
}

static WitsStatus end_sample(Mcts *search, WitsThinker *thinker, double value) {
    SampleTree *tree = &search->tree;
    for (int32_t i = tree->last; i >= 0; i--) {
        Node *node = &tree->nodes[tree->path[i].node];
        node->visits++;
        node->total += value;
        if (i < tree->last && tree->nodes[tree->path[i + 1].node].is_proven)
            try_to_prove(tree, tree->path[i]);
    }
    WitsThought *thought = &thinker->thought;
    thought->depth = WITS_MAX(thought->depth, tree->last);
    thought->is_proven = tree->nodes[0].is_proven;
    thought->is_done = thought->is_proven || tree->nodes[0].visits == INT32_MAX;
    tree->is_sampling = search->is_playing_out = false;
    return WITS_OK;
}

/// Asks the model about a node that has been reached for the first time, or starts a playout.
static WitsStatus judge(Mcts *search, WitsThinker *thinker, WitsOutcome outcome, WitsError *error) {
    SampleTree *tree = &search->tree;
    WitsAdvice advice = thinker->batch.advice;
    search->is_playing_out = true;
    if (!advice.has_policy && !advice.has_value)
        return WITS_OK;
    WITS_TRY(wits_batch_add(&thinker->batch, tree->sample.buffer.state, error));
    WITS_TRY(wits_evaluate_batch(thinker, error));
    if (advice.has_policy && has_room(tree))
        WITS_TRY(wits_grow_node(tree, thinker, true, error));
    if (!advice.has_value)
        return WITS_OK;
    double value = sign_of(outcome.player) * wits_judged_value(thinker, 0);
    return end_sample(search, thinker, wits_with_score(thinker, value, outcome, 0));
}

/// Where there is no choice, the model's time is better spent on the position that follows.
static bool is_forced(const SampleTree *tree, WitsThinker *thinker) {
    return thinker->batch.advice.has_value &&
           wits_list_actions(thinker, tree->sample.buffer.state) == 1;
}

static WitsStatus descend(Mcts *search, WitsThinker *thinker, WitsOutcome outcome,
                          WitsError *error) {
    SampleTree *tree = &search->tree;
    const Node *node = last_node(tree);
    if (node->is_proven)
        return end_sample(search, thinker, node->result);
    if ((!node->first_child && !has_room(tree)) || (!node->visits && !is_forced(tree, thinker)))
        return judge(search, thinker, outcome, error);
    if (!node->first_child || thinker->rules->reseed)
        WITS_TRY(wits_grow_node(tree, thinker, false, error));
    int32_t child = choose_child(tree, thinker, outcome.player);
    return wits_enter_child(tree, thinker, child, outcome.player, error);
}

static WitsStatus step(void *memory, WitsThinker *thinker, WitsError *error) {
    Mcts *search = memory;
    SampleTree *tree = &search->tree;
    Sample *sample = &tree->sample;
    if (!tree->is_sampling)
        return wits_start_descent(tree, thinker, error);
    WitsOutcome outcome = thinker->rules->outcome(sample->buffer.state);
    if (outcome.player == WITS_NOBODY) {
        Node *node = last_node(tree);
        // Where points count, two ends of one kind are not equal, so neither settles the matter.
        node->is_proven = !search->is_playing_out && !thinker->rules->reseed &&
                          (outcome.winner != WITS_NOBODY || outcome.score == thinker->start.score);
        node->result = (int8_t)wits_result_for(thinker->rules, outcome, 0);
    }
    if (outcome.player == WITS_NOBODY || sample->depth == thinker->settings.max_depth)
        return end_sample(search, thinker, first_players_value(tree, thinker, outcome));
    if (!search->is_playing_out)
        return descend(search, thinker, outcome, error);
    return wits_extend_at_random(thinker, sample, &thinker->random, error);
}

/// A proven win; otherwise the most visited that is not proven lost, and of those the best.
static const Node *best_child(const SampleTree *tree, const Node *parent, double sign) {
    const Node *best = NULL;
    double best_merit = 0;
    FOR_EACH_CHILD(child, tree, parent) {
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
    const SampleTree *tree = &search->tree;
    WitsThought *thought = &thinker->thought;
    double sign = sign_of(thinker->start.player);
    const Node *best = best_child(tree, tree->nodes, sign);
    if (!best)
        return;
    thought->action = best->action;
    thought->value = sign * mean_of(best->visits ? best : tree->nodes);
    thought->line = search->line;
    thought->line_length = 0;
    bool is_solved = thinker->rules->player_count == 1 && best->is_proven && best->result == 1;
    for (; best; best = is_solved ? best_child(tree, best, sign) : NULL)
        search->line[thought->line_length++] = best->action;
}

const Method wits_mcts = {sizeof(Mcts), wits_begin_tree, step, report, wits_end_tree};
