/// Jump point search (Harabor and Grastien, 2011 and 2014) for steps that cut no corners.
///
/// A straight scan reads 64 cells at a time from the grid's stop bits. A diagonal scan queues the
/// jump points that its straight scans find, but not the cells where it turns toward them, so every
/// node but the start and the goal is entered by a straight step.
#include "search/search.h"

/// As search_reach, for the one kind of query that jumps.
WITS_INLINE void reach(WitsSearch *search, Spot spot, double cost, Direction direction) {
    int32_t node = frontier_offer(&search->frontier, spot, cost, search->jump.node, direction);
    int32_t dx = spot_x(search->goal) - spot_x(spot), dy = spot_y(search->goal) - spot_y(spot);
    if (node)
        frontier_push(&search->frontier, node, cost,
                      search->estimate_scale * grid_distance(search->grid, dx, dy));
}

/// One row or column, for scans in one direction along it.
typedef struct Track {
    const uint64_t *open, *stops;
    ptrdiff_t stride;
} Track;

WITS_INLINE Track track_at(const WitsGrid *grid, int32_t x, int32_t y, Direction direction) {
    const BitLines *lines = DIRECTION_X[direction] ? &grid->rows : &grid->columns;
    ptrdiff_t start = (DIRECTION_X[direction] ? y : x) * lines->stride;
    return (Track){lines->open + start, lines->stops[direction >= WEST] + start, lines->stride};
}

WITS_INLINE Track next_track(Track track, int32_t step) {
    return (Track){track.open + step * track.stride, track.stops + step * track.stride,
                   track.stride};
}

/// 0 or 1, so that several answers can be combined without a branch.
WITS_INLINE uint64_t is_open(Track track, int32_t position) {
    return track.open[(uint32_t)position >> 6] >> (position & 63) & 1;
}

/// How far past `position` the next stop lies. The solid border ends every scan.
WITS_INLINE int32_t distance_to_stop(Track track, int32_t position, int32_t step) {
    uint32_t first = (uint32_t)(position + step), bit = first & 63;
    const uint64_t *word = track.stops + (first >> 6);
    uint64_t bits = step > 0 ? *word >> bit : *word << (63 - bit);
    int32_t passed = 1;
    if (!bits)
        for (passed += (int32_t)(step > 0 ? 64 - bit : bit + 1); !(bits = *(word += step));)
            passed += 64;
    return passed + (step > 0 ? wits_lowest_bit(bits) : 63 - wits_highest_bit(bits));
}

/// Scans from (x, y), which costs `cost` to reach, and queues the goal or jump point that it meets.
/// Without `may_meet_goal`, the goal is known to lie on another track.
WITS_INLINE void scan(WitsSearch *search, Track track, int32_t x, int32_t y, double cost,
                      Direction direction, bool may_meet_goal) {
    int32_t dx = DIRECTION_X[direction], dy = DIRECTION_Y[direction], from = dx ? x : y;
    int32_t distance = distance_to_stop(track, from, dx + dy);
    if (may_meet_goal && (dx ? y == spot_y(search->goal) : x == spot_x(search->goal))) {
        int32_t to_goal = (spot_x(search->goal) - x) * dx + (spot_y(search->goal) - y) * dy;
        distance = to_goal > 0 ? WITS_MIN(distance, to_goal) : distance;
    }
    if (is_open(track, from + distance * (dx + dy)))
        reach(search, make_spot(x + distance * dx, y + distance * dy), cost + distance, direction);
}

WITS_INLINE void scan_straight(WitsSearch *search, const Node *from, Direction direction) {
    int32_t x = spot_x(from->spot), y = spot_y(from->spot);
    scan(search, track_at(search->grid, x, y, direction), x, y, from->cost, direction, true);
}

