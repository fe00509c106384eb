/// A solution as steps that name cards, not places, so that it survives the removal of a step.
#ifndef WITS_SRC_GAMES_FREECELL_PLAN_H
#define WITS_SRC_GAMES_FREECELL_PLAN_H

#include "games/freecell/board.h"

typedef struct Step {
    uint8_t card;
    uint8_t onto; ///< A card, ON_TABLE, IN_CELL or AT_HOME.
} Step;

/// Every safe move is made before each step, and is no step itself.
typedef struct Plan {
    WitsFreecell start;
    int32_t cells; ///< How many it may use.
    Step *steps;
    int32_t count, capacity;

    // How far shortening has come.
    WitsFreecell board; ///< Before the step `next`.
    int32_t next;
    bool has_shrunk; ///< In this pass over the steps.
} Plan;

/// Call it once the steps are in place.
void wits_plan_rewind(Plan *plan);

/// Tries to do without the next step, and adds the work to `work`. False once no step can go.
bool wits_plan_shorten(Plan *plan, int64_t *work);

/// Writes the moves, safe ones included, and returns their number: at most `count + CARDS`.
int32_t wits_plan_moves(const Plan *plan, int32_t *moves);

#endif
