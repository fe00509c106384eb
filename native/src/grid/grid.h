/// The grid's layout, and the reads that searches need to have inlined.
#ifndef WITS_SRC_GRID_GRID_H
#define WITS_SRC_GRID_GRID_H

#include <stdlib.h>

#include "base/numbers.h"
#include "wits/grid.h"

/// A cell counted from the corner of a solid border, one cell thick, that surrounds the grid: its
/// row is in the high half and its column in the low half. No cell of the grid is spot 0.
typedef uint32_t Spot;

/// Clockwise on screen; the odd ones are diagonal. A set of directions is a byte, a bit for each.
typedef enum Direction {
    EAST,
    SOUTH_EAST,
    SOUTH,
    SOUTH_WEST,
    WEST,
    NORTH_WEST,
    NORTH,
    NORTH_EAST,
    DIRECTION_COUNT,
} Direction;

static const int32_t DIRECTION_X[DIRECTION_COUNT] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int32_t DIRECTION_Y[DIRECTION_COUNT] = {0, 1, 1, 1, 0, -1, -1, -1};

/// The square root of 2, cut to 36 binary places. Sums of steps are then exact, so paths of equal
/// length tie exactly, whatever the order of their steps.
#define DIAGONAL_LENGTH 0x1.6a09e667fp+0

/// Searches treat heavier cells as this heavy, so that paths across them can still be compared.
#define HEAVIEST_WEIGHT 1e12

/// The grid with its border as lines of bits: either its rows or its columns.
typedef struct BitLines {
    uint64_t *open;
    /// Where a scan toward higher [0] or lower [1] positions ends: at walls and jump points.
    uint64_t *stops[2];
    int32_t line_count;
    int32_t stride; ///< Words in a line.
} BitLines;

typedef struct Regions {
    uint32_t *labels;  ///< For each open cell; NULL until regions are first asked for.
    uint32_t *parents; ///< Labels that were joined form a tree, whose root names the region.
    int32_t count, capacity;
    bool exact;
} Regions;

struct WitsGrid {
    WitsRect bounds;
    BitLines rows, columns;
    float *weights;         ///< NULL until a cell is given a weight.
    int32_t weighted_cells; ///< Those that weigh other than 1.
    int32_t light_cells;    ///< Those that weigh less than 1.
    float lightest;         ///< At most 1, and no more than any cell's weight.
    WitsDiagonalMode diagonal_mode;
    double diagonal_length;
    uint8_t moves[512]; ///< The legal directions for each pattern of open cells; see grid_pattern.
    Regions regions;
    uint64_t edits;   ///< Counts every change.
    uint64_t layouts; ///< Counts the changes after which no plan holds: of bounds and of moves.
};

static inline Spot make_spot(int32_t x, int32_t y) {
    return (Spot)y << 16 | (Spot)x;
}

static inline int32_t spot_x(Spot spot) {
    return (int32_t)(spot & 0xFFFF);
}

static inline int32_t spot_y(Spot spot) {
    return (int32_t)(spot >> 16);
}

static inline Spot spot_step(Spot spot, Direction direction) {
    static const int32_t offsets[] = {1, 65537, 65536, 65535, -1, -65537, -65536, -65535};
    return spot + (Spot)offsets[direction];
}

static inline WitsCell cell_step(WitsCell cell, Direction direction) {
    return (WitsCell){cell.x + DIRECTION_X[direction], cell.y + DIRECTION_Y[direction]};
}

/// The direction of the signs of dx and dy, which are not both 0.
static inline Direction direction_of(int32_t dx, int32_t dy) {
    static const uint8_t directions[3][3] = {
        {NORTH_WEST, NORTH, NORTH_EAST}, {WEST, EAST, EAST}, {SOUTH_WEST, SOUTH, SOUTH_EAST}};
    return (Direction)directions[wits_sign(dy) + 1][wits_sign(dx) + 1];
}

/// The first step of the way from one spot to another that goes diagonally first.
static inline Direction direction_toward(Spot from, Spot to) {
    return direction_of(spot_x(to) - spot_x(from), spot_y(to) - spot_y(from));
}

static inline bool same_cell(WitsCell a, WitsCell b) {
    return a.x == b.x && a.y == b.y;
}

/// Whether a line of cells changes direction at one that has a cell before and after it.
static inline bool turns_at(const WitsCell *cell) {
    return cell[1].x - cell->x != cell->x - cell[-1].x ||
           cell[1].y - cell->y != cell->y - cell[-1].y;
}

static inline bool rect_contains(WitsRect rect, WitsCell cell) {
    return (uint32_t)cell.x - (uint32_t)rect.x < (uint32_t)rect.width &&
           (uint32_t)cell.y - (uint32_t)rect.y < (uint32_t)rect.height;
}

static inline size_t rect_area(WitsRect rect) {
    return (size_t)rect.width * (size_t)rect.height;
}

/// `cell` lies in the grid.
static inline Spot grid_spot(const WitsGrid *grid, WitsCell cell) {
    return make_spot(cell.x - grid->bounds.x + 1, cell.y - grid->bounds.y + 1);
}

static inline WitsCell grid_cell(const WitsGrid *grid, Spot spot) {
    return (WitsCell){spot_x(spot) - 1 + grid->bounds.x, spot_y(spot) - 1 + grid->bounds.y};
}

