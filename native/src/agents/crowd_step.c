/// One frame of a crowd: check routes, choose algorithms, share out the budget, move.
#include <math.h>

#include "agents/crowd.h"
#include "base/error.h"

enum {
    SELECTION_BATCH = 256,
    SELECTION_WORK = 16, ///< Units for one request: its features and its share of the model's run.
};

static WitsCell route_end(const Member *member) {
    WitsCell cell = member->state.cell;
    for (int32_t i = 0; i < member->route_length; i++)
        cell = cell_step(cell, member->route[i]);
    return cell;
}

/// Cuts a route at its first step that an edit has made illegal.
static void check_route(const WitsGrid *grid, Member *member) {
    WitsCell cell = member->state.cell;
    for (int32_t i = 0; i < member->route_length; cell = cell_step(cell, member->route[i++])) {
        if (!rect_contains(grid->bounds, cell) ||
            !(grid_moves(grid, grid_spot(grid, cell)) >> member->route[i] & 1)) {
            wits_member_replan(member, i);
            return;
        }
    }
    // It found no way on from the end of its route, but the edit may have opened one.
    if (member->phase == MEMBER_WALKING && member->plan_status != WITS_PATH_IN_PROGRESS &&
        member->plan_status != WITS_PATH_FOUND)
        wits_member_replan(member, WITS_MAX_ROUTE);
}

/// A plan for where a moving target was serves until the target has moved a quarter as far as the
/// member has yet to go. Planning anew at its every step could keep a member from ever starting.
static bool has_lost_its_target(const WitsGrid *grid, const Member *member) {
    if (member->phase != MEMBER_WALKING || !member->agent ||
        same_cell(member->agent->goal_cell, member->state.goal))
        return false;
    if (member->plan_status != WITS_PATH_IN_PROGRESS)
        return true;
    WitsCell aim = member->agent->goal_cell, goal = member->state.goal, at = member->state.cell;
    return 4 * grid_distance(grid, goal.x - aim.x, goal.y - aim.y) >
           grid_distance(grid, aim.x - at.x, aim.y - at.y);
}

/// Asks the selector about a batch of members. On failure it is dropped, and they stay unassigned.
static WitsStatus choose_batch(WitsCrowd *crowd, Member **batch, int32_t count, WitsError *error) {
    WitsRequest requests[SELECTION_BATCH] = {0};
    int32_t choices[SELECTION_BATCH], portfolio_size;
    for (int32_t i = 0; i < count; i++)
        requests[i] =
            (WitsRequest){route_end(batch[i]), batch[i]->state.goal, crowd->settings.work_per_move};
    WitsStatus status =
        wits_selector_choose(crowd->selector, requests, count, choices, NULL, error);
    if (status != WITS_OK) {
        wits_crowd_set_selector(crowd, NULL, NULL);
        return status;
    }
    const WitsAlgorithm *portfolio = wits_selector_portfolio(crowd->selector, &portfolio_size);
    for (int32_t i = 0; i < count; i++) {
        int32_t index = wits_crowd_index_algorithm(crowd, &portfolio[choices[i]]);
        batch[i]->state.algorithm = index < 0 ? (int32_t)fallback_for(crowd->grid) : index;
    }
    return WITS_OK;
}

/// Selection takes up to half of the budget, so that members who have been chosen for can start.
static WitsStatus choose_algorithms(WitsCrowd *crowd, int64_t *work, WitsError *error) {
    int32_t price = WITS_MIN(SELECTION_WORK, crowd->settings.work_budget);
    int32_t allowed = WITS_MAX(crowd->settings.work_budget / 2 / price, 1), count = 0;
    Member *batch[SELECTION_BATCH];
    for (int32_t i = 0; i < crowd->member_count && allowed; i++) {
        Member *member = &crowd->members[(crowd->next_turn + i) % crowd->member_count];
        if (member->phase != MEMBER_ORDERED || member->state.algorithm >= 0)
            continue;
        batch[count++] = member;
        allowed--;
        *work += price;
        if (count == SELECTION_BATCH) {
            WITS_TRY(choose_batch(crowd, batch, count, error));
            count = 0;
        }
    }
    return count ? choose_batch(crowd, batch, count, error) : WITS_OK;
}

static void start_agent(const WitsCrowd *crowd, Member *member) {
    member->phase = MEMBER_WALKING;
    if (member->state.algorithm < 0)
        member->state.algorithm = (int32_t)fallback_for(crowd->grid);
    member->agent = wits_agent_create(crowd->grid);
    member->plan_status = WITS_PATH_NO_MEMORY;
    if (member->agent)
        member->plan_status =
            wits_agent_send(member->agent, &crowd->algorithms[member->state.algorithm],
                            route_end(member), member->state.goal, crowd->settings.seed)
                .status;
}

