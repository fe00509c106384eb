/// `tba`: time-bounded A* (Björnsson, Bulitko and Sturtevant, 2009) with a weighted estimate.
///
/// One search from the start runs a slice at each move. The agent follows the route to the node
/// that was expanded last, and when it finds itself off that route, walks back up the tree to meet
/// it. Expanded nodes keep their parents, so tracing a new route stops where it meets the old one.
#include "agents/agent.h"
#include "base/memory.h"

static void begin(WitsAgent *agent) {
    WitsQuery query = wits_default_query(agent->walk.cell, agent->goal_cell);
    query.jump = false;
    wits_search_begin_weighted(&agent->search, &query, (double)agent->algorithm.weight);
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

static Decision decide(WitsAgent *agent, int64_t *ticks) {
    WitsSearch *search = &agent->search;
    Route *route = &agent->route;

    // An eighth of the budget is kept for tracing. A budget of one unit takes turns instead.
    int64_t kept = WITS_MAX(*ticks / 8, TICKS_PER_UNIT);
    if (*ticks <= kept)
        kept = route->tracing ? *ticks : 0;
    *ticks = kept + wits_search_expand(search, *ticks - kept);
    if (search->path.status != WITS_PATH_IN_PROGRESS)
        return decision_without_path(search->path.status);

    Node *nodes = search->frontier.nodes;
    if (!route->tracing)
        route->tracing = search->latest;
    if (!trace(route, nodes, ticks))
        return DECISION_NO_MEMORY;

    const Node *here = &nodes[route->at];
    int32_t next = here->parent;
    if (is_on_route(route, nodes, route->at))
        next = here->mark < route->count ? route->nodes[here->mark] : 0;
    if (!next)
        return DECISION_WAIT;
    route->at = next;
    return (Decision)direction_toward(here->spot, nodes[next].spot);
}

const Strategy WITS_TIME_BOUNDED = {begin, decide};
