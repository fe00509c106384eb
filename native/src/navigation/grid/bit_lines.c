/// Rows or columns of bits.
#include "navigation/grid/bit_lines.h"
#include "base/memory.h"

bool wits_lines_create(BitLines *lines, int32_t line_count, int32_t length) {
    lines->line_count = line_count + 2;
    // A spare solid word stands before and after each line, so that those beside any can be read.
    lines->stride = (length + 2 + 63) / 64 + 1;
    size_t words = (size_t)lines->line_count * (size_t)lines->stride;
    size_t before = ((size_t)lines->line_count + 63) / 64 + 1;
    if (!(lines->outdated.lines = wits_allocate(before + 5 * words, sizeof(uint64_t))))
        return false;
    lines->open = lines->outdated.lines + before;
    for (size_t way = 0; way < 2; way++) {
        lines->stops[way] = memset(lines->open + (1 + way) * words, 0xFF, words * sizeof(uint64_t));
        lines->leads[way] = lines->open + (3 + way) * words;
    }
    return true;
}

void wits_lines_free(BitLines *lines) {
    free(lines->outdated.lines);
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
