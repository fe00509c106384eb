/// A*, with the options of a query: unit size, blocked cells, step lengths and partial paths.
#include "search/search.h"

bool wits_search_fits(const WitsSearch *search, Spot spot) {
    const WitsGrid *grid = search->grid;
    int32_t size = search->query.size, x = spot_x(spot), y = spot_y(spot);
    if (size > grid->bounds.width + 1 - x || size > grid->bounds.height + 1 - y)
        return false;
    for (int32_t row = y; row < y + size; row++) {
        if (wits_lines_count_open(&grid->rows, row, x, x + size - 1) != size)
            return false;
        for (int32_t column = x; search->blocked.count && column < x + size; column++)
            if (table_get(&search->blocked, make_spot(column, row)))
                return false;
    }
    return true;
}

static uint32_t fitting_moves(const WitsSearch *search, Spot spot) {
    uint32_t pattern = grid_pattern(search->grid, spot);
    if (search->query.size > 1 || search->blocked.count)
        for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
            if (!wits_search_fits(search, spot_step(spot, direction)))
                pattern &= ~pattern_bit(DIRECTION_X[direction], DIRECTION_Y[direction]);
    return search->grid->moves[pattern];
}

static double custom_step_cost(const WitsSearch *search, Spot from, Spot to) {
    const WitsGrid *grid = search->grid;
    double length = search->query.step_length(search->query.context, grid_cell(grid, from),
                                              grid_cell(grid, to));
    double weight = grid_weight(grid, to);
    // The queue orders costs by their bits, which needs them to be finite and not negative.
    return (length < HEAVIEST_WEIGHT ? WITS_MAX(length, 0) : HEAVIEST_WEIGHT) *
           WITS_MIN(weight, HEAVIEST_WEIGHT);
}

static int32_t squared_distance(Spot a, Spot b) {
    int32_t dx = spot_x(a) - spot_x(b), dy = spot_y(a) - spot_y(b);
    return dx * dx + dy * dy;
}

/// Of two cells equally near the goal, the one that is cheaper to reach counts as nearer.
static void note_if_nearest(WitsSearch *search, int32_t node) {
    const Node *seen = &search->frontier.nodes[node];
    const Node *best = &search->frontier.nodes[search->nearest];
    int32_t gain =
        squared_distance(best->spot, search->goal) - squared_distance(seen->spot, search->goal);
    if (gain > 0 || (gain == 0 && seen->cost < best->cost))
        search->nearest = node;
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
        Spot spot = frontier->nodes[node].spot;
        double cost = frontier->nodes[node].cost;
        if (spot == search->goal)
            return EXPANSION_REACHED_GOAL;
        if (!plain && search->query.partial)
            note_if_nearest(search, node);

        uint32_t moves = plain ? grid_moves(grid, spot) : fitting_moves(search, spot);
        for (; moves; moves &= moves - 1) {
            Direction direction = (Direction)wits_lowest_bit(moves);
            Spot next = spot_step(spot, direction);
            double total = cost + (!plain && search->query.step_length
                                       ? custom_step_cost(search, spot, next)
                                       : grid_step_cost(grid, direction, next));
            if (plain || total <= search->max_cost)
                search_reach(search, next, total, node, direction);
        }
    }
    return EXPANSION_PAUSED;
}

Expansion wits_expand_astar(WitsSearch *search, int64_t *ticks) {
    return search->plain ? expand(search, ticks, true) : expand(search, ticks, false);
}
