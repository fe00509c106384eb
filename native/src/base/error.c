#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

/// Messages quote bad files and may be cut short, yet hosts need them to be valid UTF-8.
static void make_printable(char *message) {
    size_t length = strlen(message);
    for (size_t at = 0; at < length;) {
        size_t size = wits_character_size(message + at, length - at);
        if (size == 0)
            message[at++] = '?';
        at += size;
    }
}

WitsStatus wits_invalid(WitsError *error, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
        make_printable(error->message);
    }
    return WITS_INVALID;
}

WitsStatus wits_no_memory(WitsError *error) {
    wits_invalid(error, "out of memory");
    return WITS_NO_MEMORY;
}

WitsStatus wits_locate(WitsStatus status, WitsError *error, const char *format, ...) {
    if (status != WITS_OK && error) {
        WitsError cause = *error;
        char place[192];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(place, sizeof place, format, arguments);
        va_end(arguments);
        wits_invalid(error, "%s: %s", place, cause.message);
    }
    return status;
}
