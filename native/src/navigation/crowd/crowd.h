/// A crowd's state, shared by the code that keeps, steps, saves and untangles its members.
#ifndef WITS_SRC_NAVIGATION_CROWD_CROWD_H
#define WITS_SRC_NAVIGATION_CROWD_CROWD_H

#include <math.h>

#include "navigation/agents/agent.h"
#include "navigation/crowd/states.h"
#include "wits/crowd.h"

/// No point is further from zero, so that any can be saved.
#define FARTHEST_POINT (2.0 * INT32_MAX)

/// What a member that occupies cells needs in order to get past others.
typedef struct Standing {
    int32_t claimed;     ///< How many cells of its route it holds. It walks only on those.
    float waited;        ///< Since it last set out on a step or ended one, in moves.
    float next_try;      ///< When `waited` reaches this, it looks for a way round again.
    int32_t frustration; ///< Grows with each way that fails, until it squeezes past.
    int32_t hopeless_tries;
    int32_t
        momentum;    ///< How far it has come through a narrow way, which gives it the right of way.
    int32_t wakings; ///< How often it has been moved from its place since its last order.
    uint32_t seniority; ///< Of two members, the one with the lower has the right of way.
    bool is_humbled;    ///< It has pushed others into a dead end, and now gives way to all.
    bool is_shoved;     ///< Its next step makes room for another.
    WitsCell promised;  ///< The cell that it was last promised. Earlier promises are void.
} Standing;

/// How a member's last order ended, for as long as the same order would end in the same place.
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
    /// What it ends as once the member has reached its aim: FOUND, or why that is not its goal.
    WitsPathStatus outcome;
    uint64_t ordered_edits; ///< The grid's count of edits when it was given.
    uint64_t missed_edits;  ///< That count when no way was last found, or 0.
    int32_t rethinks;       ///< How often edits have made the member plan afresh.
    int32_t resting_steps;  ///< That it takes before it does so again.
} Order;

typedef struct Member {
    MemberState state;
    WitsMember info; ///< What the host sees.
    WitsTraits traits;
    WitsGrid *grid; ///< The view for its traits.
    uint32_t generation;
    int32_t next_free; ///< In a free slot: the next one, or -1.

    Order order;
    double target[2]; ///< The point that it was sent to, in its goal.
    bool owes_report; ///< This step or the next lists it as finished.
    /// Where it means to stand: its goal, a free cell near that, or where it is while idle.
    WitsCell place;
    bool is_settler; ///< It has reserved that cell.
    Standing standing;

    /// It stands at the end of the route. Between walks, it is kept only for what it has seen.
    WitsAgent *agent;
    WitsPathStatus plan_status;
    WitsCell planned_place; ///< Where the member meant to stand when its agent started.
    float straight_way;     ///< The distance to there from where its agent started.
    bool is_in_fog;
    int32_t open_nodes;      ///< Its agent's, as last added to the crowd's count.
    uint32_t revision;       ///< See WitsPlan.
    uint32_t chosen_at_look; ///< The crowd's count of looks at the last choice.

    uint8_t route[WITS_MAX_ROUTE]; ///< The directions of the moves planned from `info.cell`.
    int32_t route_length;
    bool is_escaping; ///< The route leads out of a wall.

    uint64_t checked_edits, checked_repairs; ///< The grid's counts at the last look.
    News news; ///< The edits that its plan has yet to be held against.
} Member;

/// What a step needs to know of a member that has nothing to decide.
typedef struct Rest {
    WitsPoint position, next; ///< While it glides, this is its position, and its own is stale.
    float speed;
    enum {
        REST_NONE,
        REST_STILL,
        REST_GLIDING,
    } kind;
} Rest;

/// Who has which claim on a cell: a member's index plus 1, or 0.
typedef struct Claims {
    int32_t holder;
    int32_t promised; ///< Holds it next, for as long as that is its next step.
    int32_t settler;  ///< Means to stay on it, for as long as that is its place.
} Claims;

typedef struct Traffic {
    Claims *cells; ///< NULL until a member occupies cells.
    WitsRect bounds;
    uint32_t next_seniority;
    int32_t next_turn;
    Frontier scratch;
} Traffic;

/// The members of one priority.
typedef struct Rank {
    int32_t active_count; ///< Of those awake.
    int32_t next_turn;    ///< Where the budget ran out, and the next step starts.
    int32_t next_thinker; ///< Likewise among those that are thinking.
} Rank;

typedef struct IdList {
    WitsMemberId *items; ///< Has room for every member.
    int32_t count, capacity;
} IdList;

typedef struct MemberList {
    Member **items; ///< Has room for every member.
    int32_t count, capacity;
} MemberList;

