/// One frame of a crowd: notice changes, repair, choose, untangle, plan and move.
#include "base/error.h"
#include "navigation/crowd/crowd.h"
#include "navigation/grid/journal.h"
#include "navigation/grid/regions.h"
#include "navigation/grid/ticks.h"

enum {
    /// Cells that an agent whom the host moves may hold ahead of itself.
    HOST_CLAIMS = 2,
    /// Cells a second that such an agent is taken to walk, when its waits are measured.
    HOST_SPEED = 8,
};

/// Points depend on the layout of hexagons, so a change of that may leave one far from its cell.
static void check_position(CrowdAgent *agent) {
    WitsPoint at = agent->info.position, middle = wits_grid_point(agent->grid, agent->info.cell);
    double squared =
        grid_squared_length(agent->grid, (double)(at.x - middle.x), (double)(at.y - middle.y));
    if (is_standing(agent->state) || squared >= 4)
        agent->info.position = middle;
}

/// Drops a route that an edit has made illegal, but for a step that is under way.
static void check_route(WitsCrowd *crowd, CrowdAgent *agent) {
    const WitsGrid *grid = agent->grid;
    WitsCell cell = agent->info.cell;
    for (int32_t i = 0; i < agent->route_length; cell = cell_step(cell, agent->route[i++])) {
        bool is_legal = rect_contains(grid->bounds, cell) &&
                        rect_contains(grid->bounds, cell_step(cell, agent->route[i])) &&
                        (grid_can_step(grid, grid_pack(grid, cell), agent->route[i]) ||
                         (agent->is_escaping && wits_grid_is_solid(grid, cell)));
        if (!is_legal) {
            if (agent->planner && algorithm_learns(&agent->planner->algorithm))
                agent->order.replans += agent->order.replans < INT32_MAX;
            wits_crowd_replan(crowd, agent, WITS_MIN(i, 1));
            return;
        }
    }
    // It found no way on from the end of its route, but the edit may have opened one; or it had
    // nothing left to plan, and has been built over.
    if (has_started_plan(agent->state) && agent->plan_status != WITS_PATH_IN_PROGRESS &&
        (agent->plan_status != WITS_PATH_FOUND || wits_grid_is_solid(grid, cell)))
        wits_crowd_replan(crowd, agent, WITS_MAX_ROUTE);
    if (is_standing(agent->state) && rect_contains(grid->bounds, cell) &&
        wits_grid_is_solid(grid, cell)) {
        wits_crowd_redirect(crowd, agent, cell);
        agent->order.ending = ENDING_NONE;
    }
}

void wits_crowd_notice_edits(WitsCrowd *crowd, CrowdAgent *agent) {
    const WitsGrid *grid = agent->grid;
    if (agent->checked_edits == grid->edits)
        return;
    check_position(agent);
    check_route(crowd, agent);
    if (is_moving(agent->state) && agent->checked_edits)
        agent->changes =
            merge_changes(agent->changes, wits_journal_changes(grid, agent->checked_edits));
    // After the grid has shrunk, it plans afresh in any case.
    if (!rect_contains(grid->bounds, grid_cell(grid, agent->changes.area.last)))
        agent->changes = (GridChanges){0};
    agent->checked_edits = grid->edits;
    agent->revision += is_standing(agent->state);
}

static void resume(WitsCrowd *crowd, CrowdAgent *agent) {
    wits_state_transition(&agent->state, EVENT_WAY_FOUND);
    agent->owes_report = false;
    agent->order.ending = ENDING_NONE;
    agent->info.status = WITS_PATH_IN_PROGRESS;
    agent->revision++;
    crowd->resumed.items[crowd->resumed.count++] = agent_id(crowd, agent);
}

/// Regions know nothing of one-way edges, so with those it resumes only once it has a plan.
static void resume_if_there_is_a_way(WitsCrowd *crowd, CrowdAgent *agent) {
    CrowdAgent tried = *agent;
    tried.destination = agent->info.goal;
    tried.traits.goes_near = false;
    wits_state_transition(&tried.state, EVENT_SENT);
    agent->checked_repairs = agent->grid->regions.repairs;
    if (wits_check_trip(agent->grid, NULL, agent->info.cell, wits_crowd_aim(crowd, &tried).cell) !=
        WITS_PATH_IN_PROGRESS)
        return;
    wits_crowd_redirect(crowd, agent, agent->info.goal);
    agent->order.ordered_edits = agent->grid->edits;
    wits_state_transition(&agent->state, EVENT_WAY_POSSIBLE);
    if (!agent->grid->edges.one_way_count)
        resume(crowd, agent);
}

static bool has_retry_found_a_way(const CrowdAgent *agent) {
    return agent->state.activity == ACTIVITY_RETRYING_GOAL && has_started_plan(agent->state) &&
           agent->planner && (agent->planner->walk.moves || agent->plan_status == WITS_PATH_FOUND);
}

