/// `tba` and `tbjps`: time-bounded A* (Björnsson, Bulitko and Sturtevant, 2009) with a weighted
/// estimate, and the same over jump points.
///
/// One search from the start runs a slice at each move. The agent follows the route to the node
/// that was expanded last, and when it finds itself off that route, walks back up the tree to meet
/// it. Expanded nodes keep their parents, so tracing a new route stops where it meets the old one.
#include "navigation/agents/agent.h"
#include "navigation/grid/ticks.h"

static void begin(WitsAgent *agent) {
    wits_agent_begin_search(agent, agent->walk.cell);
    agent->route.at = 1;
}

static bool is_on_route(const Route *route, const Node *nodes, int32_t node) {
    int32_t mark = nodes[node].mark;
    return mark && mark <= route->count && route->nodes[mark - 1] == node;
}

/// Replaces the route past `fork` with the branch. Its nodes were paid for as they were traced.
static bool adopt_branch(Route *route, Node *nodes, int32_t fork) {
    route->count = fork ? nodes[fork].mark : 0;
    if (!WITS_RESERVE(route->nodes, route->capacity, route->count + route->branch_count))
        return false;
    while (route->branch_count) {
        int32_t node = route->branch[--route->branch_count];
        route->nodes[route->count++] = node;
        nodes[node].mark = route->count;
    }
    route->tracing = 0;
    return true;
}

/// False when memory runs out.
static bool trace(Route *route, Node *nodes, int64_t *ticks) {
    while (route->tracing && !is_on_route(route, nodes, route->tracing)) {
        if (*ticks < TRACE_TICKS)
            return true;
        if (!WITS_RESERVE(route->branch, route->branch_capacity, route->branch_count + 1))
            return false;
        *ticks -= TRACE_TICKS;
        route->branch[route->branch_count++] = route->tracing;
        route->tracing = nodes[route->tracing].parent;
    }
    return adopt_branch(route, nodes, route->tracing);
}

static int32_t leg_length(const Node *nodes, int32_t node) {
    return nodes[node].parent ? leg_steps(nodes[nodes[node].parent].packed, nodes[node].packed) : 0;
}

/// Goes forward along a leg of the route, and backward along any other.
static Decision walk_tree(WitsAgent *agent) {
    Route *route = &agent->route;
    const Node *nodes = agent->search.frontier.nodes;
    if (route->steps_short && route->steps_short == leg_length(nodes, route->at)) {
        route->at = nodes[route->at].parent;
        route->steps_short = 0;
    }
    bool is_forward = is_on_route(route, nodes, route->at);
    if (is_forward ? !route->steps_short && nodes[route->at].mark == route->count
                   : !nodes[route->at].parent)
        return DECISION_WAIT;
    if (is_forward && !route->steps_short) {
        route->at = route->nodes[nodes[route->at].mark];
        route->steps_short = leg_length(nodes, route->at);
    }
    route->steps_short += is_forward ? -1 : 1;
    PackedCell next = leg_cell(nodes[nodes[route->at].parent].packed, nodes[route->at].packed,
                               leg_length(nodes, route->at) - route->steps_short);
    return (Decision)direction_toward(agent->at, next);
}

/// Once the route ends at the goal, the way there is kept as a plan, so that the tree can be freed.
static Decision keep_as_plan(WitsAgent *agent) {
    const Route *route = &agent->route;
    const Node *nodes = agent->search.frontier.nodes;
    CellList *waypoints = &agent->search.waypoints;
    int32_t fork = route->at;
    while (!is_on_route(route, nodes, fork))
        fork = nodes[fork].parent;
    bool has_memory = true;
    for (int32_t i = route->count - 1; i >= nodes[fork].mark - 1; i--)
        has_memory &= append_cell(waypoints, nodes[route->nodes[i]].packed);
    // The way back to the fork is noted from the agent's end, and then turned round.
    int32_t first_back = waypoints->count;
    for (int32_t node = route->at, steps_short = route->steps_short; node != fork;
         node = nodes[node].parent, steps_short = 0) {
        PackedCell from = nodes[nodes[node].parent].packed, to = nodes[node].packed;
        int32_t diagonal =
            WITS_MIN(abs(packed_x(to) - packed_x(from)), abs(packed_y(to) - packed_y(from)));
        if (diagonal && diagonal < leg_length(nodes, node) - steps_short)
            has_memory &= append_cell(waypoints, leg_cell(from, to, diagonal));
        has_memory &= nodes[node].parent == fork || append_cell(waypoints, from);
    }
    for (int32_t a = first_back, b = waypoints->count - 1; a < b; a++, b--) {
        PackedCell moved = waypoints->items[a];
        waypoints->items[a] = waypoints->items[b];
        waypoints->items[b] = moved;
    }
    agent->debt += waypoints->count * TRACE_TICKS / 4;
    return has_memory ? DECISION_FOLLOW : DECISION_NO_MEMORY;
}

static Decision decide(WitsAgent *agent, int64_t *ticks, bool may_move) {
    WitsSearch *search = &agent->search;
    Route *route = &agent->route;

    // An eighth of the budget is kept for tracing. A budget of one unit takes turns instead.
    int64_t kept = WITS_MIN(WITS_MAX(*ticks / 8, TICKS_PER_UNIT), *ticks);
    if (*ticks - kept < EXPANSION_TICKS && !route->tracing)
        kept = 0;
    *ticks = kept + wits_search_expand(search, *ticks - kept);
    if (search->path.status != WITS_PATH_IN_PROGRESS)
        return decision_without_path(search->path.status);

    if (!route->tracing)
        route->tracing = search->latest;
    if (!trace(route, search->frontier.nodes, ticks))
        return DECISION_NO_MEMORY;
    if (search->end && route->count && route->nodes[route->count - 1] == search->end)
        return keep_as_plan(agent);
    // There may be no way back from a step across a one-way edge.
    return may_move && !agent->grid->edges.one_way_count ? walk_tree(agent) : DECISION_WAIT;
}

const Strategy WITS_TIME_BOUNDED = {begin, decide, KEEPS_SEARCH_AND_ROUTE};
