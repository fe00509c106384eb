#include "wits/base.h"

uint64_t wits_random_next(WitsRandom *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
    return bits ^ (bits >> 31);
}

uint32_t wits_random_below(WitsRandom *random, uint32_t bound) {
    return (uint32_t)(((wits_random_next(random) >> 32) * bound) >> 32);
}

double wits_random_fraction(WitsRandom *random) {
    return (double)(wits_random_next(random) >> 11) * 0x1p-53;
}
