/// Arrays that grow.
#ifndef WITS_SRC_BASE_MEMORY_H
#define WITS_SRC_BASE_MEMORY_H

#include "wits/base.h"

#define WITS_COUNT(array) ((int32_t)(sizeof(array) / sizeof(array)[0]))

/// Makes room for `needed` items in the array `items`, which has room for `capacity`. Gives false,
/// and leaves the array as it was, when memory runs out.
#define WITS_RESERVE(items, capacity, needed)                                                      \
    ((needed) <= (capacity) || wits_grow(&(items), &(capacity), (needed), sizeof *(items)))

bool wits_grow(void *items_address, int32_t *capacity, int64_t needed, size_t item_size);

/// Zeroed memory for `count` items. Unlike calloc, it gives NULL only on failure.
void *wits_allocate(size_t count, size_t item_size);

#endif
