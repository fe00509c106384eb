/// Jump point search (Harabor and Grastien, 2011 and 2014), for each diagonal mode.
///
/// A straight scan reads 64 cells at a time from the grid's stop bits. A sweep walks diagonally or,
/// where there are no diagonal steps, vertically, and makes two scans from each cell. It queues the
/// jump points that they find, but not the cells where it turns toward them.
#include "search/search.h"

/// The search is compiled for each of these, so that none pays for another's tests.
typedef enum Stepping {
    ROUND_CORNERS,
    ACROSS_CORNERS,
    STRAIGHT_ONLY,
} Stepping;

/// Returns the spot's node if this is the cheapest way to it so far, and otherwise 0.
WITS_INLINE int32_t reach(WitsSearch *search, Spot spot, double cost, Direction direction) {
    int32_t node = frontier_offer(&search->frontier, spot, cost, search->jump.node, direction);
    int32_t dx = spot_x(search->goal) - spot_x(spot), dy = spot_y(search->goal) - spot_y(spot);
    if (node)
        frontier_push(&search->frontier, node, cost,
                      search->estimate_scale * grid_distance(search->grid, dx, dy));
    return node;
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
WITS_INLINE int32_t scan(WitsSearch *search, Track track, int32_t x, int32_t y, double cost,
                         Direction direction, bool may_meet_goal) {
    int32_t dx = DIRECTION_X[direction], dy = DIRECTION_Y[direction], from = dx ? x : y;
    int32_t distance = distance_to_stop(track, from, dx + dy);
    if (may_meet_goal && (dx ? y == spot_y(search->goal) : x == spot_x(search->goal))) {
        int32_t to_goal = (spot_x(search->goal) - x) * dx + (spot_y(search->goal) - y) * dy;
        distance = to_goal > 0 ? WITS_MIN(distance, to_goal) : distance;
    }
    if (!is_open(track, from + distance * (dx + dy)))
        return 0;
    return reach(search, make_spot(x + distance * dx, y + distance * dy), cost + distance,
                 direction);
}

WITS_INLINE void scan_straight(WitsSearch *search, const Node *from, Direction direction) {
    int32_t x = spot_x(from->spot), y = spot_y(from->spot);
    scan(search, track_at(search->grid, x, y, direction), x, y, from->cost, direction, true);
}

/// Carries on along one diagonal for at most `limit` steps, and returns how many it took.
WITS_INLINE int32_t sweep_diagonally(WitsSearch *search, int32_t limit, Direction direction,
                                     Stepping stepping) {
    int32_t dx = DIRECTION_X[direction], dy = DIRECTION_Y[direction], done = search->jump.steps;
    Direction across = dx > 0 ? EAST : WEST, along = dy > 0 ? SOUTH : NORTH;
    const Node *origin = &search->frontier.nodes[search->jump.node];
    int32_t x = spot_x(origin->spot) + done * dx, y = spot_y(origin->spot) + done * dy;
    int32_t goal_x = spot_x(search->goal), goal_y = spot_y(search->goal), steps = 0;
    double cost = origin->cost + done * DIAGONAL_LENGTH;
    Track row = track_at(search->grid, x, y, across), column = track_at(search->grid, x, y, along);
    uint64_t squeezes = search->grid->diagonal_mode == WITS_DIAGONAL_ALWAYS;

    for (; steps < limit; steps++) {
        Track next_row = next_track(row, dy);
        uint64_t side = is_open(row, x + dx), other_side = is_open(next_row, x);
        uint64_t has_room =
            stepping == ROUND_CORNERS ? side & other_side : side | other_side | squeezes;
        if (!(has_room & is_open(next_row, x + dx)))
            break;
        x += dx;
        y += dy;
        cost += DIAGONAL_LENGTH;
        if (stepping == ACROSS_CORNERS && !(side & other_side) &&
            (~side & is_open(row, x + dx) ||
             ~other_side & is_open(next_track(next_row, dy), x - dx))) {
            reach(search, make_spot(x, y), cost, direction); // A way leads round the wall just cut.
            break;
        }
        row = next_row;
        column = next_track(column, dx);
        bool in_line = (x == goal_x) | (y == goal_y);
        if (in_line && make_spot(x, y) == search->goal)
            reach(search, search->goal, cost, direction);
        scan(search, row, x, y, cost, across, in_line);
        scan(search, column, x, y, cost, along, in_line);
    }
    return steps;
}

/// A leg runs diagonally first, so one of two straight runs needs a node where it turns.
static void add_turn(Frontier *frontier, int32_t node, Spot turn, double cost) {
    Node *end = &frontier->nodes[node];
    frontier->nodes[frontier->node_count] =
        (Node){.cost = cost, .spot = turn, .parent = end->parent, .expanded = true};
    end->parent = frontier->node_count++;
}

WITS_INLINE int32_t sweep_vertically(WitsSearch *search, int32_t limit, Direction direction) {
    const Node *origin = &search->frontier.nodes[search->jump.node];
    int32_t dy = DIRECTION_Y[direction], steps = 0;
    int32_t x = spot_x(origin->spot), y = spot_y(origin->spot) + search->jump.steps * dy;
    double cost = origin->cost + search->jump.steps;
    Track east = track_at(search->grid, x, y, EAST), west = track_at(search->grid, x, y, WEST);

    for (; steps < limit && is_open(east = next_track(east, dy), x); steps++) {
        west = next_track(west, dy);
        y += dy;
        cost++;
        bool in_line = y == spot_y(search->goal);
        if (in_line && x == spot_x(search->goal))
            reach(search, search->goal, cost, direction);
        int32_t node;
        if ((node = scan(search, east, x, y, cost, EAST, in_line)))
            add_turn(&search->frontier, node, make_spot(x, y), cost);
        if ((node = scan(search, west, x, y, cost, WEST, in_line)))
            add_turn(&search->frontier, node, make_spot(x, y), cost);
    }
    return steps;
}

/// Each call is compiled for its own direction.
WITS_INLINE int32_t sweep(WitsSearch *search, int32_t limit, Stepping stepping) {
    Direction direction = (Direction)wits_lowest_bit(search->jump.sweeps);
    if (stepping == STRAIGHT_ONLY)
        return direction == SOUTH ? sweep_vertically(search, limit, SOUTH)
                                  : sweep_vertically(search, limit, NORTH);
    switch (direction) {
    case SOUTH_EAST: return sweep_diagonally(search, limit, SOUTH_EAST, stepping);
    case SOUTH_WEST: return sweep_diagonally(search, limit, SOUTH_WEST, stepping);
    case NORTH_WEST: return sweep_diagonally(search, limit, NORTH_WEST, stepping);
    default: return sweep_diagonally(search, limit, NORTH_EAST, stepping);
    }
}

/// Makes the sweeps of the jump under way, while the ticks last. False when memory runs out.
WITS_INLINE bool make_sweeps(WitsSearch *search, int64_t *ticks, Stepping stepping) {
    enum {
        STRETCH = 32 ///< Room is reserved for this many steps at a time.
    };
    Jump *jump = &search->jump;
    while (jump->sweeps && *ticks >= SWEEP_TICKS) {
        if (!frontier_reserve(&search->frontier, (stepping == STRAIGHT_ONLY ? 4 : 2) * STRETCH + 1))
            return false;
        int32_t limit = (int32_t)WITS_MIN(*ticks / SWEEP_TICKS, STRETCH);
        int32_t steps = sweep(search, limit, stepping);
        *ticks -= steps * SWEEP_TICKS;
        if (steps == limit)
            jump->steps += steps;
        else
            *jump = (Jump){jump->node, jump->sweeps & (jump->sweeps - 1), 0};
    }
    return true;
}

/// Where a shortest path may go on from a node: ahead, and round each wall that ends beside it.
WITS_INLINE uint32_t onward_directions(const WitsGrid *grid, const Node *node, Stepping stepping) {
    uint32_t pattern = grid_pattern(grid, node->spot), moves = grid->moves[pattern];
    if (!node->parent)
        return moves;
    uint32_t ahead = node->direction, wanted = 1u << ahead;
    uint32_t is_diagonal = stepping == ACROSS_CORNERS && ahead & 1;
    for (uint32_t turn = 1; turn < 8; turn += 6) {
        uint32_t wall = (ahead + (stepping == ACROSS_CORNERS && !is_diagonal ? 2 : 3) * turn) & 7;
        uint32_t has_wall = !(pattern & pattern_bit(DIRECTION_X[wall], DIRECTION_Y[wall]));
        uint32_t turns_square = stepping == ACROSS_CORNERS ? has_wall & is_diagonal : has_wall;
        wanted |= (has_wall | is_diagonal) << ((ahead + turn) & 7) |
                  turns_square << ((ahead + 2 * turn) & 7);
    }
    return moves & wanted;
}

WITS_INLINE Expansion expand(WitsSearch *search, int64_t *ticks, Stepping stepping) {
    Frontier *frontier = &search->frontier;
    uint32_t swept = stepping == STRAIGHT_ONLY ? 1u << NORTH | 1u << SOUTH : 0xAA;
    for (;;) {
        if (!make_sweeps(search, ticks, stepping) || !frontier_reserve(frontier, 4))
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

        uint32_t directions = onward_directions(search->grid, &from, stepping);
        search->jump = (Jump){node, directions & swept, 0};
        directions &= ~swept;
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

Expansion wits_expand_jps(WitsSearch *search, int64_t *ticks) {
    if (search->grid->diagonal_mode == WITS_DIAGONAL_NEVER)
        return expand(search, ticks, STRAIGHT_ONLY);
    return search->grid->rows.cuts_corners ? expand(search, ticks, ACROSS_CORNERS)
                                           : expand(search, ticks, ROUND_CORNERS);
}
