/// The tree of cells that a search has discovered, and the queue of those that it has yet to
/// expand.
#ifndef WITS_SRC_SEARCH_FRONTIER_H
#define WITS_SRC_SEARCH_FRONTIER_H

#include "search/spot_table.h"

/// Nodes are numbered from 1 in the order of their discovery; 0 is no node.
typedef struct Node {
    double cost; ///< From the start.
    Spot spot;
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
    SpotTable table; ///< The node of each spot, so that memory follows the cells that are touched.
} Frontier;

/// Empties the frontier, and makes room for one node. False when memory runs out.
bool wits_frontier_reset(Frontier *frontier);

void wits_frontier_free(Frontier *frontier);

bool wits_frontier_grow(Frontier *frontier, int32_t more);

/// Makes room for `more` calls of frontier_offer; false when memory runs out.
static inline bool frontier_reserve(Frontier *frontier, int32_t more) {
    return (frontier->node_count + more <= frontier->node_capacity &&
            frontier->queue_count + more <= frontier->queue_capacity &&
            table_reserve(&frontier->table, more)) ||
           wits_frontier_grow(frontier, more);
}

static inline bool entry_precedes(QueueEntry a, QueueEntry b) {
    return a.priority < b.priority + (a.tie < b.tie);
}

static inline void queue_rise(QueueEntry *queue, int32_t at, QueueEntry entry) {
    for (int32_t parent; at && entry_precedes(entry, queue[parent = (at - 1) >> 1]); at = parent)
        queue[at] = queue[parent];
    queue[at] = entry;
}

/// Records a way to a spot if it is the first or the cheapest so far, and returns its node; or 0.
WITS_INLINE int32_t frontier_offer(Frontier *frontier, Spot spot, double cost, int32_t parent,
                                   Direction direction) {
    int32_t *slot = table_claim(&frontier->table, spot);
    if (!*slot)
        *slot = frontier->node_count++;
    else if (cost >= frontier->nodes[*slot].cost || frontier->nodes[*slot].expanded)
        return 0;
    frontier->nodes[*slot] = (Node){cost, spot, parent, 0, (uint8_t)direction, false};
    return *slot;
}

/// Queues a node that frontier_offer has just returned.
WITS_INLINE void frontier_push(Frontier *frontier, int32_t node, double cost, double estimate) {
    double priority = cost + estimate;
    float short_estimate = (float)estimate;
    uint32_t estimate_bits;
    QueueEntry entry;
    memcpy(&entry.priority, &priority, sizeof priority);
    memcpy(&estimate_bits, &short_estimate, sizeof estimate_bits);
    entry.tie = (uint64_t)estimate_bits << 32 | (uint32_t)~node;
    queue_rise(frontier->queue, frontier->queue_count++, entry);
}

/// The queue is not empty.
WITS_INLINE void queue_drop_head(Frontier *frontier) {
    QueueEntry *queue = frontier->queue;
    int32_t count = --frontier->queue_count, at = 0;
    // The hole sinks to a leaf with no unpredictable branch; the last entry rarely rises far.
    for (int32_t child; (child = 2 * at + 1) < count; at = child) {
        child += entry_precedes(queue[child + 1], queue[child]);
        queue[at] = queue[child];
    }
    if (at < count)
        queue_rise(queue, at, queue[count]);
}

/// Takes the best node that has not been expanded and marks it so; 0 when there is none.
WITS_INLINE int32_t frontier_pop(Frontier *frontier) {
    while (frontier->queue_count) {
        int32_t node = (int32_t)~(uint32_t)frontier->queue[0].tie;
        queue_drop_head(frontier);
        if (!frontier->nodes[node].expanded) {
            frontier->nodes[node].expanded = true;
            return node;
        }
    }
    return 0;
}

#endif
