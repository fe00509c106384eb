/// The tree of MCTS and OLETS. It holds actions and no states, and each sample plays down it from
/// the root with fresh chances, so that a node stands for all that its actions may lead to.
#ifndef WITS_SRC_GAMES_SEARCH_SAMPLE_TREE_H
#define WITS_SRC_GAMES_SEARCH_SAMPLE_TREE_H

#include "games/search/values.h"

enum {
    CHILDREN_WEIGHED_PER_WORK = 8,
};

/// Node 0 is the root, so as a link 0 is no node. Values are for the first player.
typedef struct Node {
    /// In MCTS, of the samples that passed through it; in OLETS, of those that ended in it.
    double total;
    int32_t action, visits;
    int32_t first_child, next_sibling;
    union {
        struct { // MCTS
            float prior;
            bool is_proven; ///< Its `result` is certain. Never so in a game of chance.
            int8_t result;
        };
        struct { // OLETS
            float worth;
            int32_t exits; ///< The samples that ended in it.
        };
    };
} Node;

typedef struct Visit {
    int32_t node;
    int32_t player; ///< Who moved on from it.
} Visit;

typedef struct SampleTree {
    Node *nodes;
    int32_t node_count, node_capacity;
    Sample sample;
    bool is_sampling;
    Visit path[WITS_MAX_SEARCH_DEPTH + 1];
    int32_t last; ///< The end of the path.
    /// For each action: `listing` if it is legal in the sample's state and has a child, one less if
    /// it is legal and has none.
    int64_t *marks, listing;
} SampleTree;

#define FOR_EACH_CHILD(child, tree, parent)                                                        \
    for (const Node *child = (tree)->nodes + (parent)->first_child; child != (tree)->nodes;        \
         child = (tree)->nodes + child->next_sibling)

static inline double sign_of(int32_t player) {
    return player ? -1 : 1;
}

static inline Node *last_node(const SampleTree *tree) {
    return &tree->nodes[tree->path[tree->last].node];
}

static inline bool has_room(const SampleTree *tree) {
    return (size_t)tree->node_count < MAX_TREE_BYTES / sizeof(Node);
}

/// Whether a child of the last node is legal for this sample. With chance, grow the node first.
static inline bool is_legal_child(const SampleTree *tree, const WitsThinker *thinker,
                                  const Node *child) {
    return !thinker->rules->reseed || tree->marks[child->action] == tree->listing;
}

static inline double first_players_value(const SampleTree *tree, const WitsThinker *thinker,
                                         WitsOutcome outcome) {
    return sign_of(thinker->start.player) * wits_sample_value(thinker, &tree->sample, outcome);
}

/// A method's `begin` and `end`, if its state starts with a tree.
WitsStatus wits_begin_tree(void *memory, WitsThinker *thinker, WitsError *error);
void wits_end_tree(void *memory, const WitsRules *rules);

WitsStatus wits_start_descent(SampleTree *tree, WitsThinker *thinker, WitsError *error);

/// Gives the last node a child for each of the sample's actions that has none. With `is_judged`,
/// their priors come from the model's last run.
WitsStatus wits_grow_node(SampleTree *tree, WitsThinker *thinker, bool is_judged, WitsError *error);

/// Has `player` take the action of a child of the last node.
WitsStatus wits_enter_child(SampleTree *tree, WitsThinker *thinker, int32_t child, int32_t player,
                            WitsError *error);

#endif
