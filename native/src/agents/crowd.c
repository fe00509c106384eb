/// A crowd's settings and members.
#include "agents/crowd.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"

/// A goal that moves no more cells than this at a time is a moving target, not a new order.
enum {
    CREEP = 2
};

WitsCrowdSettings wits_default_crowd_settings(void) {
    return (WitsCrowdSettings){.work_budget = 20000, .work_per_move = WITS_DEFAULT_WORK_PER_MOVE};
}

WitsCrowd *wits_crowd_create(WitsGrid *grid) {
    WitsCrowd *crowd = wits_allocate(1, sizeof *crowd);
    if (!crowd)
        return NULL;
    *crowd = (WitsCrowd){.grid = grid, .settings = wits_default_crowd_settings(), .first_free = -1};
    // These come first in the list, so falling back to one never needs memory.
    for (Fallback fallback = 0; fallback < FALLBACK_COUNT; fallback++) {
        WitsAlgorithm algorithm = wits_fallback_algorithm(fallback);
        if (wits_crowd_index_algorithm(crowd, &algorithm) < 0) {
            wits_crowd_destroy(crowd);
            return NULL;
        }
    }
    return crowd;
}

void wits_crowd_destroy(WitsCrowd *crowd) {
    if (!crowd)
        return;
    for (int32_t i = 0; i < crowd->member_count; i++)
        wits_agent_destroy(crowd->members[i].agent);
    wits_selector_destroy(crowd->selector);
    free(crowd->members);
    free(crowd->algorithms);
    free(crowd->finished);
    free(crowd);
}

WitsStatus wits_crowd_configure(WitsCrowd *crowd, const WitsCrowdSettings *settings,
                                WitsError *error) {
    if (settings->work_budget < 1 || settings->work_per_move < 1)
        return wits_invalid(error,
                            "work_budget and work_per_move must be at least 1, not %d and %d",
                            settings->work_budget, settings->work_per_move);
    crowd->settings = *settings;
    return WITS_OK;
}

void wits_member_replan(Member *member, int32_t kept_moves) {
    wits_agent_destroy(member->agent);
    member->agent = NULL;
    member->route_length = WITS_MIN(member->route_length, kept_moves);
    member->thinking = false;
    if (member->phase == MEMBER_WALKING)
        member->phase = MEMBER_ORDERED;
}

void wits_crowd_set_grid(WitsCrowd *crowd, WitsGrid *grid) {
    crowd->grid = grid;
    wits_crowd_set_selector(crowd, NULL, NULL);
    for (int32_t i = 0; i < crowd->member_count; i++)
        wits_member_replan(&crowd->members[i], 0);
}

WitsStatus wits_crowd_set_selector(WitsCrowd *crowd, WitsModel *model, WitsError *error) {
    wits_selector_destroy(crowd->selector);
    crowd->selector = NULL;
    return model ? wits_selector_create(model, crowd->grid, &crowd->selector, error) : WITS_OK;
}

bool wits_crowd_has_selector(const WitsCrowd *crowd) {
    return crowd->selector;
}

int32_t wits_crowd_index_algorithm(WitsCrowd *crowd, const WitsAlgorithm *algorithm) {
    WitsAlgorithm added = wits_algorithm_resolve(algorithm, crowd->grid);
    for (int32_t i = 0; i < crowd->algorithm_count; i++)
        if (wits_same_algorithm(&crowd->algorithms[i], &added))
            return i;
    if (!WITS_RESERVE(crowd->algorithms, crowd->algorithm_capacity, crowd->algorithm_count + 1))
        return -1;
    crowd->algorithms[crowd->algorithm_count] = added;
    return crowd->algorithm_count++;
}

const WitsAlgorithm *wits_crowd_algorithm(const WitsCrowd *crowd, int32_t index) {
    return index >= 0 && index < crowd->algorithm_count ? &crowd->algorithms[index] : NULL;
}

static WitsStatus find_member(const WitsCrowd *crowd, WitsMemberId id, Member **member,
                              WitsError *error) {
    uint32_t index = (uint32_t)id;
    *member = index < (uint32_t)crowd->member_count ? &crowd->members[index] : NULL;
    if (!*member || (*member)->phase == MEMBER_FREE || member_id(crowd, *member) != id)
        return wits_invalid(error, "there is no agent %lld; it may have been removed",
                            (long long)id);
    return WITS_OK;
}

static WitsStatus check_speed(float speed, WitsError *error) {
    if (!isfinite(speed) || speed < 0)
        return wits_invalid(error, "a speed must be 0 or more, not %g", (double)speed);
    return WITS_OK;
}

static void put(Member *member, WitsCell cell) {
    member->state.cell = cell;
    member->state.position = (WitsPoint){(float)cell.x, (float)cell.y};
    if (member->phase == MEMBER_IDLE)
        member->state.goal = cell;
}