/// A plan for where a moving target was serves until the target has moved a quarter as far as the
/// agent has yet to go. Planning anew at its every step could keep an agent from ever starting.
static bool has_lost_its_target(const CrowdAgent *agent) {
    if (!has_started_plan(agent->state) ||
        same_cell(agent->planned_destination, agent->destination))
        return false;
    WitsCell aim = agent->planned_destination, destination = agent->destination,
             at = agent->info.cell;
    return agent->plan_status != WITS_PATH_IN_PROGRESS ||
           16 * grid_squared_length(agent->grid, (double)destination.x - aim.x,
                                    (double)destination.y - aim.y) >
               grid_squared_length(agent->grid, (double)aim.x - at.x, (double)aim.y - at.y);
}

/// Returns whether any agent occupies cells.
static bool notice_changes(WitsCrowd *crowd) {
    bool has_traffic = crowd->has_changes = false;
    for (int32_t priority = 0; priority < WITS_PRIORITIES; priority++)
        crowd->groups[priority].active_count = 0;
    FOR_EACH_AWAKE(agent, crowd) {
        if (agent->state.activity == ACTIVITY_NONE)
            continue;
        const WitsGrid *grid = agent->grid;
        wits_crowd_notice_edits(crowd, agent);
        crowd->has_changes |= agent->changes.area.first != 0;
        if (is_blocked(agent->state) && agent->state.activity != ACTIVITY_RETRYING_GOAL &&
            grid->regions.exact && agent->checked_repairs != grid->regions.repairs)
            resume_if_there_is_a_way(crowd, agent);
        if (has_lost_its_target(agent))
            wits_crowd_replan(crowd, agent, WITS_MIN(walkable_steps(agent), 1));
        has_traffic |= agent->traits.occupies_cell;
        crowd->groups[agent->traits.priority].active_count += is_moving(agent->state);
    }
    wits_journal_read(crowd->grid);
    return has_traffic;
}

/// Regions only save work, so a grid without the memory for them is walked all the same.
static void repair(WitsCrowd *crowd, WitsGrid *grid, int64_t *ticks) {
    if (grid_can_jump(grid))
        crowd->debt += wits_grid_update_stops(grid);
    int64_t paid = WITS_MIN(crowd->debt, *ticks);
    crowd->debt -= paid;
    *ticks -= paid;
    if (!grid->regions.exact)
        wits_regions_repair(grid, ticks);
    for (int32_t i = 0; i < grid->views.count; i++)
        repair(crowd, grid->views.items[i], ticks);
}

/// Returns how much of `reach`, in cells, the agent could not use.
static double walk(WitsCrowd *crowd, CrowdAgent *agent, double reach) {
    WitsPoint *position = &agent->info.position;
    while (reach > 0) {
        if (agent->traits.occupies_cell && !agent->avoidance.claimed)
            wits_claim_next(crowd, agent);
        // One whose step has been cut short goes back to the middle of its cell.
        bool has_step = walkable_steps(agent);
        WitsPoint next = wits_grid_point(agent->grid, route_cell(agent, has_step));
        if ((reach = approach(agent->grid, position, next, reach)) < 0)
            return 0;
        *position = next;
        if (!has_step)
            return reach;
        wits_crowd_take_step(crowd, agent);
    }
    return 0;
}

static bool has_ended(const CrowdAgent *agent) {
    WitsPoint at = agent->info.position, middle = wits_grid_point(agent->grid, agent->info.cell);
    return has_started_plan(agent->state) && !agent->route_length &&
           agent->plan_status != WITS_PATH_IN_PROGRESS && !has_lost_its_target(agent) &&
           (!agent->traits.speed || (at.x == middle.x && at.y == middle.y));
}

static void end_walk(WitsCrowd *crowd, CrowdAgent *agent) {
    bool is_at_its_aim = agent->plan_status == WITS_PATH_FOUND;
    WitsPathStatus status = is_at_its_aim ? agent->order.outcome : agent->plan_status;
    wits_crowd_replan(crowd, agent, 0);
    agent->changes = (GridChanges){0};
    agent->has_claimed_destination &= same_cell(agent->destination, agent->info.cell);
    agent->destination = agent->info.cell;
    if (!moves_unordered(agent->state)) {
        agent->info.status = status;
        // A way may have opened while it walked to the nearest cell.
        agent->checked_repairs = is_at_its_aim ? 0 : agent->grid->regions.repairs;
        agent->order.ending = status == WITS_PATH_NO_MEMORY ? ENDING_NONE : ending_now(agent);
        agent->owes_report = true;
    }
    bool has_no_way = status >= WITS_PATH_UNREACHABLE && status <= WITS_PATH_OUT_OF_BOUNDS;
    wits_state_transition(&agent->state, has_no_way ? EVENT_WALK_FAILED : EVENT_WALK_ENDED);
}

