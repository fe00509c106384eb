/// What the algorithms that learn keep of each cell.
#include "navigation/agents/agent.h"

bool wits_remember(Lessons *lessons, PackedCell packed, Lesson lesson) {
    if (!table_reserve(&lessons->table, 1) ||
        !WITS_RESERVE(lessons->items, lessons->capacity, lessons->table.count + 1))
        return false;
    int32_t *number = table_claim(&lessons->table, packed);
    *number = *number ? *number : lessons->table.count;
    lessons->items[*number - 1] = lesson;
    return true;
}

void wits_forget_lessons(Lessons *lessons) {
    wits_table_free(&lessons->table);
    free(lessons->items);
    *lessons = (Lessons){0};
}
