/// Open-loop expectimax tree search, after Couëtoux's winner of the first GVGAI competition. A
/// sample ends at the first new node. A node is worth the mean of the samples that ended in it and
/// of its best child, which stands for all that went on.
#include <math.h>

#include "base/numbers.h"
#include "games/search/sample_tree.h"

/// The best of the children that have been tried, or NULL.
static const Node *best_child(const SampleTree *tree, Visit visit, int32_t *weighed) {
    const Node *best = NULL;
    double sign = sign_of(visit.player);
    FOR_EACH_CHILD(child, tree, &tree->nodes[visit.node]) {
        ++*weighed;
        if (child->visits && (!best || sign * (double)(child->worth - best->worth) > 0))
            best = child;
    }
    return best;
}

static WitsStatus end_sample(SampleTree *tree, WitsThinker *thinker, WitsOutcome outcome) {
    Node *leaf = last_node(tree);
    leaf->total += first_players_value(tree, thinker, outcome);
    leaf->exits++;
    // With chance, a game may end in a node that has children. Its mover stands in.
    tree->path[tree->last].player =
        outcome.player == WITS_NOBODY ? tree->path[tree->last - 1].player : outcome.player;
    int32_t weighed = 0;
    for (int32_t i = tree->last; i >= 0; i--) {
        Node *node = &tree->nodes[tree->path[i].node];
        node->visits++;
        const Node *best = best_child(tree, tree->path[i], &weighed);
        double onward = best ? (double)best->worth * (node->visits - node->exits) : 0;
        node->worth = (float)((node->total + onward) / node->visits);
    }
    thinker->thought.work += tree->last / 2 + weighed / CHILDREN_WEIGHED_PER_WORK;
    thinker->thought.depth = WITS_MAX(thinker->thought.depth, tree->last);
    thinker->thought.is_done = tree->nodes[0].visits == INT32_MAX;
    tree->is_sampling = false;
    return WITS_OK;
}

/// One that has not been tried, drawn at random; or else the best, with a bonus for rarity.
static int32_t choose_child(const SampleTree *tree, WitsThinker *thinker, int32_t player) {
    const Node *parent = last_node(tree), *best = NULL;
    double urge = thinker->settings.exploration * sqrt((double)wits_log_scale(parent->visits));
    double best_merit = 0;
    int32_t weighed = 0;
    FOR_EACH_CHILD(child, tree, parent) {
        weighed++;
        if (!is_legal_child(tree, thinker, child))
            continue;
        double merit = child->visits
                           ? sign_of(player) * (double)child->worth + urge / sqrt(child->visits)
                           : 1e9 + wits_random_fraction(&thinker->random);
        if (!best || merit > best_merit) {
            best = child;
            best_merit = merit;
        }
    }
    thinker->thought.work += weighed / CHILDREN_WEIGHED_PER_WORK;
    return (int32_t)(best - tree->nodes);
}

static WitsStatus step(void *memory, WitsThinker *thinker, WitsError *error) {
    SampleTree *tree = memory;
    if (!tree->is_sampling)
        return wits_start_descent(tree, thinker, error);
    const Node *node = last_node(tree);
    WitsOutcome outcome = thinker->rules->outcome(tree->sample.buffer.state);
    if (outcome.player == WITS_NOBODY || tree->last == thinker->settings.max_depth ||
        (tree->last && !node->visits) || (!node->first_child && !has_room(tree)))
        return end_sample(tree, thinker, outcome);
    if (!node->first_child || thinker->rules->reseed)
        WITS_TRY(wits_grow_node(tree, thinker, false, error));
    int32_t child = choose_child(tree, thinker, outcome.player);
    return wits_enter_child(tree, thinker, child, outcome.player, error);
}

static void report(void *memory, WitsThinker *thinker) {
    int32_t weighed = 0;
    const Node *best = best_child(memory, (Visit){0, thinker->start.player}, &weighed);
    if (best)
        wits_report_action(thinker, best->action,
                           sign_of(thinker->start.player) * (double)best->worth);
}

const Method wits_olets = {sizeof(SampleTree), wits_begin_tree, step, report, wits_end_tree};
