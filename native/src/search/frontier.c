#include "search/frontier.h"

#include "base/memory.h"

bool wits_frontier_grow(Frontier *frontier, int32_t more) {
    return WITS_RESERVE(frontier->nodes, frontier->node_capacity, frontier->node_count + more) &&
           WITS_RESERVE(frontier->queue, frontier->queue_capacity, frontier->queue_count + more) &&
           (frontier->by_cell || table_reserve(&frontier->table, more));
}

bool wits_frontier_reset(Frontier *frontier, const WitsGrid *grid, bool by_cell,
                         bool grid_resized) {
    if (grid_resized)
        wits_frontier_free(frontier);
    for (int32_t node = 1; node < frontier->node_count; node++) {
        if (frontier->by_cell)
            *frontier_slot(frontier, frontier->nodes[node].spot) = 0;
        else
            table_clear_from(&frontier->table, frontier->nodes[node].spot);
    }
    frontier->node_count = 1;
    frontier->queue_count = 0;
    if (by_cell && !frontier->node_at) {
        frontier->node_at_width = grid->bounds.width + 1;
        frontier->node_at = wits_allocate(
            (size_t)frontier->node_at_width * ((size_t)grid->bounds.height + 1), sizeof(int32_t));
    }
    frontier->by_cell = by_cell && frontier->node_at;
    return frontier_reserve(frontier, 1);
}

void wits_frontier_free(Frontier *frontier) {
    free(frontier->nodes);
    free(frontier->queue);
    free(frontier->node_at);
    wits_table_free(&frontier->table);
    *frontier = (Frontier){0};
}
