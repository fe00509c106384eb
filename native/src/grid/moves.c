/// Which steps are legal, given the open cells of a 3×3 block.
#include "grid/grid.h"

static bool is_legal(WitsDiagonalMode mode, uint32_t pattern, Direction direction) {
    int32_t dx = DIRECTION_X[direction], dy = DIRECTION_Y[direction];
    if (!(pattern & pattern_bit(dx, dy)))
        return false;
    if (!(direction & 1))
        return true;
    bool across = pattern & pattern_bit(dx, 0), along = pattern & pattern_bit(0, dy);
    switch (mode) {
    case WITS_DIAGONAL_ALWAYS: return true;
    case WITS_DIAGONAL_NEVER: return false;
    case WITS_DIAGONAL_AT_LEAST_ONE_WALKABLE: return across || along;
    default: return across && along;
    }
}

void wits_tabulate_moves(WitsDiagonalMode mode, uint8_t *moves) {
    for (uint32_t pattern = 0; pattern < 512; pattern++) {
        moves[pattern] = 0;
        for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
            moves[pattern] |= (uint8_t)(is_legal(mode, pattern, direction) << direction);
    }
}

/// Turns a set of directions clockwise by `eighths`, from 1 to 7.
static uint32_t turn(uint32_t directions, int32_t eighths) {
    return (directions << eighths | directions >> (8 - eighths)) & 0xFF;
}

bool wits_ring_connects(const WitsGrid *grid, uint32_t pattern, uint32_t needed, uint32_t usable) {
    // Neighbours that follow each other round the ring are a straight step apart. Two straight
    // neighbours, such as east and south, are a diagonal step apart, and that step passes the
    // centre and the corner between them.
    uint32_t corners = 0;
    for (Direction corner = SOUTH_EAST; corner < DIRECTION_COUNT; corner += 2) {
        int32_t dx = DIRECTION_X[corner], dy = DIRECTION_Y[corner];
        uint32_t passed = pattern_bit(1, 1);
        passed |= pattern & pattern_bit(0, 0) ? pattern_bit(1, 0) : 0;
        passed |= pattern & pattern_bit(dx, dy) ? pattern_bit(0, 1) : 0;
        corners |= (uint32_t)(grid->moves[passed] >> SOUTH_EAST & 1) << corner;
    }
    uint32_t reached = needed & (0 - needed), before = 0;
    while (reached != before) {
        before = reached;
        uint32_t clockwise = turn(reached, 1), counter = turn(reached, 7);
        uint32_t across = turn(clockwise & corners, 1) | turn(counter & corners, 7);
        reached |= (clockwise | counter | across) & usable;
    }
    return (reached & needed) == needed;
}

int32_t wits_grid_steps(const WitsGrid *grid, WitsCell from, WitsStep *steps) {
    int32_t count = 0;
    uint32_t moves =
        rect_contains(grid->bounds, from) ? grid_moves(grid, grid_spot(grid, from)) : 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (!(moves >> direction & 1))
            continue;
        WitsCell to = cell_step(from, direction);
        double weight = grid_weight(grid, grid_spot(grid, to));
        steps[count++] = (WitsStep){to, grid_step_length(grid, direction) * weight};
    }
    return count;
}
