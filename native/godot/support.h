/// The binding's shorthand for failures, arrays and bounds.
#ifndef WITS_GODOT_SUPPORT_H
#define WITS_GODOT_SUPPORT_H

#include <stdlib.h>
#include <string.h>

#include "wits/base.h"

/// Leaves the calling function with the status of `call` unless that is WITS_OK.
#define WITS_TRY(call)                                                                             \
    do {                                                                                           \
        WitsStatus tried = (call);                                                                 \
        if (tried != WITS_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

#define WITS_COUNT(array) ((int32_t)(sizeof(array) / sizeof(array)[0]))

/// Makes room for `needed` items in the array `items`, which has room for `capacity`.
#define WITS_RESERVE(items, capacity, needed)                                                      \
    ((needed) <= (capacity) || wits_grow(&(items), &(capacity), (needed), sizeof *(items)))

#define WITS_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WITS_MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
