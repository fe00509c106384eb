/// FreeCell: its rules, its deals, what a policy network sees, and a solver that runs in slices.
///
/// A card is `4 * (rank - 1) + suit`, with the suits in the order clubs, diamonds, hearts, spades.
/// Places 0 to 7 are the columns, 8 to 11 the cells, and 12 to 15 the home of each suit. A move
/// takes one card from a place to another, and is numbered as the policy's classes are.
#ifndef WITS_FREECELL_H
#define WITS_FREECELL_H

#include "wits/game.h"
#include "wits/model.h"

enum {
    WITS_FREECELL_CARDS = 52,
    WITS_FREECELL_NO_CARD = 52,
    WITS_FREECELL_SUITS = 4,
    WITS_FREECELL_COLUMNS = 8,
    WITS_FREECELL_CELLS = 4,
    WITS_FREECELL_FIRST_CELL = 8,
    WITS_FREECELL_FIRST_HOME = 12,
    WITS_FREECELL_PLACES = 16,
    WITS_FREECELL_MOVES = 168, ///< No card leaves home, stays put, or goes from cell to cell.
    WITS_FREECELL_MAX_DEAL = 2147483647,
    WITS_FREECELL_TEXT = 256,    ///< Bytes in a board's text, at most, with the closing zero.
    WITS_FREECELL_CHANNELS = 17, ///< Of an observation: 4 suits, then 13 ranks.
    WITS_FREECELL_LENGTH = 68,   ///< Of each channel.
};

/// A position. Copy it freely, but let only the functions below make or change one.
typedef struct WitsFreecell {
    /// The card that each card lies on, or a higher number for the kind of place that it lies in.
    /// These bytes are equal for positions that differ only in the order of columns or cells.
    uint8_t under[WITS_FREECELL_CARDS];
    uint8_t tops[WITS_FREECELL_FIRST_HOME]; ///< The free card of each column and cell, or NO_CARD.
    uint8_t home[WITS_FREECELL_SUITS];      ///< How many cards of each suit are home.
} WitsFreecell;

/// The rules for `wits_game_create`. Their state is a WitsFreecell, and an action is a move.
WITS_API const WitsRules *wits_freecell_rules(void);

/// Microsoft's deal of this number, from 1.
WITS_API WitsStatus wits_freecell_deal(int64_t number, WitsFreecell *board, WitsError *error);

/// Reads fc-solve's board text, and refuses an impossible board with the card or count at fault.
WITS_API WitsStatus wits_freecell_parse(const char *text, size_t length, WitsFreecell *board,
                                        WitsError *error);

/// Writes fc-solve's board text into WITS_FREECELL_TEXT bytes.
WITS_API void wits_freecell_format(const WitsFreecell *board, char *text);

/// Writes a place's cards, the buried one first, and returns their number: at most 52.
WITS_API int32_t wits_freecell_pile(const WitsFreecell *board, int32_t place, uint8_t *cards);

/// The move between two places, or -1 if there is never one.
WITS_API int32_t wits_freecell_move(int32_t from, int32_t to);

/// A move's two places, or -1 if `move` is none.
WITS_API int32_t wits_freecell_move_from(int32_t move);
WITS_API int32_t wits_freecell_move_to(int32_t move);

/// Writes a move's name, as in "3a" or "bh", into 3 bytes. It is empty if `move` is none.
WITS_API void wits_freecell_name_move(int32_t move, char *name);

/// Makes a move, or says why it is not legal.
WITS_API WitsStatus wits_freecell_apply(WitsFreecell *board, int32_t move, WitsError *error);

/// A move home that cannot spoil a win, or -1. The solver makes these without searching.
WITS_API int32_t wits_freecell_safe_move(const WitsFreecell *board);

/// Plays a solution, and writes each position at which it had a choice, with the move chosen.
/// `boards` and `chosen` need room for `count` items. Safe moves are no choice.
WITS_API WitsStatus wits_freecell_choices(const WitsFreecell *start, const int32_t *moves,
                                          int32_t count, WitsFreecell *boards, int32_t *chosen,
                                          int32_t *choice_count, WitsError *error);

/// Writes WITS_FREECELL_MOVES flags for each board: its legal moves, without those that only
/// mirror another. So a card goes only to the first empty cell, and to the first empty column.
WITS_API void wits_freecell_mask(const WitsFreecell *boards, int32_t count, bool *masks);

/// Writes WITS_FREECELL_CHANNELS rows of WITS_FREECELL_LENGTH numbers for each board.
///
/// A card is a 1 for its suit and a 1 for its rank. First come the four cells, blank if empty, and
/// the top of each home, with no rank if empty. Then each column is a delimiter, which has every
/// suit and no rank, and its cards, the free one first. The rest is blank.
WITS_API void wits_freecell_encode(const WitsFreecell *boards, int32_t count, float *numbers);

