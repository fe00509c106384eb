/// The solver's backward sweep.
///
/// A stone stays in its quadrant however that turns, so a position below the root is a filling of
/// the root's empty cells, seen in a pose: the clockwise turns of each quadrant, two bits each.
/// Every move turns one quadrant once, so at each depth only the 128 poses whose turns add up to
/// that depth's parity arise. Sets of the root's empty cells are "picks", with one bit a cell.
#ifndef WITS_SRC_GAMES_PENTAGO_SWEEP_H
#define WITS_SRC_GAMES_PENTAGO_SWEEP_H

#include "games/pentago/board.h"
#include "wits/pentago_solver.h"

enum {
    MOST_EMPTY = WITS_PENTAGO_CELLS - WITS_PENTAGO_FEWEST_SOLVED,
    POSES = 256,
};

/// A set of the poses of one parity. A pose is bit `pose >> 1`: the parity implies the rest.
typedef struct Poses {
    uint64_t bits[2];
} Poses;

/// The poses in which a player wins, and those in which it at least ties.
typedef struct Verdict {
    Poses wins, holds;
} Verdict;

/// A choice of the mover's new stones, during one slice.
typedef struct Pick {
    Poses fives;  ///< Where they make five.
    Verdict *end; ///< Where its row of the slice goes on.
} Pick;

/// The fillings of one depth in which the player who has just moved has the same new stones.
typedef struct Row {
    int32_t length; ///< The ways to choose the mover's new stones among the cells left.
    /// Those ways, as picks of the cells left, in rising order.
    const uint32_t *choices;
    /// `low[choice % 64] | high[choice / 64]` is that choice as a pick of the root's cells.
    const uint32_t *low, *high;
    const uint16_t *ranks; ///< Of each pick, among those of its size.
    Pick *picks;           ///< By rank.
    int32_t moves;         ///< Empty cells at this depth.
    /// For each choice, `moves` indexes into `later`, which holds what placing a stone comes to.
    const uint16_t *successors;
    const Verdict *later;
    /// Where the player who has just moved has five: after its twist, and before it.
    Poses twisted_fives, placed_fives;
} Row;

static inline Pick *pick_of(const Row *row, int32_t index) {
    uint32_t choice = row->choices[index];
    return &row->picks[row->ranks[row->low[choice % 64] | row->high[choice / 64]]];
}

/// Appends to each pick's row what placing the last stone came to, for the player who placed it.
typedef void SweepRow(const Row *row);

SweepRow wits_pentago_sweep_row;

/// The same, or its equal in this processor's vector instructions.
SweepRow *wits_pentago_fastest_sweep(void);

/// Those of `cells` that are `among` some others, as a pick of those others.
uint32_t wits_pentago_pick(uint64_t cells, uint64_t among);

static inline int32_t parity_of(int32_t pose) {
    return (pose ^ pose >> 2 ^ pose >> 4 ^ pose >> 6) & 1;
}

static inline uint64_t in_pose(const Turned *turned, int32_t pose) {
    uint64_t cells = 0;
    for (int32_t quadrant = 0; quadrant < QUADRANTS; quadrant++)
        cells |= turned->by_turns[pose >> 2 * quadrant & 3] & quadrant_cells(quadrant);
    return cells;
}

/// A running game whose value is wanted: a filling, in a pose of the right parity.
typedef struct Question {
    uint32_t picks[2]; ///< The new stones of X and of O.
    int32_t depth;     ///< How many they are.
    int32_t pose;
    int8_t *answer;
} Question;

/// Answers the questions about a root of at most MOST_EMPTY empty cells.
WitsStatus wits_pentago_sweep(WitsPentagoSolver *solver, WitsPentago root,
                              const Question *questions, int32_t count, WitsError *error);

#endif
