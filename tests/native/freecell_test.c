/// FreeCell's solver gives one result however it is sliced, and its reader survives damaged text.
#include "check.h"

static WitsFreecellResult solve(WitsFreecellSolver *solver, const WitsFreecell *board,
                                int64_t slice) {
    WitsFreecellResult result;
    int64_t paid = 0;
    wits_freecell_solver_start(solver, board);
    do {
        OK(wits_freecell_solver_step(solver, slice, NULL));
        result = wits_freecell_solver_result(solver);
        paid += slice;
        CHECK(result.work <= paid + 1000);
    } while (result.status == WITS_FREECELL_SEARCHING);
    return result;
}

/// Encodes and writes out each position on the way.
static void replay(WitsFreecell board, WitsFreecellResult result) {
    static float numbers[WITS_FREECELL_CHANNELS * WITS_FREECELL_LENGTH];
    for (int32_t i = 0; i < result.move_count; i++) {
        bool mask[WITS_FREECELL_MOVES];
        char text[WITS_FREECELL_TEXT];
        WitsFreecell again;
        wits_freecell_encode(&board, 1, numbers);
        wits_freecell_mask(&board, 1, mask);
        CHECK(mask[result.moves[i]]);
        OK(wits_freecell_apply(&board, result.moves[i], NULL));
        wits_freecell_format(&board, text);
        OK(wits_freecell_parse(text, strlen(text), &again, NULL));
        CHECK(!memcmp(&board, &again, sizeof board));
    }
    CHECK(!memcmp(board.home, (uint8_t[]){13, 13, 13, 13}, sizeof board.home));
}

static void slice_searches(bool grades, int32_t deals) {
    WitsFreecellSettings settings = wits_default_freecell_settings();
    WitsFreecellSolver *whole, *sliced;
    settings.grades = grades;
    OK(wits_freecell_solver_create(&settings, &whole, NULL));
    OK(wits_freecell_solver_create(&settings, &sliced, NULL));
    for (int32_t deal = 1; deal <= deals; deal++) {
        WitsFreecell board;
        OK(wits_freecell_deal(deal, &board, NULL));
        WitsFreecellResult one = solve(whole, &board, INT64_MAX / 2);
        WitsFreecellResult other = solve(sliced, &board, deal);
        CHECK(one.status == WITS_FREECELL_SOLVED && one.cells == other.cells);
        CHECK(one.expanded == other.expanded && one.work == other.work);
        CHECK(one.move_count == other.move_count);
        CHECK(!memcmp(one.moves, other.moves, (size_t)one.move_count * sizeof *one.moves));
        replay(board, one);
    }
    wits_freecell_solver_destroy(whole);
    wits_freecell_solver_destroy(sliced);
}

/// Whatever is accepted is a board that the solver can take.
static void damage_boards(void) {
    WitsFreecellSettings settings = wits_default_freecell_settings();
    WitsFreecellSolver *solver;
    WitsFreecell board;
    WitsRandom random = {1};
    char sound[WITS_FREECELL_TEXT];
    int32_t accepted = 0, trials = 5000;
    settings.max_states = 20;
    OK(wits_freecell_solver_create(&settings, &solver, NULL));
    OK(wits_freecell_deal(1, &board, NULL));
    wits_freecell_format(&board, sound);
    int32_t length = (int32_t)strlen(sound);
    for (int32_t trial = 0; trial < trials; trial++) {
        int32_t kept = trial % 4 ? length : 1 + below(&random, length);
        char *copy = memcpy(malloc((size_t)kept), sound, (size_t)kept);
        char *one = copy + below(&random, kept), *other = copy + below(&random, kept), held = *one;
        *one = trial % 2 ? *other : (char)below(&random, 256);
        *other = held;
        if (wits_freecell_parse(copy, (size_t)kept, &board, &(WitsError){""}) == WITS_OK) {
            solve(solver, &board, 1000);
            accepted++;
        }
        free(copy);
    }
    CHECK(accepted > 0 && accepted < trials);
    wits_freecell_solver_destroy(solver);
}

static void number_moves(void) {
    for (int32_t move = -2; move < WITS_FREECELL_MOVES + 2; move++) {
        int32_t from = wits_freecell_move_from(move), to = wits_freecell_move_to(move);
        bool is_move = move >= 0 && move < WITS_FREECELL_MOVES;
        CHECK(wits_freecell_move(from, to) == (is_move ? move : -1));
    }
}

int main(void) {
    number_moves();
    slice_searches(false, 40);
    slice_searches(true, 4);
    damage_boards();
    return 0;
}
