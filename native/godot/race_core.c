/// WitsRaceCore: adding agents, and moving them a tick at a time.
#include "race_core.h"

static bool prepare(void *instance) {
    RaceCore *self = instance;
    return (self->race = wits_race_create()) &&
           (self->search = wits_search_create(wits_race_grid(self->race)));
}

static void release(void *instance) {
    RaceCore *self = instance;
    wits_search_destroy(self->search);
    wits_race_destroy(self->race);
}

WitsStatus race_algorithm(const void *string, WitsAlgorithm *algorithm, WitsError *error) {
    char *text = gd_utf8(string);
    WitsStatus status = text ? wits_algorithm_parse(text, algorithm, error) : wits_no_memory(error);
    free(text);
    return status;
}

static const WitsMap *map_in(const void *variant) {
    WitsError error;
    const MapCore *core = instance_of(variant, &MAP_CLASS);
    if (!core)
        succeeded(wits_invalid(&error, "a race needs a WitsMapCore"), &error);
    return core ? core->map : NULL;
}

METHOD(RaceCore, reset) {
    WitsError error;
    const WitsMap *map = map_in(arguments[0]);
    if (map)
        succeeded(wits_race_reset(self->race, map, &error), &error);
}

METHOD(RaceCore, edit_map) {
    WitsError error;
    const WitsMap *map = map_in(arguments[0]);
    if (map)
        succeeded(wits_race_edit_map(self->race, map, &error), &error);
}

/// Returns the agent's number, or -1.
METHOD(RaceCore, add) {
    WitsError error;
    int32_t number = -1;
    WitsRaceEntry entry = {.lane = small_int(arguments, 0),
                           .start = ARGUMENT(WitsCell, 2),
                           .goal = ARGUMENT(WitsCell, 3),
                           .is_scripted = ARGUMENT(bool, 4)};
    if (succeeded(race_algorithm(arguments[1], &entry.algorithm, &error), &error))
        succeeded(wits_race_add(self->race, &entry, &number, &error), &error);
    RESULT(int64_t) = number;
}

/// Takes x and y of each cell in turn.
METHOD(RaceCore, extend_script) {
    WitsError error;
    int64_t count;
    const WitsCell *cells = gd_elements(GD_PACKED_INT32_ARRAY, arguments[1], &count);
    succeeded(wits_race_extend_script(self->race, small_int(arguments, 0), cells,
                                      (int32_t)(count / 2), &error),
              &error);
}

METHOD(RaceCore, retire) {
    WitsError error;
    succeeded(wits_race_retire(self->race, small_int(arguments, 0), &error), &error);
}

METHOD(RaceCore, step) {
    RESULT(int64_t) = wits_race_step(self->race, small_int(arguments, 0), small_int(arguments, 1));
}

METHOD(RaceCore, can_step) {
    RESULT(bool) = wits_race_can_step(self->race);
}

// clang-format off
static const Method METHODS[] = {
    {"reset", reset, GD_NIL, {{"map", GD_NIL}}},
    {"edit_map", edit_map, GD_NIL, {{"map", GD_NIL}}},
    {"add", add, GD_INT, {{"lane", GD_INT}, {"algorithm", GD_STRING}, {"start", GD_VECTOR2I}, {"goal", GD_VECTOR2I}, {"is_scripted", GD_BOOL, DEFAULT_FALSE}}},
    {"extend_script", extend_script, GD_NIL, {{"walker", GD_INT}, {"cells", GD_PACKED_INT32_ARRAY}}},
    {"retire", retire, GD_NIL, {{"walker", GD_INT}}},
    {"step", step, GD_INT, {{"ticks", GD_INT}, {"work_per_move", GD_INT}}},
    {"can_step", can_step, GD_BOOL},
    {0},
};
// clang-format on

const NativeClass RACE_CLASS = {"WitsRaceCore", "RefCounted", sizeof(RaceCore),
                                prepare,        release,      {METHODS, RACE_VIEW_METHODS}};
