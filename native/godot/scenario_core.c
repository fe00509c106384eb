/// WitsScenarioCore: takes the values of a scenario's JSON one by one, then builds it.
#include <stdlib.h>

#include "binding.h"

static bool prepare(void *instance) {
    return (((ScenarioCore *)instance)->document = wits_document_create());
}

static void release(void *instance) {
    ScenarioCore *self = instance;
    wits_document_destroy(self->document);
    wits_scenario_destroy(self->scenario);
}

METHOD(ScenarioCore, begin) {
    char *key = gd_utf8(arguments[0]);
    RESULT(bool) = wits_document_begin(self->document, key, ARGUMENT(bool, 1));
    free(key);
}

METHOD(ScenarioCore, end) {
    wits_document_end(self->document);
}

METHOD(ScenarioCore, add) {
    char *key = gd_utf8(arguments[0]);
    GdType type = gd.variant_get_type(arguments[1]);
    GdValue string;
    double number;
    bool flag;
    if (type == GD_BOOL && gd_unwrap(arguments[1], GD_BOOL, &flag)) {
        wits_document_add_flag(self->document, key, flag);
    } else if ((type == GD_INT || type == GD_FLOAT) && gd_unwrap(arguments[1], GD_FLOAT, &number)) {
        wits_document_add_number(self->document, key, number);
    } else if (type != GD_NIL && gd_unwrap(arguments[1], GD_STRING, &string)) {
        char *text = gd_utf8(&string);
        wits_document_add_text(self->document, key, text ? text : "");
        gd_destroy(GD_STRING, &string);
        free(text);
    } else {
        wits_document_add_null(self->document, key);
    }
    free(key);
}

METHOD(ScenarioCore, build) {
    WitsError error;
    answer(result,
           self->scenario ? wits_invalid(&error, "a scenario is built already")
                          : wits_scenario_create(self->document, &self->scenario, &error),
           &error);
    wits_document_destroy(self->document);
    self->document = NULL;
}

/// Takes a map's file. Returns why no battle can begin, or "".
METHOD(ScenarioCore, set_map) {
    WitsError error;
    WitsMap *map = NULL;
    int64_t length;
    const char *text = gd_elements(GD_PACKED_BYTE_ARRAY, arguments[0], &length);
    WitsStatus status =
        self->scenario
            ? wits_locate(wits_map_parse(text, (size_t)length, &map, &error), &error, "map")
            : wits_invalid(&error, "the scenario is invalid");
    status = status == WITS_OK ? wits_scenario_set_map(self->scenario, map, &error) : status;
    answer(result, status == WITS_OK ? wits_scenario_check(self->scenario, &error) : status,
           &error);
    wits_map_destroy(map);
}

METHOD(ScenarioCore, get_flaws) {
    int32_t count = 0;
    const WitsFlaw *flaw = self->scenario ? wits_scenario_flaws(self->scenario, &count) : NULL;
    for (gd_reset(GD_ARRAY, result); count--; flaw++) {
        GdValue entry = gd_empty(GD_DICTIONARY);
        gd_put(&entry, "cell", GD_VECTOR2I, &(WitsCell){flaw->cell.x, flaw->cell.y});
        gd_put_text(&entry, "reason", flaw->reason.message);
        gd_put_bool(&entry, "is_fatal", flaw->is_fatal);
        gd_append(result, GD_DICTIONARY, &entry);
    }
}

static const Method METHODS[] = {
    {"set_map", set_map, GD_STRING, {{"bytes", GD_PACKED_BYTE_ARRAY}}},
    {"get_flaws", get_flaws, GD_ARRAY},
    {"begin", begin, GD_BOOL, {{"key", GD_STRING}, {"is_object", GD_BOOL}}},
    {"end", end, GD_NIL},
    {"add", add, GD_NIL, {{"key", GD_STRING}, {"value", GD_NIL}}},
    {"build", build, GD_STRING},
    {0},
};

const NativeClass SCENARIO_CLASS = {
    "WitsScenarioCore", "RefCounted", sizeof(ScenarioCore), prepare, release,
    {METHODS},          NEVER_LOCKED};
