/// The positions that a search has met, and a queue of those that it has yet to expand.
#ifndef WITS_SRC_GAMES_FREECELL_TREE_H
#define WITS_SRC_GAMES_FREECELL_TREE_H

#include "games/freecell/plan.h"

typedef struct Node {
    WitsFreecell board;
    int32_t parent; ///< -1 for the root.
    int32_t depth;  ///< Always above the parent's.
    float surprise; ///< The policy's, over the steps that led here.
    Step step;      ///< The last of them.
} Node;

typedef struct Slot {
    uint32_t hash;
    int32_t node; ///< Its index plus 1, or 0.
} Slot;

/// All zeros make an empty one.
typedef struct Tree {
    Node *nodes;
    int32_t count, capacity;
    Slot *slots; ///< A hash table that is at most half full.
    int32_t slot_count;
    uint64_t *queue; ///< A heap of priorities, each above the complement of its node's index.
    int32_t queued, queue_capacity;
} Tree;

void wits_tree_free(Tree *tree);

void wits_tree_clear(Tree *tree);

/// Makes room for `more` nodes. False if memory has run out.
bool wits_tree_reserve(Tree *tree, int32_t more);

/// Adds the node and returns true, unless its position is known. Positions are compared in full,
/// so a proof never rests on a hash. A known one takes over the node's path if that is shorter.
bool wits_tree_add(Tree *tree, const Node *node);

/// Queues the node that was added last.
void wits_tree_queue(Tree *tree, uint32_t priority);

/// Takes the node of least priority from the queue: the newest, among equals.
int32_t wits_tree_take(Tree *tree);

#endif
