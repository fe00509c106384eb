/// A number for each cell that has been touched, in memory that follows how many those are.
#ifndef WITS_SRC_NAVIGATION_SEARCH_CELL_TABLE_H
#define WITS_SRC_NAVIGATION_SEARCH_CELL_TABLE_H

#include "navigation/grid/grid.h"

typedef struct CellEntry {
    PackedCell packed; ///< 0 in a free entry.
    int32_t value;
} CellEntry;

/// A hash table with linear probing, at most half full. All zeros is an empty one.
typedef struct CellTable {
    CellEntry *entries;
    int32_t count, capacity;
    int32_t shift;
} CellTable;

/// Makes room to claim `more` cells; false when memory runs out.
bool wits_table_grow(CellTable *table, int32_t more);

void wits_table_free(CellTable *table);

static inline bool table_reserve(CellTable *table, int32_t more) {
    return 2 * ((int64_t)table->count + more) <= table->capacity || wits_table_grow(table, more);
}

static inline uint32_t table_home(const CellTable *table, PackedCell packed) {
    return (uint32_t)(packed * UINT64_C(0x9E3779B97F4A7C15) >> table->shift);
}

/// The entry of a cell, or the free one where it belongs. The table has some capacity.
WITS_INLINE CellEntry *table_probe(const CellTable *table, PackedCell packed) {
    uint32_t at = table_home(table, packed);
    while (table->entries[at].packed != packed && table->entries[at].packed)
        at = (at + 1) & ((uint32_t)table->capacity - 1);
    return &table->entries[at];
}

/// The value of a cell, or 0.
static inline int32_t table_get(const CellTable *table, PackedCell packed) {
    return table->count ? table_probe(table, packed)->value : 0;
}

/// Where the value of a cell is kept; a new one is 0. Room must have been reserved.
WITS_INLINE int32_t *table_claim(CellTable *table, PackedCell packed) {
    CellEntry *entry = table_probe(table, packed);
    table->count += !entry->packed;
    entry->packed = packed;
    return &entry->value;
}

/// Frees a cell's entry and those that crowd it. Doing so for every cell empties the table in a
/// time that follows their number, however large it has grown.
static inline void table_clear_from(CellTable *table, PackedCell packed) {
    for (uint32_t at = table_home(table, packed); table->entries[at].packed; table->count--) {
        table->entries[at] = (CellEntry){0, 0};
        at = (at + 1) & ((uint32_t)table->capacity - 1);
    }
}

#endif
