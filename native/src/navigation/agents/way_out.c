/// The way out of a wall that has been built on a unit.
///
/// It is the shortest way through the youngest walls: the oldest wall that a way crosses counts
/// for more than any length, so the unit leaves by the ground that it could walk on before.
#include <math.h>

#include "navigation/agents/agent.h"
#include "navigation/grid/journal.h"
#include "navigation/grid/regions.h"

enum {
    /// How much further than the nearest one a way out may be, if it is on the goal's side.
    DETOUR = 2,
    VISIT_TICKS = 4,
};

/// What a way's cost rises by for each era that its oldest wall is older than the unit's own.
#define ERA_COST 65536.0

typedef struct Escape {
    const WitsGrid *grid;
    PackedCell from;
    uint32_t era;
    Frontier frontier;
} Escape;

static double age_of(const Escape *escape, PackedCell packed) {
    uint32_t era = grid_wall_era(escape->grid, packed);
    return grid_is_open(escape->grid, packed) || era >= escape->era ? 0 : escape->era - era;
}

/// The age of the oldest wall that a step enters or brushes. A thin one is older than all.
static double age_crossed(const Escape *escape, PackedCell from, Direction direction) {
    const WitsGrid *grid = escape->grid;
    PackedCell to = packed_step(from, direction);
    if (grid_closed(grid, from) >> direction & 1)
        return (double)escape->era + 1;
    double age = age_of(escape, to);
    if (!(direction & 1) || grid->hexagons.layout)
        return age;
    double sides[] = {age_of(escape, pack_cell(packed_x(to), packed_y(from))),
                      age_of(escape, pack_cell(packed_x(from), packed_y(to)))};
    return WITS_MAX(age, WITS_MAX(sides[0], sides[1]));
}

static void expand(Escape *escape, int32_t number) {
    const WitsGrid *grid = escape->grid;
    Node node = escape->frontier.nodes[number];
    double age = floor(node.cost / ERA_COST), length = node.cost - age * ERA_COST;
    uint32_t directions = grid->moves[0777] & grid_directions(grid, node.packed);
    for (; directions; directions &= directions - 1) {
        Direction direction = (Direction)wits_lowest_bit(directions);
        PackedCell next = packed_step(node.packed, direction);
        if (!rect_contains(grid->bounds, grid_cell(grid, next)) ||
            leg_steps(escape->from, next) > WAY_OUT_RADIUS)
            continue;
        double crossed = age_crossed(escape, node.packed, direction);
        double cost = WITS_MAX(age, crossed) * ERA_COST + length +
                      (direction & 1 && !grid->hexagons.layout ? DIAGONAL_LENGTH : 1);
        int32_t reached = frontier_offer(&escape->frontier, next, cost, number, direction);
        if (reached)
            frontier_push(&escape->frontier, reached, cost, 0);
    }
}

/// Whether an exit is better than one that is no further off.
static bool is_better(const WitsGrid *grid, const Node *exit, const Node *best, PackedCell goal) {
    if (!grid_is_open(grid, goal))
        return false;
    bool leads_there = wits_regions_may_connect(grid, exit->packed, goal);
    if (leads_there != wits_regions_may_connect(grid, best->packed, goal))
        return leads_there;
    return exit->cost == best->cost &&
           grid_span(grid, exit->packed, goal) < grid_span(grid, best->packed, goal);
}

/// The node of the best exit, or 0.
static int32_t search(Escape *escape, PackedCell goal, int64_t *ticks) {
    Frontier *frontier = &escape->frontier;
    int32_t best = 0, node;
    double limit = INFINITY;
    if (!wits_frontier_reset(frontier))
        return 0;
    frontier_push(frontier, frontier_offer(frontier, escape->from, 0, 0, EAST), 0, 0);
    while (frontier_reserve(frontier, DIRECTION_COUNT) && (node = frontier_pop(frontier)) &&
           frontier->nodes[node].cost < limit) {
        const Node *nodes = frontier->nodes;
        *ticks += VISIT_TICKS;
        if (!grid_is_open(escape->grid, nodes[node].packed)) {
            expand(escape, node);
        } else if (!best || is_better(escape->grid, &nodes[node], &nodes[best], goal)) {
            limit = best ? limit : nodes[node].cost + DETOUR;
            best = node;
        }
    }
    return best;
}

PackedCell wits_find_way_out(const WitsGrid *grid, PackedCell from, PackedCell goal, CellList *way,
                             int64_t *ticks) {
    Escape escape = {.grid = grid, .from = from, .era = grid_wall_era(grid, from)};
    int32_t node = search(&escape, goal, ticks);
    const Node *nodes = escape.frontier.nodes;
    PackedCell exit = node ? nodes[node].packed : 0;
    for (; way && exit && nodes[node].parent; node = nodes[node].parent)
        exit = append_cell(way, nodes[node].packed) ? exit : 0;
    wits_frontier_free(&escape.frontier);
    return exit;
}
