/// Which steps are legal, given the open cells of a 3×3 block and the shape of the cells.
#include "navigation/grid/grid.h"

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

static void tabulate_hexagons(WitsGrid *grid) {
    WitsHexLayout layout = grid->hexagons.layout;
    Hexagons *hex = &grid->hexagons;
    *hex = (Hexagons){
        .layout = layout,
        .directions = {0xFF, 0xFF},
        .shift_x = layout == WITS_HEX_ODD_ROWS || layout == WITS_HEX_EVEN_ROWS,
        .shift_y = layout == WITS_HEX_ODD_COLUMNS || layout == WITS_HEX_EVEN_COLUMNS,
        .rounding = layout == WITS_HEX_EVEN_ROWS || layout == WITS_HEX_EVEN_COLUMNS,
    };
    if (!layout)
        return;
    bool leans_back =
        layout == WITS_HEX_DIAMOND_RIGHT_ROWS || layout == WITS_HEX_DIAMOND_DOWN_COLUMNS;
    hex->slant = leans_back ? -1 : 1;
    hex->parity_shift = hex->shift_x ? 16 : 0;
    for (int32_t parity = 0; parity < 2; parity++) {
        PackedCell packed = pack_cell(2 + parity, 2 + parity);
        for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
            if (grid_span(grid, packed, packed_step(packed, direction)) != 1)
                hex->directions[parity] &= (uint8_t)~(1u << direction);
    }
}

void wits_tabulate_moves(WitsGrid *grid) {
    static const double lengths[] = {DIAGONAL_LENGTH, 2, DIAGONAL_LENGTH, 1};
    WitsDiagonalMode mode = grid->hexagons.layout ? WITS_DIAGONAL_ALWAYS : grid->diagonal_mode;
    // Without diagonals, two straight steps stand in for one in every distance.
    grid->diagonal_length = grid->hexagons.layout         ? 1
                            : mode == WITS_DIAGONAL_NEVER ? 2
                                                          : lengths[grid->metric];
    for (uint32_t pattern = 0; pattern < 512; pattern++) {
        grid->moves[pattern] = 0;
        for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
            grid->moves[pattern] |= (uint8_t)(is_legal(mode, pattern, direction) << direction);
    }
    tabulate_hexagons(grid);
    grid->is_irregular = grid->hexagons.layout || grid->edges.count;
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
        uint32_t clockwise = turn_directions(reached, 1), counter = turn_directions(reached, 7);
        uint32_t across =
            turn_directions(clockwise & corners, 1) | turn_directions(counter & corners, 7);
        reached |= (clockwise | counter | across) & usable;
    }
    return (reached & needed) == needed;
}

int32_t wits_grid_steps(const WitsGrid *grid, WitsCell from, WitsStep *steps) {
    int32_t count = 0;
    uint32_t moves =
        rect_contains(grid->bounds, from) ? grid_moves(grid, grid_pack(grid, from)) : 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (!(moves >> direction & 1))
            continue;
        WitsCell to = cell_step(from, direction);
        double weight = grid_weight(grid, grid_pack(grid, to));
        steps[count++] = (WitsStep){to, grid_step_length(grid, direction) * weight};
    }
    return count;
}
