/// An agent's state, and the interface that each of its algorithms implements.
#ifndef WITS_SRC_AGENTS_AGENT_H
#define WITS_SRC_AGENTS_AGENT_H

#include "search/search.h"
#include "wits/agent.h"

/// What an algorithm decides: a Direction, or one of these.
enum {
    DECISION_WAIT = DIRECTION_COUNT,
    DECISION_NO_WAY,
    DECISION_NO_MEMORY,
};
typedef int32_t Decision;

/// Time-bounded A*'s way from the root of its search to the best node that it has traced.
typedef struct Route {
    int32_t *nodes; ///< A node is on the route if it stands here at the place one below its mark.
    int32_t count, capacity;
    int32_t *branch; ///< A newer way, from its end back toward the route.
    int32_t branch_count, branch_capacity;
    int32_t tracing; ///< The node that the branch takes in next, or 0.
    int32_t at;      ///< The node where the agent stands.
} Route;

/// What Algorithm 1 has learned about one cell.
typedef struct Lesson {
    double estimate;
    uint64_t pruned_at; ///< The grid's count of edits when the cell was pruned; any edit undoes it.
} Lesson;

typedef struct Lessons {
    SpotTable table; ///< The number of each cell's lesson, from 1.
    Lesson *items;
    int32_t capacity;
} Lessons;

struct WitsAgent {
    const WitsGrid *grid;
    WitsAlgorithm algorithm;
    WitsWalk walk;
    WitsCell goal_cell;
    Spot at, goal;
    Direction favourite; ///< Wins ties, and those after it clockwise come next.
    uint64_t plan_edits; ///< The grid's counts when the plan was begun.
    uint64_t plan_layouts;
    uint64_t checked_edits; ///< The grid's count when the goal was last found reachable.
    WitsSearch search;
    Route route;
    Lessons lessons;
    bool keeps_knowledge;
};

typedef struct Strategy {
    /// Starts a plan from where the agent stands; NULL if there is nothing to prepare.
    void (*begin)(WitsAgent *agent);
    /// Spends some of `*ticks` and decides. The step is checked before it is taken.
    Decision (*decide)(WitsAgent *agent, int64_t *ticks);
} Strategy;

extern const Strategy WITS_PLAN_THEN_WALK, WITS_TIME_BOUNDED, WITS_LEARNING;

/// What a search that has found no path means for the agent.
static inline Decision decision_without_path(WitsPathStatus status) {
    return status == WITS_PATH_IN_PROGRESS ? DECISION_WAIT
           : status == WITS_PATH_NO_MEMORY ? DECISION_NO_MEMORY
                                           : DECISION_NO_WAY;
}

/// The algorithms that `default` stands for.
typedef enum Fallback {
    FALLBACK_JUMPING,
    FALLBACK_TIME_BOUNDED,
    FALLBACK_COUNT,
} Fallback;

static inline Fallback fallback_for(const WitsGrid *grid) {
    return wits_grid_can_jump(grid) ? FALLBACK_JUMPING : FALLBACK_TIME_BOUNDED;
}

WitsAlgorithm wits_fallback_algorithm(Fallback fallback);

bool wits_same_algorithm(const WitsAlgorithm *a, const WitsAlgorithm *b);

#endif
