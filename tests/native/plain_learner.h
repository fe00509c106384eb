/// Algorithm 1 of Sigurdson and Bulitko (2017) as one plain loop over an array of estimates: the
/// reference that a sweep's walks must equal, and that `wits bench stepper` times it against.
/// Diagonal steps cut no corners.
#ifndef WITS_TESTS_PLAIN_LEARNER_H
#define WITS_TESTS_PLAIN_LEARNER_H

#include <stdlib.h>

#include "wits/agent.h"

#define PLAIN_DIAGONAL 0x1.6a09e667fp+0

static const int PLAIN_X[8] = {1, 1, 0, -1, -1, -1, 0, 1}, PLAIN_Y[8] = {0, 1, 1, 1, 0, -1, -1, -1};

typedef struct PlainCell {
    double estimate;
    int walk; ///< The estimate and `is_pruned` hold only during the walk of this number.
    bool is_open, is_pruned;
} PlainCell;

typedef struct PlainMap {
    PlainCell *cells; ///< With a solid border.
    int stride, walk;
} PlainMap;

typedef struct PlainNeighbour {
    int direction;
    double cost, estimate, learned;
} PlainNeighbour;

static double plain_octile(int x, int y, WitsCell goal) {
    int dx = abs(x - goal.x), dy = abs(y - goal.y);
    return dx > dy ? dx + dy * (PLAIN_DIAGONAL - 1) : dy + dx * (PLAIN_DIAGONAL - 1);
}

static bool plain_precedes(const PlainNeighbour *a, const PlainNeighbour *b) {
    if (a->cost + a->estimate != b->cost + b->estimate)
        return a->cost + a->estimate < b->cost + b->estimate;
    return a->cost != b->cost ? a->cost < b->cost : a->estimate < b->estimate;
}

static double plain_learn(const WitsAlgorithm *algorithm, PlainNeighbour *neighbours, int count) {
    for (int i = 1; i < count; i++) {
        PlainNeighbour moved = neighbours[i];
        int at = i;
        for (; at && plain_precedes(&moved, &neighbours[at - 1]); at--)
            neighbours[at] = neighbours[at - 1];
        neighbours[at] = moved;
    }
    int beam = (int)(algorithm->beam * (float)count);
    beam = beam < 1 ? 1 : beam;
    double values[8] = {0}, sum = 0;
    for (int i = 0; i < beam; i++) {
        double value = algorithm->cost_weight * neighbours[i].cost + neighbours[i].estimate;
        int at = i;
        for (; at && values[at - 1] > value; at--)
            values[at] = values[at - 1];
        values[at] = value;
    }
    switch (algorithm->learning) {
    case WITS_LEARN_MIN: return values[0];
    case WITS_LEARN_MAX: return values[beam - 1];
    case WITS_LEARN_MEDIAN: return (values[(beam - 1) / 2] + values[beam / 2]) / 2;
    default:
        for (int i = 0; i < beam; i++)
            sum += values[i];
        return sum / beam;
    }
}

/// Whether the needed neighbours all lie in one run of usable ones round the ring. Two straight
/// neighbours are also joined across an open corner.
static bool plain_is_expendable(const bool *open, const bool *usable, const bool *needed) {
    bool joins[8];
    int gap = -1, runs = 0;
    for (int d = 0; d < 8; d++) {
        joins[d] = usable[d] || (d % 2 && open[d] && usable[d - 1] && usable[(d + 1) % 8]);
        gap = joins[d] ? gap : d;
    }
    bool is_counted = false;
    for (int i = 1; gap >= 0 && i < 8; i++) {
        int d = (gap + i) % 8;
        runs += needed[d] && !is_counted;
        is_counted = joins[d] && (is_counted || needed[d]);
    }
    return runs < 2;
}

static WitsWalk plain_walk(PlainMap *map, const WitsAlgorithm *algorithm, const WitsTrip *trip,
                           int favourite) {
    WitsWalk walk = {.cell = trip->start};
    WitsCell *at = &walk.cell, goal = trip->goal;
    map->walk++;
    while ((at->x != goal.x || at->y != goal.y) && walk.cost <= 1000 * trip->optimal_cost) {
        PlainCell *cell = &map->cells[(at->y + 1) * map->stride + at->x + 1];
        PlainNeighbour neighbours[8];
        bool open[8], usable[8], needed[8];
        int count = 0;
        double least = 2e300;
        for (int turn = 0; turn < 8; turn++) {
            int d = (favourite + turn) % 8, dx = PLAIN_X[d], dy = PLAIN_Y[d] * map->stride;
            const PlainCell *next = cell + dx + dy;
            open[d] = next->is_open;
            usable[d] = open[d] && !(next->walk == map->walk && next->is_pruned);
            needed[d] = usable[d] && cell[dx].is_open && cell[dy].is_open;
            if (!needed[d])
                continue;
            double initial = plain_octile(at->x + dx, at->y + PLAIN_Y[d], goal);
            double estimate = next->walk == map->walk ? next->estimate : initial;
            neighbours[count++] =
                (PlainNeighbour){d, d % 2 ? PLAIN_DIAGONAL : 1, estimate, estimate - initial};
            least = estimate - initial < least ? estimate - initial : least;
        }
        if (algorithm->avoid_depressions) {
            int kept = 0;
            for (int i = 0; i < count; i++)
                if (neighbours[i].learned == least)
                    neighbours[kept++] = neighbours[i];
            count = kept;
        }
        PlainNeighbour best = {.estimate = 2e300};
        for (int i = 0; i < count; i++)
            if (neighbours[i].cost + neighbours[i].estimate < best.cost + best.estimate)
                best = neighbours[i];

        double value = algorithm->weight * plain_learn(algorithm, neighbours, count);
        value = value < 1e300 ? value : 1e300;
        if (value > (cell->walk == map->walk ? cell->estimate : plain_octile(at->x, at->y, goal))) {
            cell->estimate = value;
            cell->walk = map->walk;
            cell->is_pruned =
                algorithm->prune_expendable && plain_is_expendable(open, usable, needed);
        }
        at->x += PLAIN_X[best.direction];
        at->y += PLAIN_Y[best.direction];
        walk.cost += best.cost;
        walk.work = ++walk.moves;
    }
    walk.status = at->x == goal.x && at->y == goal.y ? WITS_PATH_FOUND : WITS_PATH_IN_PROGRESS;
    return walk;
}

/// As wits_sweep, on a map whose top left cell is (0, 0). Ties go to the direction `favourite`,
/// counted clockwise from the east. False when memory runs out.
bool plain_sweep(const uint8_t *solid, int width, int height, const WitsAlgorithm *algorithms,
                 int algorithm_count, const WitsTrip *trips, int trip_count, int favourite,
                 WitsWalk *walks) {
    PlainMap map = {calloc((size_t)(width + 2) * (height + 2), sizeof(PlainCell)), width + 2, 0};
    if (!map.cells)
        return false;
    for (int i = 0; i < width * height; i++)
        map.cells[(i / width + 1) * map.stride + i % width + 1].is_open = !solid[i];
    for (int t = 0; t < trip_count; t++)
        for (int i = 0; i < algorithm_count; i++)
            *walks++ = plain_walk(&map, &algorithms[i], &trips[t], favourite);
    free(map.cells);
    return true;
}

#endif
