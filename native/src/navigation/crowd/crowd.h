/// A crowd's state, shared by the code that keeps, steps, saves and untangles its agents.
#ifndef WITS_SRC_NAVIGATION_CROWD_CROWD_H
#define WITS_SRC_NAVIGATION_CROWD_CROWD_H

#include <math.h>

#include "navigation/agents/agent.h"
#include "navigation/crowd/states.h"
#include "wits/crowd.h"

/// No point is further from zero, so that any can be saved.
#define FARTHEST_POINT (2.0 * INT32_MAX)

/// What an agent that occupies cells needs in order to get past others.
typedef struct Avoidance {
    int32_t claimed;     ///< How many cells of its route it holds. It walks only on those.
    float waited;        ///< Since it last set out on a step or ended one, in moves.
    float next_try;      ///< When `waited` reaches this, it looks for a way round again.
    int32_t stuck_score; ///< Grows with each way that fails, until it squeezes past.
    int32_t failed_tries;
    int32_t momentum;        ///< Its steps through a narrow way, which give it the right of way.
    int32_t times_displaced; ///< From its destination, since its last order.
    uint32_t sequence;       ///< Of two agents, the one with the lower has the right of way.
    bool is_yielding;        ///< It has pushed others into a dead end, and now gives way to all.
    bool is_pushed;          ///< Its next step makes room for another.
    WitsCell promised;       ///< The cell that it was last promised. Earlier promises are void.
} Avoidance;

/// How an agent's last order ended, for as long as the same order would end in the same place.
typedef enum Ending {
    ENDING_NONE,
    ENDING_WITH_OPEN_GOAL,
    ENDING_WITH_SOLID_GOAL,
} Ending;

/// What each new order starts afresh.
typedef struct Order {
    bool is_automatic; ///< It was sent without an algorithm.
    bool was_rechosen; ///< It has stalled, and the selector has chosen again.
    bool lacks_field;  ///< There was no room for its flow field.
    bool is_repeated;  ///< The host repeats it on the way, as if in every frame.
    Ending ending;
    /// What it ends as once the agent has reached its aim: FOUND, or why that is not its goal.
    WitsPathStatus outcome;
    uint64_t ordered_edits;  ///< The grid's count of edits when it was given.
    uint64_t missed_edits;   ///< That count when no way was last found, or 0.
    int32_t replans;         ///< How often edits have made the agent plan afresh.
    int32_t replan_cooldown; ///< The steps that it takes before it does so again.
} Order;

typedef struct CrowdAgent {
    AgentState state;
    WitsAgentInfo info; ///< What the host sees.
    WitsTraits traits;
    WitsGrid *grid; ///< The view for its traits.
    uint32_t generation;
    int32_t next_free; ///< In a free slot: the next one, or -1.

    Order order;
    double target[2]; ///< The point that it was sent to, in its goal.
    bool owes_report; ///< This step or the next lists it as finished.
    /// Where it means to stand: its goal, a free cell near that, or where it is while idle.
    WitsCell destination;
    bool has_claimed_destination; ///< It has reserved that cell.
    Avoidance avoidance;

    /// It stands at the end of the route. Between walks, it is kept only for what it has seen.
    WitsAgent *planner;
    WitsPathStatus plan_status;
    WitsCell planned_destination; ///< Where the agent meant to stand when its planner started.
    float straight_way;           ///< The distance to there from where its planner started.
    bool is_in_fog;
    int32_t open_nodes;      ///< Its planner's, as last added to the crowd's count.
    uint32_t revision;       ///< See WitsPlan.
    uint32_t chosen_at_look; ///< The crowd's count of looks at the last choice.

    uint8_t route[WITS_MAX_ROUTE]; ///< The directions of the moves planned from `info.cell`.
    int32_t route_length;
    bool is_escaping; ///< The route leads out of a wall.

    uint64_t checked_edits, checked_repairs; ///< The grid's counts at the last look.
    GridChanges changes; ///< The edits that its plan has yet to be held against.
} CrowdAgent;

/// What a step needs to know of an agent that has nothing to decide.
typedef struct Sleeper {
    WitsPoint position, next; ///< While it glides, this is its position, and its own is stale.
    float speed;
    enum {
        SLEEP_NONE,
        SLEEP_STILL,
        SLEEP_GLIDING,
    } kind;
} Sleeper;

