/// A* over a frontier, with every option of a query.
#include "navigation/search/search.h"

/// Of two cells equally near the goal, the one that is cheaper to reach counts as nearer.
static void note_if_nearest(WitsSearch *search, int32_t node) {
    const Node *seen = &search->frontier.nodes[node];
    const Node *best = &search->frontier.nodes[search->nearest];
    double gain = grid_squared_distance(search->grid, best->packed, search->goal) -
                  grid_squared_distance(search->grid, seen->packed, search->goal);
    if (gain > 0 || (gain == 0 && seen->cost < best->cost))
        search->nearest = node;
}

static bool is_expanded(const Frontier *frontier, PackedCell packed) {
    int32_t node = table_get(&frontier->table, packed);
    return node && frontier->nodes[node].expanded;
}

/// The legal steps from a node, less those to cells that its parent has offered a way at least as
/// cheap. That spares half of the lookups, and changes nothing.
WITS_INLINE uint32_t useful_moves(const WitsGrid *grid, const Node *node) {
    uint32_t moves = grid_moves(grid, node->packed), back = 1u << opposite(node->direction);
    if (!node->parent || grid->is_irregular)
        return moves;
    uint32_t near = moves & (turn_directions(back, 1) | turn_directions(back, 7));
    // After a straight step, each side is a diagonal away from the parent.
    bool covers_sides =
        !(node->direction & 1) &&
        (grid->diagonal_length - 1) * (double)grid->heaviest <= grid_weight(grid, node->packed);
    uint32_t sides = covers_sides ? turn_directions(near, 1) | turn_directions(near, 7) : 0;
    return moves & ~(back | near | sides);
}

/// Compiled twice, so that a plain query pays nothing for the options.
WITS_INLINE Expansion expand(WitsSearch *search, int64_t *ticks, bool plain) {
    const WitsGrid *grid = search->grid;
    Frontier *frontier = &search->frontier;
    while (*ticks >= EXPANSION_TICKS) {
        if (!frontier_reserve(frontier, DIRECTION_COUNT))
            return EXPANSION_NO_MEMORY;
        int32_t node = frontier_pop(frontier);
        if (!node)
            return EXPANSION_EXHAUSTED;
        *ticks -= EXPANSION_TICKS;
        search->latest = node;
        PackedCell packed = frontier->nodes[node].packed;
        double cost = frontier->nodes[node].cost;
        if (plain ? packed == search->goal : wits_search_is_goal(search, packed))
            return EXPANSION_REACHED_GOAL;
        if (!plain && search->query.partial)
            note_if_nearest(search, node);

        uint32_t moves =
            plain ? useful_moves(grid, &frontier->nodes[node]) : wits_search_moves(search, packed);
        for (; moves; moves &= moves - 1) {
            Direction direction = (Direction)wits_lowest_bit(moves);
            PackedCell next = packed_step(packed, direction);
            // A script's step length is slow to ask for.
            if (!plain && search->query.step_length && is_expanded(frontier, next))
                continue;
            double total = cost + (plain ? grid_step_cost(grid, direction, next)
                                         : wits_search_step_cost(search, packed, direction));
            int32_t reached = plain || total <= search->max_cost
                                  ? frontier_offer(frontier, next, total, node, direction)
                                  : 0;
            if (reached)
                frontier_push(frontier, reached, total,
                              plain ? search->estimate_scale * grid_span(grid, next, search->goal)
                                    : wits_search_estimate(search, next));
        }
    }
    return EXPANSION_PAUSED;
}

Expansion wits_expand_astar(WitsSearch *search, int64_t *ticks) {
    return search->plain ? expand(search, ticks, true) : expand(search, ticks, false);
}
