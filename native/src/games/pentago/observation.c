/// What the network sees.
#include "games/pentago/board.h"

enum {
    PLAIN_PLANES = 4,
    FEWEST_STONES = 2,
    STONE_CLASSES = 3,
    DISTANCE_CLASSES = 4,
    /// 28 rows of five cross two quadrants and 4 cross three, each of which can lie in four ways.
    REACHES = 28 * 16 + 4 * 64,
    OBSERVATION_SIZE = WITS_PENTAGO_PLANES * WITS_PENTAGO_PLACES,
};
_Static_assert(WITS_PENTAGO_PLANES == PLAIN_PLANES + 2 * STONE_CLASSES * DISTANCE_CLASSES,
               "a plane for each player and class");

typedef struct Reach {
    uint64_t cells;
    uint8_t twists[WITS_PENTAGO_TWISTS]; ///< 1 for each that brings it nearer.
    int32_t distance;                    ///< How many twists it needs.
} Reach;

/// Writes the reaches that end as the row of five `row`, and returns their number.
static int32_t list_reaches_of(uint64_t row, Reach *reaches) {
    Turned origins = turn_all_ways(row, true);
    int32_t count = 1;
    reaches[0] = (Reach){0};
    for (int32_t quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        if (!(row & quadrant_cells(quadrant)))
            continue;
        for (int32_t turns = 3; turns >= 0; turns--)
            for (int32_t i = 0; i < count; i++) {
                Reach *reach = &reaches[turns * count + i];
                *reach = reaches[i];
                reach->cells |= origins.by_turns[turns] & quadrant_cells(quadrant);
                reach->twists[2 * quadrant] = turns == 1 || turns == 2;
                reach->twists[2 * quadrant + 1] = turns >= 2;
                reach->distance += WITS_MIN(turns, 4 - turns);
            }
        count *= 4;
    }
    return count;
}

static void list_reaches(Reach *reaches) {
    for (int32_t direction = 0; direction < DIRECTIONS; direction++)
        for (uint64_t starts = ROW_STARTS[direction]; starts; starts &= starts - 1)
            reaches +=
                list_reaches_of(row_cells(cell_bit(wits_lowest_bit(starts)), direction), reaches);
}

static void count_reaches(const Reach *reaches, Sides sides, uint8_t *planes) {
    // Few reaches count, and no branch predictor can tell which: gather them without branching.
    const Reach *counted[REACHES];
    int32_t count = 0;
    for (const Reach *reach = reaches; reach < reaches + REACHES; reach++) {
        uint64_t own = reach->cells & sides.own;
        counted[count] = reach;
        count += !(reach->cells & sides.other) & !!(own & (own - 1));
    }
    for (int32_t i = 0; i < count; i++) {
        Reach reach = *counted[i];
        int32_t stones = wits_bit_count(reach.cells & sides.own) - FEWEST_STONES;
        uint8_t *plane =
            planes + WITS_PENTAGO_PLACES * (WITS_MIN(stones, STONE_CLASSES - 1) * DISTANCE_CLASSES +
                                            WITS_MIN(reach.distance, DISTANCE_CLASSES - 1));
        for (int32_t cell = 0; cell < FIVE; cell++, reach.cells &= reach.cells - 1)
            plane[wits_lowest_bit(reach.cells)]++;
        for (int32_t twist = 0; twist < WITS_PENTAGO_TWISTS; twist++)
            plane[WITS_PENTAGO_CELLS + twist] += reach.twists[twist];
    }
}

static void observe(const Reach *reaches, WitsPentago board, uint8_t *planes) {
    const int32_t size = WITS_PENTAGO_PLACES;
    Sides sides = sides_of(board);
    memset(planes, 0, OBSERVATION_SIZE);
    for (int32_t cell = 0; cell < WITS_PENTAGO_CELLS; cell++) {
        planes[cell] = sides.own >> cell & 1;
        planes[size + cell] = sides.other >> cell & 1;
    }
    memset(planes + 2 * size, mover_of(board), WITS_PENTAGO_PLACES);
    memset(planes + 3 * size, wits_bit_count(empty_cells(board)), WITS_PENTAGO_PLACES);
    planes += PLAIN_PLANES * size;
    count_reaches(reaches, sides, planes);
    planes += STONE_CLASSES * DISTANCE_CLASSES * size;
    count_reaches(reaches, (Sides){sides.other, sides.own}, planes);
}

void wits_pentago_observe(const WitsPentago *boards, int32_t count, uint8_t *planes) {
    Reach reaches[REACHES];
    list_reaches(reaches);
    for (int32_t i = 0; i < count; i++, planes += OBSERVATION_SIZE)
        observe(reaches, boards[i], planes);
}
