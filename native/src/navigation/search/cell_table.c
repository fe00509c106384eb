#include "navigation/search/cell_table.h"

#include "base/memory.h"

bool wits_table_grow(CellTable *table, int32_t more) {
    int32_t bits = 6;
    while (((int64_t)1 << bits) < 2 * ((int64_t)table->count + more))
        bits++;
    if (bits > 30)
        return false;
    CellTable grown = {wits_allocate((size_t)1 << bits, sizeof(CellEntry)), table->count, 1 << bits,
                       64 - bits};
    if (!grown.entries)
        return false;
    for (int32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].packed)
            *table_probe(&grown, table->entries[i].packed) = table->entries[i];
    free(table->entries);
    *table = grown;
    return true;
}

void wits_table_free(CellTable *table) {
    free(table->entries);
    *table = (CellTable){0};
}
