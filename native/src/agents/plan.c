/// Walking along a plan, and out of a wall.
#include <math.h>

#include "agents/agent.h"

enum {
    /// On a grid that has changed, or in fog, an agent looks this many steps down its way,
    CHECKED_STEPS = 16,
    /// once in so many moves.
    MOVES_BETWEEN_CHECKS = 4,
    /// How much further than the nearest one a way out may be, if it is on the goal's side.
    WAY_OUT_DETOUR = 2,
    /// The furthest that one is looked for which spares the unit crossing a thin wall.
    FENCED_RADIUS = 8,
};

static bool is_way_clear(WitsAgent *agent) {
    const Spots *waypoints = &agent->search.waypoints;
    Spot at = agent->at;
    for (int32_t next = waypoints->count - 1, step = 0; next >= 0 && step < CHECKED_STEPS; step++) {
        Direction direction = direction_toward(at, waypoints->items[next]);
        agent->debt += agent->search.fog ? 2 : 1;
        if (!(wits_search_moves(&agent->search, at) >> direction & 1))
            return false;
        at = spot_step(at, direction);
        next -= at == waypoints->items[next];
    }
    return true;
}

Decision wits_follow_plan(WitsAgent *agent) {
    Spots *waypoints = &agent->search.waypoints;
    while (waypoints->count && waypoints->items[waypoints->count - 1] == agent->at)
        waypoints->count--;
    if (!waypoints->count)
        return DECISION_WAIT;
    if ((agent->search.fog || agent->plan_edits != agent->grid->edits) &&
        !agent->unchecked_moves--) {
        agent->unchecked_moves = MOVES_BETWEEN_CHECKS - 1;
        if (!is_way_clear(agent))
            return DECISION_BLOCKED;
    }
    return (Decision)direction_toward(agent->at, waypoints->items[waypoints->count - 1]);
}

static bool crosses_no_edge(const WitsGrid *grid, Spot from, Spot to) {
    for (Direction direction; from != to; from = spot_step(from, direction))
        if (grid_closed(grid, from) >> (direction = wits_step_toward(grid, from, to)) & 1)
            return false;
    return true;
}

/// Returns whether it has found any.
static bool look_for(const WitsGrid *grid, Nearest *nearest, int64_t *ticks) {
    wits_find_nearest(grid, nearest);
    *ticks += nearest->ticks;
    return nearest->count;
}

Spot wits_find_way_out(const WitsGrid *grid, Spot from, Spot goal, int64_t *ticks) {
    Nearest nearest = {.centre = from, .max_radius = FENCED_RADIUS, .accepts = crosses_no_edge};
    if (!grid->edges.count || !look_for(grid, &nearest, ticks)) {
        nearest = (Nearest){.centre = from, .max_radius = WAY_OUT_RADIUS};
        if (!look_for(grid, &nearest, ticks))
            return 0;
    }
    if (!grid_is_open(grid, goal))
        return nearest.found[0];
    Nearest on_its_side = {.centre = from,
                           .home = goal,
                           .max_radius = leg_steps(from, nearest.found[0]) + WAY_OUT_DETOUR - 1,
                           .accepts = nearest.accepts};
    if (look_for(grid, &on_its_side, ticks))
        nearest = on_its_side;
    Spot best = nearest.found[0];
    for (int32_t i = 1; i < nearest.count; i++)
        if (grid_span(grid, nearest.found[i], goal) < grid_span(grid, best, goal))
            best = nearest.found[i];
    return best;
}

Direction wits_step_toward(const WitsGrid *grid, Spot from, Spot to) {
    Direction best = EAST;
    double least = INFINITY;
    uint32_t directions = grid->moves[0777] & grid_directions(grid, from);
    for (; directions; directions &= directions - 1) {
        Direction direction = (Direction)wits_lowest_bit(directions);
        Spot next = spot_step(from, direction);
        double squared = grid_squared_distance(grid, next, to);
        if (squared < least && rect_contains(grid->bounds, grid_cell(grid, next))) {
            least = squared;
            best = direction;
        }
    }
    return best;
}
