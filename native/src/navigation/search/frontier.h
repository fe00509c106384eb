/// The tree of cells that a search has discovered, and the queue of those that it has yet to
/// expand.
#ifndef WITS_SRC_NAVIGATION_SEARCH_FRONTIER_H
#define WITS_SRC_NAVIGATION_SEARCH_FRONTIER_H

#include "base/invariant.h"
#include "navigation/search/cell_table.h"

/// Nodes are numbered from 1 in the order of their discovery; 0 is no node.
typedef struct Node {
    double cost; ///< From the start.
    PackedCell packed;
    int32_t parent;
    int32_t mark;      ///< For the search's owner; it starts at 0.
    uint8_t direction; ///< Of the last step into the node.
    bool expanded;     ///< Its cost and parent are final from then on.
} Node;

/// Ordered as one 128-bit number. The order is total, so results do not depend on the queue's kind.
typedef struct QueueEntry {
    uint64_t priority; ///< The bits of cost plus estimate, which sort as the number does.
    uint64_t tie;      ///< The bits of the estimate as a float, then the node's number inverted.
} QueueEntry;

typedef struct Frontier {
    Node *nodes;
    int32_t node_count, node_capacity;
    QueueEntry *queue; ///< A binary heap. A cheaper way to a node adds an entry and leaves the old.
    int32_t queue_count, queue_capacity;
    /// The best entry since the last pop, kept out of the heap since it is often the next to go.
    /// Its `tie` is 0 while there is none.
    QueueEntry held;
    CellTable table; ///< The node of each cell, so that memory follows the cells that are touched.
} Frontier;

/// Empties the frontier, and makes room for one node. False when memory runs out.
bool wits_frontier_reset(Frontier *frontier);

void wits_frontier_free(Frontier *frontier);

bool wits_frontier_grow(Frontier *frontier, int32_t more);

/// Makes room for `more` calls of frontier_offer; false when memory runs out.
WITS_INLINE bool frontier_reserve(Frontier *frontier, int32_t more) {
    return (frontier->node_count + more <= frontier->node_capacity &&
            frontier->queue_count + more < frontier->queue_capacity &&
            table_reserve(&frontier->table, more)) ||
           wits_frontier_grow(frontier, more);
}

static inline void frontier_clear_queue(Frontier *frontier) {
    frontier->queue_count = 0;
    frontier->held.tie = 0;
}

static inline bool queue_is_empty(const Frontier *frontier) {
    return !frontier->queue_count && !frontier->held.tie;
}

static inline int32_t entry_node(QueueEntry entry) {
    return (int32_t)~(uint32_t)entry.tie;
}

static inline bool entry_precedes(QueueEntry a, QueueEntry b) {
    return a.priority < b.priority + (a.tie < b.tie);
}

WITS_INLINE void queue_rise(QueueEntry *queue, int32_t at, QueueEntry entry) {
    for (int32_t parent; at && entry_precedes(entry, queue[parent = (at - 1) >> 1]); at = parent)
        queue[at] = queue[parent];
    queue[at] = entry;
}

/// Records a way to a cell if it is the first or the cheapest so far, and returns its node; or 0.
WITS_INLINE int32_t frontier_offer(Frontier *frontier, PackedCell packed, double cost,
                                   int32_t parent, Direction direction) {
    int32_t *slot = table_claim(&frontier->table, packed);
    WITS_ASSERT(*slot || frontier->node_count < frontier->node_capacity);
    if (!*slot)
        *slot = frontier->node_count++;
    else if (cost >= frontier->nodes[*slot].cost || frontier->nodes[*slot].expanded)
        return 0;
    frontier->nodes[*slot] = (Node){cost, packed, parent, 0, (uint8_t)direction, false};
    return *slot;
}

/// Queues a node that frontier_offer has just returned.
WITS_INLINE void frontier_push(Frontier *frontier, int32_t node, double cost, double estimate) {
    double priority = cost + estimate;
    WITS_ASSERT(priority >= 0); // Or its bits would not sort as it does.
    float short_estimate = (float)estimate;
    uint32_t estimate_bits;
    QueueEntry entry;
    memcpy(&entry.priority, &priority, sizeof priority);
    memcpy(&estimate_bits, &short_estimate, sizeof estimate_bits);
    entry.tie = (uint64_t)estimate_bits << 32 | (uint32_t)~node;
    QueueEntry held = frontier->held;
    bool is_best = !held.tie || entry_precedes(entry, held);
    frontier->held = is_best ? entry : held;
    if (held.tie)
        queue_rise(frontier->queue, frontier->queue_count++, is_best ? held : entry);
}

/// Removes the best entry.
WITS_INLINE QueueEntry queue_take_best(Frontier *frontier) {
    WITS_ASSERT(!queue_is_empty(frontier));
    QueueEntry *queue = frontier->queue, held = frontier->held;
    frontier->held.tie = 0;
    if (held.tie && (!frontier->queue_count || entry_precedes(held, queue[0])))
        return held;
    QueueEntry best = queue[0];
    int32_t count = frontier->queue_count -= !held.tie, at = 0;
    QueueEntry last = held.tie ? held : queue[count];
    queue[count] = (QueueEntry){.priority = UINT64_MAX - 1};
    // The hole sinks to a leaf with no unpredictable branch, and the last entry rises from there.
    for (int32_t child; (child = 2 * at + 1) < count; at = child) {
        child += entry_precedes(queue[child + 1], queue[child]);
        queue[at] = queue[child];
    }
    queue_rise(queue, at, last);
    return best;
}

/// Takes the best node that has not been expanded and marks it so; 0 when there is none.
WITS_INLINE int32_t frontier_pop(Frontier *frontier) {
    while (!queue_is_empty(frontier)) {
        int32_t node = entry_node(queue_take_best(frontier));
        if (!frontier->nodes[node].expanded) {
            frontier->nodes[node].expanded = true;
            return node;
        }
    }
    return 0;
}

#endif