/// The place of a spot in arrays that hold the cells row by row, without the border.
static inline int32_t grid_index(const WitsGrid *grid, Spot spot) {
    return (spot_y(spot) - 1) * grid->bounds.width + spot_x(spot) - 1;
}

static inline bool line_is_open(const BitLines *lines, int32_t line, int32_t position) {
    return lines->open[line * lines->stride + (position >> 6)] >> (position & 63) & 1;
}

static inline bool grid_is_open(const WitsGrid *grid, Spot spot) {
    return line_is_open(&grid->rows, spot_y(spot), spot_x(spot));
}

/// Nine bits for the open cells of the 3×3 block around a spot, row by row from the top left.
static inline uint32_t grid_pattern(const WitsGrid *grid, Spot spot) {
    // Words are little-endian on every supported platform, so bits can be read at any byte.
    int32_t left = spot_x(spot) - 1;
    const uint64_t *row = grid->rows.open + (spot_y(spot) - 1) * grid->rows.stride;
    uint32_t pattern = 0;
    for (int32_t i = 0; i < 3; i++, row += grid->rows.stride) {
        uint16_t bits;
        memcpy(&bits, (const uint8_t *)row + (left >> 3), sizeof bits);
        pattern |= ((uint32_t)bits >> (left & 7) & 7) << 3 * i;
    }
    return pattern;
}

/// The bit of a pattern for the cell at (dx, dy) from its centre.
static inline uint32_t pattern_bit(int32_t dx, int32_t dy) {
    return 1u << (3 * dy + dx + 4);
}

/// The directions in which a step from the spot is legal.
static inline uint32_t grid_moves(const WitsGrid *grid, Spot spot) {
    return grid->moves[grid_pattern(grid, spot)];
}

static inline double grid_step_length(const WitsGrid *grid, Direction direction) {
    return direction & 1 ? grid->diagonal_length : 1;
}

static inline double grid_weight(const WitsGrid *grid, Spot spot) {
    return grid->weighted_cells ? (double)grid->weights[grid_index(grid, spot)] : 1;
}

/// What searches take a step into `to` to cost.
static inline double grid_step_cost(const WitsGrid *grid, Direction direction, Spot to) {
    double weight = grid_weight(grid, to);
    return grid_step_length(grid, direction) * WITS_MIN(weight, HEAVIEST_WEIGHT);
}

/// The length of the shortest way across dx by dy open cells.
static inline double grid_distance(const WitsGrid *grid, int32_t dx, int32_t dy) {
    dx = abs(dx);
    dy = abs(dy);
    return WITS_MAX(dx, dy) + WITS_MIN(dx, dy) * (grid->diagonal_length - 1);
}

/// A cost that no path between two spots can beat.
static inline double grid_estimate(const WitsGrid *grid, Spot from, Spot to) {
    return grid_distance(grid, spot_x(to) - spot_x(from), spot_y(to) - spot_y(from)) *
           (double)grid->lightest;
}

/// Refuses bounds past the limits, before anything is allocated for them.
WitsStatus wits_check_bounds(WitsRect bounds, WitsError *error);

WitsStatus wits_check_weight(float weight, WitsError *error);

/// The cells that lie in both rectangles.
WitsRect wits_rect_overlap(WitsRect a, WitsRect b);

// bit_lines.c

/// Makes solid lines for a grid of `line_count` lines of `length` cells, plus the border.
bool wits_lines_create(BitLines *lines, int32_t line_count, int32_t length);

/// The bits of word `word` that stand for positions `first` to `last`.
static inline uint64_t word_span(int32_t word, int32_t first, int32_t last) {
    uint64_t from_first = word == first >> 6 ? UINT64_MAX << (first & 63) : UINT64_MAX;
    return word == last >> 6 ? from_first & UINT64_MAX >> (63 - (last & 63)) : from_first;
}

/// Changes one cell and leaves the stops as they are.
static inline void line_put(BitLines *lines, int32_t line, int32_t position, bool open) {
    uint64_t *word = &lines->open[line * lines->stride + (position >> 6)];
    *word = (*word & ~((uint64_t)1 << (position & 63))) | (uint64_t)open << (position & 63);
}

/// Changes positions `first` to `last` of a line and leaves the stops as they are.
void wits_lines_fill(BitLines *lines, int32_t line, int32_t first, int32_t last, bool open);

/// Brings the stops in step after a block of cells, given by its inclusive limits, has changed.
void wits_lines_refresh(BitLines *lines, int32_t first_line, int32_t last_line, int32_t first,
                        int32_t last);

/// The open cells among positions `first` to `last` of a line.
int32_t wits_lines_count_open(const BitLines *lines, int32_t line, int32_t first, int32_t last);

// moves.c

void wits_tabulate_moves(WitsDiagonalMode mode, uint8_t *moves);

/// Whether the neighbours of a pattern's centre in the directions `needed` all reach each other
/// without the centre, by legal steps among the neighbours in the directions `usable`.
bool wits_ring_connects(const WitsGrid *grid, uint32_t pattern, uint32_t needed, uint32_t usable);

// regions.c

/// Forgets the regions, after a change too large to follow.
void wits_regions_drop(Regions *regions);

/// Follows the opening or closing of one cell.
void wits_regions_follow(WitsGrid *grid, Spot spot);

/// False only if no path joins two open spots.
bool wits_regions_may_connect(const WitsGrid *grid, Spot a, Spot b);

#endif
