/// Counting work.
#ifndef WITS_SRC_NAVIGATION_GRID_TICKS_H
#define WITS_SRC_NAVIGATION_GRID_TICKS_H

#include "navigation/grid/packed_cell.h"

/// Work is counted in ticks, so that acts cheaper than an A* expansion can be charged.
enum {
    TICKS_PER_UNIT = 16
};

/// Pays for an act that cannot be split out of `*savings` and `*ticks`. If they fall short, it
/// saves all the ticks and returns false.
static inline bool pay_in_parts(int64_t price, int64_t *savings, int64_t *ticks) {
    int64_t paid = WITS_MIN(WITS_MAX(price - *savings, 0), *ticks);
    bool is_paid = *savings + paid >= price;
    *ticks -= paid;
    *savings += paid - (is_paid ? price : 0);
    return is_paid;
}

#endif