/// What the solver counts against a position. It takes up the one with the least weighted sum.
typedef enum WitsFreecellTerm {
    WITS_FREECELL_TERM_MOVES,         ///< Moves made so far, apart from safe ones.
    WITS_FREECELL_TERM_CARDS,         ///< Cards that are not home.
    WITS_FREECELL_TERM_BLOCKERS,      ///< Cards above a lower card.
    WITS_FREECELL_TERM_SUIT_BLOCKERS, ///< Cards above a lower card of their suit.
    WITS_FREECELL_TERM_BLOCKING_RUNS, ///< Blockers that do not fit on the card under them.
    WITS_FREECELL_TERM_EXCESS,        ///< Ranks by which blockers exceed the lowest card below.
    WITS_FREECELL_TERM_BREAKS,        ///< Cards that do not fit on the card under them.
    WITS_FREECELL_TERM_BURIAL,        ///< Cards above the next card of each suit.
    WITS_FREECELL_TERM_LOW_BASES,     ///< Ranks by which each column's base is below a king.
    WITS_FREECELL_TERM_MIXED_COLUMNS, ///< Columns that hold a blocker.
    WITS_FREECELL_TERM_COLUMNS,       ///< Columns in use.
    WITS_FREECELL_TERM_CELLS,         ///< Cells in use.
    WITS_FREECELL_TERM_CELL_RANKS,    ///< The ranks of the cards in cells.
    WITS_FREECELL_TERM_CRAMP,         ///< 3, 1 or 0, for none, one or more of empty places.
    WITS_FREECELL_TERM_SURPRISE,      ///< How far the moves' logits were below the best ones.
    WITS_FREECELL_TERM_LAST_SURPRISE, ///< The same of the last move alone.
    WITS_FREECELL_TERMS,
} WitsFreecellTerm;

/// Start from `wits_default_freecell_settings`.
typedef struct WitsFreecellSettings {
    /// May be NULL, and must outlive the solver.
    WitsModel *policy;
    /// The states that the policy is asked about. Past them, the search starts again without it,
    /// since a position that is this hard is likely to be lost, and a proof has no use for advice.
    int64_t policy_states;
    /// It gives up after expanding so many states. Each takes about 200 bytes.
    int64_t max_states;
    bool shortens; ///< Whether a solution's detours are cut out.
    /// Whether to try with one cell, then two, and so on, which grades the position.
    bool grades;
    int32_t weights[WITS_FREECELL_TERMS];        ///< From 0 to 10,000.
    int32_t policy_weights[WITS_FREECELL_TERMS]; ///< The same, while the policy guides.
} WitsFreecellSettings;

typedef enum WitsFreecellStatus {
    WITS_FREECELL_SEARCHING,
    WITS_FREECELL_SOLVED,
    WITS_FREECELL_UNSOLVABLE, ///< Proven: every position within reach has been tried.
    WITS_FREECELL_GAVE_UP,
} WitsFreecellStatus;

typedef struct WitsFreecellResult {
    WitsFreecellStatus status;
    const int32_t *moves; ///< The solution, safe moves included. Valid until the next start.
    int32_t move_count;
    /// How many cells the solution may use. With `grades` it is the difficulty: the fewest, from 1,
    /// with which a short search wins.
    int32_t cells;
    int64_t expanded; ///< States whose moves were tried, over all attempts.
    int64_t work;     ///< Units spent so far.
} WitsFreecellResult;

/// A best-first search, whose result does not depend on how its work was sliced.
typedef struct WitsFreecellSolver WitsFreecellSolver;

WITS_API WitsFreecellSettings wits_default_freecell_settings(void);

/// Fails, with the cause, if the policy is not one for FreeCell.
WITS_API WitsStatus wits_freecell_solver_create(const WitsFreecellSettings *settings,
                                                WitsFreecellSolver **solver, WitsError *error);

WITS_API void wits_freecell_solver_destroy(WitsFreecellSolver *solver);

/// Drops the current search and starts another, without doing any of its work.
WITS_API void wits_freecell_solver_start(WitsFreecellSolver *solver, const WitsFreecell *board);

/// Searches on for `work_budget` units of about 50 ns. A slice may overrun by one state, which the
/// next slices repay. After a failure of the policy or of memory, the solver has given up.
WITS_API WitsStatus wits_freecell_solver_step(WitsFreecellSolver *solver, int64_t work_budget,
                                              WitsError *error);

WITS_API WitsFreecellResult wits_freecell_solver_result(const WitsFreecellSolver *solver);

#endif
