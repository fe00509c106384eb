/// Lists, ids and references to them.
#include "battles/scenario/reading.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    MAX_ID_BYTES = 63,
};

WitsStatus wits_check_labels(const Value *object, WitsError *error) {
    WITS_TRY(wits_expect(wits_member(object, "name"), VALUE_TEXT, error));
    WITS_TRY(wits_expect(wits_member(object, "role"), VALUE_TEXT, error));
    return wits_expect(wits_member(object, "description"), VALUE_TEXT, error);
}

WitsStatus wits_check_list(const Value *list, int32_t least, int32_t limit, WitsError *error) {
    WITS_TRY(wits_expect(list, VALUE_LIST, error));
    if (list && list->count > limit)
        return WITS_REFUSE(list, error, "%d entries are past the limit of %d", list->count, limit);
    if (list && list->count < least)
        return WITS_REFUSE(list, error, "needs at least %d, but has %d", least, list->count);
    return WITS_OK;
}

static WitsStatus add_name(const Value *id, Names *names, WitsError *error) {
    WITS_TRY(wits_expect(id, VALUE_TEXT, error));
    Text text = wits_text(id->text);
    if (!text.length || text.length > MAX_ID_BYTES || !wits_text_is_printable(text) ||
        wits_text_trim(text).length != text.length)
        return WITS_REFUSE(id, error, "an id is 1 to %d bytes of text, with no space at either end",
                           MAX_ID_BYTES);
    if (wits_find_name(names, text.start, text.length) >= 0)
        return WITS_REFUSE(id, error, "the id '%s' is used twice", id->text);
    if (!(names->ids[names->count] = wits_text_copy(text)))
        return wits_no_memory(error);
    int32_t rank = wits_rank_name(names, text.start, text.length), *place = names->order + rank;
    memmove(place + 1, place, (size_t)(names->count - rank) * sizeof *place);
    *place = names->count++;
    return WITS_OK;
}

WitsStatus wits_read_names(const Value *list, bool of_objects, int32_t limit, Names *names,
                           WitsError *error) {
    WITS_TRY(wits_check_list(list, 0, limit, error));
    size_t count = list ? (size_t)list->count : 0;
    if (!(names->ids = wits_allocate(count, sizeof *names->ids)) ||
        !(names->order = wits_allocate(count, sizeof *names->order)))
        return wits_no_memory(error);
    FOR_EACH_MEMBER(entry, list) {
        WITS_TRY(wits_expect(entry, of_objects ? VALUE_OBJECT : VALUE_TEXT, error));
        const Value *id = of_objects ? wits_member(entry, "id") : entry;
        if (!id)
            return WITS_REFUSE(entry, error, "the field 'id' is missing");
        WITS_TRY(add_name(id, names, error));
        WITS_TRY(wits_check_labels(entry, error));
    }
    return WITS_OK;
}

WitsStatus wits_look_up(const Value *place, const char *id, const Names *names, const char *what,
                        int32_t *index, WitsError *error) {
    *index = wits_find_name(names, id, strlen(id));
    return *index < 0 ? WITS_REFUSE(place, error, "there is no %s '%.60s'", what, id) : WITS_OK;
}

WitsStatus wits_read_reference(const Value *value, const Names *names, const char *what,
                               int32_t *index, WitsError *error) {
    *index = -1;
    WITS_TRY(wits_expect(value, VALUE_TEXT, error));
    return value ? wits_look_up(value, value->text, names, what, index, error) : WITS_OK;
}

WitsStatus wits_read_references(const Value *value, const Names *names, const char *what,
                                IndexList *list, WitsError *error) {
    bool single = value && value->kind == VALUE_TEXT;
    if (!single)
        WITS_TRY(wits_expect(value, VALUE_LIST, error));
    if (!(list->items = wits_allocate((size_t)names->count + 1, sizeof *list->items)))
        return wits_no_memory(error);
    if (single)
        return wits_read_reference(value, names, what, &list->items[list->count++], error);
    bool is_listed[WITS_MAX_SKILLS] = {false}; // No list of names is longer.
    FOR_EACH_MEMBER(entry, value) {
        int32_t index;
        WITS_TRY(wits_read_reference(entry, names, what, &index, error));
        if (is_listed[index])
            return WITS_REFUSE(entry, error, "'%s' is listed twice", entry->text);
        is_listed[list->items[list->count++] = index] = true;
    }
    return WITS_OK;
}
