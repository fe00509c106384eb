/// One frame of a crowd: notice changes, repair, choose, untangle, plan and move.
#include "base/error.h"
#include "navigation/crowd/crowd.h"

enum {
    /// Cells that a member whom the host moves may hold ahead of itself.
    HOST_CLAIMS = 2,
    /// Cells a second that such a member is taken to walk, when its waits are measured.
    HOST_SPEED = 8,
};

/// Points depend on the layout of hexagons, so a change of that may leave one far from its cell.
static void check_position(Member *member) {
    WitsPoint at = member->info.position, middle = wits_grid_point(member->grid, member->info.cell);
    double squared =
        grid_squared_length(member->grid, (double)(at.x - middle.x), (double)(at.y - middle.y));
    if (is_standing(member->state) || squared >= 4)
        member->info.position = middle;
}

/// Drops a route that an edit has made illegal, but for a step that is under way.
static void check_route(WitsCrowd *crowd, Member *member) {
    const WitsGrid *grid = member->grid;
    WitsCell cell = member->info.cell;
    for (int32_t i = 0; i < member->route_length; cell = cell_step(cell, member->route[i++])) {
        bool is_legal = rect_contains(grid->bounds, cell) &&
                        rect_contains(grid->bounds, cell_step(cell, member->route[i])) &&
                        (grid_can_step(grid, grid_pack(grid, cell), member->route[i]) ||
                         (member->is_escaping && wits_grid_is_solid(grid, cell)));
        if (!is_legal) {
            if (member->agent && algorithm_learns(&member->agent->algorithm))
                member->order.rethinks += member->order.rethinks < INT32_MAX;
            wits_member_replan(crowd, member, WITS_MIN(i, 1));
            return;
        }
    }
    // It found no way on from the end of its route, but the edit may have opened one; or it had
    // nothing left to plan, and has been built over.
    if (has_started_plan(member->state) && member->plan_status != WITS_PATH_IN_PROGRESS &&
        (member->plan_status != WITS_PATH_FOUND || wits_grid_is_solid(grid, cell)))
        wits_member_replan(crowd, member, WITS_MAX_ROUTE);
    if (is_standing(member->state) && rect_contains(grid->bounds, cell) &&
        wits_grid_is_solid(grid, cell)) {
        wits_member_redirect(crowd, member, cell);
        member->order.ending = ENDING_NONE;
    }
}

void wits_member_notice_edits(WitsCrowd *crowd, Member *member) {
    const WitsGrid *grid = member->grid;
    if (member->checked_edits == grid->edits)
        return;
    check_position(member);
    check_route(crowd, member);
    if (is_moving(member->state) && member->checked_edits)
        member->news = merge_news(member->news, wits_journal_news(grid, member->checked_edits));
    // After the grid has shrunk, it plans afresh in any case.
    if (!rect_contains(grid->bounds, grid_cell(grid, member->news.area.last)))
        member->news = (News){0};
    member->checked_edits = grid->edits;
    member->revision += is_standing(member->state);
}

static void resume(WitsCrowd *crowd, Member *member) {
    wits_state_transition(&member->state, EVENT_WAY_FOUND);
    member->owes_report = false;
    member->order.ending = ENDING_NONE;
    member->info.status = WITS_PATH_IN_PROGRESS;
    member->revision++;
    crowd->resumed.items[crowd->resumed.count++] = member_id(crowd, member);
}

/// Regions know nothing of one-way edges, so with those it resumes only once it has a plan.
static void resume_if_there_is_a_way(WitsCrowd *crowd, Member *member) {
    Member tried = *member;
    tried.place = member->info.goal;
    tried.traits.goes_near = false;
    wits_state_transition(&tried.state, EVENT_SENT);
    member->checked_repairs = member->grid->regions.repairs;
    if (wits_check_trip(member->grid, NULL, member->info.cell,
                        wits_member_aim(crowd, &tried).cell) != WITS_PATH_IN_PROGRESS)
        return;
    wits_member_redirect(crowd, member, member->info.goal);
    member->order.ordered_edits = member->grid->edits;
    wits_state_transition(&member->state, EVENT_WAY_POSSIBLE);
    if (!member->grid->edges.one_way_count)
        resume(crowd, member);
}

static bool has_probed_a_way(const Member *member) {
    return member->state.activity == ACTIVITY_RETRYING_GOAL && has_started_plan(member->state) &&
           member->agent && (member->agent->walk.moves || member->plan_status == WITS_PATH_FOUND);
}