/// Who has which claim on a cell: an agent's index plus 1, or 0.
typedef struct Claims {
    int32_t holder;
    int32_t promised;     ///< Holds it next, for as long as that is its next step.
    int32_t final_holder; ///< Means to stay on it, for as long as that is its destination.
} Claims;

typedef struct Traffic {
    Claims *cells; ///< NULL until an agent occupies cells.
    WitsRect bounds;
    uint32_t next_sequence;
    int32_t next_turn;
    Frontier scratch;
} Traffic;

/// The agents of one priority.
typedef struct PriorityGroup {
    int32_t active_count;  ///< Of those awake.
    int32_t next_turn;     ///< Where the budget ran out, and the next step starts.
    int32_t next_searcher; ///< Likewise among those that are searching.
} PriorityGroup;

typedef struct IdList {
    WitsAgentId *items; ///< Has room for every agent.
    int32_t count, capacity;
} IdList;

typedef struct AgentList {
    CrowdAgent **items; ///< Has room for every agent.
    int32_t count, capacity;
} AgentList;

struct WitsCrowd {
    WitsGrid *grid;
    WitsCrowdSettings settings;
    WitsSelector *selector;
    int64_t look_savings; ///< Ticks put by for the selector's next look at the map.
    uint32_t looks;       ///< Counts those after its first.
    CrowdAgent *agents;
    int32_t agent_count, agent_capacity;
    int32_t size, first_free; ///< Its size leaves out the agents that are free.
    Sleeper *sleepers;        ///< One for each agent.
    int32_t sleeper_capacity;
    AgentList awake; ///< During a step, the agents that do not sleep, in their order.
    uint64_t seen_changes;
    uint32_t steps;
    PriorityGroup groups[WITS_PRIORITIES];
    int32_t next_to_choose;
    int64_t open_nodes; ///< Of the agents' searches, as of their last turns.
    int64_t debt;       ///< Ticks of acts that could not be split, paid from the next budget.
    int64_t work_ahead; ///< Units spent on plans since the last step, which the next one counts.
    bool has_changes;   ///< During a step: some agent that is awake has.
    bool has_frame;
    WitsFrame frame;
    WitsHexLayout framed_hexagons; ///< The grid's layout when the frame was set.
    CustomLength custom_length;
    Fields fields;
    Traffic traffic;
    WitsAlgorithm *algorithms;
    int32_t algorithm_count, algorithm_capacity;
    IdList finished, resumed;
};

static inline WitsAgentId agent_id(const WitsCrowd *crowd, const CrowdAgent *agent) {
    return (uint64_t)agent->generation << 32 | (uint64_t)(agent - crowd->agents);
}

static inline WitsAgentInfo agent_info(const WitsCrowd *crowd, const CrowdAgent *agent) {
    const Sleeper *sleeper = &crowd->sleepers[agent - crowd->agents];
    WitsAgentInfo state = agent->info;
    state.position = sleeper->kind == SLEEP_GLIDING ? sleeper->position : state.position;
    return state;
}

static inline void count_open_nodes(WitsCrowd *crowd, CrowdAgent *agent) {
    int32_t nodes = agent->planner ? agent_open_nodes(agent->planner) : 0;
    crowd->open_nodes += nodes - agent->open_nodes;
    agent->open_nodes = nodes;
}

/// Moves a position by `reach` toward a point, and returns less than 0; or, if that would get it
/// there, leaves it and returns how much of the reach would be left.
static inline double approach(const WitsGrid *grid, WitsPoint *position, WitsPoint to,
                              double reach) {
    double dx = (double)to.x - (double)position->x, dy = (double)to.y - (double)position->y;
    double distance = sqrt(grid_squared_length(grid, dx, dy));
    if (distance > reach)
        *position = (WitsPoint){(float)((double)position->x + dx * (reach / distance)),
                                (float)((double)position->y + dy * (reach / distance))};
    return reach - distance;
}

static inline WitsCell route_cell(const CrowdAgent *agent, int32_t steps) {
    WitsCell cell = agent->info.cell;
    for (int32_t i = 0; i < steps; i++)
        cell = cell_step(cell, agent->route[i]);
    return cell;
}

static inline Ending ending_now(const CrowdAgent *agent) {
    return wits_grid_is_solid(agent->grid, agent->info.goal) ? ENDING_WITH_SOLID_GOAL
                                                             : ENDING_WITH_OPEN_GOAL;
}

