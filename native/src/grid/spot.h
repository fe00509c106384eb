/// Cells, directions and rectangles, apart from any grid.
#ifndef WITS_SRC_GRID_SPOT_H
#define WITS_SRC_GRID_SPOT_H

#include "base/numbers.h"
#include "wits/base.h"

/// Leaves room to add a side to a coordinate, and to subtract one coordinate from another.
enum {
    MAX_COORDINATE = 1000000000
};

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

/// The bit of a pattern for the cell at (dx, dy) from its centre.
static inline uint32_t pattern_bit(int32_t dx, int32_t dy) {
    return 1u << (3 * dy + dx + 4);
}

/// Turns a set of directions clockwise by `eighths`, from 1 to 7.
static inline uint32_t turn_directions(uint32_t directions, int32_t eighths) {
    return (directions << eighths | directions >> (8 - eighths)) & 0xFF;
}

static inline Direction opposite(Direction direction) {
    return direction ^ 4;
}

/// A rectangle of spots, by its top left and bottom right corners.
typedef struct Area {
    Spot first, last;
} Area;

static inline Spot nearest_in(Area area, Spot spot) {
    return make_spot(WITS_MAX(WITS_MIN(spot_x(spot), spot_x(area.last)), spot_x(area.first)),
                     WITS_MAX(WITS_MIN(spot_y(spot), spot_y(area.last)), spot_y(area.first)));
}

/// Runs the statement that follows for each spot of an area, row by row.
#define FOR_EACH_SPOT(spot, area)                                                                  \
    for (Spot spot##_row = (area).first; spot_y(spot##_row) <= spot_y((area).last);                \
         spot##_row += make_spot(0, 1))                                                            \
        for (Spot spot = spot##_row; spot_x(spot) <= spot_x((area).last); spot++)

#endif
