/// `astar` and `jps`: stand still until the whole path is known, then follow it.
#include "navigation/agents/agent.h"

static void begin(WitsAgent *agent) {
    wits_agent_begin_search(agent, agent->walk.cell);
}

static Decision decide(WitsAgent *agent, int64_t *ticks, bool may_move) {
    (void)may_move;
    *ticks = wits_search_advance(&agent->search, *ticks);
    WitsPathStatus status = agent->search.path.status;
    return status == WITS_PATH_FOUND ? DECISION_FOLLOW : decision_without_path(status);
}

const Strategy WITS_PLAN_THEN_WALK = {begin, decide, KEEPS_SEARCH};
