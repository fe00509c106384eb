#include "games/pentago/board.h"

#include "base/error.h"

WitsStatus wits_pentago_check(WitsPentago board, WitsError *error) {
    uint64_t shared = board.stones[0] & board.stones[1];
    if ((board.stones[0] | board.stones[1]) & ~ALL_CELLS)
        return wits_invalid(error, "a stone lies outside the board's 36 cells");
    if (shared)
        return wits_invalid(error, "row %d, column %d holds both an X and an O",
                            wits_lowest_bit(shared) / WITS_PENTAGO_SIDE + 1,
                            wits_lowest_bit(shared) % WITS_PENTAGO_SIDE + 1);
    int32_t x = wits_bit_count(board.stones[0]), o = wits_bit_count(board.stones[1]);
    if (x != o && x != o + 1)
        return wits_invalid(error,
                            "the stone counts are wrong: the board has %d X and %d O, but X moves "
                            "first, so it must have as many stones as O, or one more",
                            x, o);
    return WITS_OK;
}

WitsOutcome wits_pentago_outcome(WitsPentago board) {
    bool x = has_five(board.stones[0]), o = has_five(board.stones[1]);
    return (WitsOutcome){.player = x || o || !empty_cells(board) ? WITS_NOBODY : mover_of(board),
                         .winner = x == o ? WITS_NOBODY : o};
}

void wits_pentago_find_running(const WitsPentago *boards, int32_t count, bool *running) {
    for (int32_t i = 0; i < count; i++)
        running[i] = !is_over(boards[i]);
}

uint64_t wits_pentago_fives(uint64_t stones) {
    uint64_t cells = 0;
    for (int32_t direction = 0; direction < DIRECTIONS; direction++)
        cells |= row_cells(filled_rows(stones, direction, FIVE), direction);
    return cells;
}

WitsPentago wits_pentago_after(WitsPentago board, int32_t move) {
    int32_t mover = mover_of(board), twist = move % WITS_PENTAGO_TWISTS;
    board.stones[mover] |= cell_bit(move / WITS_PENTAGO_TWISTS);
    if (has_five(board.stones[mover]))
        return board;
    return (WitsPentago){
        {twist_cells(board.stones[0], twist), twist_cells(board.stones[1], twist)}};
}

WitsStatus wits_pentago_play(WitsPentago *boards, const int32_t *moves, int32_t count,
                             WitsError *error) {
    for (int32_t i = 0; i < count; i++) {
        if (moves[i] < 0 || moves[i] >= WITS_PENTAGO_MOVES)
            return wits_invalid(error, "there is no move %d; moves count from 0 to %d", moves[i],
                                WITS_PENTAGO_MOVES - 1);
        if (is_over(boards[i]))
            return wits_invalid(error, "the game is over");
        if (!(empty_cells(boards[i]) & cell_bit(moves[i] / WITS_PENTAGO_TWISTS)))
            return wits_invalid(error, "the cell of move %d is taken", moves[i]);
    }
    for (int32_t i = 0; i < count; i++)
        boards[i] = wits_pentago_after(boards[i], moves[i]);
    return WITS_OK;
}

static uint64_t reflect_cells(uint64_t cells, int32_t symmetry) {
    const int32_t side = WITS_PENTAGO_SIDE;
    uint64_t image = 0;
    for (; cells; cells &= cells - 1) {
        int32_t x = wits_lowest_bit(cells) % side, y = wits_lowest_bit(cells) / side;
        x = symmetry & 1 ? side - 1 - x : x;
        y = symmetry & 2 ? side - 1 - y : y;
        image |= cell_bit(symmetry & 4 ? x * side + y : y * side + x);
    }
    return image;
}

void wits_pentago_reflect(WitsPentago *boards, const int32_t *symmetries, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        for (int32_t player = 0; player < 2; player++)
            boards[i].stones[player] = reflect_cells(boards[i].stones[player], symmetries[i]);
}

uint64_t wits_pentago_take_cell(WitsRandom *random, uint64_t *cells) {
    uint64_t cell;
    do
        cell = cell_bit((int32_t)wits_random_below(random, WITS_PENTAGO_CELLS));
    while (!(*cells & cell));
    *cells ^= cell;
    return cell;
}

WitsStatus wits_pentago_draw(WitsRandom *random, const int32_t *stones, int32_t count,
                             WitsPentago *boards, WitsError *error) {
    for (int32_t i = 0; i < count; i++)
        if (stones[i] < 0 || stones[i] >= WITS_PENTAGO_CELLS)
            return wits_invalid(error, "a running game has 0 to 35 stones, not %d", stones[i]);
    for (int32_t i = 0; i < count; i++)
        do {
            uint64_t empty = ALL_CELLS;
            boards[i] = (WitsPentago){{0, 0}};
            for (int32_t stone = 0; stone < stones[i]; stone++)
                boards[i].stones[stone % 2] |= wits_pentago_take_cell(random, &empty);
        } while (is_over(boards[i]));
    return WITS_OK;
}
