/// Passing a failure on.
#ifndef WITS_SRC_BASE_ERROR_H
#define WITS_SRC_BASE_ERROR_H

#include "wits/base.h"

/// Leaves the calling function with the status of `call` unless that is WITS_OK.
#define WITS_TRY(call)                                                                             \
    do {                                                                                           \
        WitsStatus tried = (call);                                                                 \
        if (tried != WITS_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

#endif
