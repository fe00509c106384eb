/// `lss` and `dartaa`: LSS-LRTA* (Koenig and Sun, 2009) and daRTAA* (Hernández and Baier, 2012).
///
/// Each episode runs A* for a few expansions, raises the estimates of the cells that it expanded,
/// and walks to a cell on its frontier.
#include <math.h>

#include "navigation/agents/agent.h"

enum {
    VISIT_TICKS = 2, ///< Looking up or writing down one node's entry.
};

static double initial_estimate(const WitsAgent *agent, PackedCell packed) {
    return grid_estimate(agent->grid, packed, agent->goal);
}

static double estimate_at(const WitsAgent *agent, PackedCell packed) {
    const HeuristicEntry *heuristic = heuristic_at(agent, packed);
    return heuristic ? heuristic->estimate : initial_estimate(agent, packed);
}

static bool raise_estimate(WitsAgent *agent, PackedCell packed, double estimate) {
    return estimate <= estimate_at(agent, packed) ||
           wits_store_heuristic(&agent->heuristics, packed, (HeuristicEntry){estimate, 0});
}

static double step_cost(const WitsAgent *agent, PackedCell from, Direction direction) {
    double cost = agent->search.fog
                      ? wits_search_step_cost(&agent->search, from, direction)
                      : grid_step_cost(agent->grid, direction, packed_step(from, direction));
    return WITS_MAX(cost, CHEAPEST_STEP);
}

static void reach(WitsAgent *agent, PackedCell packed, double cost, int32_t parent,
                  Direction direction) {
    int32_t node = frontier_offer(&agent->search.frontier, packed, cost, parent, direction);
    if (node)
        frontier_push(&agent->search.frontier, node, cost, estimate_at(agent, packed));
}

/// Leaves the best node of the frontier in the search's `latest`, once it has looked far enough.
static Expansion look_ahead(WitsAgent *agent, int64_t *ticks) {
    Frontier *frontier = &agent->search.frontier;
    for (; *ticks >= EXPANSION_TICKS; *ticks -= EXPANSION_TICKS) {
        if (!frontier_reserve(frontier, DIRECTION_COUNT))
            return EXPANSION_NO_MEMORY;
        int32_t node = agent->search.latest = frontier_pop(frontier);
        if (!node)
            return EXPANSION_EXHAUSTED;
        Node from = frontier->nodes[node];
        if (from.packed == agent->goal || !agent->episode.left--) {
            frontier->nodes[node].expanded = false;
            return EXPANSION_REACHED_GOAL;
        }
        for (uint32_t moves = wits_search_moves(&agent->search, from.packed); moves;
             moves &= moves - 1) {
            Direction direction = (Direction)wits_lowest_bit(moves);
            reach(agent, packed_step(from.packed, direction),
                  from.cost + step_cost(agent, from.packed, direction), node, direction);
        }
    }
    return EXPANSION_PAUSED;
}

/// The node of the frontier whose estimate has risen least; among those, the best.
static int32_t least_learned(const WitsAgent *agent) {
    const Frontier *frontier = &agent->search.frontier;
    double least = INFINITY, best_total = INFINITY;
    int32_t best = agent->search.latest;
    if (!heuristic_at(agent, frontier->nodes[best].packed))
        return best;
    for (int32_t i = 1; i < frontier->node_count; i++) {
        const Node *node = &frontier->nodes[i];
        if (node->expanded)
            continue;
        double estimate = estimate_at(agent, node->packed);
        double learned = estimate - initial_estimate(agent, node->packed),
               total = node->cost + estimate;
        if (learned < least || (learned == least && total < best_total)) {
            least = learned;
            best_total = total;
            best = i;
        }
    }
    return best;
}

static bool plan_way_to(WitsAgent *agent, int32_t node) {
    const Node *nodes = agent->search.frontier.nodes;
    for (agent->search.waypoints.count = 0; nodes[node].parent; node = nodes[node].parent) {
        agent->debt += TRACE_TICKS;
        if (!append_cell(&agent->search.waypoints, nodes[node].packed))
            return false;
    }
    return true;
}