/// Whether a planner has walked far more than the straight way to its goal.
static inline bool has_wandered(const WitsAgent *planner, double straight_way) {
    return (double)planner->walk.moves > 2 * straight_way + 64;
}

/// The steps of its route that an agent may walk now.
static inline int32_t walkable_steps(const CrowdAgent *agent) {
    return agent->traits.occupies_cell ? agent->avoidance.claimed : agent->route_length;
}

/// The algorithm of an agent that has no other.
static inline Fallback agent_fallback(const CrowdAgent *agent) {
    return agent->traits.plans_ahead ? FALLBACK_JUMPING : fallback_for(agent->grid);
}

static inline void set_goal(CrowdAgent *agent, WitsCell goal) {
    WitsPoint point = wits_grid_point(agent->grid, goal);
    agent->info.goal = goal;
    agent->target[0] = (double)point.x;
    agent->target[1] = (double)point.y;
}

/// Goes through the rest of an agent's plan: its route, and then its planner's.
typedef struct PlanIterator {
    const CrowdAgent *agent;
    WitsCell cell;
    int32_t route_steps;
    PlanReader beyond;
} PlanIterator;

static inline PlanIterator iterate_plan(const CrowdAgent *agent) {
    const WitsAgent *planner = has_started_plan(agent->state) ? agent->planner : NULL;
    return (PlanIterator){agent, agent->info.cell, 0, {planner, planner ? planner->at : 0, 0, 0}};
}

/// As wits_read_plan.
static inline Decision next_step(PlanIterator *way) {
    Decision step = way->route_steps < way->agent->route_length
                        ? way->agent->route[way->route_steps++]
                    : way->beyond.agent ? wits_read_plan(&way->beyond)
                                        : DECISION_WAIT;
    way->cell = step == DECISION_WAIT ? way->cell : cell_step(way->cell, (Direction)step);
    return step;
}

// crowd.c

WitsStatus wits_crowd_find(const WitsCrowd *crowd, WitsAgentId id, CrowdAgent **agent,
                           WitsError *error);

/// The same, for an agent that is about to be changed.
WitsStatus wits_crowd_find_and_wake(WitsCrowd *crowd, WitsAgentId id, CrowdAgent **agent,
                                    WitsError *error);

/// Drops an agent's plan, so that it starts again after at most `kept_moves` of its route.
void wits_crowd_replan(WitsCrowd *crowd, CrowdAgent *agent, int32_t kept_moves);

/// Puts an agent on a cell, from which it looks afresh at its grid and plans again.
void wits_crowd_teleport(WitsCrowd *crowd, CrowdAgent *agent, WitsCell cell);

/// Sends an agent to a destination of the crowd's own choosing, which leaves its order as it is.
void wits_crowd_redirect(WitsCrowd *crowd, CrowdAgent *agent, WitsCell destination);

/// Moves an agent's cell along the first step of its route.
void wits_crowd_take_step(WitsCrowd *crowd, CrowdAgent *agent);

/// The index of an algorithm in the crowd's list, where it is added if new; -1 without memory.
int32_t wits_crowd_index_algorithm(WitsCrowd *crowd, const WitsGrid *grid,
                                   const WitsAlgorithm *algorithm);

/// The same for an algorithm that an agent is to walk by, within its sight.
int32_t wits_crowd_index_algorithm_for(WitsCrowd *crowd, const CrowdAgent *agent,
                                       const WitsAlgorithm *algorithm);

// step.c

/// Has an agent take in the edits of its grid since it last did.
void wits_crowd_notice_edits(WitsCrowd *crowd, CrowdAgent *agent);

/// Ends the walk of an agent that stands at the end of its plan.
void wits_crowd_end_if_there(WitsCrowd *crowd, CrowdAgent *agent);

// sleeping.c

/// Wakes every agent if the grid has changed since the last step, as the next one would.
void wits_crowd_wake_if_changed(WitsCrowd *crowd);

/// Moves the agents that can glide through a step, and lists those that are awake in it.
void wits_crowd_collect_awake(WitsCrowd *crowd, double seconds, WitsStepReport *report);

void wits_crowd_wake(WitsCrowd *crowd, CrowdAgent *agent);

void wits_crowd_try_to_sleep(WitsCrowd *crowd, const CrowdAgent *agent);