struct WitsCrowd {
    WitsGrid *grid;
    WitsCrowdSettings settings;
    WitsSelector *selector;
    int64_t look_savings; ///< Ticks put by for the selector's next look at the map.
    uint32_t looks;       ///< Counts those after its first.
    Member *members;
    int32_t member_count, member_capacity;
    int32_t size, first_free; ///< Its size leaves out the members that are free.
    Rest *rests;              ///< One for each member.
    int32_t rest_capacity;
    MemberList awake; ///< During a step, the members that do not rest, in their order.
    uint64_t seen_changes;
    uint32_t steps;
    Rank ranks[WITS_PRIORITIES];
    int32_t next_to_choose;
    int64_t open_nodes; ///< Of the members' searches, as of their last turns.
    int64_t debt;       ///< Ticks of acts that could not be split, paid from the next budget.
    int64_t work_ahead; ///< Units spent on plans since the last step, which the next one counts.
    bool has_news;      ///< During a step: some member that is awake has.
    bool has_frame;
    WitsFrame frame;
    WitsHexLayout framed_hexagons; ///< The grid's layout when the frame was set.
    Ruler ruler;
    Fields fields;
    Traffic traffic;
    WitsAlgorithm *algorithms;
    int32_t algorithm_count, algorithm_capacity;
    IdList finished, resumed;
};

static inline WitsMemberId member_id(const WitsCrowd *crowd, const Member *member) {
    return (uint64_t)member->generation << 32 | (uint64_t)(member - crowd->members);
}

static inline WitsMember member_state(const WitsCrowd *crowd, const Member *member) {
    const Rest *rest = &crowd->rests[member - crowd->members];
    WitsMember state = member->info;
    state.position = rest->kind == REST_GLIDING ? rest->position : state.position;
    return state;
}

