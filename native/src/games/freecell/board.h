/// The rules of FreeCell, for the files that need them to be fast.
#ifndef WITS_SRC_GAMES_FREECELL_BOARD_H
#define WITS_SRC_GAMES_FREECELL_BOARD_H

#include "base/numbers.h"
#include "wits/freecell.h"

enum {
    CARDS = WITS_FREECELL_CARDS,
    NO_CARD = WITS_FREECELL_NO_CARD,
    SUITS = WITS_FREECELL_SUITS,
    RANKS = CARDS / SUITS,
    COLUMNS = WITS_FREECELL_COLUMNS,
    CELLS = WITS_FREECELL_CELLS,
    FIRST_CELL = WITS_FREECELL_FIRST_CELL,
    FIRST_HOME = WITS_FREECELL_FIRST_HOME,

    // What a card lies on, if not on another.
    ON_TABLE = NO_CARD,
    IN_CELL,
    AT_HOME,

    /// Each free card may go home, onto two cards, to an empty column and to a cell.
    MAX_DISTINCT_MOVES = 5 * FIRST_HOME,
};

typedef struct Move {
    uint8_t from, to;
} Move;

static inline int32_t suit_of(int32_t card) {
    return card & 3;
}

static inline int32_t rank_of(int32_t card) {
    return (card >> 2) + 1;
}

static inline int32_t card_of(int32_t rank, int32_t suit) {
    return SUITS * (rank - 1) + suit;
}

static inline bool is_red(int32_t card) {
    return (card + 1) & 2;
}

static inline bool fits_on(int32_t card, int32_t other) {
    return (rank_of(other) == rank_of(card) + 1) & (is_red(card) != is_red(other)) &
           (other < NO_CARD);
}

/// False for NO_CARD.
static inline bool fits_home(const WitsFreecell *board, int32_t card) {
    return (board->home[suit_of(card)] == rank_of(card) - 1) & (card < NO_CARD);
}

static inline bool is_won(const WitsFreecell *board) {
    return board->home[0] + board->home[1] + board->home[2] + board->home[3] == CARDS;
}

/// Puts a card that lies nowhere on a place, whatever the rules say.
static inline void put_card(WitsFreecell *board, int32_t card, int32_t place) {
    if (place >= FIRST_HOME) {
        board->under[card] = AT_HOME;
        board->home[place - FIRST_HOME]++;
    } else {
        board->under[card] = place < FIRST_CELL ? board->tops[place] : IN_CELL;
        board->tops[place] = (uint8_t)card;
    }
}

/// The move must be legal.
static inline void make_move(WitsFreecell *board, Move move) {
    uint8_t card = board->tops[move.from];
    board->tops[move.from] = move.from < FIRST_CELL ? board->under[card] : NO_CARD;
    put_card(board, card, move.to);
}

/// A board on which no card lies yet.
WitsFreecell wits_freecell_empty(void);

/// `move` is from 0 up to WITS_FREECELL_MOVES.
Move wits_freecell_places(int32_t move);

bool wits_freecell_is_legal(const WitsFreecell *board, Move move);

/// The first empty column, or -1.
int32_t wits_freecell_empty_column(const WitsFreecell *board);

/// The first empty cell, or -1 if `cells` of them are in use.
int32_t wits_freecell_empty_cell(const WitsFreecell *board, int32_t cells);

/// The legal moves with `cells` cells, apart from those that only mirror another or the board.
int32_t wits_freecell_distinct_moves(const WitsFreecell *board, int32_t cells, Move *moves);

/// Makes safe moves until none is left.
void wits_freecell_settle(WitsFreecell *board);

/// Equal for boards that differ only in the order of their columns or cells.
uint64_t wits_freecell_hash(const WitsFreecell *board);

/// Writes a card's name, as in "TH", into 3 bytes, and returns them.
const char *wits_freecell_name_card(int32_t card, char *name);

/// The weighted sum of the terms that describe a position.
int32_t wits_freecell_distance(const WitsFreecell *board, const int32_t *weights);

/// Its parts: that of a column, which only the column and the homes affect, and the rest.
int32_t wits_freecell_column_distance(const WitsFreecell *board, int32_t column,
                                      const int32_t *weights);
int32_t wits_freecell_other_distance(const WitsFreecell *board, const int32_t *weights);

#endif