/// The index in the list of those awake at which a round that stopped at an agent's index goes on.
int32_t wits_crowd_first_awake(const WitsCrowd *crowd, int32_t index);

/// The agent some places into that list, which wraps round once.
static inline CrowdAgent *awake_agent(const WitsCrowd *crowd, int32_t at) {
    return crowd->awake.items[at < crowd->awake.count ? at : at - crowd->awake.count];
}

#define FOR_EACH_AWAKE(agent, crowd)                                                               \
    for (CrowdAgent **agent##_at = (crowd)->awake.items, *agent;                                   \
         agent##_at != (crowd)->awake.items + (crowd)->awake.count && (agent = *agent##_at);       \
         agent##_at++)

// aiming.c, whose work is added to the crowd's debt

/// Where an agent's planner is to be sent, and the status with which it will get there.
typedef struct Aim {
    WitsCell cell;
    WitsPathStatus outcome;
    bool is_hopeless; ///< It need not set out.
} Aim;

Aim wits_crowd_aim(WitsCrowd *crowd, const CrowdAgent *agent);

/// Whether an agent whose planner has found no way should take another aim.
bool wits_crowd_may_aim_again(const CrowdAgent *agent);

// reviewing.c

/// Holds an agent's plan against the grid's changes, and drops it if there may now be a better one.
/// Returns the units of work that this took, which is 0 if there is nothing to review yet.
int64_t wits_crowd_review(WitsCrowd *crowd, CrowdAgent *agent);

// planning.c

void wits_crowd_start_planner(WitsCrowd *crowd, CrowdAgent *agent);

/// Shares `budget` less `*work` out among the agents' planners, and adds what they spend to
/// `*work`.
void wits_crowd_plan(WitsCrowd *crowd, double seconds, int64_t *work);

// choosing.c

/// Lets the selector choose for agents, within `*ticks`. If it fails, it is dropped.
WitsStatus wits_crowd_choose_algorithms(WitsCrowd *crowd, int64_t *ticks, WitsError *error);

/// The same for one agent that awaits it, at once. It adds to `*work`.
WitsStatus wits_crowd_choose_algorithm(WitsCrowd *crowd, CrowdAgent *agent, int64_t *work,
                                       WitsError *error);

/// The selector knows only the crowd's own grid, and its own lengths of steps.
static inline bool awaits_selector(const WitsCrowd *crowd, const CrowdAgent *agent) {
    return crowd->selector && agent->info.algorithm < 0 && agent->grid == crowd->grid &&
           !moves_unordered(agent->state) && !crowd->custom_length.step_length;
}

// claims.c

/// NULL outside the grid, and while the crowd has no claims.
Claims *wits_claims_at(const WitsCrowd *crowd, WitsCell cell);

/// What stands for an agent in a claim.
static inline int32_t number_of(const WitsCrowd *crowd, const CrowdAgent *agent) {
    return (int32_t)(agent - crowd->agents) + 1;
}

static inline CrowdAgent *holder_of(const WitsCrowd *crowd, WitsCell cell) {
    const Claims *claims = wits_claims_at(crowd, cell);
    return claims && claims->holder ? &crowd->agents[claims->holder - 1] : NULL;
}

/// Makes the claims fit the grid, dropping them all if they do not. False when memory runs out.
bool wits_traffic_prepare(WitsCrowd *crowd);

void wits_traffic_free(Traffic *traffic);

/// Holds the agent's own cell, if nobody does.
void wits_hold_own_cell(WitsCrowd *crowd, const CrowdAgent *agent);

/// Lets a cell go, if the agent holds it.
void wits_release_cell(WitsCrowd *crowd, const CrowdAgent *agent, WitsCell cell);

/// Who keeps an agent from taking a step: by holding the cell, by having been promised it, or by
/// crossing its way. NULL if nobody does.
CrowdAgent *wits_blocker(const WitsCrowd *crowd, const CrowdAgent *agent, WitsCell from,
                         Direction direction);

/// Holds the next cell of an agent's route if it can, and returns whether it could.
bool wits_claim_next(WitsCrowd *crowd, CrowdAgent *agent);

enum {
    /// An agent whose stuck score has reached this walks through the next one in its way.
    SQUEEZE_SCORE = 24,
};

// traffic.c

/// Finds ways on for agents that others hold up, within `*ticks`.
void wits_traffic_untangle(WitsCrowd *crowd, int64_t *ticks);

#endif
