/// A crowd's state, shared by the code that keeps, steps, saves and untangles its members.
#ifndef WITS_SRC_CROWD_CROWD_H
#define WITS_SRC_CROWD_CROWD_H

#include <math.h>

#include "agents/agent.h"
#include "wits/crowd.h"

typedef enum MemberPhase {
    MEMBER_FREE, ///< The slot holds no member.
    MEMBER_IDLE,
    MEMBER_ORDERED, ///< It has somewhere to go, and its agent starts at its next turn.
    MEMBER_WALKING,
} MemberPhase;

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
} Standing;

/// How a member's last order ended, for as long as the same order would end in the same place.
typedef enum Ending {
    ENDING_NONE,
    ENDING_WITH_OPEN_GOAL,
    ENDING_WITH_SOLID_GOAL,
} Ending;

typedef struct Member {
    MemberPhase phase;
    bool thinking;     ///< Its last turn spent work and gave no move.
    bool chosen_for;   ///< It was sent without an algorithm.
    bool has_stalled;  ///< On this order, for which the selector has then chosen again.
    bool is_shuffling; ///< It is idle for the host, but steps out of a wall or out of the way.
    bool awaits_way;   ///< It has given up on its goal for now.
    bool is_probing;   ///< It has, but shuffles there to see whether an edit has opened a way.
    bool is_escaping;  ///< Its route leads out of a wall.
    bool is_in_fog;
    bool lacks_field; ///< There was no room for the flow field of its order.
    bool is_reminded; ///< The host repeats its order while it walks, as if in every frame.
    bool owes_report; ///< This step or the next lists it as finished.
    Ending ending;
    WitsTraits traits;
    WitsGrid *grid;                          ///< The view for its traits.
    uint64_t checked_edits, checked_repairs; ///< That grid's counts at the last look.
    uint64_t ordered_edits;                  ///< Its count of edits at the last order.
    uint32_t chosen_at_look;                 ///< The crowd's count of looks at the last choice.
    WitsMember state;
    /// Where it means to stand: its goal, a free cell near that, or where it is while idle.
    WitsCell place;
    WitsCell planned_place; ///< What that was when its agent started.
    /// It stands at the end of the route. Between walks, it is kept only for what it has seen.
    WitsAgent *agent;
    float straight_way; ///< Its length from where its agent started.
    int32_t open_nodes; ///< Its agent's, as last added to the crowd's count.
    WitsPathStatus plan_status;
    uint8_t route[WITS_MAX_ROUTE]; ///< The directions of the moves planned from `state.cell`.
    int32_t route_length;
    Standing standing;
    uint32_t generation;
    int32_t next_free; ///< In a free slot: the next one, or -1.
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
    WitsMember state = member->state;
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
    WitsCell cell = member->state.cell;
    for (int32_t i = 0; i < steps; i++)
        cell = cell_step(cell, member->route[i]);
    return cell;
}

static inline Ending ending_now(const Member *member) {
    return wits_grid_is_solid(member->grid, member->state.goal) ? ENDING_WITH_SOLID_GOAL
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

// crowd.c

WitsStatus wits_crowd_find(const WitsCrowd *crowd, WitsMemberId id, Member **member,
                           WitsError *error);

/// The same, for a member that is about to be changed.
WitsStatus wits_crowd_find_and_wake(WitsCrowd *crowd, WitsMemberId id, Member **member,
                                    WitsError *error);

/// Drops a member's plan, so that it starts again after at most `kept_moves` of its route.
void wits_member_replan(WitsCrowd *crowd, Member *member, int32_t kept_moves);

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

// resting.c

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

// planning.c

/// The cell that a member's agent is to be sent to. It adds its work to the crowd's debt.
WitsCell wits_member_aim(WitsCrowd *crowd, const Member *member);

void wits_member_start_agent(WitsCrowd *crowd, Member *member);

/// Shares `budget` less `*work` out among the members' agents, and adds what they spend to `*work`.
void wits_crowd_plan(WitsCrowd *crowd, double seconds, int64_t *work);

// choosing.c

/// Lets the selector choose for members, within `*ticks`. If it fails, it is dropped.
WitsStatus wits_crowd_choose_algorithms(WitsCrowd *crowd, int64_t *ticks, WitsError *error);

/// The selector knows only the crowd's own grid.
static inline bool awaits_selector(const WitsCrowd *crowd, const Member *member) {
    return crowd->selector && member->state.algorithm < 0 && member->grid == crowd->grid &&
           !member->is_shuffling;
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
