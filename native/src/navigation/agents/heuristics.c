/// What the algorithms that learn keep of each cell.
#include "navigation/agents/agent.h"

bool wits_store_heuristic(HeuristicTable *heuristics, PackedCell packed, HeuristicEntry heuristic) {
    if (!table_reserve(&heuristics->table, 1) ||
        !WITS_RESERVE(heuristics->items, heuristics->capacity, heuristics->table.count + 1))
        return false;
    int32_t *number = table_claim(&heuristics->table, packed);
    *number = *number ? *number : heuristics->table.count;
    heuristics->items[*number - 1] = heuristic;
    return true;
}

void wits_clear_heuristics(HeuristicTable *heuristics) {
    wits_table_free(&heuristics->table);
    free(heuristics->items);
    *heuristics = (HeuristicTable){0};
}
