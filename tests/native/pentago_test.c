/// Pentago's solver against plain minimax, and its vector code against the portable code.
#include "check.h"

static WitsPentago draw(WitsRandom *random, int32_t stones) {
    WitsPentago board;
    OK(wits_pentago_draw(random, &stones, 1, &board, NULL));
    return board;
}

static int8_t minimax(WitsPentago board);

static int8_t value_of_move(WitsPentago board, int32_t move) {
    int32_t mover = wits_pentago_outcome(board).player;
    if (wits_pentago_play(&board, &move, 1, NULL) != WITS_OK)
        return WITS_PENTAGO_NO_VALUE;
    WitsOutcome outcome = wits_pentago_outcome(board);
    if (outcome.player != WITS_NOBODY)
        return (int8_t)-minimax(board);
    return outcome.winner == WITS_NOBODY ? 0 : outcome.winner == mover ? 1 : -1;
}

static int8_t minimax(WitsPentago board) {
    int8_t best = -1;
    for (int32_t move = 0; move < WITS_PENTAGO_MOVES && best < 1; move++)
        if (!((board.stones[0] | board.stones[1]) >> move / WITS_PENTAGO_TWISTS & 1)) {
            int8_t value = value_of_move(board, move);
            best = value > best ? value : best;
        }
    return best;
}

static void check_moves(WitsPentagoSolver *solver, WitsPentago board, int32_t *seen) {
    int8_t value, values[WITS_PENTAGO_MOVES];
    OK(wits_pentago_solve(solver, board, &value, values, NULL));
    for (int32_t move = 0; move < WITS_PENTAGO_MOVES; move++)
        CHECK(values[move] == value_of_move(board, move));
    CHECK(value == minimax(board));
    seen[value + 1]++;
}

/// Labels lie deep in a sweep, in any pose; a sweep of their own finds them at its top.
static void check_labels(WitsPentagoSolver *const *solvers, WitsPentago root) {
    enum {
        COUNT = 12
    };
    WitsPentago boards[2][COUNT];
    int8_t values[2][COUNT], value;
    for (int32_t i = 0; i < 2; i++)
        OK(wits_pentago_label(solvers[i], root, 5, &(WitsRandom){7}, COUNT, boards[i], values[i],
                              NULL));
    CHECK(!memcmp(boards[0], boards[1], sizeof boards[0]) && !memcmp(values[0], values[1], COUNT));
    for (int32_t i = 0; i < COUNT; i++) {
        wits_pentago_reflect(&boards[0][i], &i, 1);
        OK(wits_pentago_solve(solvers[0], boards[0][i], &value, NULL, NULL));
        CHECK(value == values[0][i]);
    }
}

static void check_descriptions(WitsPentago board) {
    uint8_t planes[WITS_PENTAGO_PLANES * WITS_PENTAGO_PLACES], prospects[WITS_PENTAGO_MOVES];
    char text[WITS_PENTAGO_CELLS + 1];
    WitsPentago read;
    int32_t win;
    wits_pentago_observe(&board, 1, planes);
    wits_pentago_foresee(&board, 1, prospects);
    wits_pentago_find_wins(&board, 1, &win);
    CHECK(win < 0 ? !memchr(prospects, WITS_PENTAGO_WINS, sizeof prospects)
                  : prospects[win] == WITS_PENTAGO_WINS);
    wits_pentago_print(board, text);
    OK(wits_pentago_parse(text, WITS_PENTAGO_CELLS, &read, NULL));
    CHECK(!memcmp(&read, &board, sizeof board));
}

int main(void) {
    WitsRandom random = {1};
    WitsPentagoSolver *solvers[2];
    int32_t seen[3] = {0};
    for (int32_t i = 0; i < 2; i++)
        OK(wits_pentago_solver_create(i, &solvers[i], NULL));
    for (int32_t i = 0; i < 120; i++)
        check_moves(solvers[i / 4 % 2], draw(&random, 35 - i % 4), seen);
    CHECK(seen[0] && seen[1] && seen[2]);
    for (int32_t stones = 35; stones >= 23; stones--)
        check_labels(solvers, draw(&random, stones));
    for (int32_t i = 0; i < 720; i++)
        check_descriptions(draw(&random, i % WITS_PENTAGO_CELLS));

    int8_t value;
    const WitsPentago refused[] = {{{1, 1}}, {{0, 1}}, {{UINT64_C(1) << 40, 0}}, draw(&random, 17)};
    for (int32_t i = 0; i < 4; i++)
        CHECK(wits_pentago_solve(solvers[0], refused[i], &value, NULL, NULL) == WITS_INVALID);
    for (int32_t i = 0; i < 2; i++)
        wits_pentago_solver_destroy(solvers[i]);
    return 0;
}
