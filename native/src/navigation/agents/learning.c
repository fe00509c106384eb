/// `lrta`: Algorithm 1 of Sigurdson and Bulitko (2017), which sees only its neighbours.
/// The line numbers in the comments are the paper's.
#include "base/memory.h"
#include "navigation/agents/agent.h"

typedef struct Neighbour {
    Direction direction;
    double step_cost;
    double estimate;
    double learned; ///< How far the estimate has risen.
} Neighbour;

static bool is_pruned(const WitsAgent *agent, const HeuristicEntry *heuristic) {
    return heuristic && heuristic->pruned_at == agent->grid->edits;
}

/// Lists N(s), in the order in which ties are won.
static int32_t gather(const WitsAgent *agent, uint32_t moves, Neighbour *neighbours) {
    int32_t count = 0;
    for (uint32_t turn = 0; turn < DIRECTION_COUNT; turn++) {
        Direction direction = (agent->tie_break + turn) % DIRECTION_COUNT;
        if (!(moves >> direction & 1))
            continue;
        PackedCell packed = packed_step(agent->at, direction);
        const HeuristicEntry *heuristic = heuristic_at(agent, packed);
        if (is_pruned(agent, heuristic))
            continue;
        double initial = grid_estimate(agent->grid, packed, agent->goal);
        double estimate = heuristic ? heuristic->estimate : initial;
        double step_cost = grid_step_cost(agent->grid, direction, packed);
        neighbours[count++] = (Neighbour){direction, WITS_MAX(step_cost, CHEAPEST_STEP), estimate,
                                          estimate - initial};
    }
    return count;
}

/// Line 5.
static int32_t keep_least_learned(Neighbour *neighbours, int32_t count) {
    double least = neighbours[0].learned;
    for (int32_t i = 1; i < count; i++)
        least = WITS_MIN(least, neighbours[i].learned);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++)
        if (neighbours[i].learned == least)
            neighbours[kept++] = neighbours[i];
    return kept;
}

static double outlook(const Neighbour *neighbour) {
    return neighbour->step_cost + neighbour->estimate;
}

/// Line 9: the first among equals.
static Direction best_direction(const Neighbour *neighbours, int32_t count) {
    const Neighbour *best = neighbours;
    for (int32_t i = 1; i < count; i++)
        best = outlook(&neighbours[i]) < outlook(best) ? &neighbours[i] : best;
    return best->direction;
}

/// The order in which neighbours enter the beam. No direction is favoured, so that what is learned
/// depends on the neighbours' numbers alone.
static bool comes_before(const Neighbour *a, const Neighbour *b) {
    return outlook(a) != outlook(b)       ? outlook(a) < outlook(b)
           : a->step_cost != b->step_cost ? a->step_cost < b->step_cost
                                          : a->estimate < b->estimate;
}

static void sort_neighbours(Neighbour *neighbours, int32_t count) {
    for (int32_t i = 1; i < count; i++) {
        Neighbour moved = neighbours[i];
        int32_t at = i;
        for (; at && comes_before(&moved, &neighbours[at - 1]); at--)
            neighbours[at] = neighbours[at - 1];
        neighbours[at] = moved;
    }
}

/// Line 6: the weighted operator over the beam of the sorted neighbours.
static double learn(const WitsAlgorithm *algorithm, const Neighbour *neighbours, int32_t count) {
    int32_t beam = beam_size(algorithm, count);
    double values[DIRECTION_COUNT] = {0}, sum = 0;
    for (int32_t i = 0; i < beam; i++) {
        double value =
            (double)algorithm->cost_weight * neighbours[i].step_cost + neighbours[i].estimate;
        int32_t at = i;
        for (; at && values[at - 1] > value; at--)
            values[at] = values[at - 1];
        values[at] = value;
    }
    for (int32_t i = 0; i < beam; i++)
        sum += values[i];
    double combined;
    switch (algorithm->learning) {
    case WITS_LEARN_MIN: combined = values[0]; break;
    case WITS_LEARN_MEAN: combined = sum / beam; break;
    case WITS_LEARN_MEDIAN: combined = (values[(beam - 1) / 2] + values[beam / 2]) / 2; break;
    default: combined = values[beam - 1]; break;
    }
    combined *= (double)algorithm->weight;
    return WITS_MIN(combined, HIGHEST_ESTIMATE);
}

/// Whether every route through the agent's cell can go round it, so that pruning cuts nothing off.
static bool is_expendable(const WitsAgent *agent, uint32_t pattern) {
    uint32_t usable = 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        PackedCell packed = packed_step(agent->at, direction);
        if (grid_is_open(agent->grid, packed) && !is_pruned(agent, heuristic_at(agent, packed)))
            usable |= 1u << direction;
    }
    return wits_ring_connects(agent->grid, pattern, agent->grid->moves[pattern] & usable, usable);
}

static Decision decide(WitsAgent *agent, int64_t *ticks, bool may_move) {
    (void)may_move;
    if (*ticks < EXPANSION_TICKS)
        return DECISION_WAIT;
    *ticks -= EXPANSION_TICKS;
    const WitsGrid *grid = agent->grid;
    uint32_t pattern = grid_pattern(grid, agent->at);
    Neighbour neighbours[DIRECTION_COUNT];
    int32_t count = gather(agent, grid_moves_given(grid, agent->at, pattern), neighbours);
    if (!count)
        return DECISION_NO_WAY;
    if (agent->algorithm.avoid_depressions)
        count = keep_least_learned(neighbours, count);
    Direction best = best_direction(neighbours, count);
    sort_neighbours(neighbours, count);

    const HeuristicEntry *known = heuristic_at(agent, agent->at);
    HeuristicEntry heuristic = {learn(&agent->algorithm, neighbours, count), 0};
    if (heuristic.estimate >
        (known ? known->estimate : grid_estimate(grid, agent->at, agent->goal))) {
        if (agent->algorithm.prune_expendable && !grid->is_irregular &&
            is_expendable(agent, pattern)) // Lines 7 and 8.
            heuristic.pruned_at = grid->edits;
        if (!wits_store_heuristic(&agent->heuristics, agent->at, heuristic))
            return DECISION_NO_MEMORY;
    }
    return (Decision)best;
}

const Strategy WITS_LEARNING = {.decide = decide, .memory = KEEPS_HEURISTICS};
