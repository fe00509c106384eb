#define _POSIX_C_SOURCE 200809L // For nanosleep.
#include "lock.h"

#include <stdbool.h>

#ifdef _WIN32
#include <windows.h>

static uintptr_t this_thread(void) {
    return GetCurrentThreadId();
}

static void give_way(bool sleeps) {
    if (sleeps)
        Sleep(1);
    else
        SwitchToThread();
}
#else
#include <pthread.h>
#include <sched.h>
#include <time.h>

static uintptr_t this_thread(void) {
    return (uintptr_t)pthread_self();
}

static void give_way(bool sleeps) {
    if (sleeps)
        nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
    else
        sched_yield();
}
#endif

enum {
    /// Most calls end within this many yields. A longer one is waited for asleep.
    YIELDS = 2000
};

void lock_take(Lock *lock) {
    uintptr_t thread = this_thread();
    if (atomic_load_explicit(&lock->thread, memory_order_relaxed) != thread) {
        unsigned ticket = atomic_fetch_add_explicit(&lock->next_ticket, 1, memory_order_relaxed);
        for (int64_t waits = 0;
             atomic_load_explicit(&lock->served_ticket, memory_order_acquire) != ticket; waits++)
            give_way(waits > YIELDS);
        atomic_store_explicit(&lock->thread, thread, memory_order_relaxed);
    }
    lock->depth++;
}

void lock_release(Lock *lock) {
    if (--lock->depth)
        return;
    unsigned ticket = atomic_load_explicit(&lock->served_ticket, memory_order_relaxed);
    atomic_store_explicit(&lock->thread, 0, memory_order_relaxed);
    atomic_store_explicit(&lock->served_ticket, ticket + 1, memory_order_release);
}
