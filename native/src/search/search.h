/// A search in progress, as its expanders and the agents see it.
#ifndef WITS_SRC_SEARCH_SEARCH_H
#define WITS_SRC_SEARCH_SEARCH_H

#include "search/frontier.h"
#include "wits/search.h"

/// Work is counted in ticks, so that acts cheaper than an A* expansion can be charged. No act costs
/// more than a unit, and none is begun that the budget cannot pay for.
enum {
    TICKS_PER_UNIT = 16,
    EXPANSION_TICKS = TICKS_PER_UNIT,
    DIAGONAL_SCAN_TICKS = 3, ///< One diagonal step with the two straight scans from it.
    TRACE_TICKS = 1,
};

/// The jump point whose expansion is under way.
typedef struct Jump {
    int32_t node;
    uint32_t diagonals; ///< Those still to scan; the lowest is being scanned.
    int32_t steps;      ///< Taken along it so far.
} Jump;

struct WitsSearch {
    const WitsGrid *grid;
    Frontier frontier;
    bool lasting; ///< It serves many queries, so its frontier may take memory for every cell.

    WitsQuery query; ///< Its blocked cells are in `blocked_cells`.
    WitsCell *blocked_cells;
    int32_t blocked_capacity;
    SpotTable blocked;
    Spot goal;
    double estimate_scale;
    double max_cost;
    bool jumping;
    bool plain;              ///< The query uses none of the options that slow A* down.
    uint64_t edits, layouts; ///< The grid's counts when the query began.

    WitsPath path;
    Jump jump;
    int32_t latest;  ///< The node last taken from the queue.
    int32_t nearest; ///< In a partial query, the expanded node nearest to the goal.
    int32_t end;     ///< The node where the path ends, once that is known.
    int32_t tracing; ///< The node that tracing will visit next.
    /// The path, from its end back to its start. Each leg runs diagonally first, then straight.
    Spot *waypoints;
    int32_t waypoint_count, waypoint_capacity;
};

static inline int64_t units_of_ticks(int64_t ticks) {
    return (ticks + TICKS_PER_UNIT - 1) / TICKS_PER_UNIT;
}

static inline double search_estimate(const WitsSearch *search, Spot spot) {
    return search->estimate_scale * grid_distance(search->grid, spot_x(search->goal) - spot_x(spot),
                                                  spot_y(search->goal) - spot_y(spot));
}

/// Offers a way to a spot and queues it if that is the best so far.
WITS_INLINE void search_reach(WitsSearch *search, Spot spot, double cost, int32_t parent,
                              Direction direction) {
    int32_t node = frontier_offer(&search->frontier, spot, cost, parent, direction);
    if (node)
        frontier_push(&search->frontier, node, cost, search_estimate(search, spot));
}

/// What can be said of a trip without searching: IN_PROGRESS if it may have a path.
WitsPathStatus wits_check_trip(const WitsGrid *grid, WitsCell start, WitsCell goal);

/// Whether jump point search finds shortest paths on this grid.
bool wits_grid_can_jump(const WitsGrid *grid);

/// Begins a query whose estimate is multiplied by `weight`.
void wits_search_begin_weighted(WitsSearch *search, const WitsQuery *query, double weight);

/// Expands until `end` is known, the search fails or `ticks` run out. Returns the ticks left.
int64_t wits_search_expand(WitsSearch *search, int64_t ticks);

/// Expands and then traces the path, whether or not cells have been edited. Returns the ticks left.
int64_t wits_search_advance(WitsSearch *search, int64_t ticks);

/// Frees everything that the search holds, but not the search.
void wits_search_release(WitsSearch *search);

/// Whether the query's unit can stand on a spot of the grid or its border.
bool wits_search_fits(const WitsSearch *search, Spot spot);

typedef enum Expansion {
    EXPANSION_PAUSED,
    EXPANSION_REACHED_GOAL, ///< `latest` is its node.
    EXPANSION_EXHAUSTED,
    EXPANSION_NO_MEMORY,
} Expansion;

Expansion wits_expand_astar(WitsSearch *search, int64_t *ticks);
Expansion wits_expand_jps(WitsSearch *search, int64_t *ticks);

#endif
