#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static bool starts_with_digit(Text text) {
    return text.length && text.start[0] >= '0' && text.start[0] <= '9';
}

static char lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static Text take(Text *text, size_t length) {
    Text taken = {text->start, length};
    text->start += length;
    text->length -= length;
    return taken;
}

static bool take_character(Text *text, char c) {
    return text->length && lower_case(text->start[0]) == c && take(text, 1).length;
}

Text wits_text(const char *string) {
    return (Text){string, strlen(string)};
}

WitsStatus wits_lines_open(Lines *lines, const char *text, size_t length, WitsError *error) {
    *lines = (Lines){{length ? text : "", length}, 0};
    if (length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0)
        take(&lines->rest, 3);
    if (length && memchr(text, 0, length))
        return wits_invalid(error, "the file is binary or UTF-16; save it as UTF-8 text");
    return WITS_OK;
}

bool wits_lines_next(Lines *lines, Text *line) {
    Text *rest = &lines->rest;
    if (!rest->length)
        return false;
    size_t end = 0;
    while (end < rest->length && rest->start[end] != '\n' && rest->start[end] != '\r')
        end++;
    *line = wits_text_trim(take(rest, end));
    take_character(rest, '\r');
    take_character(rest, '\n');
    lines->number++;
    return true;
}

bool wits_lines_next_filled(Lines *lines, Text *line) {
    while (wits_lines_next(lines, line))
        if (line->length)
            return true;
    return false;
}

Text wits_text_trim(Text text) {
    while (text.length && is_blank(text.start[0]))
        take(&text, 1);
    while (text.length && is_blank(text.start[text.length - 1]))
        text.length--;
    return text;
}

Text wits_take_word(Text *text) {
    size_t end = 0;
    while (end < text->length && !is_blank(text->start[end]))
        end++;
    Text word = take(text, end);
    *text = wits_text_trim(*text);
    return word;
}

Text wits_take_last_word(Text *text) {
    size_t start = text->length;
    while (start && !is_blank(text->start[start - 1]))
        start--;
    Text word = *text;
    *text = wits_text_trim(take(&word, start));
    return word;
}

Text wits_take_until(Text *text, char separator) {
    const char *found = memchr(text->start, separator, text->length);
    Text before = take(text, found ? (size_t)(found - text->start) : text->length);
    take(text, found ? 1 : 0);
    return wits_text_trim(before);
}

bool wits_text_is(Text text, const char *word) {
    if (text.length != strlen(word))
        return false;
    for (size_t i = 0; i < text.length; i++)
        if (lower_case(text.start[i]) != lower_case(word[i]))
            return false;
    return true;
}

int32_t wits_text_find(Text text, const char *const *words, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (wits_text_is(text, words[i]))
            return i;
    return -1;
}

/// Removes an exponent such as "e-3" from the start of `text` and returns it, or 0.
static int32_t take_exponent(Text *text) {
    Text rest = *text;
    if (!take_character(&rest, 'e'))
        return 0;
    bool negative = !take_character(&rest, '+') && take_character(&rest, '-');
    int32_t exponent = 0;
    for (; starts_with_digit(rest); *text = rest) {
        int32_t digit = *take(&rest, 1).start - '0';
        exponent = exponent < 1000 ? exponent * 10 + digit : exponent;
    }
    return negative ? -exponent : exponent;
}

// strtod follows the host's locale. This is correctly rounded up to 15 digits and 10^22.
bool wits_take_number(Text *text, double *number) {
    Text rest = *text;
    uint64_t digits = 0;
    int64_t exponent = 0;
    bool any = false, past_point = false;
    while (starts_with_digit(rest) || (!past_point && rest.length && rest.start[0] == '.')) {
        char c = *take(&rest, 1).start;
        if (c == '.') {
            past_point = true;
            continue;
        }
        any = true;
        if (digits < UINT64_MAX / 10 - 1)
            digits = digits * 10 + (uint64_t)(c - '0');
        else
            exponent++;
        exponent -= past_point;
    }
    if (!any)
        return false;
    exponent += take_exponent(&rest);
    double scale = 1;
    for (int64_t i = 0; i < llabs(exponent) && !isinf(scale); i++)
        scale *= 10;
    *number = !digits ? 0 : exponent < 0 ? (double)digits / scale : (double)digits * scale;
    *text = rest;
    return true;
}

bool wits_text_to_number(Text text, double *number) {
    bool negative = !take_character(&text, '+') && take_character(&text, '-');
    if (wits_text_is(text, "inf"))
        *number = INFINITY;
    else if (!wits_take_number(&text, number) || text.length)
        return false;
    *number = negative ? -*number : *number;
    return true;
}

bool wits_text_to_integer(Text text, int32_t *integer) {
    double number;
    if (!wits_text_to_number(text, &number) || number < INT32_MIN || number > INT32_MAX)
        return false;
    *integer = (int32_t)number;
    return *integer == number;
}

void wits_format_number(float number, char *text) {
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, NUMBER_TEXT_SIZE, "%.*g", digits, (double)number);
        char *comma = strchr(text, ',');
        if (comma)
            *comma = '.';
        double read;
        if (wits_text_to_number(wits_text(text), &read) && (float)read == number)
            return;
    }
}

size_t wits_character_size(const char *text, size_t length) {
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80)
        return bytes[0] >= ' ' && bytes[0] != 0x7F;
    size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || size > length)
        return 0;
    uint32_t code = bytes[0] & (0x7Fu >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3Fu);
    }
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest[size] && code <= 0x10FFFF && !surrogate ? size : 0;
}

size_t wits_fitting_length(const char *text, size_t room) {
    size_t length = strlen(text);
    if (length > room)
        for (length = room; length && (text[length] & 0xC0) == 0x80;)
            length--;
    return length;
}

bool wits_text_is_printable(Text text) {
    while (text.length)
        if (!take(&text, wits_character_size(text.start, text.length)).length)
            return false;
    return true;
}

char *wits_text_copy(Text text) {
    char *copy = malloc(text.length + 1);
    if (copy) {
        memcpy(copy, text.start, text.length);
        copy[text.length] = 0;
    }
    return copy;
}
