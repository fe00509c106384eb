/// WitsGameCore's methods for FreeCell, and WitsFreeCellSolverCore: one search of one position.
#include <stdlib.h>
#include <string.h>

#include "game_core.h"

static const WitsFreecell *board_of(const WitsGame *game) {
    return game ? wits_game_state(game, wits_freecell_rules()) : NULL;
}

METHOD(GameCore, deal_freecell) {
    WitsError error;
    WitsFreecell board;
    WitsStatus status = wits_freecell_deal(ARGUMENT(int64_t, 0), &board, &error);
    set_board(self, wits_freecell_rules(), &board, status, &error, result);
}

METHOD(GameCore, parse_freecell) {
    WitsError error;
    WitsFreecell board;
    char *text = gd_utf8(arguments[0]);
    WitsStatus status =
        text ? wits_freecell_parse(text, strlen(text), &board, &error) : wits_no_memory(&error);
    set_board(self, wits_freecell_rules(), &board, status, &error, result);
    free(text);
}

METHOD(GameCore, print_freecell) {
    char text[WITS_FREECELL_TEXT] = "";
    if (board_of(self->game))
        wits_freecell_format(board_of(self->game), text);
    gd_set_string(result, text);
}

METHOD(GameCore, get_freecell_pile) {
    uint8_t cards[WITS_FREECELL_CARDS];
    const WitsFreecell *board = board_of(self->game);
    int32_t place = small_int(arguments, 0);
    bool is_place = board && place >= 0 && place < WITS_FREECELL_PLACES;
    int32_t count = is_place ? wits_freecell_pile(board, place, cards) : 0;
    gd_pack_copy(GD_PACKED_BYTE_ARRAY, result, count, cards, (size_t)count);
}

METHOD(GameCore, get_freecell_move) {
    RESULT(int64_t) = wits_freecell_move(small_int(arguments, 0), small_int(arguments, 1));
}

METHOD(GameCore, get_freecell_places) {
    int32_t move = small_int(arguments, 0);
    RESULT(WitsCell) = (WitsCell){wits_freecell_move_from(move), wits_freecell_move_to(move)};
}

METHOD(GameCore, get_freecell_safe_move) {
    RESULT(int64_t) = board_of(self->game) ? wits_freecell_safe_move(board_of(self->game)) : -1;
}

const Method FREECELL_METHODS[] = {
    {"deal_freecell", deal_freecell, GD_STRING, {{"number", GD_INT}}},
    {"parse_freecell", parse_freecell, GD_STRING, {{"text", GD_STRING}}},
    {"print_freecell", print_freecell, GD_STRING},
    {"get_freecell_pile", get_freecell_pile, GD_PACKED_BYTE_ARRAY, {{"place", GD_INT}}},
    {"get_freecell_move", get_freecell_move, GD_INT, {{"from", GD_INT}, {"to", GD_INT}}},
    {"get_freecell_places", get_freecell_places, GD_VECTOR2I, {{"move", GD_INT}}},
    {"get_freecell_safe_move", get_freecell_safe_move, GD_INT},
    {0},
};

typedef struct SolverCore {
    Instance instance;
    WitsFreecellSolver *solver;
} SolverCore;

static void release(void *instance) {
    SolverCore *self = instance;
    wits_freecell_solver_destroy(self->solver);
    self->solver = NULL;
}

METHOD(SolverCore, start) {
    WitsError error;
    const WitsFreecell *board = board_of(game_of(arguments[0]));
    WitsFreecellSettings settings = wits_default_freecell_settings();
    settings.policy = model_of(arguments[1]);
    settings.max_states = ARGUMENT(int64_t, 2);
    settings.grades = ARGUMENT(bool, 3);
    release(self);
    hold(&self->instance.model, arguments[1]);
    if (answer(result,
               board ? wits_freecell_solver_create(&settings, &self->solver, &error)
                     : wits_invalid(&error, "the solver needs a game of FreeCell"),
               &error))
        wits_freecell_solver_start(self->solver, board);
}

METHOD(SolverCore, think) {
    WitsError error;
    answer(result,
           self->solver ? wits_freecell_solver_step(self->solver, ARGUMENT(int64_t, 0), &error)
                        : WITS_OK,
           &error);
}

METHOD(SolverCore, get_result) {
    WitsFreecellResult found = self->solver ? wits_freecell_solver_result(self->solver)
                                            : (WitsFreecellResult){.status = WITS_FREECELL_GAVE_UP};
    GdValue moves = gd_empty(GD_PACKED_INT32_ARRAY);
    gd_pack_copy(GD_PACKED_INT32_ARRAY, &moves, found.move_count, found.moves,
                 (size_t)found.move_count * sizeof *found.moves);
    gd_reset(GD_DICTIONARY, result);
    gd_put_int(result, "status", found.status);
    gd_put(result, "moves", GD_PACKED_INT32_ARRAY, &moves);
    gd_put_int(result, "cells", found.cells);
    gd_put_int(result, "expanded", found.expanded);
}

static const Method METHODS[] = {
    {"start",
     start,
     GD_STRING,
     {{"game_core", GD_NIL}, {"model_core", GD_NIL}, {"max_states", GD_INT}, {"grades", GD_BOOL}}},
    {"think", think, GD_STRING, {{"work_budget", GD_INT}}},
    {"get_result", get_result, GD_DICTIONARY},
    {0},
};

const NativeClass FREECELL_SOLVER_CLASS = {
    "WitsFreeCellSolverCore", "RefCounted", sizeof(SolverCore), NULL, release, {METHODS}};
