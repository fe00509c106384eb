/// A lock that its holder may take again, and that serves threads in the order they came.
///
/// With the system's mutex, a worker that makes one query after another takes it back each time
/// before the main thread has woken, and the game stands still.
#ifndef WITS_GODOT_LOCK_H
#define WITS_GODOT_LOCK_H

#include <stdatomic.h>
#include <stdint.h>

/// Zeroed, it is free.
typedef struct Lock {
    atomic_uint next_ticket, served_ticket;
    _Atomic uintptr_t thread; ///< That holds it, or 0.
    int32_t depth;
} Lock;

void lock_take(Lock *lock);

void lock_release(Lock *lock);

#endif
