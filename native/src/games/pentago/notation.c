/// Boards and moves as text.
#include <stdio.h>

#include "base/text.h"
#include "games/pentago/board.h"

static bool is_among(char character, const char *characters) {
    return character && strchr(characters, character);
}

static WitsStatus refuse_character(const char *text, size_t length, size_t cell, WitsError *error) {
    size_t size = wits_character_size(text, length);
    if (!size)
        return wits_invalid(error, "cell %zu is the byte 0x%02X, but must be X, O or a dot",
                            cell + 1, (unsigned char)*text);
    return wits_invalid(error, "cell %zu is '%.*s', but must be X, O or a dot", cell + 1, (int)size,
                        text);
}

WitsStatus wits_pentago_parse(const char *text, size_t length, WitsPentago *board,
                              WitsError *error) {
    WitsPentago read = {{0, 0}};
    size_t cells = 0;
    for (size_t i = 0; i < length; i++) {
        if (is_among(text[i], " \t\r\n/"))
            continue;
        if (!is_among(text[i], "XxOo."))
            return refuse_character(text + i, length - i, cells, error);
        if (text[i] != '.' && cells < WITS_PENTAGO_CELLS)
            read.stones[is_among(text[i], "Oo")] |= cell_bit((int32_t)cells);
        cells++;
    }
    if (cells != WITS_PENTAGO_CELLS)
        return wits_invalid(error, "a board has 36 cells, but this one has %zu", cells);
    WITS_TRY(wits_pentago_check(read, error));
    *board = read;
    return WITS_OK;
}

void wits_pentago_print(WitsPentago board, char *text) {
    for (int32_t cell = 0; cell < WITS_PENTAGO_CELLS; cell++)
        text[cell] = ".XO?"[(board.stones[0] >> cell & 1) + 2 * (board.stones[1] >> cell & 1)];
    text[WITS_PENTAGO_CELLS] = '\0';
}

void wits_pentago_name_move(int32_t move, char *name) {
    static const char *const quadrants[QUADRANTS] = {"nw", "ne", "sw", "se"};
    int32_t cell = move / WITS_PENTAGO_TWISTS;
    snprintf(name, WITS_GAME_TEXT, "%c%d %s %s", 'a' + cell % WITS_PENTAGO_SIDE,
             cell / WITS_PENTAGO_SIDE + 1, quadrants[move >> 1 & 3], move & 1 ? "ccw" : "cw");
}
