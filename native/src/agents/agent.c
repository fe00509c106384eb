/// What all agents do alike: count their costs, check their steps and notice a changed grid.
#include "agents/agent.h"

#include "base/error.h"
#include "base/memory.h"

static const Strategy *strategy_of(const WitsAgent *agent) {
    switch (agent->algorithm.kind) {
    case WITS_ALGORITHM_TBA: return &WITS_TIME_BOUNDED;
    case WITS_ALGORITHM_LRTA: return &WITS_LEARNING;
    default: return &WITS_PLAN_THEN_WALK;
    }
}

WitsAgent *wits_agent_create(const WitsGrid *grid) {
    WitsAgent *agent = wits_allocate(1, sizeof *agent);
    if (agent)
        agent->grid = agent->search.grid = grid;
    return agent;
}

static void forget(WitsAgent *agent) {
    wits_search_release(&agent->search);
    free(agent->route.nodes);
    free(agent->route.branch);
    agent->route = (Route){0};
    wits_table_free(&agent->lessons.table);
    free(agent->lessons.items);
    agent->lessons = (Lessons){0};
}

void wits_agent_destroy(WitsAgent *agent) {
    if (agent)
        forget(agent);
    free(agent);
}

static void finish(WitsAgent *agent, WitsPathStatus status) {
    agent->walk.status = status;
    if (!agent->keeps_knowledge)
        forget(agent);
}

static void plan_afresh(WitsAgent *agent) {
    const WitsGrid *grid = agent->grid;
    forget(agent);
    agent->walk.status = wits_check_trip(grid, agent->walk.cell, agent->goal_cell);
    if (agent->walk.status != WITS_PATH_IN_PROGRESS)
        return;
    agent->at = grid_spot(grid, agent->walk.cell);
    agent->goal = grid_spot(grid, agent->goal_cell);
    agent->plan_edits = agent->checked_edits = grid->edits;
    agent->plan_layouts = grid->layouts;
    if (agent->at == agent->goal)
        agent->walk.status = WITS_PATH_FOUND;
    else if (strategy_of(agent)->begin)
        strategy_of(agent)->begin(agent);
}

WitsWalk wits_agent_send(WitsAgent *agent, const WitsAlgorithm *algorithm, WitsCell start,
                         WitsCell goal, uint64_t seed) {
    WitsRandom random = {seed};
    agent->algorithm = wits_algorithm_resolve(algorithm, agent->grid);
    agent->favourite = (Direction)wits_random_below(&random, DIRECTION_COUNT);
    agent->goal_cell = goal;
    agent->walk = (WitsWalk){.cell = start};
    plan_afresh(agent);
    return agent->walk;
}

/// Most edits do not touch an agent's way, so it keeps its plan until a step turns out illegal.
static void notice_edits(WitsAgent *agent) {
    const WitsGrid *grid = agent->grid;
    if (agent->plan_layouts != grid->layouts) {
        plan_afresh(agent);
        return;
    }
    WitsPathStatus status = wits_check_trip(grid, agent->walk.cell, agent->goal_cell);
    if (status == WITS_PATH_GOAL_BLOCKED || status == WITS_PATH_UNREACHABLE)
        finish(agent, status);
    // A wall that was built on the agent hides the goal's state, and the agent may yet step out.
    if (status != WITS_PATH_START_BLOCKED)
        agent->checked_edits = grid->edits;
}

static void take_step(WitsAgent *agent, Direction direction) {
    const WitsGrid *grid = agent->grid;
    agent->at = spot_step(agent->at, direction);
    agent->walk.cell = grid_cell(grid, agent->at);
    agent->walk.cost += grid_step_length(grid, direction) * grid_weight(grid, agent->at);
    agent->walk.moves++;
    if (agent->at == agent->goal)
        finish(agent, WITS_PATH_FOUND);
}

static void stand_still(WitsAgent *agent) {
    agent->walk.cost++;
    agent->walk.waits++;
}

