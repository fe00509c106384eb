/// How far a position seems to be from a win, and the tuned settings of the solver.
#include "games/freecell/board.h"

#define TERM(name) WITS_FREECELL_TERM_##name

/// Found by `wits freecell tune --policy none`.
static const int32_t tuned_weights[WITS_FREECELL_TERMS] = {
    [TERM(MOVES)] = 69,         [TERM(CARDS)] = 215,       [TERM(BLOCKERS)] = 60,
    [TERM(SUIT_BLOCKERS)] = 19, [TERM(BLOCKING_RUNS)] = 5, [TERM(EXCESS)] = 18,
    [TERM(BREAKS)] = 31,        [TERM(BURIAL)] = 56,       [TERM(LOW_BASES)] = 23,
    [TERM(MIXED_COLUMNS)] = 32, [TERM(COLUMNS)] = 76,      [TERM(CELLS)] = 13,
    [TERM(CELL_RANKS)] = 13,    [TERM(CRAMP)] = 71,
};

WitsFreecellSettings wits_default_freecell_settings(void) {
    WitsFreecellSettings settings = {
        .policy_states = 1000, .max_states = 2000000, .shortens = true};
    memcpy(settings.weights, tuned_weights, sizeof tuned_weights);
    memcpy(settings.policy_weights, tuned_weights, sizeof tuned_weights);
    settings.policy_weights[TERM(SURPRISE)] = 600;
    settings.policy_weights[TERM(LAST_SURPRISE)] = 300;
    return settings;
}

static void count_column(const WitsFreecell *board, int32_t top, int32_t *terms) {
    static const uint64_t one_suit = 0x1111111111111u;
    uint8_t cards[CARDS];
    int32_t depth = 0;
    for (int32_t card = top; card < NO_CARD; card = board->under[card])
        cards[depth++] = (uint8_t)card;
    int32_t below = cards[--depth], lowest = rank_of(below), blockers = 0;
    uint64_t beneath = (uint64_t)1 << below;
    terms[TERM(COLUMNS)]++;
    terms[TERM(LOW_BASES)] += RANKS - lowest;
    terms[TERM(BURIAL)] += fits_home(board, below) * depth;
    while (depth--) {
        int32_t card = cards[depth], rank = rank_of(card);
        bool blocks = rank > lowest, breaks = !fits_on(card, below);
        blockers += blocks;
        terms[TERM(SUIT_BLOCKERS)] += (beneath & one_suit << suit_of(card)) << (63 - card) != 0;
        terms[TERM(BLOCKING_RUNS)] += blocks & breaks;
        terms[TERM(BREAKS)] += breaks;
        terms[TERM(BURIAL)] += fits_home(board, card) * depth;
        lowest = WITS_MIN(lowest, rank);
        terms[TERM(EXCESS)] += rank - lowest;
        beneath |= (uint64_t)1 << card;
        below = card;
    }
    terms[TERM(BLOCKERS)] += blockers;
    terms[TERM(MIXED_COLUMNS)] += blockers > 0;
}

int32_t wits_freecell_column_distance(const WitsFreecell *board, int32_t column,
                                      const int32_t *weights) {
    int32_t terms[WITS_FREECELL_TERMS] = {0}, sum = 0;
    if (board->tops[column] == NO_CARD)
        return 0;
    count_column(board, board->tops[column], terms);
    for (int32_t term = TERM(BLOCKERS); term <= TERM(COLUMNS); term++)
        sum += weights[term] * terms[term];
    return sum;
}

int32_t wits_freecell_other_distance(const WitsFreecell *board, const int32_t *weights) {
    int32_t cards = CARDS, cells = 0, ranks = 0, empty = 0;
    for (int32_t suit = 0; suit < SUITS; suit++)
        cards -= board->home[suit];
    for (int32_t place = 0; place < FIRST_HOME; place++)
        empty += board->tops[place] == NO_CARD;
    for (int32_t place = FIRST_CELL; place < FIRST_HOME; place++) {
        bool is_used = board->tops[place] != NO_CARD;
        cells += is_used;
        ranks += is_used * rank_of(board->tops[place]);
    }
    int32_t cramp = empty == 0 ? 3 : empty == 1;
    return weights[TERM(CARDS)] * cards + weights[TERM(CELLS)] * cells +
           weights[TERM(CELL_RANKS)] * ranks + weights[TERM(CRAMP)] * cramp;
}

int32_t wits_freecell_distance(const WitsFreecell *board, const int32_t *weights) {
    int32_t sum = wits_freecell_other_distance(board, weights);
    for (int32_t column = 0; column < COLUMNS; column++)
        sum += wits_freecell_column_distance(board, column, weights);
    return sum;
}
