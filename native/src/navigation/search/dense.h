/// A* over an array with a place for every cell, and a queue of buckets.
///
/// It is several times as fast as A* over a frontier, and its memory follows the size of the grid.
/// So a grid's own queries use it, and agents do not.
#ifndef WITS_SRC_NAVIGATION_SEARCH_DENSE_H
#define WITS_SRC_NAVIGATION_SEARCH_DENSE_H

#include "navigation/grid/grid.h"
#include "wits/search.h"

/// A cell in the queue. One whose cost has since been beaten is passed over.
typedef struct Entry {
    uint64_t key;
    PackedCell packed;
    int32_t next; ///< In the same list; 0 ends it.
} Entry;

/// The columns of one row in which cells have been expanded.
typedef struct Span {
    int16_t first, last;
} Span;

typedef struct Buckets Buckets;

typedef struct Dense {
    /// For each cell, the inverted bits of its cost. So 0 is unreached, and higher is better.
    uint64_t *keys;
    Span *touched;
    int32_t first_row, last_row;
    int32_t width, height; ///< Of the grid that the arrays were made for.
    Buckets *buckets;
    Entry *entries;
    int32_t entry_count, entry_capacity;
    int32_t free_entries, free_count; ///< A list, and its length.
    bool has_begun, has_taken_goal;
    PackedCell tracing; ///< The cell that tracing will visit next, once the goal's cost is final.
} Dense;

/// Buckets need steps that cost something, and weights within some orders of magnitude.
bool wits_dense_suits(const WitsGrid *grid);

/// As wits_search_advance.
int64_t wits_dense_advance(WitsSearch *search, int64_t ticks);

void wits_dense_free(Dense *dense);

#endif
