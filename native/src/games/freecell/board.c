/// Deals, and the moves that a position allows.
#include "games/freecell/board.h"

#include "base/error.h"

WitsFreecell wits_freecell_empty(void) {
    WitsFreecell board = {0};
    memset(board.tops, NO_CARD, sizeof board.tops);
    return board;
}

WitsStatus wits_freecell_deal(int64_t number, WitsFreecell *board, WitsError *error) {
    if (number < 1 || number > WITS_FREECELL_MAX_DEAL)
        return wits_invalid(error, "deals are numbered from 1 to %d, so there is no deal %lld",
                            WITS_FREECELL_MAX_DEAL, (long long)number);
    uint8_t deck[CARDS];
    for (uint8_t card = 0; card < CARDS; card++)
        deck[card] = card;
    *board = wits_freecell_empty();
    uint32_t state = (uint32_t)number; // Of the `rand` in Microsoft's C library.
    for (int32_t left = CARDS; left > 0; left--) {
        state = state * 214013u + 2531011u;
        int32_t drawn = (int32_t)(state >> 16 & 0x7FFF) % left;
        put_card(board, deck[drawn], (CARDS - left) % COLUMNS);
        deck[drawn] = deck[left - 1];
    }
    return WITS_OK;
}

int32_t wits_freecell_pile(const WitsFreecell *board, int32_t place, uint8_t *cards) {
    int32_t count = 0;
    if (place < 0 || place >= WITS_FREECELL_PLACES)
        return 0;
    if (place >= FIRST_HOME) {
        for (; count < board->home[place - FIRST_HOME]; count++)
            cards[count] = (uint8_t)card_of(count + 1, place - FIRST_HOME);
        return count;
    }
    for (uint8_t card = board->tops[place]; card < NO_CARD; card = board->under[card])
        count++;
    uint8_t *next = cards + count;
    for (uint8_t card = board->tops[place]; card < NO_CARD; card = board->under[card])
        *--next = card;
    return count;
}

bool wits_freecell_is_legal(const WitsFreecell *board, Move move) {
    int32_t card = board->tops[move.from];
    if (card == NO_CARD)
        return false;
    if (move.to >= FIRST_HOME)
        return move.to == FIRST_HOME + suit_of(card) && fits_home(board, card);
    int32_t top = board->tops[move.to];
    return top == NO_CARD || (move.to < FIRST_CELL && fits_on(card, top));
}

WitsStatus wits_freecell_apply(WitsFreecell *board, int32_t move, WitsError *error) {
    if (wits_freecell_move_from(move) < 0)
        return wits_invalid(error, "moves are numbered from 0 to %d, so there is no move %d",
                            WITS_FREECELL_MOVES - 1, move);
    Move places = wits_freecell_places(move);
    if (wits_freecell_is_legal(board, places)) {
        make_move(board, places);
        return WITS_OK;
    }
    char name[3], card[3], other[3];
    wits_freecell_name_move(move, name);
    if (board->tops[places.from] == NO_CARD)
        return wits_invalid(error, "%s: there is no card to move", name);
    wits_freecell_name_card(board->tops[places.from], card);
    if (places.to >= FIRST_HOME)
        return wits_invalid(error, "%s: %s is not the next card of that home", name, card);
    return wits_invalid(error, "%s: %s cannot lie on %s", name, card,
                        wits_freecell_name_card(board->tops[places.to], other));
}

int32_t wits_freecell_empty_column(const WitsFreecell *board) {
    for (int32_t column = 0; column < COLUMNS; column++)
        if (board->tops[column] == NO_CARD)
            return column;
    return -1;
}

int32_t wits_freecell_empty_cell(const WitsFreecell *board, int32_t cells) {
    int32_t first = -1;
    for (int32_t place = FIRST_HOME - 1; place >= FIRST_CELL; place--) {
        bool is_empty = board->tops[place] == NO_CARD;
        first = is_empty ? place : first;
        cells -= !is_empty;
    }
    return cells > 0 ? first : -1;
}

int32_t wits_freecell_distinct_moves(const WitsFreecell *board, int32_t cells, Move *moves) {
    int32_t column = wits_freecell_empty_column(board), count = 0;
    int32_t cell = wits_freecell_empty_cell(board, cells);
    uint8_t takers[2 * (RANKS + 2)] = {0}; // A bit for each column, by its top's rank and colour.
    for (int32_t to = 0; to < COLUMNS; to++)
        if (board->tops[to] != NO_CARD)
            takers[2 * rank_of(board->tops[to]) + is_red(board->tops[to])] |= (uint8_t)(1 << to);
    for (uint8_t from = 0; from < FIRST_HOME; from++) {
        int32_t card = board->tops[from];
        if (card == NO_CARD)
            continue;
        if (fits_home(board, card))
            moves[count++] = (Move){from, (uint8_t)(FIRST_HOME + suit_of(card))};
        for (uint64_t bits = takers[2 * rank_of(card) + 2 + !is_red(card)]; bits; bits &= bits - 1)
            moves[count++] = (Move){from, (uint8_t)wits_lowest_bit(bits)};
        if (column >= 0 && board->under[card] != ON_TABLE)
            moves[count++] = (Move){from, (uint8_t)column};
        if (cell >= 0 && from < FIRST_CELL)
            moves[count++] = (Move){from, (uint8_t)cell};
    }
    return count;
}

/// Raymond's rule. Out of home, a card serves only to hold one of the other colour and the next
/// rank down. It is of no more use if those two are home, or if they could go home instead and
/// so could the cards that they in turn would hold.
static bool is_safe(const WitsFreecell *board, int32_t card) {
    int32_t suit = suit_of(card), rank = rank_of(card);
    int32_t other_colour = WITS_MIN(board->home[suit ^ 1], board->home[suit ^ 2]);
    return other_colour >= rank - 1 ||
           (other_colour >= rank - 2 && board->home[suit ^ 3] >= rank - 3);
}

static bool find_safe_move(const WitsFreecell *board, Move *move) {
    for (uint8_t from = 0; from < FIRST_HOME; from++) {
        int32_t card = board->tops[from];
        if (fits_home(board, card) && is_safe(board, card)) {
            *move = (Move){from, (uint8_t)(FIRST_HOME + suit_of(card))};
            return true;
        }
    }
    return false;
}

int32_t wits_freecell_safe_move(const WitsFreecell *board) {
    Move move;
    return find_safe_move(board, &move) ? wits_freecell_move(move.from, move.to) : -1;
}

void wits_freecell_settle(WitsFreecell *board) {
    for (Move move; find_safe_move(board, &move);)
        make_move(board, move);
}

uint64_t wits_freecell_hash(const WitsFreecell *board) {
    uint64_t words[(CARDS + 7) / 8] = {0}, hash = 0;
    memcpy(words, board->under, CARDS);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        hash = (hash ^ words[i]) * 0x9E3779B97F4A7C15u;
        hash ^= hash >> 32;
    }
    return hash;
}
