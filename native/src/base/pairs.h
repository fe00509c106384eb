/// Two doubles at once. Every x86-64 has SSE2; elsewhere, or with WITS_PORTABLE, plain C gives the
/// same results. No operand is NaN.
#ifndef WITS_SRC_BASE_PAIRS_H
#define WITS_SRC_BASE_PAIRS_H

#include "base/numbers.h"

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(WITS_PORTABLE)
#include <emmintrin.h>

typedef __m128d Pair;

#define make_pair(first, second) _mm_set_pd(second, first)
#define pair_first _mm_cvtsd_f64
#define pair_add _mm_add_pd
#define pair_subtract _mm_sub_pd
#define pair_min _mm_min_pd
#define pair_max _mm_max_pd

WITS_INLINE Pair pair_swap(Pair pair) {
    return _mm_shuffle_pd(pair, pair, 1);
}

/// `value` in each place where a < b, and 0 in the others.
WITS_INLINE Pair pair_if_less(Pair a, Pair b, Pair value) {
    return _mm_and_pd(_mm_cmplt_pd(a, b), value);
}

/// The same, but a tie counts as less in the second place.
WITS_INLINE Pair pair_if_less_or_second_ties(Pair a, Pair b, Pair value) {
    return _mm_and_pd(_mm_move_sd(_mm_cmple_pd(a, b), _mm_cmplt_pd(a, b)), value);
}

/// A bit for each of the eight numbers of four pairs, set where it is at most `limit`'s.
WITS_INLINE uint32_t pairs_at_most(const Pair *pairs, Pair limit) {
    __m128 low = _mm_shuffle_ps(_mm_castpd_ps(_mm_cmple_pd(pairs[0], limit)),
                                _mm_castpd_ps(_mm_cmple_pd(pairs[1], limit)), 0x88);
    __m128 high = _mm_shuffle_ps(_mm_castpd_ps(_mm_cmple_pd(pairs[2], limit)),
                                 _mm_castpd_ps(_mm_cmple_pd(pairs[3], limit)), 0x88);
    return (uint32_t)(_mm_movemask_ps(low) | _mm_movemask_ps(high) << 4);
}

#else

typedef struct Pair {
    double first, second;
} Pair;

WITS_INLINE Pair make_pair(double first, double second) {
    return (Pair){first, second};
}

WITS_INLINE double pair_first(Pair pair) {
    return pair.first;
}

WITS_INLINE Pair pair_add(Pair a, Pair b) {
    return (Pair){a.first + b.first, a.second + b.second};
}

WITS_INLINE Pair pair_subtract(Pair a, Pair b) {
    return (Pair){a.first - b.first, a.second - b.second};
}

WITS_INLINE Pair pair_min(Pair a, Pair b) {
    return (Pair){WITS_MIN(a.first, b.first), WITS_MIN(a.second, b.second)};
}

WITS_INLINE Pair pair_max(Pair a, Pair b) {
    return (Pair){WITS_MAX(a.first, b.first), WITS_MAX(a.second, b.second)};
}

WITS_INLINE Pair pair_swap(Pair pair) {
    return (Pair){pair.second, pair.first};
}

WITS_INLINE Pair pair_if_less(Pair a, Pair b, Pair value) {
    return (Pair){a.first < b.first ? value.first : 0, a.second < b.second ? value.second : 0};
}

WITS_INLINE Pair pair_if_less_or_second_ties(Pair a, Pair b, Pair value) {
    return (Pair){a.first < b.first ? value.first : 0, a.second <= b.second ? value.second : 0};
}

WITS_INLINE uint32_t pairs_at_most(const Pair *pairs, Pair limit) {
    uint32_t bits = 0;
    for (int32_t i = 0; i < 4; i++)
        bits |= (uint32_t)((pairs[i].first <= limit.first) | (pairs[i].second <= limit.second) << 1)
                << 2 * i;
    return bits;
}

#endif

WITS_INLINE Pair pair_of(double value) {
    return make_pair(value, value);
}

/// Puts the lesser in `*a` and the greater in `*b`, place by place.
WITS_INLINE void pair_order(Pair *a, Pair *b) {
    Pair lesser = pair_min(*a, *b);
    *b = pair_max(*a, *b);
    *a = lesser;
}

/// The least of the eight numbers of four pairs, twice.
WITS_INLINE Pair pairs_least(const Pair *pairs) {
    Pair least = pair_min(pair_min(pairs[0], pairs[1]), pair_min(pairs[2], pairs[3]));
    return pair_min(least, pair_swap(least));
}

#endif