/// Carries on along one diagonal for at most `limit` steps, and returns how many it took.
WITS_INLINE int32_t scan_diagonal(WitsSearch *search, int32_t limit, Direction direction) {
    int32_t dx = DIRECTION_X[direction], dy = DIRECTION_Y[direction], done = search->jump.steps;
    Direction across = dx > 0 ? EAST : WEST, along = dy > 0 ? SOUTH : NORTH;
    const Node *origin = &search->frontier.nodes[search->jump.node];
    int32_t x = spot_x(origin->spot) + done * dx, y = spot_y(origin->spot) + done * dy;
    int32_t goal_x = spot_x(search->goal), goal_y = spot_y(search->goal), steps = 0;
    double cost = origin->cost + done * DIAGONAL_LENGTH;
    Track row = track_at(search->grid, x, y, across), column = track_at(search->grid, x, y, along);

    for (; steps < limit; steps++) {
        Track next_row = next_track(row, dy);
        if (!(is_open(row, x + dx) & is_open(next_row, x) & is_open(next_row, x + dx)))
            break;
        row = next_row;
        column = next_track(column, dx);
        x += dx;
        y += dy;
        cost += DIAGONAL_LENGTH;
        bool in_line = (x == goal_x) | (y == goal_y);
        if (in_line && make_spot(x, y) == search->goal)
            reach(search, search->goal, cost, direction);
        scan(search, row, x, y, cost, across, in_line);
        scan(search, column, x, y, cost, along, in_line);
    }
    return steps;
}

/// Scans the diagonals of the jump under way, while the ticks last. False when memory runs out.
WITS_INLINE bool scan_diagonals(WitsSearch *search, int64_t *ticks) {
    enum {
        STRETCH = 32
    }; // Room is reserved for this many steps at a time.
    Jump *jump = &search->jump;
    while (jump->diagonals && *ticks >= DIAGONAL_SCAN_TICKS) {
        if (!frontier_reserve(&search->frontier, 2 * STRETCH + 1))
            return false;
        int32_t limit = (int32_t)WITS_MIN(*ticks / DIAGONAL_SCAN_TICKS, STRETCH), steps;
        // Each call is compiled for its own direction.
        switch (wits_lowest_bit(jump->diagonals)) {
        case SOUTH_EAST: steps = scan_diagonal(search, limit, SOUTH_EAST); break;
        case SOUTH_WEST: steps = scan_diagonal(search, limit, SOUTH_WEST); break;
        case NORTH_WEST: steps = scan_diagonal(search, limit, NORTH_WEST); break;
        default: steps = scan_diagonal(search, limit, NORTH_EAST); break;
        }
        *ticks -= steps * DIAGONAL_SCAN_TICKS;
        if (steps == limit)
            jump->steps += steps;
        else
            *jump = (Jump){jump->node, jump->diagonals & (jump->diagonals - 1), 0};
    }
    return true;
}

/// Where a shortest path may go on from a node: ahead, and round each corner that it has passed.
static uint32_t onward_directions(const WitsGrid *grid, const Node *node) {
    uint32_t pattern = grid_pattern(grid, node->spot), moves = grid->moves[pattern];
    if (!node->parent)
        return moves;
    uint32_t ahead = node->direction, wanted = 1u << ahead;
    for (uint32_t turn = 1; turn < 8; turn += 6) {
        uint32_t behind = (ahead + 3 * turn) & 7;
        uint32_t passed_wall = !(pattern & pattern_bit(DIRECTION_X[behind], DIRECTION_Y[behind]));
        wanted |= passed_wall << ((ahead + turn) & 7) | passed_wall << ((ahead + 2 * turn) & 7);
    }
    return moves & wanted;
}

Expansion wits_expand_jps(WitsSearch *search, int64_t *ticks) {
    Frontier *frontier = &search->frontier;
    for (;;) {
        if (!scan_diagonals(search, ticks) || !frontier_reserve(frontier, 4))
            return EXPANSION_NO_MEMORY;
        if (*ticks < EXPANSION_TICKS)
            return EXPANSION_PAUSED;
        int32_t node = frontier_pop(frontier);
        if (!node)
            return EXPANSION_EXHAUSTED;
        *ticks -= EXPANSION_TICKS;
        search->latest = node;
        Node from = frontier->nodes[node];
        if (from.spot == search->goal)
            return EXPANSION_REACHED_GOAL;

        uint32_t directions = onward_directions(search->grid, &from);
        search->jump = (Jump){node, directions & 0xAA, 0};
        if (directions & 1u << EAST)
            scan_straight(search, &from, EAST);
        if (directions & 1u << SOUTH)
            scan_straight(search, &from, SOUTH);
        if (directions & 1u << WEST)
            scan_straight(search, &from, WEST);
        if (directions & 1u << NORTH)
            scan_straight(search, &from, NORTH);
    }
}
