#include "navigation/search/frontier.h"

#include "base/memory.h"

bool wits_frontier_grow(Frontier *frontier, int32_t more) {
    return WITS_RESERVE(frontier->nodes, frontier->node_capacity, frontier->node_count + more) &&
           WITS_RESERVE(frontier->queue, frontier->queue_capacity,
                        frontier->queue_count + more + 1) &&
           table_reserve(&frontier->table, more);
}

bool wits_frontier_reset(Frontier *frontier) {
    for (int32_t node = 1; node < frontier->node_count; node++)
        table_clear_from(&frontier->table, frontier->nodes[node].packed);
    frontier->node_count = 1;
    frontier_clear_queue(frontier);
    return frontier_reserve(frontier, 1);
}

void wits_frontier_free(Frontier *frontier) {
    free(frontier->nodes);
    free(frontier->queue);
    wits_table_free(&frontier->table);
    *frontier = (Frontier){0};
}
