#include "navigation/crowd/states.h"

#include "base/invariant.h"

/// The next activity for each event. One that is not listed cannot happen in that activity, but for
/// EVENT_REMOVED, which ends them all.
static const Activity TRANSITIONS[ACTIVITY_COUNT][EVENT_COUNT] = {
    [ACTIVITY_NONE] = {[EVENT_ADDED] = ACTIVITY_IDLE},
    [ACTIVITY_IDLE] = {[EVENT_SENT] = ACTIVITY_TRAVELLING,
                       [EVENT_STOPPED] = ACTIVITY_IDLE,
                       [EVENT_TELEPORTED] = ACTIVITY_IDLE,
                       [EVENT_REDIRECTED] = ACTIVITY_STEPPING_ASIDE},
    [ACTIVITY_BLOCKED] = {[EVENT_SENT] = ACTIVITY_TRAVELLING,
                          [EVENT_STOPPED] = ACTIVITY_IDLE,
                          [EVENT_TELEPORTED] = ACTIVITY_BLOCKED,
                          [EVENT_REDIRECTED] = ACTIVITY_BLOCKED_STEPPING_ASIDE},
    [ACTIVITY_TRAVELLING] = {[EVENT_SENT] = ACTIVITY_TRAVELLING,
                             [EVENT_STOPPED] = ACTIVITY_IDLE,
                             [EVENT_TELEPORTED] = ACTIVITY_TRAVELLING,
                             [EVENT_REDIRECTED] = ACTIVITY_TRAVELLING,
                             [EVENT_WALK_ENDED] = ACTIVITY_IDLE,
                             [EVENT_WALK_FAILED] = ACTIVITY_BLOCKED},
    [ACTIVITY_STEPPING_ASIDE] = {[EVENT_SENT] = ACTIVITY_TRAVELLING,
                                 [EVENT_STOPPED] = ACTIVITY_IDLE,
                                 [EVENT_TELEPORTED] = ACTIVITY_STEPPING_ASIDE,
                                 [EVENT_REDIRECTED] = ACTIVITY_STEPPING_ASIDE,
                                 [EVENT_WALK_ENDED] = ACTIVITY_IDLE,
                                 [EVENT_WALK_FAILED] = ACTIVITY_IDLE},
    [ACTIVITY_BLOCKED_STEPPING_ASIDE] = {[EVENT_SENT] = ACTIVITY_TRAVELLING,
                                         [EVENT_STOPPED] = ACTIVITY_IDLE,
                                         [EVENT_TELEPORTED] = ACTIVITY_BLOCKED_STEPPING_ASIDE,
                                         [EVENT_REDIRECTED] = ACTIVITY_BLOCKED_STEPPING_ASIDE,
                                         [EVENT_WALK_ENDED] = ACTIVITY_BLOCKED,
                                         [EVENT_WALK_FAILED] = ACTIVITY_BLOCKED,
                                         [EVENT_WAY_POSSIBLE] = ACTIVITY_RETRYING_GOAL},
    [ACTIVITY_RETRYING_GOAL] = {[EVENT_SENT] = ACTIVITY_TRAVELLING,
                                [EVENT_STOPPED] = ACTIVITY_IDLE,
                                [EVENT_TELEPORTED] = ACTIVITY_BLOCKED_STEPPING_ASIDE,
                                [EVENT_REDIRECTED] = ACTIVITY_RETRYING_GOAL,
                                [EVENT_WALK_ENDED] = ACTIVITY_BLOCKED,
                                [EVENT_WALK_FAILED] = ACTIVITY_BLOCKED,
                                [EVENT_WAY_FOUND] = ACTIVITY_TRAVELLING},
};

void wits_state_transition(AgentState *state, ActivityEvent event) {
    state->activity = TRANSITIONS[state->activity][event];
    WITS_ASSERT(state->activity != ACTIVITY_NONE || event == EVENT_REMOVED);
    if (!is_moving(*state))
        state->plan = PLAN_NONE;
    else if (state->plan == PLAN_NONE)
        state->plan = PLAN_REQUESTED;
}

void wits_plan_transition(AgentState *state, PlanEvent event) {
    WITS_ASSERT(event != PLAN_EVENT_STARTED || state->plan == PLAN_REQUESTED);
    if (event == PLAN_EVENT_STARTED || has_started_plan(*state))
        state->plan = event == PLAN_EVENT_DROPPED       ? PLAN_REQUESTED
                      : event == PLAN_EVENT_NO_MOVE_YET ? PLAN_SEARCHING
                                                        : PLAN_FOLLOWING;
}
