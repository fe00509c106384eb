/// What a policy network sees and answers, after Wake et al.: 17 channels and 168 classes.
#include "base/error.h"
#include "games/freecell/board.h"

enum {
    LENGTH = WITS_FREECELL_LENGTH,
    MOVES_OF_COLUMN = WITS_FREECELL_PLACES - 1,
    MOVES_OF_CELL = WITS_FREECELL_PLACES - CELLS,
    FIRST_CELL_MOVE = COLUMNS * MOVES_OF_COLUMN,
};

int32_t wits_freecell_move(int32_t from, int32_t to) {
    if (from < 0 || from >= FIRST_HOME || to < 0 || to >= WITS_FREECELL_PLACES || from == to)
        return -1;
    if (from < FIRST_CELL)
        return from * MOVES_OF_COLUMN + to - (to > from);
    if (to >= FIRST_CELL && to < FIRST_HOME)
        return -1;
    return FIRST_CELL_MOVE + (from - FIRST_CELL) * MOVES_OF_CELL + (to < COLUMNS ? to : to - CELLS);
}

Move wits_freecell_places(int32_t move) {
    if (move < FIRST_CELL_MOVE) {
        int32_t from = move / MOVES_OF_COLUMN, to = move % MOVES_OF_COLUMN;
        return (Move){(uint8_t)from, (uint8_t)(to + (to >= from))};
    }
    int32_t cell = (move - FIRST_CELL_MOVE) / MOVES_OF_CELL;
    int32_t to = (move - FIRST_CELL_MOVE) % MOVES_OF_CELL;
    return (Move){(uint8_t)(FIRST_CELL + cell), (uint8_t)(to < COLUMNS ? to : to + CELLS)};
}

static bool is_move(int32_t move) {
    return move >= 0 && move < WITS_FREECELL_MOVES;
}

int32_t wits_freecell_move_from(int32_t move) {
    return is_move(move) ? wits_freecell_places(move).from : -1;
}

int32_t wits_freecell_move_to(int32_t move) {
    return is_move(move) ? wits_freecell_places(move).to : -1;
}

void wits_freecell_name_move(int32_t move, char *name) {
    static const char letters[] = "12345678abcdhhhh";
    memset(name, 0, 3);
    if (is_move(move)) {
        Move places = wits_freecell_places(move);
        name[0] = letters[places.from];
        name[1] = letters[places.to];
    }
}

WitsStatus wits_freecell_choices(const WitsFreecell *start, const int32_t *moves, int32_t count,
                                 WitsFreecell *boards, int32_t *chosen, int32_t *choice_count,
                                 WitsError *error) {
    WitsFreecell board = *start;
    *choice_count = 0;
    for (int32_t i = 0; i < count; i++) {
        if (wits_freecell_safe_move(&board) < 0) {
            boards[*choice_count] = board;
            chosen[(*choice_count)++] = moves[i];
        }
        WITS_TRY(
            wits_locate(wits_freecell_apply(&board, moves[i], error), error, "move %d", i + 1));
    }
    return WITS_OK;
}

void wits_freecell_mask(const WitsFreecell *boards, int32_t count, bool *masks) {
    for (int32_t i = 0; i < count; i++, masks += WITS_FREECELL_MOVES) {
        Move moves[MAX_DISTINCT_MOVES];
        memset(masks, 0, WITS_FREECELL_MOVES * sizeof *masks);
        for (int32_t left = wits_freecell_distinct_moves(&boards[i], CELLS, moves); left--;)
            masks[wits_freecell_move(moves[left].from, moves[left].to)] = true;
    }
}

static void mark_suit(float *packed, int32_t suit) {
    packed[suit * LENGTH] = 1;
}

static void mark_card(float *packed, int32_t card) {
    mark_suit(packed, suit_of(card));
    packed[(SUITS + rank_of(card) - 1) * LENGTH] = 1;
}

static void encode(const WitsFreecell *board, float *packed) {
    for (int32_t place = FIRST_CELL; place < FIRST_HOME; place++, packed++)
        if (board->tops[place] != NO_CARD)
            mark_card(packed, board->tops[place]);
    for (int32_t suit = 0; suit < SUITS; suit++, packed++) {
        mark_suit(packed, suit);
        if (board->home[suit])
            mark_card(packed, card_of(board->home[suit], suit));
    }
    for (int32_t column = 0; column < COLUMNS; column++) {
        for (int32_t suit = 0; suit < SUITS; suit++)
            mark_suit(packed, suit);
        packed++;
        for (int32_t card = board->tops[column]; card < NO_CARD; card = board->under[card])
            mark_card(packed++, card);
    }
}

void wits_freecell_encode(const WitsFreecell *boards, int32_t count, float *numbers) {
    for (int32_t i = 0; i < count; i++, numbers += WITS_FREECELL_CHANNELS * LENGTH) {
        memset(numbers, 0, WITS_FREECELL_CHANNELS * LENGTH * sizeof *numbers);
        encode(&boards[i], numbers);
    }
}
