/// A search that runs backward from some goals, and so finds how far each cell is from the nearest.
#ifndef WITS_SRC_BATTLES_SCENARIO_GOAL_SEARCH_H
#define WITS_SRC_BATTLES_SCENARIO_GOAL_SEARCH_H

#include "navigation/grid/regions.h"
#include "navigation/search/search.h"
#include "wits/scenario.h"

/// No path counts as longer.
#define MAX_PATH (4.0 * WITS_MAX_BATTLE_SIDE)

/// A search toward `focus` or, with 0, in every direction.
typedef struct GoalSearch {
    Frontier *frontier;
    const WitsGrid *view;
    PackedCell focus;
} GoalSearch;

WITS_INLINE void offer_cell(GoalSearch search, PackedCell packed, double cost) {
    int32_t node = frontier_offer(search.frontier, packed, cost, 0, EAST);
    if (node)
        frontier_push(search.frontier, node, cost,
                      search.focus ? grid_estimate(search.view, packed, search.focus) : 0);
}

/// Starts from each cell on which a unit would cover a square goal or, with a margin, touch it.
static inline void add_goal(GoalSearch search, WitsCell goal, int32_t size, int32_t margin) {
    const WitsGrid *view = search.view;
    Area corner = {grid_pack(view, goal), grid_pack(view, goal)};
    Area covering = grow_area(view, corner, view->views.unit_size - 1, size - 1);
    Area touching = grow_area(view, covering, margin, margin);
    FOR_EACH_CELL(packed, touching)
        if (grid_is_open(view, packed) &&
            (!search.focus || wits_regions_may_connect(view, packed, search.focus)) &&
            frontier_reserve(search.frontier, 1))
            offer_cell(search, packed, grid_span(view, packed, nearest_in(covering, packed)));
}

/// Gives the next cell whose distance is known; false if there is none.
WITS_INLINE bool next_nearest(GoalSearch search, Node *settled) {
    int32_t node =
        frontier_reserve(search.frontier, DIRECTION_COUNT) ? frontier_pop(search.frontier) : 0;
    if (!node)
        return false;
    Node to = *settled = search.frontier->nodes[node];
    for (uint32_t sides = grid_arrivals(search.view, to.packed); sides; sides &= sides - 1) {
        Direction side = (Direction)wits_lowest_bit(sides);
        offer_cell(search, packed_step(to.packed, side),
                   to.cost + grid_step_cost(search.view, side, to.packed));
    }
    return true;
}

#endif
