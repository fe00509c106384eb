/// Pentago behind the interface of every game.
#include "base/error.h"
#include "games/pentago/board.h"

#define MIDDLE_CELLS UINT64_C(0003636363600)
#define BOARD_CORNERS UINT64_C(0410000000041)

static WitsPentago board_of(const void *state) {
    return *(const WitsPentago *)state;
}

static WitsOutcome outcome(const void *state) {
    return wits_pentago_outcome(board_of(state));
}

static int32_t legal_actions(const void *state, int32_t *actions) {
    int32_t count = 0;
    for (uint64_t empty = empty_cells(board_of(state)); empty; empty &= empty - 1)
        for (int32_t twist = 0; twist < WITS_PENTAGO_TWISTS; twist++)
            actions[count++] = wits_lowest_bit(empty) * WITS_PENTAGO_TWISTS + twist;
    return count;
}

/// A win if there is one. Otherwise the quadrants' centres come first and the corners last, and a
/// twist is left out if an earlier one, with the stone here or elsewhere, gives the same board.
static int32_t useful_actions(const void *state, int32_t *actions) {
    static const uint64_t by_promise[] = {QUADRANT_CENTRES, MIDDLE_CELLS, ~BOARD_CORNERS,
                                          ALL_CELLS};
    WitsPentago board = board_of(state);
    Sides sides = sides_of(board);
    actions[0] = wits_pentago_winning_move(sides);
    if (actions[0] >= 0)
        return 1;
    int32_t twists[WITS_PENTAGO_TWISTS], twist_count = 0, count = 0;
    Sides twisted[WITS_PENTAGO_TWISTS];
    for (int32_t twist = 0; twist < WITS_PENTAGO_TWISTS; twist++) {
        Sides next = {twist_cells(sides.own, twist), twist_cells(sides.other, twist)};
        bool is_new = true;
        for (int32_t i = 0; i < twist_count; i++)
            is_new &= twisted[i].own != next.own || twisted[i].other != next.other;
        twisted[twist_count] = next;
        twists[twist_count] = twist;
        twist_count += is_new;
    }
    uint64_t empty = empty_cells(board);
    for (const uint64_t *group = by_promise; empty; empty &= ~*group++)
        for (uint64_t cells = empty & *group; cells; cells &= cells - 1)
            for (int32_t i = 0; i < twist_count; i++)
                actions[count++] = wits_lowest_bit(cells) * WITS_PENTAGO_TWISTS + twists[i];
    return count;
}

static WitsStatus apply(void *state, int32_t action, WitsError *error) {
    (void)error;
    *(WitsPentago *)state = wits_pentago_after(board_of(state), action);
    return WITS_OK;
}

static WitsStatus observe(const void *state, float *numbers, WitsError *error) {
    (void)error;
    uint8_t planes[WITS_PENTAGO_PLANES * WITS_PENTAGO_PLACES];
    wits_pentago_observe(state, 1, planes);
    for (size_t i = 0; i < sizeof planes; i++)
        numbers[i] = planes[i];
    return WITS_OK;
}

static uint64_t hash(const void *state) {
    WitsRandom mixer = {board_of(state).stones[0]};
    mixer.state = wits_random_next(&mixer) ^ board_of(state).stones[1];
    return wits_random_next(&mixer);
}

/// A saved state is the board's text.
static size_t save(const void *state, uint8_t *bytes) {
    char text[WITS_PENTAGO_CELLS + 1];
    wits_pentago_print(board_of(state), text);
    if (bytes)
        memcpy(bytes, text, WITS_PENTAGO_CELLS);
    return WITS_PENTAGO_CELLS;
}

static WitsStatus load(void *state, const uint8_t *bytes, size_t size, int32_t version,
                       WitsError *error) {
    (void)version;
    return wits_pentago_parse((const char *)bytes, size, state, error);
}

static WitsStatus name_action(const void *state, int32_t action, char *name, WitsError *error) {
    (void)state, (void)error;
    wits_pentago_name_move(action, name);
    return WITS_OK;
}

/// Rows of five that are still open to a player count 1, 4, 13 or 40 for one to four stones.
WITS_INLINE int32_t open_rows_score(Sides sides) {
    uint64_t at_least[FIVE - 1] = {0};
    WITS_UNROLL
    for (int32_t direction = 0; direction < DIRECTIONS; direction++) {
        uint64_t rows[FIVE] = {filled_rows(~sides.other, direction, FIVE)};
        WITS_UNROLL
        for (int32_t i = 0; i < FIVE; i++) {
            WITS_UNROLL
            for (int32_t stones = FIVE - 1; stones > 0; stones--)
                rows[stones] |= rows[stones - 1] & sides.own >> i * ROW_STEPS[direction];
        }
        // These shifts keep the directions' rows apart in one word.
        static const int32_t shifts[DIRECTIONS] = {0, WITS_PENTAGO_CELLS, 2, 0};
        for (int32_t stones = 1; stones < FIVE; stones++)
            at_least[stones - 1] |= rows[stones] << shifts[direction];
    }
    return wits_bit_count(at_least[0]) + 3 * wits_bit_count(at_least[1]) +
           9 * wits_bit_count(at_least[2]) + 27 * wits_bit_count(at_least[3]);
}

static double estimate(const void *state) {
    Sides sides = sides_of(board_of(state));
    if (wits_pentago_winning_move(sides) >= 0)
        return 1;
    // A quadrant's centre never moves, and lies in more reaches than any other cell.
    double lead = open_rows_score(sides) - open_rows_score((Sides){sides.other, sides.own}) +
                  4 * (wits_bit_count(sides.own & QUADRANT_CENTRES) -
                       wits_bit_count(sides.other & QUADRANT_CENTRES));
    return lead / (WITS_MAX(lead, -lead) + 50);
}

const WitsRules *wits_pentago_rules(void) {
    static const WitsRules rules = {
        .name = "pentago",
        .schema = "pentago 1: stones and reaches",
        .version = 1,
        .player_count = 2,
        .action_count = WITS_PENTAGO_MOVES,
        .observation_shape = {WITS_PENTAGO_PLANES, 1, WITS_PENTAGO_PLACES},
        .step_work = 7,
        .state_size = sizeof(WitsPentago),
        .outcome = outcome,
        .legal_actions = legal_actions,
        .apply = apply,
        .observe = observe,
        .hash = hash,
        .save = save,
        .load = load,
        .name_action = name_action,
        .useful_actions = useful_actions,
        .estimate = estimate,
    };
    return &rules;
}