/// RTAA*'s rule: no way from an expanded cell can beat the best way through the frontier.
static bool learn_from_best(WitsAgent *agent) {
    const Frontier *frontier = &agent->search.frontier;
    const Node *best = &frontier->nodes[agent->search.latest];
    double total = best->cost + estimate_at(agent, best->packed);
    for (int32_t i = 1; i < frontier->node_count; i++)
        if (frontier->nodes[i].expanded &&
            !raise_estimate(agent, frontier->nodes[i].packed, total - frontier->nodes[i].cost))
            return false;
    return true;
}

/// Sets the frontier up for Dijkstra's algorithm, inward from its edge. Each node's cost becomes
/// its estimate, and those that were expanded are marked.
static bool begin_backing_up(WitsAgent *agent) {
    Frontier *frontier = &agent->search.frontier;
    frontier_clear_queue(frontier);
    agent->episode.left = 0;
    if (!frontier_reserve(frontier, frontier->node_count))
        return false;
    for (int32_t i = 1; i < frontier->node_count; i++) {
        Node *node = &frontier->nodes[i];
        node->mark = node->expanded;
        node->expanded = false;
        node->cost = node->mark ? (double)INFINITY : estimate_at(agent, node->packed);
        agent->episode.left += node->mark;
        if (!node->mark)
            frontier_push(frontier, i, node->cost, 0);
    }
    return true;
}

static void offer_to_neighbours(WitsAgent *agent, Node to) {
    Frontier *frontier = &agent->search.frontier;
    for (Direction side = 0; side < DIRECTION_COUNT; side++) {
        PackedCell from = packed_step(to.packed, side);
        int32_t number = table_get(&frontier->table, from);
        Node *node = &frontier->nodes[number];
        if (!number || !node->mark || node->expanded)
            continue;
        double estimate = to.cost + step_cost(agent, from, opposite(side));
        if (estimate < node->cost && wits_search_moves(&agent->search, from) >> opposite(side) & 1)
            frontier_push(frontier, number, node->cost = estimate, 0);
    }
}

static Decision back_up(WitsAgent *agent, int64_t *ticks) {
    Frontier *frontier = &agent->search.frontier;
    for (; agent->episode.left; *ticks -= EXPANSION_TICKS) {
        if (*ticks < EXPANSION_TICKS)
            return DECISION_WAIT;
        if (!frontier_reserve(frontier, DIRECTION_COUNT))
            return DECISION_NO_MEMORY;
        int32_t node = frontier_pop(frontier);
        if (!node)
            break; // The rest lie beyond one-way edges.
        Node settled = frontier->nodes[node];
        agent->episode.left -= settled.mark;
        if (settled.mark && !raise_estimate(agent, settled.packed, settled.cost))
            return DECISION_NO_MEMORY;
        offer_to_neighbours(agent, settled);
    }
    agent->episode.stage = EPISODE_NONE;
    return DECISION_FOLLOW;
}

static Decision decide(WitsAgent *agent, int64_t *ticks, bool may_move) {
    (void)may_move;
    Frontier *frontier = &agent->search.frontier;
    if (agent->episode.stage == EPISODE_LEARNING)
        return back_up(agent, ticks);
    if (agent->episode.stage == EPISODE_NONE) {
        if (!wits_frontier_reset(frontier))
            return DECISION_NO_MEMORY;
        reach(agent, agent->at, 0, 0, EAST);
        agent->episode = (Episode){EPISODE_SEARCHING, agent->algorithm.lookahead};
        agent->plan_edits = agent->grid->edits;
    }
    switch (look_ahead(agent, ticks)) {
    case EXPANSION_PAUSED: return DECISION_WAIT;
    case EXPANSION_EXHAUSTED: return DECISION_NO_WAY;
    case EXPANSION_NO_MEMORY: return DECISION_NO_MEMORY;
    case EXPANSION_REACHED_GOAL: break;
    }
    agent->debt += frontier->node_count * VISIT_TICKS;
    if (agent->algorithm.kind == WITS_ALGORITHM_DARTAA) {
        agent->episode.stage = EPISODE_NONE;
        bool has_memory = plan_way_to(agent, least_learned(agent)) && learn_from_best(agent);
        return has_memory ? DECISION_FOLLOW : DECISION_NO_MEMORY;
    }
    agent->episode.stage = EPISODE_LEARNING;
    if (!plan_way_to(agent, agent->search.latest) || !begin_backing_up(agent))
        return DECISION_NO_MEMORY;
    return back_up(agent, ticks);
}

const Strategy WITS_LOOKING_AHEAD = {.decide = decide, .memory = KEEPS_HEURISTICS};
