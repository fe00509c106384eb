/// `astar` and `jps`: stand still until the whole path is known, then follow it.
#include "agents/agent.h"

static void begin(WitsAgent *agent) {
    WitsQuery query = wits_default_query(agent->walk.cell, agent->goal_cell);
    query.jump = agent->algorithm.kind == WITS_ALGORITHM_JPS;
    wits_search_begin_weighted(&agent->search, &query, (double)agent->algorithm.weight);
}

static Decision decide(WitsAgent *agent, int64_t *ticks, bool may_move) {
    (void)may_move;
    *ticks = wits_search_advance(&agent->search, *ticks);
    WitsPathStatus status = agent->search.path.status;
    return status == WITS_PATH_FOUND ? DECISION_FOLLOW : decision_without_path(status);
}

const Strategy WITS_PLAN_THEN_WALK = {begin, decide, false};
