/// A cell's neighbours are four pairs, each of a straight one and a diagonal one, and a neighbour
/// that does not count has an infinite estimate. The line numbers are those of the paper, and
/// agents/learning.c says the same plainly.
#include "navigation/selection/stepper.h"

#include <math.h>

#include "base/memory.h"
#include "base/pairs.h"
#include "navigation/agents/agent.h"

enum {
    PAIRS = DIRECTION_COUNT / 2,
    SETS = 1 << DIRECTION_COUNT,
};

#define NEVER ((double)INFINITY)

/// What follows from which of a cell's neighbours are open.
typedef struct Ring {
    Pair bars[PAIRS];         ///< Infinite where the step is not legal, and else 0.
    uint8_t expendable[SETS]; ///< For each set of the neighbours that have not been pruned.
} Ring;

/// Its arrays hold the grid with its border, row by row.
struct Stepper {
    Ring rings[SETS];
    const WitsGrid *grid;
    WitsTrip trip;
    int32_t stride;
    uint8_t *open_neighbours;
    double *initial;
    double *estimates; ///< Infinite for walls and pruned cells.
    int32_t *changed;  ///< The cells whose estimate this walk has raised.
    /// For each set of directions, the step in the one that wins ties.
    int32_t offsets[SETS];
    double lengths[SETS];
};

bool wits_stepper_suits(const WitsGrid *grid) {
    return !grid->weighted_cells && grid->lightest == 1 && !grid->is_irregular;
}

static int32_t place_of(const Stepper *stepper, PackedCell packed) {
    return packed_y(packed) * stepper->stride + packed_x(packed);
}

static void tabulate_ring(const WitsGrid *grid, uint32_t pattern, uint32_t open, Ring *ring) {
    uint32_t moves = grid->moves[pattern];
    for (int32_t i = 0; i < PAIRS; i++)
        ring->bars[i] = make_pair(moves >> 2 * i & 1 ? 0 : NEVER, moves >> 2 * i & 2 ? 0 : NEVER);
    for (uint32_t usable = open; usable; usable = (usable - 1) & open)
        ring->expendable[usable] = wits_ring_connects(grid, pattern, moves & usable, usable);
}

static void tabulate(Stepper *stepper, Direction tie_break) {
    const WitsGrid *grid = stepper->grid;
    uint8_t open_of_pattern[2 * SETS] = {0};
    for (uint32_t set = 0; set < SETS; set++) {
        uint32_t pattern = pattern_bit(0, 0);
        for (uint32_t turn = DIRECTION_COUNT; turn--;) {
            Direction direction = (tie_break + turn) % DIRECTION_COUNT;
            int32_t dx = DIRECTION_X[direction], dy = DIRECTION_Y[direction];
            if (set >> direction & 1) {
                pattern |= pattern_bit(dx, dy);
                stepper->offsets[set] = dy * stepper->stride + dx;
                stepper->lengths[set] = grid_step_length(grid, direction);
            }
        }
        open_of_pattern[pattern] = (uint8_t)set;
        tabulate_ring(grid, pattern, set, &stepper->rings[set]);
    }
    Area area = grid_area(grid);
    FOR_EACH_CELL(packed, area) {
        int32_t place = place_of(stepper, packed);
        stepper->open_neighbours[place] = open_of_pattern[grid_pattern(grid, packed)];
        stepper->estimates[place] = grid_is_open(grid, packed) ? 0 : NEVER;
    }
}

Stepper *wits_stepper_create(const WitsGrid *grid, uint64_t seed) {
    Stepper *stepper = wits_allocate(1, sizeof *stepper);
    if (!stepper)
        return NULL;
    stepper->grid = grid;
    stepper->stride = grid->bounds.width + 2;
    size_t places = (size_t)stepper->stride * (size_t)(grid->bounds.height + 2);
    stepper->open_neighbours = wits_allocate(places, 1);
    stepper->initial = wits_allocate(places, sizeof(double));
    stepper->estimates = wits_allocate(places, sizeof(double));
    stepper->changed = wits_allocate(places, sizeof(int32_t));
    if (!stepper->open_neighbours || !stepper->initial || !stepper->estimates ||
        !stepper->changed) {
        wits_stepper_destroy(stepper);
        return NULL;
    }
    for (size_t place = 0; place < places; place++)
        stepper->estimates[place] = NEVER;
    tabulate(stepper, tie_break_direction(seed));
    return stepper;
}

