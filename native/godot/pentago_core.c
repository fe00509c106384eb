/// WitsGameCore's methods for Pentago.
#include <stdlib.h>
#include <string.h>

#include "game_core.h"

static WitsPentago board_of(const GameCore *self) {
    const WitsPentago *board =
        self->game ? wits_game_state(self->game, wits_pentago_rules()) : NULL;
    return board ? *board : (WitsPentago){{0, 0}};
}

METHOD(GameCore, parse_pentago) {
    WitsError error;
    WitsPentago board;
    char *text = gd_utf8(arguments[0]);
    WitsStatus status =
        text ? wits_pentago_parse(text, strlen(text), &board, &error) : wits_no_memory(&error);
    set_board(self, wits_pentago_rules(), &board, status, &error, result);
    free(text);
}

METHOD(GameCore, print_pentago) {
    char text[WITS_PENTAGO_CELLS + 1];
    wits_pentago_print(board_of(self), text);
    gd_set_string(result, text);
}

METHOD(GameCore, get_pentago_stones) {
    RESULT(uint64_t) = board_of(self).stones[ARGUMENT(int64_t, 0) & 1];
}

METHOD(GameCore, get_pentago_fives) {
    RESULT(uint64_t) = wits_pentago_fives(ARGUMENT(uint64_t, 0));
}

const Method PENTAGO_METHODS[] = {
    {"parse_pentago", parse_pentago, GD_STRING, {{"text", GD_STRING}}},
    {"print_pentago", print_pentago, GD_STRING},
    {"get_pentago_stones", get_pentago_stones, GD_INT, {{"player", GD_INT}}},
    {"get_pentago_fives", get_pentago_fives, GD_INT, {{"stones", GD_INT}}},
    {0},
};
