/// What one move and its reply decide.
#include "games/pentago/board.h"

/// The cells, empty or not, where one more stone would make five.
WITS_INLINE uint64_t completing_cells(uint64_t stones) {
    uint64_t cells = 0;
    WITS_UNROLL
    for (int32_t direction = 0; direction < DIRECTIONS; direction++) {
        WITS_UNROLL
        for (int32_t spared = 0; spared < FIVE; spared++)
            cells |= filled_rows(stones, direction, spared) << spared * ROW_STEPS[direction];
    }
    return cells;
}

int32_t wits_pentago_winning_move(Sides sides) {
    uint64_t empty = ALL_CELLS & ~(sides.own | sides.other);
    uint64_t cells = completing_cells(sides.own) & empty;
    if (cells)
        return wits_lowest_bit(cells) * WITS_PENTAGO_TWISTS;
    WITS_UNROLL
    for (int32_t twist = 0; twist < WITS_PENTAGO_TWISTS; twist++) {
        uint64_t own = twist_cells(sides.own, twist), completing = completing_cells(own);
        if (!completing || has_five(twist_cells(sides.other, twist)))
            continue;
        cells = completing & own ? empty : twist_cells(completing, twist ^ 1) & empty;
        if (cells)
            return wits_lowest_bit(cells) * WITS_PENTAGO_TWISTS + twist;
    }
    return -1;
}

void wits_pentago_find_wins(const WitsPentago *boards, int32_t count, int32_t *moves) {
    for (int32_t i = 0; i < count; i++)
        moves[i] = is_over(boards[i]) ? -1 : wits_pentago_winning_move(sides_of(boards[i]));
}

static WitsPentagoProspect prospect_of(WitsPentago board, int32_t move, bool may_be_answered) {
    WitsPentago next = wits_pentago_after(board, move);
    WitsOutcome outcome = wits_pentago_outcome(next);
    if (outcome.player != WITS_NOBODY)
        return may_be_answered && wits_pentago_winning_move(sides_of(next)) >= 0
                   ? WITS_PENTAGO_LOSES
                   : WITS_PENTAGO_OPEN;
    if (outcome.winner == WITS_NOBODY)
        return WITS_PENTAGO_TIES;
    return outcome.winner == mover_of(board) ? WITS_PENTAGO_WINS : WITS_PENTAGO_LOSES;
}

static void find_prospects(WitsPentago board, uint8_t *prospects) {
    Sides sides = sides_of(board);
    for (int32_t twist = 0; twist < WITS_PENTAGO_TWISTS; twist++) {
        // A reply that does not win without the new stone does not win with it.
        Sides reply = {twist_cells(sides.other, twist), twist_cells(sides.own, twist)};
        bool may_be_answered = wits_pentago_winning_move(reply) >= 0;
        for (uint64_t empty = empty_cells(board); empty; empty &= empty - 1) {
            int32_t move = wits_lowest_bit(empty) * WITS_PENTAGO_TWISTS + twist;
            prospects[move] = (uint8_t)prospect_of(board, move, may_be_answered);
        }
    }
}

void wits_pentago_foresee(const WitsPentago *boards, int32_t count, uint8_t *prospects) {
    for (int32_t i = 0; i < count; i++, prospects += WITS_PENTAGO_MOVES) {
        memset(prospects, WITS_PENTAGO_ILLEGAL, WITS_PENTAGO_MOVES);
        if (!is_over(boards[i]))
            find_prospects(boards[i], prospects);
    }
}