void wits_stepper_destroy(Stepper *stepper) {
    if (stepper) {
        free(stepper->open_neighbours);
        free(stepper->initial);
        free(stepper->estimates);
        free(stepper->changed);
    }
    free(stepper);
}

void wits_stepper_aim(Stepper *stepper, const WitsTrip *trip) {
    const WitsGrid *grid = stepper->grid;
    PackedCell goal = grid_pack(grid, trip->goal);
    Area area = grid_area(grid);
    stepper->trip = *trip;
    FOR_EACH_CELL(packed, area) {
        int32_t place = place_of(stepper, packed);
        if (stepper->estimates[place] != NEVER)
            stepper->estimates[place] = stepper->initial[place] = grid_distance(
                grid, packed_x(packed) - packed_x(goal), packed_y(packed) - packed_y(goal));
    }
}

WITS_INLINE void read_around(const double *cell, int32_t stride, Pair *around) {
    around[0] = make_pair(cell[1], cell[stride + 1]);
    around[1] = make_pair(cell[stride], cell[stride - 1]);
    around[2] = make_pair(cell[-1], cell[-stride - 1]);
    around[3] = make_pair(cell[-stride], cell[-stride + 1]);
}

/// Line 5.
WITS_INLINE void keep_least_learned(Pair *estimates, const Pair *initial) {
    Pair learned[PAIRS];
    WITS_UNROLL for (int32_t i = 0; i < PAIRS; i++) learned[i] =
        pair_subtract(estimates[i], initial[i]);
    Pair least = pairs_least(learned);
    WITS_UNROLL for (int32_t i = 0; i < PAIRS; i++) estimates[i] =
        pair_max(estimates[i], pair_if_less(least, learned[i], pair_of(NEVER)));
}

/// Sorts the straight neighbours among themselves, and the diagonal ones.
WITS_INLINE void sort_each_kind(Pair *pairs) {
    pair_order(&pairs[0], &pairs[1]);
    pair_order(&pairs[2], &pairs[3]);
    pair_order(&pairs[0], &pairs[2]);
    pair_order(&pairs[1], &pairs[3]);
    pair_order(&pairs[1], &pairs[2]);
}

/// Writes the eight numbers in order, by a bitonic merge of the two sorted kinds.
WITS_INLINE void merge_kinds(const Pair *pairs, double *sorted) {
    Pair merged[PAIRS] = {pairs[0], pair_swap(pairs[1]), pair_swap(pairs[3]), pairs[2]};
    pair_order(&merged[0], &merged[2]);
    pair_order(&merged[1], &merged[3]);
    pair_order(&merged[0], &merged[1]);
    pair_order(&merged[2], &merged[3]);
    WITS_UNROLL for (int32_t i = 0; i < PAIRS; i++) {
        Pair swapped = pair_swap(merged[i]);
        pair_order(&merged[i], &swapped);
        sorted[2 * i] = pair_first(merged[i]);
        sorted[2 * i + 1] = pair_first(swapped);
    }
}

/// Line 6's operator over the `beam` best neighbours. `rivals` has room on both sides.
WITS_INLINE double combine(WitsLearningOperator learning, Pair *estimates, int32_t beam,
                           Pair lengths, Pair weighted_lengths, Pair *rivals) {
    // The i-th of one kind is left out of the beam if the (beam - 1 - i)-th of the other precedes
    // it.
    Pair outlooks[PAIRS], values[PAIRS];
    sort_each_kind(estimates);
    WITS_UNROLL for (int32_t i = 0; i < PAIRS; i++) {
        outlooks[i] = pair_add(lengths, estimates[i]);
        rivals[i] = pair_swap(outlooks[i]);
    }
    WITS_UNROLL for (int32_t i = 0; i < PAIRS; i++) {
        Pair bar = pair_if_less_or_second_ties(rivals[beam - 1 - i], outlooks[i], pair_of(NEVER));
        values[i] = pair_max(pair_add(weighted_lengths, estimates[i]), bar);
    }
    if (learning == WITS_LEARN_MIN)
        return pair_first(pair_min(values[0], pair_swap(values[0])));
    double sorted[DIRECTION_COUNT];
    merge_kinds(values, sorted);
    if (learning == WITS_LEARN_MAX)
        return sorted[beam - 1];
    if (learning == WITS_LEARN_MEDIAN)
        return (sorted[(uint32_t)(beam - 1) / 2] + sorted[(uint32_t)beam / 2]) / 2;
    WITS_UNROLL for (int32_t i = 1; i < DIRECTION_COUNT; i++) sorted[i] += sorted[i - 1];
    return sorted[beam - 1] / beam;
}

