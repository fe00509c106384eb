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
            wits_member_replan(member);
            member->route_length = i;
            return;
        }
    }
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
        batch[i]->state.algorithm = WITS_MAX(index, 0);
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
    member->state.algorithm = WITS_MAX(member->state.algorithm, 0);
    member->agent = wits_agent_create(crowd->grid);
    member->plan_status = WITS_PATH_NO_MEMORY;
    if (member->agent)
        member->plan_status =
            wits_agent_send(member->agent, &crowd->algorithms[member->state.algorithm],
                            route_end(member), member->state.goal, crowd->settings.seed)
                .status;
}

typedef enum Turn {
    TURN_SATISFIED,
    TURN_THINKING, ///< It spent a move's work and has no move yet.
    TURN_UNAFFORDABLE,
} Turn;

/// Plans moves until the member has enough for this frame and the next, or must wait.
static Turn take_turn(const WitsCrowd *crowd, Member *member, double seconds, int64_t *work) {
    const WitsCrowdSettings *settings = &crowd->settings;
    int32_t grant = WITS_MIN(settings->work_per_move, settings->work_budget);
    double wanted = member->speed > 0 ? 1 + (double)member->speed * seconds : WITS_MAX_ROUTE;
    while (member->route_length < WITS_MIN(wanted, WITS_MAX_ROUTE)) {
        if (member->phase == MEMBER_WALKING && member->plan_status != WITS_PATH_IN_PROGRESS)
            break;
        if (*work + grant > settings->work_budget)
            return TURN_UNAFFORDABLE;
        if (member->phase == MEMBER_ORDERED) {
            start_agent(crowd, member);
            continue;
        }
        WitsWalk before = member->agent->walk, after = wits_agent_step(member->agent, grant);
        *work += after.work - before.work;
        member->plan_status = after.status;
        if (after.moves == before.moves)
            return after.work > before.work ? TURN_THINKING : TURN_SATISFIED;
        member->route[member->route_length++] =
            (uint8_t)direction_of(after.cell.x - before.cell.x, after.cell.y - before.cell.y);
    }
    return TURN_SATISFIED;
}

/// Gives a turn to each member in order, starting where the budget last ran out. What is left over
/// goes round those that are still thinking, so that a quiet world answers at once.
static void share_budget(WitsCrowd *crowd, double seconds, int64_t *work) {
    int32_t count = 0, *queue = crowd->turns;
    for (int32_t i = 0; i < crowd->member_count; i++) {
        int32_t index = (crowd->next_turn + i) % crowd->member_count;
        const Member *member = &crowd->members[index];
        bool awaits_selector = crowd->selector && member->state.algorithm < 0;
        if (member->phase >= MEMBER_ORDERED && !awaits_selector)
            queue[count++] = index;
    }
    for (int32_t thinking = 0; count; count = thinking, thinking = 0) {
        for (int32_t i = 0; i < count; i++) {
            Member *member = &crowd->members[queue[i]];
            int32_t planned = member->route_length;
            Turn turn = take_turn(crowd, member, seconds, work);
            if (turn == TURN_THINKING)
                queue[thinking++] = queue[i];
            if (turn == TURN_UNAFFORDABLE) {
                // A member that got a move has had its turn.
                crowd->next_turn =
                    (queue[i] + (member->route_length > planned)) % crowd->member_count;
                return;
            }
        }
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
    for (int32_t i = 0; crowd->checked_edits != crowd->grid->edits && i < crowd->member_count; i++)
        check_route(crowd->grid, &crowd->members[i]);
    crowd->checked_edits = crowd->grid->edits;

    WitsStatus status = crowd->selector ? choose_algorithms(crowd, &frame->work, error) : WITS_OK;
    share_budget(crowd, seconds, &frame->work);
    for (int32_t i = 0; i < crowd->member_count; i++) {
        Member *member = &crowd->members[i];
        if (member->phase < MEMBER_ORDERED)
            continue;
        move(crowd, member, seconds);
        if (member->phase == MEMBER_ORDERED || member->route_length ||
            member->plan_status == WITS_PATH_IN_PROGRESS) {
            frame->walking++;
            continue;
        }
        wits_member_replan(member);
        member->phase = MEMBER_IDLE;
        member->state.status = member->plan_status;
        crowd->finished[frame->finished_count++] = member_id(crowd, member);
    }
    return status;
}
