/// Filling in a WitsError.
#ifndef WITS_SRC_BASE_ERROR_H
#define WITS_SRC_BASE_ERROR_H

#include "wits/base.h"

#ifdef __GNUC__
#define WITS_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define WITS_PRINTF(text, first)
#endif

/// Leaves the calling function with the status of `call` unless that is WITS_OK.
#define WITS_TRY(call)                                                                             \
    do {                                                                                           \
        WitsStatus tried = (call);                                                                 \
        if (tried != WITS_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

/// Writes the message and returns WITS_INVALID.
WitsStatus wits_invalid(WitsError *error, const char *format, ...) WITS_PRINTF(2, 3);

/// Writes the message and returns WITS_NO_MEMORY.
WitsStatus wits_no_memory(WitsError *error);

/// Puts a place, such as "line 3", before the message of a failure, and returns `status`.
WitsStatus wits_locate(WitsStatus status, WitsError *error, const char *format, ...)
    WITS_PRINTF(3, 4);

#endif