/// A plan for where a moving target was serves until the target has moved a quarter as far as the
/// member has yet to go. Planning anew at its every step could keep a member from ever starting.
static bool has_lost_its_target(const Member *member) {
    if (!has_started_plan(member->state) || same_cell(member->planned_place, member->place))
        return false;
    WitsCell aim = member->planned_place, place = member->place, at = member->info.cell;
    return member->plan_status != WITS_PATH_IN_PROGRESS ||
           16 * grid_squared_length(member->grid, (double)place.x - aim.x,
                                    (double)place.y - aim.y) >
               grid_squared_length(member->grid, (double)aim.x - at.x, (double)aim.y - at.y);
}

/// Returns whether any member occupies cells.
static bool notice_changes(WitsCrowd *crowd) {
    bool has_traffic = crowd->has_news = false;
    for (int32_t priority = 0; priority < WITS_PRIORITIES; priority++)
        crowd->ranks[priority].active_count = 0;
    FOR_EACH_AWAKE(member, crowd) {
        if (member->state.activity == ACTIVITY_NONE)
            continue;
        const WitsGrid *grid = member->grid;
        wits_member_notice_edits(crowd, member);
        crowd->has_news |= member->news.area.first != 0;
        if (is_blocked(member->state) && member->state.activity != ACTIVITY_RETRYING_GOAL &&
            grid->regions.exact && member->checked_repairs != grid->regions.repairs)
            resume_if_there_is_a_way(crowd, member);
        if (has_lost_its_target(member))
            wits_member_replan(crowd, member, WITS_MIN(walkable_steps(member), 1));
        has_traffic |= member->traits.occupies_cell;
        crowd->ranks[member->traits.priority].active_count += is_moving(member->state);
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

/// Returns how much of `reach`, in cells, the member could not use.
static double walk(WitsCrowd *crowd, Member *member, double reach) {
    WitsPoint *position = &member->info.position;
    while (reach > 0) {
        if (member->traits.occupies_cell && !member->standing.claimed)
            wits_claim_next(crowd, member);
        // One whose step has been cut short goes back to the middle of its cell.
        bool has_step = walkable_steps(member);
        WitsPoint next = wits_grid_point(member->grid, route_cell(member, has_step));
        if ((reach = approach(member->grid, position, next, reach)) < 0)
            return 0;
        *position = next;
        if (!has_step)
            return reach;
        wits_member_take_step(crowd, member);
    }
    return 0;
}

static bool has_ended(const Member *member) {
    WitsPoint at = member->info.position, middle = wits_grid_point(member->grid, member->info.cell);
    return has_started_plan(member->state) && !member->route_length &&
           member->plan_status != WITS_PATH_IN_PROGRESS && !has_lost_its_target(member) &&
           (!member->traits.speed || (at.x == middle.x && at.y == middle.y));
}

static void end_walk(WitsCrowd *crowd, Member *member) {
    bool is_at_its_aim = member->plan_status == WITS_PATH_FOUND;
    WitsPathStatus status = is_at_its_aim ? member->order.outcome : member->plan_status;
    wits_member_replan(crowd, member, 0);
    member->news = (News){0};
    member->is_settler &= same_cell(member->place, member->info.cell);
    member->place = member->info.cell;
    if (!moves_unordered(member->state)) {
        member->info.status = status;
        // A way may have opened while it walked to the nearest cell.
        member->checked_repairs = is_at_its_aim ? 0 : member->grid->regions.repairs;
        member->order.ending = status == WITS_PATH_NO_MEMORY ? ENDING_NONE : ending_now(member);
        member->owes_report = true;
    }
    bool has_no_way = status >= WITS_PATH_UNREACHABLE && status <= WITS_PATH_OUT_OF_BOUNDS;
    wits_state_transition(&member->state, has_no_way ? EVENT_WALK_FAILED : EVENT_WALK_ENDED);
}

void wits_member_end_if_there(WitsCrowd *crowd, Member *member) {
    if (!member->route_length && has_ended(member))
        end_walk(crowd, member);
}

static void move(WitsCrowd *crowd, Member *member, double seconds, WitsCrowdFrame *frame) {
    if (has_probed_a_way(member)) {
        resume(crowd, member);
        // The probe has seen through the fog, which the walk may not.
        if (member->info.algorithm >= 0 && crowd->algorithms[member->info.algorithm].sight)
            wits_member_replan(crowd, member, 0);
    }
    double speed = (double)member->traits.speed, idle_reach = walk(crowd, member, speed * seconds);
    while (!speed && member->traits.occupies_cell && member->standing.claimed < HOST_CLAIMS &&
           wits_claim_next(crowd, member))
        continue;
    member->standing.waited += (float)(speed ? idle_reach : HOST_SPEED * seconds);
    wits_member_end_if_there(crowd, member);
    if (is_standing(member->state))
        return;
    frame->walking++;
    frame->waiting += !walkable_steps(member);
    member->info.cost += moves_unordered(member->state) ? 0 : idle_reach;
}

/// What holds for every member after a step.
static void assert_consistent(const Member *member) {
    MemberState state = member->state;
    if (state.activity == ACTIVITY_NONE)
        return;
    WITS_ASSERT((state.activity == ACTIVITY_TRAVELLING) ==
                (member->info.status == WITS_PATH_IN_PROGRESS));
    WITS_ASSERT(is_moving(state) == (state.plan != PLAN_NONE));
    WITS_ASSERT(member->route_length >= 0 &&
                member->route_length <= (is_moving(state) ? WITS_MAX_ROUTE : 0));
    WITS_ASSERT(member->standing.claimed >= 0 &&
                member->standing.claimed <=
                    (member->traits.occupies_cell ? member->route_length : 0));
    WITS_ASSERT(!has_started_plan(state) || member->plan_status == WITS_PATH_NO_MEMORY ||
                same_cell(member->agent->walk.cell, route_cell(member, member->route_length)));
}

/// The ticks that a job other than planning may spend: those of a quarter of the budget. Where that
/// is less than a unit, it gets a whole one in some steps, which leaves the rest to planning.
static int64_t open_share(const WitsCrowd *crowd, const WitsCrowdFrame *frame) {
    int64_t budget = crowd->settings.work_budget;
    int64_t quarter = budget < 4 ? crowd->steps % 4 < budget : budget / 4;
    int64_t spare = budget - budget / 4 - frame->work; // Planning is sure of a quarter.
    return WITS_MAX(WITS_MIN(quarter, spare), 0) * TICKS_PER_UNIT;
}

static void charge(WitsCrowdFrame *frame, int64_t share, int64_t left) {
    frame->work += units_of_ticks(share - left);
}

WitsStatus wits_crowd_step(WitsCrowd *crowd, double seconds, WitsCrowdFrame *frame,
                           WitsError *error) {
    *frame = (WitsCrowdFrame){.finished = crowd->finished.items, .resumed = crowd->resumed.items};
    if (!isfinite(seconds) || seconds < 0)
        return wits_invalid(error, "a step must last 0 seconds or more, not %g", seconds);
    crowd->finished.count = crowd->resumed.count = 0;
    frame->work = WITS_MIN(crowd->work_ahead, crowd->settings.work_budget / 2);
    crowd->work_ahead = 0;

    int64_t share = open_share(crowd, frame), ticks = share;
    if (crowd->member_count)
        repair(crowd, crowd->grid, &ticks);
    charge(frame, share, ticks);

    wits_crowd_rouse(crowd, seconds, frame);
    bool has_traffic = notice_changes(crowd);
    if (has_traffic && !wits_traffic_prepare(crowd))
        return wits_no_memory(error);
    ticks = share = open_share(crowd, frame);
    WitsStatus status = wits_crowd_choose_algorithms(crowd, &ticks, error);
    charge(frame, share, ticks);

    ticks = share = open_share(crowd, frame);
    if (has_traffic)
        wits_traffic_untangle(crowd, &ticks);
    charge(frame, share, ticks);

    wits_crowd_plan(crowd, seconds, &frame->work);
    FOR_EACH_AWAKE(member, crowd) {
        if (is_moving(member->state))
            move(crowd, member, seconds, frame);
        if (member->owes_report)
            crowd->finished.items[crowd->finished.count++] = member_id(crowd, member);
        member->owes_report = false;
        assert_consistent(member);
        wits_member_rest_if_it_can(crowd, member);
    }
    WITS_ASSERT(frame->work <= crowd->settings.work_budget && crowd->open_nodes >= 0);
    crowd->steps++;
    frame->finished_count = crowd->finished.count;
    frame->resumed_count = crowd->resumed.count;
    return status;
}
