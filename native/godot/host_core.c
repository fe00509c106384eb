/// WitsHostCore: passes the library's questions about a game to the script that extends it.
///
/// Each of the script's methods takes a packed state, an action and a seed. It returns an Array of
/// what is asked for, or a String that says what went wrong.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game_core.h"

/// Copies a String, cut to fit at the end of a character.
static void copy_text(char *text, size_t size, const void *string) {
    char *whole = gd_utf8(string);
    const char *source = whole ? whole : "";
    snprintf(text, size, "%.*s", (int)wits_fitting_length(source, size - 1), source);
    free(whole);
}

static WitsStatus read_reply(const GdValue *reply, const GdType *types, GdValue *values,
                             int32_t count, WitsError *error) {
    GdValue items;
    if (gd.variant_get_type(reply) == GD_STRING && gd_unwrap(reply, GD_STRING, &items)) {
        WitsError cause;
        copy_text(cause.message, sizeof cause.message, &items);
        gd_destroy(GD_STRING, &items);
        return wits_invalid(error, "%s", cause.message);
    }
    int32_t read = 0;
    if (gd_unwrap(reply, GD_ARRAY, &items)) {
        while (gd_size(GD_ARRAY, &items) == count && read < count &&
               gd_unwrap(gd.array_operator_index_const(&items, read), types[read], &values[read]))
            read++;
        gd_destroy(GD_ARRAY, &items);
    }
    if (read == count)
        return WITS_OK;
    while (read--)
        gd_destroy(types[read], &values[read]);
    return wits_invalid(error, "its rules gave an answer of the wrong type");
}

/// After a success, `values` hold one of each of `types`, to be destroyed.
static WitsStatus ask(HostCore *self, const GdValue *method, const WitsQuestion *question,
                      const GdType *types, GdValue *values, int32_t count, WitsError *error) {
    GdValue bytes = gd_empty(GD_PACKED_BYTE_ARRAY), reply;
    gd_pack_copy(GD_PACKED_BYTE_ARRAY, &bytes, (int64_t)question->size, question->bytes,
                 question->size);
    GdValue state = gd_variant(GD_PACKED_BYTE_ARRAY, &bytes),
            action = gd_variant(GD_INT, &(int64_t){question->action}),
            seed = gd_variant(GD_INT, &question->seed);
    gd.object_call_script_method(self->instance.object, method,
                                 (const void *[]){&state, &action, &seed}, 3, &reply,
                                 &(GdCallError){0});
    WitsStatus status = read_reply(&reply, types, values, count, error);
    gd.variant_destroy(&reply);
    gd.variant_destroy(&state);
    gd_destroy(GD_PACKED_BYTE_ARRAY, &bytes);
    return status;
}

static WitsStatus ask_for_one(HostCore *self, const char *method, const WitsQuestion *question,
                              GdType type, GdValue *value, WitsError *error) {
    GdValue name = gd_string_name(method);
    WitsStatus status = ask(self, &name, question, &type, value, 1, error);
    gd_destroy(GD_STRING_NAME, &name);
    return status;
}

static double number_in(const GdValue *value) {
    double number;
    memcpy(&number, value, sizeof number);
    return number;
}

static void forget_answer(HostCore *self) {
    gd_destroy(GD_PACKED_BYTE_ARRAY, &self->bytes);
    gd_destroy(GD_PACKED_INT32_ARRAY, &self->actions);
}