static inline void count_open_nodes(WitsCrowd *crowd, Member *member) {
    int32_t nodes = member->agent ? agent_open_nodes(member->agent) : 0;
    crowd->open_nodes += nodes - member->open_nodes;
    member->open_nodes = nodes;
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

static inline WitsCell route_cell(const Member *member, int32_t steps) {
    WitsCell cell = member->info.cell;
    for (int32_t i = 0; i < steps; i++)
        cell = cell_step(cell, member->route[i]);
    return cell;
}

static inline Ending ending_now(const Member *member) {
    return wits_grid_is_solid(member->grid, member->info.goal) ? ENDING_WITH_SOLID_GOAL
                                                               : ENDING_WITH_OPEN_GOAL;
}

/// Whether an agent has walked far more than the straight way to its goal.
static inline bool has_wandered(const WitsAgent *agent, double straight_way) {
    return (double)agent->walk.moves > 2 * straight_way + 64;
}

/// The steps of its route that a member may walk now.
static inline int32_t walkable_steps(const Member *member) {
    return member->traits.occupies_cell ? member->standing.claimed : member->route_length;
}

/// The algorithm of a member that has no other.
static inline Fallback member_fallback(const Member *member) {
    return member->traits.plans_ahead ? FALLBACK_JUMPING : fallback_for(member->grid);
}

static inline void set_goal(Member *member, WitsCell goal) {
    WitsPoint point = wits_grid_point(member->grid, goal);
    member->info.goal = goal;
    member->target[0] = (double)point.x;
    member->target[1] = (double)point.y;
}

/// Goes through the rest of a member's plan: its route, and then its agent's.
typedef struct Itinerary {
    const Member *member;
    WitsCell cell;
    int32_t route_steps;
    PlanReader beyond;
} Itinerary;

static inline Itinerary itinerary_of(const Member *member) {
    const WitsAgent *agent = has_started_plan(member->state) ? member->agent : NULL;
    return (Itinerary){member, member->info.cell, 0, {agent, agent ? agent->at : 0, 0, 0}};
}

/// As wits_read_plan.
static inline Decision next_on(Itinerary *way) {
    Decision step = way->route_steps < way->member->route_length
                        ? way->member->route[way->route_steps++]
                    : way->beyond.agent ? wits_read_plan(&way->beyond)
                                        : DECISION_WAIT;
    way->cell = step == DECISION_WAIT ? way->cell : cell_step(way->cell, (Direction)step);
    return step;
}

// crowd.c

WitsStatus wits_crowd_find(const WitsCrowd *crowd, WitsMemberId id, Member **member,
                           WitsError *error);

/// The same, for a member that is about to be changed.
WitsStatus wits_crowd_find_and_wake(WitsCrowd *crowd, WitsMemberId id, Member **member,
                                    WitsError *error);

/// Drops a member's plan, so that it starts again after at most `kept_moves` of its route.
void wits_member_replan(WitsCrowd *crowd, Member *member, int32_t kept_moves);

/// Puts a member on a cell, from which it looks afresh at its grid and plans again.
void wits_member_place(WitsCrowd *crowd, Member *member, WitsCell cell);

/// Sends a member to a place of the crowd's own choosing, which leaves its order as it is.
void wits_member_redirect(WitsCrowd *crowd, Member *member, WitsCell place);

/// Moves a member's cell along the first step of its route.
void wits_member_take_step(WitsCrowd *crowd, Member *member);

/// The index of an algorithm in the crowd's list, where it is added if new; -1 without memory.
int32_t wits_crowd_index_algorithm(WitsCrowd *crowd, const WitsGrid *grid,
                                   const WitsAlgorithm *algorithm);

/// The same for an algorithm that a member is to walk by, within its sight.
int32_t wits_member_index_algorithm(WitsCrowd *crowd, const Member *member,
                                    const WitsAlgorithm *algorithm);

// step.c

/// Has a member take in the edits of its grid since it last did.
void wits_member_notice_edits(WitsCrowd *crowd, Member *member);

/// Ends the walk of a member that stands at the end of its plan.
void wits_member_end_if_there(WitsCrowd *crowd, Member *member);

// resting.c

/// Wakes every member if the grid has changed since the last step, as the next one would.
void wits_crowd_wake_if_changed(WitsCrowd *crowd);

/// Moves the members that can glide through a step, and lists those that are awake in it.
void wits_crowd_rouse(WitsCrowd *crowd, double seconds, WitsCrowdFrame *frame);

void wits_member_wake(WitsCrowd *crowd, Member *member);

void wits_member_rest_if_it_can(WitsCrowd *crowd, const Member *member);

/// The place in the list of those awake at which a round that stopped at a member's index goes on.
int32_t wits_crowd_first_awake(const WitsCrowd *crowd, int32_t index);

/// The member some places into that list, which wraps round once.
static inline Member *awake_member(const WitsCrowd *crowd, int32_t place) {
    return crowd->awake.items[place < crowd->awake.count ? place : place - crowd->awake.count];
}

#define FOR_EACH_AWAKE(member, crowd)                                                              \
    for (Member **member##_at = (crowd)->awake.items, *member;                                     \
         member##_at != (crowd)->awake.items + (crowd)->awake.count && (member = *member##_at);    \
         member##_at++)

// aiming.c, whose work is added to the crowd's debt

/// Where a member's agent is to be sent, and the status with which it will get there.
typedef struct Aim {
    WitsCell cell;
    WitsPathStatus outcome;
    bool is_hopeless; ///< It need not set out.
} Aim;

Aim wits_member_aim(WitsCrowd *crowd, const Member *member);

/// Whether a member whose agent has found no way should take another aim.
bool wits_member_may_aim_again(const Member *member);

// reviewing.c

/// Holds a member's plan against its news, and drops it if there may now be a better one. Returns
/// the units of work that this took, which is 0 if there is nothing to review yet.
int64_t wits_member_review(WitsCrowd *crowd, Member *member);

// planning.c

void wits_member_start_agent(WitsCrowd *crowd, Member *member);

/// Shares `budget` less `*work` out among the members' agents, and adds what they spend to `*work`.
void wits_crowd_plan(WitsCrowd *crowd, double seconds, int64_t *work);

// choosing.c

/// Lets the selector choose for members, within `*ticks`. If it fails, it is dropped.
WitsStatus wits_crowd_choose_algorithms(WitsCrowd *crowd, int64_t *ticks, WitsError *error);

/// The same for one member that awaits it, at once. It adds to `*work`.
WitsStatus wits_member_choose_algorithm(WitsCrowd *crowd, Member *member, int64_t *work,
                                        WitsError *error);

/// The selector knows only the crowd's own grid, and its own lengths of steps.
static inline bool awaits_selector(const WitsCrowd *crowd, const Member *member) {
    return crowd->selector && member->info.algorithm < 0 && member->grid == crowd->grid &&
           !moves_unordered(member->state) && !crowd->ruler.step_length;
}

// claims.c

/// NULL outside the grid, and while the crowd has no claims.
Claims *wits_claims_at(const WitsCrowd *crowd, WitsCell cell);

/// What stands for a member in a claim.
static inline int32_t number_of(const WitsCrowd *crowd, const Member *member) {
    return (int32_t)(member - crowd->members) + 1;
}

static inline Member *holder_of(const WitsCrowd *crowd, WitsCell cell) {
    const Claims *claims = wits_claims_at(crowd, cell);
    return claims && claims->holder ? &crowd->members[claims->holder - 1] : NULL;
}

/// Makes the claims fit the grid, dropping them all if they do not. False when memory runs out.
bool wits_traffic_prepare(WitsCrowd *crowd);

void wits_traffic_free(Traffic *traffic);

/// Holds the member's own cell, if nobody does.
void wits_hold_own_cell(WitsCrowd *crowd, const Member *member);

/// Lets a cell go, if the member holds it.
void wits_let_go(WitsCrowd *crowd, const Member *member, WitsCell cell);

/// Who keeps a member from taking a step: by holding the cell, by having been promised it, or by
/// crossing its way. NULL if nobody does.
Member *wits_blocker(const WitsCrowd *crowd, const Member *member, WitsCell from,
                     Direction direction);

/// Holds the next cell of a member's route if it can, and returns whether it could.
bool wits_claim_next(WitsCrowd *crowd, Member *member);

enum {
    /// A member whose frustration has reached this walks through the next one in its way.
    SQUEEZE_FRUSTRATION = 24,
};

// traffic.c

/// Finds ways on for members that others hold up, within `*ticks`.
void wits_traffic_untangle(WitsCrowd *crowd, int64_t *ticks);

#endif
