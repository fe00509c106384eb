/// A crowd's state, shared by the code that keeps, steps, saves and untangles its members.
#ifndef WITS_SRC_CROWD_CROWD_H
#define WITS_SRC_CROWD_CROWD_H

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

typedef struct Member {
    MemberPhase phase;
    bool thinking;     ///< Its last turn spent work and gave no move.
    bool chosen_for;   ///< It was sent without an algorithm.
    bool is_shuffling; ///< It is idle for the host, but steps out of a wall or out of the way.
    bool awaits_way;   ///< It has given up on its goal for now.
    bool is_escaping;  ///< Its route leads out of a wall.
    WitsTraits traits;
    WitsGrid *grid;                          ///< The view for its traits.
    uint64_t checked_edits, checked_repairs; ///< That grid's counts at the last look.
    WitsMember state;
    /// Where it means to stand: its goal, a free cell near that, or where it is while idle.
    WitsCell place;
    WitsCell planned_place; ///< What that was when its agent started.
    /// It stands at the end of the route. Between walks, it is kept only for what it has seen.
    WitsAgent *agent;
    WitsPathStatus plan_status;
    uint8_t route[WITS_MAX_ROUTE]; ///< The directions of the moves planned from `state.cell`.
    int32_t route_length;
    Standing standing;
    uint32_t generation;
    int32_t next_free; ///< In a free slot: the next one, or -1.
} Member;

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
    int32_t active_count;
    int32_t next_turn;    ///< Where the budget ran out, and the next step starts.
    int32_t next_thinker; ///< Likewise among those that are thinking.
} Rank;

typedef struct IdList {
    WitsMemberId *items; ///< Has room for every member.
    int32_t count, capacity;
} IdList;

struct WitsCrowd {
    WitsGrid *grid;
    WitsCrowdSettings settings;
    WitsSelector *selector;
    int64_t look_savings; ///< Ticks put by for the selector's next look at the map.
    Member *members;
    int32_t member_count, member_capacity;
    int32_t first_free;
    Rank ranks[WITS_PRIORITIES];
    int32_t next_to_choose;
    int64_t open_nodes; ///< Of the members' searches, at the start of the step.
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

static inline WitsCell route_cell(const Member *member, int32_t steps) {
    WitsCell cell = member->state.cell;
    for (int32_t i = 0; i < steps; i++)
        cell = cell_step(cell, member->route[i]);
    return cell;
}

/// The steps of its route that a member may walk now.
static inline int32_t walkable_steps(const Member *member) {
    return member->traits.occupies_cell ? member->standing.claimed : member->route_length;
}

// crowd.c

WitsStatus wits_crowd_find(const WitsCrowd *crowd, WitsMemberId id, Member **member,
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
