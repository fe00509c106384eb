/// Sending members somewhere, and stopping them.
#include "base/error.h"
#include "navigation/crowd/crowd.h"

/// A goal that moves no more cells than this at a time is a moving target, not a new order.
enum {
    CREEP = 2
};

WitsStatus wits_crowd_stop(WitsCrowd *crowd, WitsMemberId id, WitsError *error) {
    Member *member;
    WITS_TRY(wits_crowd_find_and_wake(crowd, id, &member, error));
    member->owes_report |= member->info.status == WITS_PATH_IN_PROGRESS;
    member->info.status = WITS_PATH_FOUND;
    wits_state_transition(&member->state, EVENT_STOPPED);
    wits_member_place(crowd, member, member->info.cell);
    return WITS_OK;
}

WitsStatus wits_crowd_send(WitsCrowd *crowd, WitsMemberId id, WitsCell goal,
                           const WitsAlgorithm *algorithm, WitsError *error) {
    Member *member;
    WITS_TRY(wits_crowd_find_and_wake(crowd, id, &member, error));
    int32_t index = algorithm ? wits_member_index_algorithm(crowd, member, algorithm) : -1;
    if (algorithm && index < 0)
        return wits_no_memory(error);
    WitsMember *info = &member->info;
    bool same_choice = algorithm ? index == info->algorithm : member->order.is_automatic;
    bool goal_crept = llabs((int64_t)goal.x - info->goal.x) <= CREEP &&
                      llabs((int64_t)goal.y - info->goal.y) <= CREEP;
    if (info->status == WITS_PATH_IN_PROGRESS && same_choice && goal_crept) {
        // The step decides when the plan has fallen too far behind.
        member->place = same_cell(goal, info->goal) ? member->place : goal;
        member->order.is_repeated = true;
        set_goal(member, goal);
        return WITS_OK;
    }
    if (same_choice && same_cell(goal, info->goal) && member->order.ending == ending_now(member)) {
        // A host that gives each order once, and may give the same twice, waits for its answer.
        member->owes_report = !member->order.is_repeated;
        return WITS_OK;
    }

    // One that has found its place around this very goal keeps it.
    bool has_place = info->status == WITS_PATH_FOUND && same_cell(goal, info->goal) &&
                     member->traits.occupies_cell;
    wits_member_redirect(crowd, member, has_place ? member->place : goal);
    wits_state_transition(&member->state, EVENT_SENT);
    member->order = (Order){.is_automatic = !algorithm,
                            .is_repeated = member->order.is_repeated && goal_crept,
                            .outcome = WITS_PATH_FOUND,
                            .ordered_edits = member->grid->edits};
    member->owes_report = member->standing.is_humbled = false;
    member->standing.frustration = member->standing.wakings = 0;
    member->standing.seniority = crowd->traffic.next_seniority++;
    *info = (WitsMember){info->position, info->cell, goal, WITS_PATH_IN_PROGRESS, index, 0};
    set_goal(member, goal);
    return WITS_OK;
}

WitsStatus wits_crowd_send_to_point(WitsCrowd *crowd, WitsMemberId id, double x, double y,
                                    const WitsAlgorithm *algorithm, WitsError *error) {
    WITS_TRY(wits_crowd_send(crowd, id, wits_grid_cell_at(crowd->grid, x, y), algorithm, error));
    Member *member = &crowd->members[(uint32_t)id];
    member->target[0] = wits_clamp(x, -FARTHEST_POINT, FARTHEST_POINT);
    member->target[1] = wits_clamp(y, -FARTHEST_POINT, FARTHEST_POINT);
    return WITS_OK;
}
