/// Agents that have nothing to decide: the idle, and those between two cells of a planned way.
///
/// They are most of a crowd in most frames. A step reads one small record for each, and leaves the
/// agents themselves, which do not fit a processor's cache, to the few that are awake.
#include "navigation/crowd/crowd.h"

/// Grows with every edit and every repair, of the grid or of a view of it.
static uint64_t count_changes(const WitsGrid *grid) {
    uint64_t changes = grid->edits + grid->regions.repairs;
    for (int32_t i = 0; i < grid->views.count; i++)
        changes += count_changes(grid->views.items[i]);
    return changes;
}

void wits_crowd_wake(WitsCrowd *crowd, CrowdAgent *agent) {
    agent->info = agent_info(crowd, agent);
    crowd->sleepers[agent - crowd->agents].kind = SLEEP_NONE;
}

void wits_crowd_wake_if_changed(WitsCrowd *crowd) {
    uint64_t changes = count_changes(crowd->grid);
    for (int32_t i = 0; changes != crowd->seen_changes && i < crowd->agent_count; i++)
        wits_crowd_wake(crowd, &crowd->agents[i]);
    crowd->seen_changes = changes;
}

void wits_crowd_collect_awake(WitsCrowd *crowd, double seconds, WitsStepReport *report) {
    wits_crowd_wake_if_changed(crowd);
    int32_t awake_count = 0, gliding_count = 0;
    for (int32_t i = 0; i < crowd->agent_count; i++) {
        Sleeper *sleeper = &crowd->sleepers[i];
        if (sleeper->kind == SLEEP_GLIDING &&
            approach(crowd->grid, &sleeper->position, sleeper->next,
                     (double)sleeper->speed * seconds) < 0)
            gliding_count++;
        else if (sleeper->kind != SLEEP_STILL)
            crowd->awake.items[awake_count++] = &crowd->agents[i];
    }
    crowd->awake.count = awake_count;
    report->walking = gliding_count;
    FOR_EACH_AWAKE(agent, crowd)
        wits_crowd_wake(crowd, agent);
}

void wits_crowd_try_to_sleep(WitsCrowd *crowd, const CrowdAgent *agent) {
    Sleeper *sleeper = &crowd->sleepers[agent - crowd->agents];
    if (agent->state.activity != ACTIVITY_NONE && agent->traits.occupies_cell)
        return;
    int32_t planned_enough = agent->plan_status == WITS_PATH_IN_PROGRESS ? 2 : 1;
    if (!is_moving(agent->state))
        sleeper->kind = SLEEP_STILL;
    else if (has_started_plan(agent->state) && agent->traits.speed > 0 &&
             agent->state.plan != PLAN_SEARCHING && agent->route_length >= planned_enough &&
             same_cell(agent->destination, agent->planned_destination))
        *sleeper =
            (Sleeper){agent->info.position, wits_grid_point(agent->grid, route_cell(agent, 1)),
                      agent->traits.speed, SLEEP_GLIDING};
}

int32_t wits_crowd_first_awake(const WitsCrowd *crowd, int32_t index) {
    int32_t at = 0;
    while (at < crowd->awake.count && crowd->awake.items[at] - crowd->agents < index)
        at++;
    return at;
}
