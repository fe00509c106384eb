/// What every part of Wits shares: statuses, errors, cells and the seeded generator.
///
/// No function of the library aborts, prints or keeps global state. An object is used by one thread
/// at a time, except through `const` pointers, which any number of threads may share.
#ifndef WITS_BASE_H
#define WITS_BASE_H

// The build preprocesses these headers for cffi, which knows the standard types already.
#ifdef WITS_DECLARATIONS_ONLY
#define WITS_API
#else
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#ifdef _WIN32
#define WITS_API __declspec(dllexport)
#else
#define WITS_API __attribute__((visibility("default")))
#endif
#endif

/// How a call ended. After a failure, the objects passed to it are as they were before.
typedef enum WitsStatus {
    WITS_OK,
    WITS_INVALID,     ///< Bad input; the message names the place and the cause.
    WITS_NO_MEMORY,   ///< An allocation failed.
    WITS_UNAVAILABLE, ///< ONNX Runtime could not be opened.
} WitsStatus;

/// Receives the message of a failed call, in UTF-8. Passing NULL discards it.
typedef struct WitsError {
    char message[512];
} WitsError;

/// A cell of a grid. x grows to the right and y downward; both may be negative.
typedef struct WitsCell {
    int32_t x, y;
} WitsCell;

/// A rectangle of cells: its top left cell and its size.
typedef struct WitsRect {
    int32_t x, y, width, height;
} WitsRect;

/// SplitMix64, which gives the same numbers on every platform. Set `state` to a seed.
typedef struct WitsRandom {
    uint64_t state;
} WitsRandom;

/// The next 64 random bits.
WITS_API uint64_t wits_random_next(WitsRandom *random);

/// A whole number from 0 up to, but not including, `bound`.
WITS_API uint32_t wits_random_below(WitsRandom *random, uint32_t bound);

/// A number from 0 up to, but not including, 1.
WITS_API double wits_random_fraction(WitsRandom *random);

/// Frees memory that a function of the library handed over.
WITS_API void wits_free(void *memory);

#endif
