/// `astar` and `jps`: stand still until the whole path is known, then follow it.
#include "agents/agent.h"

static void begin(WitsAgent *agent) {
    WitsQuery query = wits_default_query(agent->walk.cell, agent->goal_cell);
    query.jump = agent->algorithm.kind == WITS_ALGORITHM_JPS;
    wits_search_begin(&agent->search, &query);
}

static Decision decide(WitsAgent *agent, int64_t *ticks) {
    WitsSearch *search = &agent->search;
    if (search->path.status == WITS_PATH_IN_PROGRESS) {
        *ticks = wits_search_advance(search, *ticks);
        if (search->path.status == WITS_PATH_FOUND && !agent->keeps_knowledge)
            wits_frontier_free(&search->frontier);
    }
    if (search->path.status != WITS_PATH_FOUND)
        return decision_without_path(search->path.status);
    // The first waypoint is the goal, where the walk has already ended.
    if (search->waypoints[search->waypoint_count - 1] == agent->at)
        search->waypoint_count--;
    return (Decision)direction_toward(agent->at, search->waypoints[search->waypoint_count - 1]);
}

const Strategy WITS_PLAN_THEN_WALK = {begin, decide};
