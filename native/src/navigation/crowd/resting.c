/// Members that have nothing to decide: the idle, and those between two cells of a planned way.
///
/// They are most of a crowd in most frames. A step reads one small record for each, and leaves the
/// members themselves, which do not fit a processor's cache, to the few that are awake.
#include "navigation/crowd/crowd.h"

/// Grows with every edit and every repair, of the grid or of a view of it.
static uint64_t count_changes(const WitsGrid *grid) {
    uint64_t changes = grid->edits + grid->regions.repairs;
    for (int32_t i = 0; i < grid->views.count; i++)
        changes += count_changes(grid->views.items[i]);
    return changes;
}

void wits_member_wake(WitsCrowd *crowd, Member *member) {
    member->info = member_state(crowd, member);
    crowd->rests[member - crowd->members].kind = REST_NONE;
}

void wits_crowd_wake_if_changed(WitsCrowd *crowd) {
    uint64_t changes = count_changes(crowd->grid);
    for (int32_t i = 0; changes != crowd->seen_changes && i < crowd->member_count; i++)
        wits_member_wake(crowd, &crowd->members[i]);
    crowd->seen_changes = changes;
}

void wits_crowd_rouse(WitsCrowd *crowd, double seconds, WitsCrowdFrame *frame) {
    wits_crowd_wake_if_changed(crowd);
    int32_t awake_count = 0, gliding_count = 0;
    for (int32_t i = 0; i < crowd->member_count; i++) {
        Rest *rest = &crowd->rests[i];
        if (rest->kind == REST_GLIDING &&
            approach(crowd->grid, &rest->position, rest->next, (double)rest->speed * seconds) < 0)
            gliding_count++;
        else if (rest->kind != REST_STILL)
            crowd->awake.items[awake_count++] = &crowd->members[i];
    }
    crowd->awake.count = awake_count;
    frame->walking = gliding_count;
    FOR_EACH_AWAKE(member, crowd)
        wits_member_wake(crowd, member);
}

void wits_member_rest_if_it_can(WitsCrowd *crowd, const Member *member) {
    Rest *rest = &crowd->rests[member - crowd->members];
    if (member->state.activity != ACTIVITY_NONE && member->traits.occupies_cell)
        return;
    int32_t planned_enough = member->plan_status == WITS_PATH_IN_PROGRESS ? 2 : 1;
    if (!is_moving(member->state))
        rest->kind = REST_STILL;
    else if (has_started_plan(member->state) && member->traits.speed > 0 &&
             member->state.plan != PLAN_SEARCHING && member->route_length >= planned_enough &&
             same_cell(member->place, member->planned_place))
        *rest = (Rest){member->info.position, wits_grid_point(member->grid, route_cell(member, 1)),
                       member->traits.speed, REST_GLIDING};
}

int32_t wits_crowd_first_awake(const WitsCrowd *crowd, int32_t index) {
    int32_t place = 0;
    while (place < crowd->awake.count && crowd->awake.items[place] - crowd->members < index)
        place++;
    return place;
}
