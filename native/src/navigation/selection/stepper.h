/// `lrta` for sweeps, where thousands of algorithms make the same trip. It walks exactly as an
/// agent does, but keeps an estimate for every cell of the grid and takes a step with no branch.
#ifndef WITS_SRC_NAVIGATION_SELECTION_STEPPER_H
#define WITS_SRC_NAVIGATION_SELECTION_STEPPER_H

#include "wits/agent.h"

typedef struct Stepper Stepper;

/// Whether the stepper can walk a grid: one of squares that all weigh 1, with no barred edge.
bool wits_stepper_suits(const WitsGrid *grid);

/// Returns NULL when memory runs out. The grid must not change while the stepper lives.
Stepper *wits_stepper_create(const WitsGrid *grid, uint64_t seed);

void wits_stepper_destroy(Stepper *stepper);

/// Sets the trip, whose ends are open and differ. This takes time in proportion to the grid's area.
void wits_stepper_aim(Stepper *stepper, const WitsTrip *trip);

WitsWalk wits_stepper_walk(Stepper *stepper, const WitsAlgorithm *algorithm);

#endif
