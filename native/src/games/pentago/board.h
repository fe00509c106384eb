/// Sets of cells as bits: twisting them, and finding rows of five.
#ifndef WITS_SRC_GAMES_PENTAGO_BOARD_H
#define WITS_SRC_GAMES_PENTAGO_BOARD_H

#include "base/numbers.h"
#include "wits/pentago.h"

// In octal, two digits are one row, and the top row comes last.
#define ALL_CELLS UINT64_C(0777777777777)
#define QUADRANT_CORNERS UINT64_C(011000011)
#define QUADRANT_CENTRES (QUADRANT_CORNERS << 7)
#define FIRST_QUADRANT UINT64_C(070707)

enum {
    QUADRANTS = 4,
    DIRECTIONS = 4,
    FIVE = 5,
};

/// For rows of five that run right, down and along the diagonals: the step from one cell to the
/// next, and the cells where they start.
static const int32_t ROW_STEPS[DIRECTIONS] = {1, 6, 7, 5};
static const uint64_t ROW_STARTS[DIRECTIONS] = {030303030303, 07777, 0303, 06060};

/// A board as the player to move sees it.
typedef struct Sides {
    uint64_t own, other;
} Sides;

static inline uint64_t cell_bit(int32_t cell) {
    return UINT64_C(1) << cell;
}

static inline uint64_t empty_cells(WitsPentago board) {
    return ALL_CELLS & ~(board.stones[0] | board.stones[1]);
}

static inline int32_t mover_of(WitsPentago board) {
    return wits_bit_count(board.stones[0] | board.stones[1]) & 1;
}

static inline Sides sides_of(WitsPentago board) {
    int32_t mover = mover_of(board);
    return (Sides){board.stones[mover], board.stones[!mover]};
}

static inline uint64_t quadrant_cells(int32_t quadrant) {
    return FIRST_QUADRANT << (quadrant % 2 * 3 + quadrant / 2 * 18);
}

/// Twists all four quadrants.
WITS_INLINE uint64_t twist_all(uint64_t cells, bool is_anticlockwise) {
    static const int32_t ring[8] = {0, 1, 2, 8, 14, 13, 12, 6};
    uint64_t twisted = cells & QUADRANT_CENTRES;
    WITS_UNROLL
    for (int32_t i = 0; i < 8; i++) {
        int32_t behind = ring[i], ahead = ring[(i + 2) % 8];
        twisted |= is_anticlockwise ? (cells >> ahead & QUADRANT_CORNERS) << behind
                                    : (cells >> behind & QUADRANT_CORNERS) << ahead;
    }
    return twisted;
}

/// `twist ^ 1` undoes it.
WITS_INLINE uint64_t twist_cells(uint64_t cells, int32_t twist) {
    uint64_t twisted = twist % 2 ? twist_all(cells, true) : twist_all(cells, false);
    return cells ^ ((cells ^ twisted) & quadrant_cells(twist / 2));
}

/// A set of cells after 0 to 3 twists of all four quadrants.
typedef struct Turned {
    uint64_t by_turns[4];
} Turned;

WITS_INLINE Turned turn_all_ways(uint64_t cells, bool is_anticlockwise) {
    Turned turned = {{cells}};
    for (int32_t turns = 1; turns < 4; turns++)
        turned.by_turns[turns] = twist_all(turned.by_turns[turns - 1], is_anticlockwise);
    return turned;
}

/// The first cells of the rows in one direction that `stones` fill, but for the cell numbered
/// `spared` in each. With FIVE, none is spared.
WITS_INLINE uint64_t filled_rows(uint64_t stones, int32_t direction, int32_t spared) {
    uint64_t starts = ROW_STARTS[direction];
    WITS_UNROLL
    for (int32_t i = 0; i < FIVE; i++)
        if (i != spared)
            starts &= stones >> i * ROW_STEPS[direction];
    return starts;
}

/// The cells of the rows in one direction that begin at `starts`.
WITS_INLINE uint64_t row_cells(uint64_t starts, int32_t direction) {
    uint64_t cells = 0;
    WITS_UNROLL
    for (int32_t i = 0; i < FIVE; i++)
        cells |= starts << i * ROW_STEPS[direction];
    return cells;
}

WITS_INLINE bool has_five(uint64_t stones) {
    uint64_t starts = 0;
    WITS_UNROLL
    for (int32_t direction = 0; direction < DIRECTIONS; direction++)
        starts |= filled_rows(stones, direction, FIVE);
    return starts != 0;
}

static inline bool is_over(WitsPentago board) {
    return has_five(board.stones[0]) || has_five(board.stones[1]) || !empty_cells(board);
}

/// The board after a legal move.
WitsPentago wits_pentago_after(WitsPentago board, int32_t move);

/// A move that wins at once in a running game, or -1.
int32_t wits_pentago_winning_move(Sides sides);

/// Removes one of `cells`, at random, and returns it as a set.
uint64_t wits_pentago_take_cell(WitsRandom *random, uint64_t *cells);

#endif
