/// Turns what callers want to know into questions for the sweep.
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "games/pentago/sweep.h"

static WitsStatus check_root(WitsPentago root, WitsError *error) {
    WITS_TRY(wits_pentago_check(root, error));
    int32_t stones = wits_bit_count(root.stones[0] | root.stones[1]);
    if (is_over(root))
        return wits_invalid(error, "the game is over");
    if (stones < WITS_PENTAGO_FEWEST_SOLVED)
        return wits_invalid(error, "the board has %d stones, but the solver needs at least %d",
                            stones, WITS_PENTAGO_FEWEST_SOLVED);
    return WITS_OK;
}

WitsStatus wits_pentago_solve(WitsPentagoSolver *solver, WitsPentago board, int8_t *value,
                              int8_t *move_values, WitsError *error) {
    WITS_TRY(check_root(board, error));
    if (!move_values && wits_pentago_winning_move(sides_of(board)) >= 0) {
        *value = 1;
        return WITS_OK;
    }
    uint8_t prospects[WITS_PENTAGO_MOVES];
    int8_t replies[WITS_PENTAGO_MOVES];
    Question questions[WITS_PENTAGO_MOVES];
    int32_t count = 0;
    wits_pentago_foresee(&board, 1, prospects);
    for (int32_t move = 0; move < WITS_PENTAGO_MOVES; move++) {
        replies[move] = (int8_t)((prospects[move] == WITS_PENTAGO_LOSES) -
                                 (prospects[move] == WITS_PENTAGO_WINS));
        if (prospects[move] != WITS_PENTAGO_OPEN)
            continue;
        int32_t twist = move % WITS_PENTAGO_TWISTS;
        questions[count] = (Question){
            .depth = 1, .pose = (twist % 2 ? 3 : 1) << twist / 2 * 2, .answer = &replies[move]};
        questions[count++].picks[mover_of(board)] =
            wits_pentago_pick(cell_bit(move / WITS_PENTAGO_TWISTS), empty_cells(board));
    }
    WITS_TRY(wits_pentago_sweep(solver, board, questions, count, error));
    *value = -1;
    for (int32_t move = 0; move < WITS_PENTAGO_MOVES; move++) {
        int8_t result = (int8_t)(prospects[move] == WITS_PENTAGO_ILLEGAL ? WITS_PENTAGO_NO_VALUE
                                                                         : -replies[move]);
        *value = WITS_MAX(*value, result);
        if (move_values)
            move_values[move] = result;
    }
    return WITS_OK;
}

/// The game may be over on the board that it gives.
static WitsPentago draw_descendant(WitsPentago root, int32_t depth, WitsRandom *random,
                                   Question *question) {
    WitsPentago board = root;
    uint64_t empty = empty_cells(root);
    question->depth = (int32_t)wits_random_below(random, (uint32_t)depth + 1);
    question->pose = (int32_t)wits_random_below(random, POSES);
    question->pose ^= parity_of(question->pose) ^ question->depth % 2;
    for (int32_t stone = 0; stone < question->depth; stone++)
        board.stones[mover_of(board)] |= wits_pentago_take_cell(random, &empty);
    for (int32_t player = 0; player < 2; player++) {
        Turned stones = turn_all_ways(board.stones[player], false);
        question->picks[player] = wits_pentago_pick(board.stones[player], empty_cells(root));
        board.stones[player] = in_pose(&stones, question->pose);
    }
    return board;
}

WitsStatus wits_pentago_label(WitsPentagoSolver *solver, WitsPentago root, int32_t depth,
                              WitsRandom *random, int32_t count, WitsPentago *boards,
                              int8_t *values, WitsError *error) {
    WITS_TRY(check_root(root, error));
    if (depth < 0 || count < 0)
        return wits_invalid(error, "neither the depth nor the count may be negative");
    Question *questions = wits_allocate((size_t)count, sizeof *questions);
    if (!questions)
        return wits_no_memory(error);
    depth = WITS_MIN(depth, wits_bit_count(empty_cells(root)) - 1);
    for (int32_t i = 0; i < count; i++) {
        questions[i].answer = &values[i];
        do
            boards[i] = draw_descendant(root, depth, random, &questions[i]);
        while (is_over(boards[i]));
    }
    WitsStatus status = wits_pentago_sweep(solver, root, questions, count, error);
    free(questions);
    return status;
}