static WitsStatus advance(WitsHost *host, const WitsQuestion *question, WitsAnswer *answer,
                          WitsError *error) {
    enum {
        BYTES,
        ACTIONS,
        PLAYER,
        WINNER,
        SCORE,
        ESTIMATE,
        DISTANCE,
        FIELDS
    };
    static const GdType types[FIELDS] = {
        GD_PACKED_BYTE_ARRAY, GD_PACKED_INT32_ARRAY, GD_INT, GD_INT, GD_FLOAT, GD_FLOAT, GD_FLOAT};
    HostCore *self = host->context;
    GdValue values[FIELDS];
    int64_t size, count;
    WITS_TRY(ask(self, &self->advance_name, question, types, values, FIELDS, error));
    forget_answer(self);
    self->bytes = values[BYTES];
    self->actions = values[ACTIONS];
    answer->bytes = gd_elements(GD_PACKED_BYTE_ARRAY, &self->bytes, &size);
    answer->actions = gd_elements(GD_PACKED_INT32_ARRAY, &self->actions, &count);
    answer->size = (size_t)size;
    answer->action_count = (int32_t)WITS_MIN(count, INT32_MAX);
    Arguments players = (const void *[]){&values[PLAYER], &values[WINNER]};
    answer->outcome =
        (WitsOutcome){small_int(players, 0), small_int(players, 1), number_in(&values[SCORE])};
    answer->estimate = number_in(&values[ESTIMATE]);
    answer->distance = number_in(&values[DISTANCE]);
    return WITS_OK;
}

static WitsStatus observe(WitsHost *host, const WitsQuestion *question, float *numbers,
                          WitsError *error) {
    const int32_t *shape = host->rules.observation_shape;
    int32_t wanted = shape[0] * shape[1] * shape[2];
    GdValue array;
    int64_t count;
    WITS_TRY(
        ask_for_one(host->context, "_observe", question, GD_PACKED_FLOAT32_ARRAY, &array, error));
    const float *given = gd_elements(GD_PACKED_FLOAT32_ARRAY, &array, &count);
    if (given && count == wanted)
        memcpy(numbers, given, (size_t)count * sizeof *numbers);
    gd_destroy(GD_PACKED_FLOAT32_ARRAY, &array);
    if (count != wanted)
        return wits_invalid(error, "_observe gave %lld numbers, but observation_shape holds %d",
                            (long long)count, wanted);
    return WITS_OK;
}

static WitsStatus name_action(WitsHost *host, const WitsQuestion *question, char *name,
                              WitsError *error) {
    GdValue string;
    WITS_TRY(ask_for_one(host->context, "_name_action", question, GD_STRING, &string, error));
    copy_text(name, WITS_GAME_TEXT, &string);
    gd_destroy(GD_STRING, &string);
    return WITS_OK;
}

static bool prepare(void *instance) {
    HostCore *self = instance;
    self->host = (WitsHost){
        .context = self, .advance = advance, .observe = observe, .name_action = name_action};
    self->advance_name = gd_string_name("_advance");
    self->bytes = gd_empty(GD_PACKED_BYTE_ARRAY);
    self->actions = gd_empty(GD_PACKED_INT32_ARRAY);
    return true;
}

static void release(void *instance) {
    forget_answer(instance);
    gd_destroy(GD_STRING_NAME, &((HostCore *)instance)->advance_name);
}

/// `sizes` are the version, the players, the actions, the observation's shape and a step's work.
/// Only the first call counts, since games rely on it.
METHOD(HostCore, describe) {
    int64_t count;
    const int32_t *sizes = gd_elements(GD_PACKED_INT32_ARRAY, arguments[2], &count);
    WitsRules *rules = &self->host.rules;
    if (rules->name[0] || count != 7)
        return;
    *rules = (WitsRules){.version = sizes[0],
                         .player_count = sizes[1],
                         .action_count = sizes[2],
                         .observation_shape = {sizes[3], sizes[4], sizes[5]},
                         .step_work = sizes[6]};
    copy_text(rules->name, sizeof rules->name, arguments[0]);
    copy_text(rules->schema, sizeof rules->schema, arguments[1]);
    self->host.has_chance = ARGUMENT(bool, 3);
}

static const Method METHODS[] = {
    {"describe",
     describe,
     GD_NIL,
     {{"name", GD_STRING},
      {"schema", GD_STRING},
      {"sizes", GD_PACKED_INT32_ARRAY},
      {"has_chance", GD_BOOL}}},
    {0},
};

const NativeClass HOST_CLASS = {"WitsHostCore", "RefCounted", sizeof(HostCore), prepare,
                                release,        {METHODS},    LOCKED_AS_RULES};
