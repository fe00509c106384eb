/// The sweep's inner loop, for any processor.
#include "games/pentago/sweep.h"

/// Swaps the bits whose indexes differ in the bit `width`; `lower` marks those that lack it.
static inline uint64_t flip(uint64_t bits, int32_t width, uint64_t lower) {
    return (bits & lower) << width | (bits >> width & lower);
}

/// The poses from which one twist leads into `poses`. A twist flips the low bit of a quadrant's
/// turns, and leaves the high bit either way.
static inline Poses one_twist_from(Poses poses) {
    uint64_t fourth = flip(poses.bits[0] | poses.bits[1], 32, 0x00000000FFFFFFFF);
    for (int32_t i = 0; i < 2; i++) {
        uint64_t bits = poses.bits[i];
        poses.bits[i] = fourth | bits | flip(bits, 1, 0x5555555555555555) |
                        flip(bits | flip(bits, 4, 0x0F0F0F0F0F0F0F0F), 2, 0x3333333333333333) |
                        flip(bits | flip(bits, 16, 0x0000FFFF0000FFFF), 8, 0x00FF00FF00FF00FF);
    }
    return poses;
}

void wits_pentago_sweep_row(const Row *row) {
    const uint16_t *successor = row->successors;
    for (int32_t index = 0; index < row->length; index++) {
        uint64_t is_full = row->moves ? 0 : UINT64_MAX;
        Verdict mover = {.holds = {{is_full, is_full}}}, last;
        for (int32_t move = 0; move < row->moves; move++, successor++)
            for (int32_t i = 0; i < 2; i++) {
                mover.wins.bits[i] |= row->later[*successor].wins.bits[i];
                mover.holds.bits[i] |= row->later[*successor].holds.bits[i];
            }
        Pick *pick = pick_of(row, index);
        for (int32_t i = 0; i < 2; i++) {
            uint64_t own = row->twisted_fives.bits[i], other = pick->fives.bits[i];
            last.wins.bits[i] = ~other & (own | ~mover.holds.bits[i]);
            last.holds.bits[i] = own | ~(other | mover.wins.bits[i]);
        }
        last = (Verdict){one_twist_from(last.wins), one_twist_from(last.holds)};
        for (int32_t i = 0; i < 2; i++) {
            last.wins.bits[i] |= row->placed_fives.bits[i];
            last.holds.bits[i] |= row->placed_fives.bits[i];
        }
        *pick->end++ = last;
    }
}