static bool is_walking(WitsAgent *agent) {
    if (agent->walk.status == WITS_PATH_IN_PROGRESS && agent->checked_edits != agent->grid->edits)
        notice_edits(agent);
    return agent->walk.status == WITS_PATH_IN_PROGRESS;
}

static void step(WitsAgent *agent, int32_t work_budget) {
    if (!is_walking(agent))
        return;

    int64_t granted = (int64_t)WITS_MAX(work_budget, 0) * TICKS_PER_UNIT, ticks = granted;
    Decision decision = strategy_of(agent)->decide(agent, &ticks);
    agent->walk.work += units_of_ticks(granted - ticks);
    if (decision < DIRECTION_COUNT && grid_moves(agent->grid, agent->at) >> decision & 1) {
        take_step(agent, (Direction)decision);
        return;
    }
    if (decision == DECISION_NO_MEMORY)
        finish(agent, WITS_PATH_NO_MEMORY);
    else if (decision != DECISION_WAIT && agent->plan_edits != agent->grid->edits)
        plan_afresh(agent);
    else if (decision != DECISION_WAIT)
        finish(agent, WITS_PATH_UNREACHABLE);
    stand_still(agent);
}

WitsWalk wits_agent_step(WitsAgent *agent, int32_t work_budget) {
    step(agent, work_budget);
    return agent->walk;
}

static WitsStatus move(WitsAgent *agent, WitsCell to, WitsError *error) {
    WitsCell from = agent->walk.cell;
    if (same_cell(from, to)) {
        stand_still(agent);
        return WITS_OK;
    }
    uint32_t moves = grid_moves(agent->grid, agent->at);
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (moves >> direction & 1 && same_cell(cell_step(from, direction), to)) {
            take_step(agent, direction);
            return WITS_OK;
        }
    }
    return wits_invalid(error, "there is no step from (%d, %d) to (%d, %d)", from.x, from.y, to.x,
                        to.y);
}

WitsStatus wits_agent_move(WitsAgent *agent, WitsCell to, WitsWalk *walk, WitsError *error) {
    WitsStatus status = is_walking(agent) ? move(agent, to, error) : WITS_OK;
    *walk = agent->walk;
    return status;
}

/// Notes the agent's cell in the trail. When memory runs out, it drops the trail and ends the walk.
static void extend_trail(WitsAgent *agent, WitsCell **cells, int32_t *capacity) {
    if (WITS_RESERVE(*cells, *capacity, agent->walk.moves + 1)) {
        (*cells)[agent->walk.moves] = agent->walk.cell;
        return;
    }
    free(*cells);
    *cells = NULL;
    finish(agent, WITS_PATH_NO_MEMORY);
}

WitsWalk wits_agent_walk(WitsAgent *agent, const WitsAlgorithm *algorithm, const WitsTrip *trip,
                         uint64_t seed, WitsCell **cells) {
    // Steps may be free or dear beyond measure, so a limit on cost alone might never end a walk.
    double max_cost = (double)WITS_MAX_SUBOPTIMALITY * WITS_MAX(trip->optimal_cost, 1);
    int64_t turns_left = WITS_MAX_SUBOPTIMALITY * (int64_t)rect_area(agent->grid->bounds);
    int32_t capacity = 0;
    if (cells)
        *cells = NULL;
    for (wits_agent_send(agent, algorithm, trip->start, trip->goal, seed);;
         step(agent, WITS_MAX(trip->work_per_move, 1))) {
        if (cells)
            extend_trail(agent, cells, &capacity);
        if (agent->walk.status != WITS_PATH_IN_PROGRESS || agent->walk.cost > max_cost ||
            !turns_left--)
            return agent->walk;
    }
}

void wits_agent_walk_many(WitsAgent *agent, const WitsAlgorithm *algorithm, const WitsTrip *trips,
                          int32_t count, uint64_t seed, WitsWalk *walks) {
    for (int32_t i = 0; i < count; i++)
        walks[i] = wits_agent_walk(agent, algorithm, &trips[i], seed, NULL);
}