WitsStatus wits_crowd_add(WitsCrowd *crowd, WitsCell cell, float speed, WitsMemberId *id,
                          WitsError *error) {
    WITS_TRY(check_speed(speed, error));
    if (crowd->first_free < 0) {
        if (crowd->member_count == WITS_MAX_CROWD)
            return wits_invalid(error, "a world is limited to %d agents", WITS_MAX_CROWD);
        if (!WITS_RESERVE(crowd->members, crowd->member_capacity, crowd->member_count + 1) ||
            !WITS_RESERVE(crowd->finished, crowd->finished_capacity, crowd->member_count + 1))
            return wits_no_memory(error);
        crowd->first_free = crowd->member_count++;
        crowd->members[crowd->first_free] = (Member){.next_free = -1};
    }
    Member *member = &crowd->members[crowd->first_free];
    crowd->first_free = member->next_free;
    // Generations stay positive as signed numbers, which is how scripts hold them.
    *member = (Member){.state = {.status = WITS_PATH_FOUND, .algorithm = -1},
                       .phase = MEMBER_IDLE,
                       .generation = member->generation % INT32_MAX + 1,
                       .speed = speed};
    put(member, cell);
    *id = member_id(crowd, member);
    return WITS_OK;
}

WitsStatus wits_crowd_remove(WitsCrowd *crowd, WitsMemberId id, WitsError *error) {
    Member *member;
    WITS_TRY(find_member(crowd, id, &member, error));
    wits_member_replan(member, 0);
    member->phase = MEMBER_FREE;
    member->next_free = crowd->first_free;
    crowd->first_free = (int32_t)(member - crowd->members);
    return WITS_OK;
}

WitsStatus wits_crowd_set_speed(WitsCrowd *crowd, WitsMemberId id, float speed, WitsError *error) {
    Member *member;
    WITS_TRY(find_member(crowd, id, &member, error));
    WITS_TRY(check_speed(speed, error));
    member->speed = speed;
    return WITS_OK;
}

WitsStatus wits_crowd_place(WitsCrowd *crowd, WitsMemberId id, WitsCell cell, WitsError *error) {
    Member *member;
    WITS_TRY(find_member(crowd, id, &member, error));
    wits_member_replan(member, 0);
    put(member, cell);
    return WITS_OK;
}

WitsStatus wits_crowd_send(WitsCrowd *crowd, WitsMemberId id, WitsCell goal,
                           const WitsAlgorithm *algorithm, WitsError *error) {
    Member *member;
    WITS_TRY(find_member(crowd, id, &member, error));
    int32_t index = algorithm ? wits_crowd_index_algorithm(crowd, algorithm) : -1;
    if (algorithm && index < 0)
        return wits_no_memory(error);
    bool same_choice = algorithm ? index == member->state.algorithm : member->chosen_for;
    bool goal_crept = llabs((int64_t)goal.x - member->state.goal.x) <= CREEP &&
                      llabs((int64_t)goal.y - member->state.goal.y) <= CREEP;
    if (member->phase != MEMBER_IDLE && same_choice && goal_crept) {
        member->state.goal = goal; // The step decides when the plan has fallen too far behind.
        return WITS_OK;
    }

    wits_member_replan(member, 1); // One that is between two cells finishes that step first.
    member->phase = MEMBER_ORDERED;
    member->chosen_for = !algorithm;
    member->state.goal = goal;
    member->state.status = WITS_PATH_IN_PROGRESS;
    member->state.algorithm = index;
    member->state.cost = 0;
    return WITS_OK;
}

WitsStatus wits_crowd_member(const WitsCrowd *crowd, WitsMemberId id, WitsMember *state,
                             WitsError *error) {
    Member *member;
    WITS_TRY(find_member(crowd, id, &member, error));
    *state = member->state;
    return WITS_OK;
}

int32_t wits_crowd_route(const WitsCrowd *crowd, WitsMemberId id, WitsCell *cells) {
    Member *member;
    if (find_member(crowd, id, &member, NULL) != WITS_OK)
        return 0;
    WitsCell cell = member->state.cell;
    for (int32_t i = 0; i < member->route_length; i++)
        cells[i] = cell = cell_step(cell, member->route[i]);
    return member->route_length;
}

void wits_member_take_step(const WitsCrowd *crowd, Member *member) {
    Direction direction = member->route[0];
    put(member, cell_step(member->state.cell, direction));
    member->state.cost += grid_step_length(crowd->grid, direction) *
                          (double)wits_grid_weight(crowd->grid, member->state.cell);
    memmove(member->route, member->route + 1, WITS_MAX_ROUTE - 1);
    member->route_length--;
}

WitsStatus wits_crowd_advance(WitsCrowd *crowd, WitsMemberId id, int32_t count, WitsError *error) {
    Member *member;
    WITS_TRY(find_member(crowd, id, &member, error));
    if (count < 0 || count > member->route_length)
        return wits_invalid(error, "cannot pass %d cells of a route that has %d", count,
                            member->route_length);
    while (count--)
        wits_member_take_step(crowd, member);
    return WITS_OK;
}
