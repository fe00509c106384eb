/// Jump point search (Harabor and Grastien, 2011 and 2014) for steps that cut no corners.
///
/// A straight scan reads 64 cells at a time from the grid's stop bits. A diagonal scan queues the
/// jump points that its straight scans find, but not the cells where it turns toward them, so every
/// node but the start and the goal is entered by a straight step.
#include "search/search.h"

/// The first stop past `position` on a line. The solid border ends every scan.
WITS_INLINE int32_t next_stop(const BitLines *lines, int32_t line, int32_t position, int32_t step) {
    const uint64_t *stops = lines->stops[step < 0] + line * lines->stride;
    position += step;
    int32_t word = position >> 6;
    if (step > 0) {
        uint64_t bits = stops[word] & UINT64_MAX << (position & 63);
        while (!bits)
            bits = stops[++word];
        return word * 64 + wits_lowest_bit(bits);
    }
    uint64_t bits = stops[word] & UINT64_MAX >> (63 - (position & 63));
    while (!bits)
        bits = stops[--word];
    return word * 64 + wits_highest_bit(bits);
}

/// Scans from (x, y), which costs `cost` to reach, and queues the goal or jump point that it meets.
WITS_INLINE void scan_straight(WitsSearch *search, int32_t parent, int32_t x, int32_t y,
                               double cost, Direction direction) {
    bool across = !DIRECTION_Y[direction];
    const BitLines *lines = across ? &search->grid->rows : &search->grid->columns;
    int32_t step = DIRECTION_X[direction] + DIRECTION_Y[direction];
    int32_t line = across ? y : x, from = across ? x : y;
    int32_t to = next_stop(lines, line, from, step);

    if (line == (across ? spot_y(search->goal) : spot_x(search->goal))) {
        int32_t goal = across ? spot_x(search->goal) : spot_y(search->goal);
        if ((goal - from) * step > 0 && (to - goal) * step > 0)
            to = goal;
    }
    if (line_is_open(lines, line, to))
        search_reach(search, across ? make_spot(to, y) : make_spot(x, to),
                     cost + (to - from) * step, parent, direction);
}

/// Carries on along one diagonal. False if it must pause, for lack of ticks or of room.
WITS_INLINE bool scan_diagonal(WitsSearch *search, int64_t *ticks, Direction direction) {
    const BitLines *rows = &search->grid->rows;
    int32_t dx = DIRECTION_X[direction], dy = DIRECTION_Y[direction];
    int32_t parent = search->jump.node, steps = search->jump.steps;
    const Node *origin = &search->frontier.nodes[parent];
    int32_t x = spot_x(origin->spot) + steps * dx, y = spot_y(origin->spot) + steps * dy;
    double cost = origin->cost + steps * DIAGONAL_LENGTH;

    for (int64_t left = *ticks;; steps++) {
        if (!(line_is_open(rows, y, x + dx) & line_is_open(rows, y + dy, x) &
              line_is_open(rows, y + dy, x + dx))) {
            *ticks = left;
            return true;
        }
        if (left < DIAGONAL_SCAN_TICKS || !frontier_reserve(&search->frontier, 3)) {
            search->jump.steps = steps;
            *ticks = left;
            return false;
        }
        left -= DIAGONAL_SCAN_TICKS;
        x += dx;
        y += dy;
        cost += DIAGONAL_LENGTH;
        if (make_spot(x, y) == search->goal)
            search_reach(search, search->goal, cost, parent, direction);
        scan_straight(search, parent, x, y, cost, dx > 0 ? EAST : WEST);
        scan_straight(search, parent, x, y, cost, dy > 0 ? SOUTH : NORTH);
    }
}

/// Scans the diagonals of the jump under way. False if it must pause.
static bool scan_diagonals(WitsSearch *search, int64_t *ticks) {
    for (Jump *jump = &search->jump; jump->diagonals; jump->diagonals &= jump->diagonals - 1) {
        bool finished;
        // Each call is compiled for its own direction.
        switch (wits_lowest_bit(jump->diagonals)) {
        case SOUTH_EAST: finished = scan_diagonal(search, ticks, SOUTH_EAST); break;
        case SOUTH_WEST: finished = scan_diagonal(search, ticks, SOUTH_WEST); break;
        case NORTH_WEST: finished = scan_diagonal(search, ticks, NORTH_WEST); break;
        default: finished = scan_diagonal(search, ticks, NORTH_EAST); break;
        }
        if (!finished)
            return false;
        jump->steps = 0;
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
        if (!scan_diagonals(search, ticks))
            return *ticks < DIAGONAL_SCAN_TICKS ? EXPANSION_PAUSED : EXPANSION_NO_MEMORY;
        if (*ticks < EXPANSION_TICKS)
            return EXPANSION_PAUSED;
        if (!frontier_reserve(frontier, 4))
            return EXPANSION_NO_MEMORY;
        int32_t node = frontier_pop(frontier);
        if (!node)
            return EXPANSION_EXHAUSTED;
        *ticks -= EXPANSION_TICKS;
        search->latest = node;
        Node from = frontier->nodes[node];
        if (from.spot == search->goal)
            return EXPANSION_REACHED_GOAL;

        uint32_t directions = onward_directions(search->grid, &from);
        int32_t x = spot_x(from.spot), y = spot_y(from.spot);
        if (directions & 1u << EAST)
            scan_straight(search, node, x, y, from.cost, EAST);
        if (directions & 1u << SOUTH)
            scan_straight(search, node, x, y, from.cost, SOUTH);
        if (directions & 1u << WEST)
            scan_straight(search, node, x, y, from.cost, WEST);
        if (directions & 1u << NORTH)
            scan_straight(search, node, x, y, from.cost, NORTH);
        search->jump = (Jump){node, directions & 0xAA, 0};
    }
}