/// Plans moves until the member has enough for this frame and the next, or must wait.
/// False if that would take `*work` past `limit`.
static bool take_turn(const WitsCrowd *crowd, Member *member, double seconds, int64_t limit,
                      int64_t *work) {
    int32_t grant = WITS_MIN(crowd->settings.work_per_move, crowd->settings.work_budget);
    double most = WITS_MAX_ROUTE;
    double wanted = member->speed > 0 ? WITS_MIN(1 + (double)member->speed * seconds, most) : most;
    for (member->thinking = false; member->route_length < wanted;) {
        if (member->phase == MEMBER_WALKING && member->plan_status != WITS_PATH_IN_PROGRESS)
            break;
        if (*work + grant > limit)
            return false;
        if (member->phase == MEMBER_ORDERED) {
            start_agent(crowd, member);
            continue;
        }
        WitsWalk before = member->agent->walk, after = wits_agent_step(member->agent, grant);
        *work += after.work - before.work;
        member->plan_status = after.status;
        if (after.moves == before.moves) {
            member->thinking = after.work > before.work;
            break;
        }
        member->route[member->route_length++] =
            (uint8_t)direction_of(after.cell.x - before.cell.x, after.cell.y - before.cell.y);
    }
    return true;
}

/// Gives one turn to each member that is not thinking, from where the budget last ran out.
static void serve_walkers(WitsCrowd *crowd, double seconds, int64_t *work) {
    for (int32_t i = 0, first = crowd->next_turn; i < crowd->member_count; i++) {
        int32_t index = (first + i) % crowd->member_count;
        Member *member = &crowd->members[index];
        bool awaits_selector = crowd->selector && member->state.algorithm < 0;
        if (member->phase < MEMBER_ORDERED || member->thinking || awaits_selector)
            continue;
        int32_t planned = member->route_length;
        if (!take_turn(crowd, member, seconds, crowd->settings.work_budget, work)) {
            // A member that got a move has had its turn.
            crowd->next_turn = (index + (member->route_length > planned)) % crowd->member_count;
            return;
        }
    }
}

/// Lets each thinking member finish before the next goes on. Side by side, they would all start
/// late, and hold the memory of all their searches at once.
static void serve_thinkers(WitsCrowd *crowd, double seconds, int64_t limit, int64_t *work) {
    for (int32_t i = 0; i < crowd->member_count; i++) {
        Member *member = &crowd->members[crowd->next_thinker];
        for (int32_t planned = member->route_length; member->thinking;) {
            if (!take_turn(crowd, member, seconds, limit, work)) {
                member->thinking = member->route_length == planned;
                return;
            }
        }
        crowd->next_thinker = (crowd->next_thinker + 1) % crowd->member_count;
    }
}

static void move(const WitsCrowd *crowd, Member *member, double seconds) {
    WitsPoint *position = &member->state.position;
    for (double reach = (double)member->speed * seconds; reach > 0 && member->route_length;) {
        WitsCell next = cell_step(member->state.cell, member->route[0]);
        double dx = next.x - (double)position->x, dy = next.y - (double)position->y;
        double distance = sqrt(dx * dx + dy * dy);
        if (distance <= reach)
            wits_member_take_step(crowd, member);
        else
            *position = (WitsPoint){(float)((double)position->x + dx * reach / distance),
                                    (float)((double)position->y + dy * reach / distance)};
        reach -= distance;
    }
}

WitsStatus wits_crowd_step(WitsCrowd *crowd, double seconds, WitsCrowdFrame *frame,
                           WitsError *error) {
    *frame = (WitsCrowdFrame){.finished = crowd->finished};
    if (!isfinite(seconds) || seconds < 0)
        return wits_invalid(error, "a step must last 0 seconds or more, not %g", seconds);
    WITS_TRY(wits_grid_update_regions(crowd->grid, error));
    for (int32_t i = 0; i < crowd->member_count; i++) {
        Member *member = &crowd->members[i];
        if (crowd->checked_edits != crowd->grid->edits)
            check_route(crowd->grid, member);
        if (has_lost_its_target(crowd->grid, member))
            wits_member_replan(member, 1);
    }
    crowd->checked_edits = crowd->grid->edits;

    WitsStatus status = crowd->selector ? choose_algorithms(crowd, &frame->work, error) : WITS_OK;
    // Thinkers are sure of half of what selection has left, and get whatever the walkers leave.
    int64_t budget = crowd->settings.work_budget;
    serve_thinkers(crowd, seconds, (frame->work + budget) / 2, &frame->work);
    serve_walkers(crowd, seconds, &frame->work);
    serve_thinkers(crowd, seconds, budget, &frame->work);
    for (int32_t i = 0; i < crowd->member_count; i++) {
        Member *member = &crowd->members[i];
        if (member->phase < MEMBER_ORDERED)
            continue;
        move(crowd, member, seconds);
        if (member->phase == MEMBER_ORDERED || member->route_length ||
            member->plan_status == WITS_PATH_IN_PROGRESS ||
            has_lost_its_target(crowd->grid, member)) {
            frame->walking++;
            continue;
        }
        wits_member_replan(member, 0);
        member->phase = MEMBER_IDLE;
        member->state.status = member->plan_status;
        crowd->finished[frame->finished_count++] = member_id(crowd, member);
    }
    return status;
}