void wits_crowd_end_if_there(WitsCrowd *crowd, CrowdAgent *agent) {
    if (!agent->route_length && has_ended(agent))
        end_walk(crowd, agent);
}

static void move(WitsCrowd *crowd, CrowdAgent *agent, double seconds, WitsStepReport *report) {
    if (has_retry_found_a_way(agent)) {
        resume(crowd, agent);
        // The probe has seen through the fog, which the walk may not.
        if (agent->info.algorithm >= 0 && crowd->algorithms[agent->info.algorithm].sight)
            wits_crowd_replan(crowd, agent, 0);
    }
    double speed = (double)agent->traits.speed, idle_reach = walk(crowd, agent, speed * seconds);
    while (!speed && agent->traits.occupies_cell && agent->avoidance.claimed < HOST_CLAIMS &&
           wits_claim_next(crowd, agent))
        continue;
    agent->avoidance.waited += (float)(speed ? idle_reach : HOST_SPEED * seconds);
    wits_crowd_end_if_there(crowd, agent);
    if (is_standing(agent->state))
        return;
    report->walking++;
    report->waiting += !walkable_steps(agent);
    agent->info.cost += moves_unordered(agent->state) ? 0 : idle_reach;
}

/// What holds for every agent after a step.
static void assert_consistent(const CrowdAgent *agent) {
    AgentState state = agent->state;
    if (state.activity == ACTIVITY_NONE)
        return;
    WITS_ASSERT((state.activity == ACTIVITY_TRAVELLING) ==
                (agent->info.status == WITS_PATH_IN_PROGRESS));
    WITS_ASSERT(is_moving(state) == (state.plan != PLAN_NONE));
    WITS_ASSERT(agent->route_length >= 0 &&
                agent->route_length <= (is_moving(state) ? WITS_MAX_ROUTE : 0));
    WITS_ASSERT(agent->avoidance.claimed >= 0 &&
                agent->avoidance.claimed <=
                    (agent->traits.occupies_cell ? agent->route_length : 0));
    WITS_ASSERT(!has_started_plan(state) || agent->plan_status == WITS_PATH_NO_MEMORY ||
                same_cell(agent->planner->walk.cell, route_cell(agent, agent->route_length)));
}

/// The ticks that a job other than planning may spend: those of a quarter of the budget. Where that
/// is less than a unit, it gets a whole one in some steps, which leaves the rest to planning.
static int64_t open_share(const WitsCrowd *crowd, const WitsStepReport *report) {
    int64_t budget = crowd->settings.work_budget;
    int64_t quarter = budget < 4 ? crowd->steps % 4 < budget : budget / 4;
    int64_t spare = budget - budget / 4 - report->work; // Planning is sure of a quarter.
    return WITS_MAX(WITS_MIN(quarter, spare), 0) * TICKS_PER_UNIT;
}

static void charge(WitsStepReport *report, int64_t share, int64_t left) {
    report->work += units_of_ticks(share - left);
}

WitsStatus wits_crowd_step(WitsCrowd *crowd, double seconds, WitsStepReport *report,
                           WitsError *error) {
    *report = (WitsStepReport){.finished = crowd->finished.items, .resumed = crowd->resumed.items};
    if (!isfinite(seconds) || seconds < 0)
        return wits_invalid(error, "a step must last 0 seconds or more, not %g", seconds);
    crowd->finished.count = crowd->resumed.count = 0;
    report->work = WITS_MIN(crowd->work_ahead, crowd->settings.work_budget / 2);
    crowd->work_ahead = 0;

    int64_t share = open_share(crowd, report), ticks = share;
    if (crowd->agent_count)
        repair(crowd, crowd->grid, &ticks);
    charge(report, share, ticks);

    wits_crowd_collect_awake(crowd, seconds, report);
    bool has_traffic = notice_changes(crowd);
    if (has_traffic && !wits_traffic_prepare(crowd))
        return wits_no_memory(error);
    ticks = share = open_share(crowd, report);
    WitsStatus status = wits_crowd_choose_algorithms(crowd, &ticks, error);
    charge(report, share, ticks);

    ticks = share = open_share(crowd, report);
    if (has_traffic)
        wits_traffic_untangle(crowd, &ticks);
    charge(report, share, ticks);

    wits_crowd_plan(crowd, seconds, &report->work);
    FOR_EACH_AWAKE(agent, crowd) {
        if (is_moving(agent->state))
            move(crowd, agent, seconds, report);
        if (agent->owes_report)
            crowd->finished.items[crowd->finished.count++] = agent_id(crowd, agent);
        agent->owes_report = false;
        assert_consistent(agent);
        wits_crowd_try_to_sleep(crowd, agent);
    }
    WITS_ASSERT(report->work <= crowd->settings.work_budget && crowd->open_nodes >= 0);
    crowd->steps++;
    report->finished_count = crowd->finished.count;
    report->resumed_count = crowd->resumed.count;
    return status;
}
