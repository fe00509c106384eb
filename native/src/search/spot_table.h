/// A number for each spot that has been touched, in memory that follows how many those are.
#ifndef WITS_SRC_SEARCH_SPOT_TABLE_H
#define WITS_SRC_SEARCH_SPOT_TABLE_H

#include "grid/grid.h"

typedef struct SpotEntry {
    Spot spot; ///< 0 in a free entry.
    int32_t value;
} SpotEntry;

/// A hash table with linear probing, at most half full. All zeros is an empty one.
typedef struct SpotTable {
    SpotEntry *entries;
    int32_t count, capacity;
    int32_t shift;
} SpotTable;

/// Makes room to claim `more` spots; false when memory runs out.
bool wits_table_grow(SpotTable *table, int32_t more);

void wits_table_free(SpotTable *table);

static inline bool table_reserve(SpotTable *table, int32_t more) {
    return 2 * ((int64_t)table->count + more) <= table->capacity || wits_table_grow(table, more);
}

static inline uint32_t table_home(const SpotTable *table, Spot spot) {
    return (uint32_t)(spot * UINT64_C(0x9E3779B97F4A7C15) >> table->shift);
}

/// The entry of a spot, or the free one where it belongs. The table has some capacity.
WITS_INLINE SpotEntry *table_probe(const SpotTable *table, Spot spot) {
    uint32_t at = table_home(table, spot);
    while (table->entries[at].spot != spot && table->entries[at].spot)
        at = (at + 1) & ((uint32_t)table->capacity - 1);
    return &table->entries[at];
}

/// The value of a spot, or 0.
static inline int32_t table_get(const SpotTable *table, Spot spot) {
    return table->count ? table_probe(table, spot)->value : 0;
}

/// Where the value of a spot is kept; a new one is 0. Room must have been reserved.
WITS_INLINE int32_t *table_claim(SpotTable *table, Spot spot) {
    SpotEntry *entry = table_probe(table, spot);
    table->count += !entry->spot;
    entry->spot = spot;
    return &entry->value;
}

/// Frees a spot's entry and those that crowd it. Doing so for every spot empties the table in a
/// time that follows their number, however large it has grown.
static inline void table_clear_from(SpotTable *table, Spot spot) {
    for (uint32_t at = table_home(table, spot); table->entries[at].spot; table->count--) {
        table->entries[at] = (SpotEntry){0, 0};
        at = (at + 1) & ((uint32_t)table->capacity - 1);
    }
}

#endif
