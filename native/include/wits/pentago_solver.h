/// Pentago's exact values, for late positions.
///
/// The solver sweeps backward over every way to fill the empty cells, and carries the values of all
/// the ways that the quadrants can lie as one set of bits (after Irving, 2014). Its cost depends on
/// the number of empty cells alone: each one more takes about three times the time and the memory.
#ifndef WITS_PENTAGO_SOLVER_H
#define WITS_PENTAGO_SOLVER_H

#include "wits/pentago.h"

enum {
    WITS_PENTAGO_FEWEST_SOLVED = 18, ///< Stones. With so few, a sweep takes 1 GB.
    WITS_PENTAGO_NO_VALUE = -2,
};

/// Keeps its memory from one sweep to the next.
typedef struct WitsPentagoSolver WitsPentagoSolver;

/// Unless `is_portable`, it uses AVX2 where the processor has it. The values are the same.
WITS_API WitsStatus wits_pentago_solver_create(bool is_portable, WitsPentagoSolver **solver,
                                               WitsError *error);

WITS_API void wits_pentago_solver_destroy(WitsPentagoSolver *solver);

/// Finds how perfect play ends for the player to move: 1 for a win, 0 for a tie and -1 for a loss.
/// Unless `move_values` is NULL, it takes the same for each of the WITS_PENTAGO_MOVES, or
/// WITS_PENTAGO_NO_VALUE for an illegal one.
WITS_API WitsStatus wits_pentago_solve(WitsPentagoSolver *solver, WitsPentago board, int8_t *value,
                                       int8_t *move_values, WitsError *error);

/// Draws `count` relatives of `root`, and finds their values in one sweep. Each is a running game
/// with up to `depth` more stones, and with its quadrants turned at random.
WITS_API WitsStatus wits_pentago_label(WitsPentagoSolver *solver, WitsPentago root, int32_t depth,
                                       WitsRandom *random, int32_t count, WitsPentago *boards,
                                       int8_t *values, WitsError *error);

#endif
