/// A crowd's state, shared by the code that keeps its members and the code that steps them.
#ifndef WITS_SRC_AGENTS_CROWD_H
#define WITS_SRC_AGENTS_CROWD_H

#include "agents/agent.h"
#include "wits/crowd.h"

typedef enum MemberPhase {
    MEMBER_FREE, ///< The slot holds no member.
    MEMBER_IDLE,
    MEMBER_ORDERED, ///< It has a goal, and its agent starts at its next turn.
    MEMBER_WALKING,
} MemberPhase;

typedef struct Member {
    WitsMember state;
    MemberPhase phase;
    uint32_t generation;
    int32_t next_free; ///< In a free slot: the next one, or -1.
    float speed;
    bool chosen_for;  ///< It was sent without an algorithm.
    bool thinking;    ///< Its last turn spent work and gave no move.
    WitsAgent *agent; ///< Only while it plans. It stands at the end of the route.
    WitsPathStatus plan_status;
    uint8_t route[WITS_MAX_ROUTE]; ///< The directions of the moves planned from `state.cell`.
    int32_t route_length;
} Member;

struct WitsCrowd {
    WitsGrid *grid;
    uint64_t checked_edits; ///< The grid's count when the routes were last found legal.
    WitsCrowdSettings settings;
    WitsSelector *selector;
    Member *members;
    int32_t member_count, member_capacity;
    int32_t first_free;
    int32_t next_turn;    ///< Where the budget ran out, and the next step starts.
    int32_t next_thinker; ///< Likewise among those that are thinking.
    WitsAlgorithm *algorithms;
    int32_t algorithm_count, algorithm_capacity;
    WitsMemberId *finished; ///< Has room for every member.
    int32_t finished_capacity;
};

static inline WitsMemberId member_id(const WitsCrowd *crowd, const Member *member) {
    return (uint64_t)member->generation << 32 | (uint64_t)(member - crowd->members);
}

/// Drops a member's plan, so that it starts again after at most `kept_moves` of its route.
void wits_member_replan(Member *member, int32_t kept_moves);

/// Moves a member's cell along the first step of its route.
void wits_member_take_step(const WitsCrowd *crowd, Member *member);

/// The index of an algorithm in the crowd's list, where it is added if new; -1 without memory.
int32_t wits_crowd_index_algorithm(WitsCrowd *crowd, const WitsAlgorithm *algorithm);

#endif
