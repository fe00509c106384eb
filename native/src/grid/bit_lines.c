/// Rows or columns of bits, with the places where jump point search must stop kept beside them.
#include "base/memory.h"
#include "grid/grid.h"

bool wits_lines_create(BitLines *lines, int32_t line_count, int32_t length) {
    lines->line_count = line_count + 2;
    // A spare solid word ends each line, so that the word before or after any other can be read.
    lines->stride = (length + 2 + 63) / 64 + 1;
    size_t words = (size_t)lines->line_count * (size_t)lines->stride;
    lines->open = wits_allocate(3 * words, sizeof(uint64_t));
    if (!lines->open)
        return false;
    lines->stops[0] = lines->open + words;
    lines->stops[1] = lines->open + 2 * words;
    memset(lines->stops[0], 0xFF, 2 * words * sizeof(uint64_t));
    return true;
}

void wits_lines_fill(BitLines *lines, int32_t line, int32_t first, int32_t last, bool open) {
    uint64_t *words = lines->open + line * lines->stride;
    for (int32_t word = first >> 6; word <= last >> 6; word++) {
        uint64_t bits = word_span(word, first, last);
        words[word] = open ? words[word] | bits : words[word] & ~bits;
    }
}

int32_t wits_lines_count_open(const BitLines *lines, int32_t line, int32_t first, int32_t last) {
    const uint64_t *words = lines->open + line * lines->stride;
    int32_t count = 0;
    for (int32_t word = first >> 6; word <= last >> 6; word++)
        count += wits_bit_count(words[word] & word_span(word, first, last));
    return count;
}

// A scan stops where a wall beside it ends: at the first cell past the wall or, if steps cut
// corners, at the last cell along it.
WITS_INLINE void refresh_word(BitLines lines, int32_t at) {
    uint64_t forward = ~lines.open[at], backward = forward;
    for (int32_t side = -1; side <= 1; side += 2) {
        int32_t beside_at = at + side * lines.stride;
        uint64_t beside = lines.open[beside_at];
        uint64_t before = beside << 1 | (beside_at ? lines.open[beside_at - 1] >> 63 : 0);
        uint64_t after = beside >> 1 | lines.open[beside_at + 1] << 63;
        forward |= lines.cuts_corners ? after & ~beside : beside & ~before;
        backward |= lines.cuts_corners ? before & ~beside : beside & ~after;
    }
    lines.stops[0][at] = forward;
    lines.stops[1][at] = backward;
}

void wits_lines_refresh(BitLines *lines, int32_t first_line, int32_t last_line, int32_t first,
                        int32_t last) {
    first_line = WITS_MAX(first_line - 1, 1);
    last_line = WITS_MIN(last_line + 1, lines->line_count - 2);
    for (int32_t word = (first - 1) >> 6; word <= (last + 1) >> 6; word++)
        for (int32_t line = first_line; line <= last_line; line++)
            refresh_word(*lines, line * lines->stride + word);
}
