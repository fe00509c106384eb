/// The two state machines of a crowd's agent: what it is doing, and how far its plan has got. Both
/// change only in states.c.
#ifndef WITS_SRC_NAVIGATION_CROWD_STATES_H
#define WITS_SRC_NAVIGATION_CROWD_STATES_H

#include "wits/base.h"

/// To the host, an agent is on its way only while it is TRAVELLING.
typedef enum Activity {
    ACTIVITY_NONE, ///< The slot holds no agent.
    ACTIVITY_IDLE,
    ACTIVITY_BLOCKED,        ///< It stands, and goes on once there is a way to its goal.
    ACTIVITY_TRAVELLING,     ///< It carries out an order.
    ACTIVITY_STEPPING_ASIDE, ///< It was idle, and steps out of a wall or out of another's way.
    ACTIVITY_BLOCKED_STEPPING_ASIDE,
    ACTIVITY_RETRYING_GOAL, ///< It was blocked, and searches to see whether an edit has opened a
                            ///< way.
    ACTIVITY_COUNT,
} Activity;

typedef enum PlanStage {
    PLAN_NONE,      ///< The agent is not moving.
    PLAN_REQUESTED, ///< Its planner starts at its next turn.
    PLAN_SEARCHING, ///< Its planner's last turn spent work and gave no move.
    PLAN_FOLLOWING,
} PlanStage;

typedef struct AgentState {
    Activity activity;
    PlanStage plan;
} AgentState;

typedef enum ActivityEvent {
    EVENT_ADDED,
    EVENT_REMOVED,
    EVENT_SENT,
    EVENT_STOPPED,
    EVENT_TELEPORTED,
    EVENT_REDIRECTED,   ///< The crowd has given it a destination of its own choosing.
    EVENT_WALK_ENDED,   ///< In any way but the next.
    EVENT_WALK_FAILED,  ///< For want of a way to its goal.
    EVENT_WAY_POSSIBLE, ///< The regions no longer rule out a way to its goal.
    EVENT_WAY_FOUND,
    EVENT_COUNT,
} ActivityEvent;

typedef enum PlanEvent {
    PLAN_EVENT_STARTED,
    PLAN_EVENT_DROPPED,
    PLAN_EVENT_TURN_BEGAN,
    PLAN_EVENT_NO_MOVE_YET, ///< A turn has ended with the search still open.
} PlanEvent;

/// An agent that sets off requests a plan, and one that stops has none.
void wits_state_transition(AgentState *state, ActivityEvent event);

void wits_plan_transition(AgentState *state, PlanEvent event);

static inline bool is_moving(AgentState state) {
    return state.activity >= ACTIVITY_TRAVELLING;
}

static inline bool is_standing(AgentState state) {
    return state.activity == ACTIVITY_IDLE || state.activity == ACTIVITY_BLOCKED;
}

/// It moves, though the host sees it as idle or blocked.
static inline bool moves_unordered(AgentState state) {
    return state.activity > ACTIVITY_TRAVELLING;
}

/// It has given up on its goal for now.
static inline bool is_blocked(AgentState state) {
    return state.activity == ACTIVITY_BLOCKED || state.activity >= ACTIVITY_BLOCKED_STEPPING_ASIDE;
}

static inline bool has_started_plan(AgentState state) {
    return state.plan >= PLAN_SEARCHING;
}

#endif
