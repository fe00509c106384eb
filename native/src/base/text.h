/// Reading text by lines and words, the same way in every locale.
#ifndef WITS_SRC_BASE_TEXT_H
#define WITS_SRC_BASE_TEXT_H

#include "base/error.h"

/// A stretch of text that someone else owns; it does not end in a zero.
typedef struct Text {
    const char *start;
    size_t length;
} Text;

/// The arguments that print a Text, cut to a readable length, with "%.*s".
#define TEXT_QUOTE(text) (int)((text).length < 60 ? (text).length : 60), (text).start

typedef struct Lines {
    Text rest;
    int32_t number; ///< Of the line last taken, from 1.
} Lines;

enum {
    NUMBER_TEXT_SIZE = 32
};

Text wits_text(const char *string);

/// Skips a byte order mark, and refuses text that is not in an 8-bit encoding.
WitsStatus wits_lines_open(Lines *lines, const char *text, size_t length, WitsError *error);

/// Takes the next line, whichever way it ends, without blanks at its ends. False after the last.
bool wits_lines_next(Lines *lines, Text *line);

/// The same, passing over blank lines.
bool wits_lines_next_filled(Lines *lines, Text *line);

Text wits_text_trim(Text text);

/// Removes the first word from `text` and returns it.
Text wits_take_word(Text *text);

/// Removes the last word from `text` and returns it.
Text wits_take_last_word(Text *text);

/// Removes everything up to and including the first `separator`, and returns what stood before it.
Text wits_take_until(Text *text, char separator);

/// Compares without regard to ASCII letter case.
bool wits_text_is(Text text, const char *word);

/// The index of `text` in `words`, without regard to ASCII letter case, or -1.
int32_t wits_text_find(Text text, const char *const *words, int32_t count);

/// Removes an unsigned decimal number from the start of `text`. False if there is none.
bool wits_take_number(Text *text, double *number);

/// Reads all of `text` as a decimal number with an optional sign, or as "inf".
bool wits_text_to_number(Text text, double *number);

bool wits_text_to_integer(Text text, int32_t *integer);

/// Writes the shortest text that reads back as `number`, in NUMBER_TEXT_SIZE bytes.
void wits_format_number(float number, char *text);

/// The bytes in the UTF-8 character at `text`, or 0 if it is malformed or a control character.
size_t wits_character_size(const char *text, size_t length);

/// Whether the text is UTF-8 without control characters.
bool wits_text_is_printable(Text text);

/// A copy that ends in a zero, or NULL when memory runs out.
char *wits_text_copy(Text text);

#endif
