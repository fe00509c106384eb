/// Putting a map's comments back above the lines that they stood above.
#include <stdlib.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "navigation/maps/formats.h"

typedef struct Comment {
    Text text;    ///< One line or more.
    Text subject; ///< Of the line below it.
    bool is_written;
} Comment;

/// The start of a line that says what it is about, and so stays when its values are edited.
static Text subject_of(Text line) {
    Text rest = line, last = wits_take_word(&rest);
    if (wits_text_is(last, "marker") || wits_text_is(last, "barred"))
        return line;
    if (wits_text_is(last, "terrain") || wits_text_is(last, "source"))
        last = wits_take_word(&rest);
    return (Text){line.start, last.length ? (size_t)(last.start - line.start) + last.length : 0};
}

static int compare_subjects(Text a, Text b) {
    int order = memcmp(a.start, b.start, WITS_MIN(a.length, b.length));
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static int by_place(const void *first, const void *second) {
    const Comment *a = first, *b = second;
    return (a->text.start > b->text.start) - (a->text.start < b->text.start);
}

static int by_subject(const void *first, const void *second) {
    int order =
        compare_subjects(((const Comment *)first)->subject, ((const Comment *)second)->subject);
    return order ? order : by_place(first, second);
}

typedef struct Comments {
    Comment *items;
    int32_t count, capacity;
} Comments;

/// False when memory runs out.
static bool list_comments(Text lines, Comments *comments) {
    for (bool is_open = false; lines.length;) {
        Text line = wits_take_until(&lines, '\n');
        bool is_comment = line.length && line.start[0] == '#';
        if (is_comment && !is_open) {
            if (!WITS_RESERVE(comments->items, comments->capacity, comments->count + 1))
                return false;
            comments->items[comments->count++] = (Comment){line, wits_text(""), false};
        } else if (is_open) {
            Comment *last = &comments->items[comments->count - 1];
            if (is_comment)
                last->text.length += 1 + line.length;
            else
                last->subject = subject_of(line);
        }
        is_open = is_comment;
    }
    return true;
}

/// The index of the first comment on a subject, or of the one that would follow it.
static int32_t find_subject(const Comments *comments, Text subject) {
    int32_t low = 0, high = comments->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (compare_subjects(comments->items[middle].subject, subject) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static WitsStatus weave(Text header, Comments *comments, WitsLines *woven, WitsError *error) {
    qsort(comments->items, (size_t)comments->count, sizeof(Comment), by_subject);
    Text line = wits_take_until(&header, '\n');
    for (; header.length; line = wits_take_until(&header, '\n')) {
        Text subject = subject_of(line);
        for (int32_t i = find_subject(comments, subject);
             i < comments->count && !comments->items[i].is_written &&
             !compare_subjects(comments->items[i].subject, subject);
             i++) {
            WITS_TRY(wits_append_line(woven, comments->items[i].text, error));
            comments->items[i].is_written = true;
        }
        WITS_TRY(wits_append_line(woven, line, error));
    }
    qsort(comments->items, (size_t)comments->count, sizeof(Comment), by_place);
    for (int32_t i = 0; i < comments->count; i++)
        if (!comments->items[i].is_written)
            WITS_TRY(wits_append_line(woven, comments->items[i].text, error));
    return wits_append_line(woven, line, error);
}

WitsStatus wits_weave_comments(Text header, WitsLines lines, WitsLines *woven, WitsError *error) {
    Comments comments = {0};
    WitsStatus status =
        !list_comments((Text){lines.text, (size_t)lines.size}, &comments) ? wits_no_memory(error)
        : comments.count ? weave(header, &comments, woven, error)
                         : wits_append_line(woven, (Text){header.start, header.length - 1}, error);
    free(comments.items);
    return status;
}