/// The last two are constants wherever this is inlined.
WITS_INLINE WitsWalk walk_by(Stepper *stepper, const WitsAlgorithm *algorithm,
                             WitsLearningOperator learning, bool avoids_depressions) {
    const WitsGrid *grid = stepper->grid;
    const int32_t stride = stepper->stride;
    const int32_t goal = place_of(stepper, grid_pack(grid, stepper->trip.goal));
    const double limit = trip_limit(&stepper->trip), weight = (double)algorithm->weight;
    const double cost_weight = (double)algorithm->cost_weight, *initial = stepper->initial;
    const double outcomes[] = {0, algorithm->prune_expendable ? NEVER : 0};
    const Pair lengths = make_pair(1, grid->diagonal_length), finite = pair_of(HIGHEST_ESTIMATE);
    const Pair weighted_lengths = make_pair(cost_weight, cost_weight * grid->diagonal_length);
    uint8_t beams[SETS];
    Pair rivals[3 * PAIRS];
    for (uint32_t set = 0; set < SETS; set++)
        beams[set] = (uint8_t)beam_size(algorithm, wits_bit_count(set));
    for (int32_t i = 0; i < WITS_COUNT(rivals); i++)
        rivals[i] = pair_of(i < PAIRS ? -1 : NEVER);

    double *estimates = stepper->estimates, cost = 0;
    int32_t at = place_of(stepper, grid_pack(grid, stepper->trip.start)), changes = 0;
    int64_t moves = 0;
    for (; at != goal && cost <= limit; moves++) {
        const Ring *ring = &stepper->rings[stepper->open_neighbours[at]];
        Pair around[PAIRS], other[PAIRS];
        read_around(estimates + at, stride, around);
        double pruning = outcomes[ring->expendable[pairs_at_most(around, finite)]];
        WITS_UNROLL for (int32_t i = 0; i < PAIRS; i++) around[i] =
            pair_max(around[i], ring->bars[i]);
        if (avoids_depressions) {
            read_around(initial + at, stride, other);
            keep_least_learned(around, other);
        }
        WITS_UNROLL for (int32_t i = 0; i < PAIRS; i++) other[i] = pair_add(lengths, around[i]);
        uint32_t best = pairs_at_most(other, pairs_least(other)); // Line 9.

        int32_t beam = beams[pairs_at_most(around, finite)];
        double value =
            weight * combine(learning, around, beam, lengths, weighted_lengths, rivals + PAIRS);
        Pair known = pair_of(estimates[at]), raised = pair_min(pair_of(value), finite);
        stepper->changed[changes] = at;
        changes += (estimates[at] == initial[at]) & (pair_first(raised) > estimates[at]);
        raised = pair_max(raised, pair_if_less(known, raised, pair_of(pruning))); // Lines 7 and 8.
        estimates[at] = pair_first(pair_max(known, raised));

        at += stepper->offsets[best];
        cost += stepper->lengths[best];
    }
    while (changes--)
        estimates[stepper->changed[changes]] = initial[stepper->changed[changes]];
    return (WitsWalk){.status = at == goal ? WITS_PATH_FOUND : WITS_PATH_IN_PROGRESS,
                      .cell = grid_cell(grid, pack_cell(at % stride, at / stride)),
                      .cost = cost,
                      .moves = moves,
                      .work = moves};
}

WITS_INLINE WitsWalk walk_learning(Stepper *stepper, const WitsAlgorithm *algorithm,
                                   WitsLearningOperator learning) {
    return algorithm->avoid_depressions ? walk_by(stepper, algorithm, learning, true)
                                        : walk_by(stepper, algorithm, learning, false);
}

WitsWalk wits_stepper_walk(Stepper *stepper, const WitsAlgorithm *algorithm) {
    switch (algorithm->learning) {
    case WITS_LEARN_MIN: return walk_learning(stepper, algorithm, WITS_LEARN_MIN);
    case WITS_LEARN_MEAN: return walk_learning(stepper, algorithm, WITS_LEARN_MEAN);
    case WITS_LEARN_MEDIAN: return walk_learning(stepper, algorithm, WITS_LEARN_MEDIAN);
    default: return walk_learning(stepper, algorithm, WITS_LEARN_MAX);
    }
}
