/// WitsRaceCore: adding walkers, and moving them a tick at a time.
#include "race_core.h"

#include <stdlib.h>

static bool prepare(void *instance) {
    RaceCore *self = instance;
    return wits_grid_create((WitsRect){0, 0, 0, 0}, &self->grid, NULL) == WITS_OK &&
           (self->search = wits_search_create(self->grid));
}

static void drop_walkers(RaceCore *self) {
    while (self->walker_count) {
        Walker *walker = &self->walkers[--self->walker_count];
        wits_agent_destroy(walker->agent);
        free(walker->trail.items);
        free(walker->script.items);
    }
}

static void release(void *instance) {
    RaceCore *self = instance;
    drop_walkers(self);
    free(self->walkers);
    wits_search_destroy(self->search);
    wits_grid_destroy(self->grid);
}

Walker *race_walker(RaceCore *self, Arguments arguments, int32_t index) {
    WitsError error;
    int32_t number = small_int(arguments, index);
    if (number >= 0 && number < self->walker_count)
        return &self->walkers[number];
    succeeded(wits_invalid(&error, "there is no walker %d", number), &error);
    return NULL;
}

WitsStatus race_algorithm(const void *string, WitsAlgorithm *algorithm, WitsError *error) {
    char *text = gd_utf8(string);
    WitsStatus status = text ? wits_algorithm_parse(text, algorithm, error) : wits_no_memory(error);
    free(text);
    return status;
}

static bool append_to_trail(Cells *cells, WitsCell cell) {
    if (!WITS_RESERVE(cells->items, cells->capacity, cells->count + 1))
        return false;
    cells->items[cells->count++] = cell;
    return true;
}

static WitsStatus apply_map(RaceCore *self, const void *variant, bool afresh, WitsError *error) {
    const MapCore *core = instance_of(variant, &MAP_CLASS);
    if (!core)
        return wits_invalid(error, "a race needs a WitsMapCore");
    WITS_TRY((afresh ? wits_map_to_grid : wits_map_update_grid)(core->map, self->grid, error));
    return wits_grid_update_regions(self->grid, error);
}

/// Drops every walker, and starts again on a map.
METHOD(RaceCore, reset) {
    WitsError error;
    drop_walkers(self);
    succeeded(apply_map(self, arguments[0], true, &error), &error);
}

/// Changes the map under the walkers.
METHOD(RaceCore, edit_map) {
    WitsError error;
    succeeded(apply_map(self, arguments[0], false, &error), &error);
}

static WitsStatus add_walker(RaceCore *self, Arguments arguments, WitsError *error) {
    WitsAlgorithm algorithm;
    Walker walker = {.lane = small_int(arguments, 0), .is_scripted = ARGUMENT(bool, 4)};
    WITS_TRY(race_algorithm(arguments[1], &algorithm, error));
    if (!WITS_RESERVE(self->walkers, self->walker_capacity, self->walker_count + 1) ||
        !(walker.agent = wits_agent_create(self->grid)) ||
        !append_to_trail(&walker.trail, ARGUMENT(WitsCell, 2))) {
        wits_agent_destroy(walker.agent);
        return wits_no_memory(error);
    }
    wits_agent_keep_knowledge(walker.agent);
    walker.walk =
        wits_agent_send(walker.agent, &algorithm, ARGUMENT(WitsCell, 2), ARGUMENT(WitsCell, 3), 0);
    self->walkers[self->walker_count++] = walker;
    return WITS_OK;
}

/// Returns the walker's number, or -1. A scripted one makes only the moves of `extend_script`.
METHOD(RaceCore, add) {
    WitsError error;
    bool added = succeeded(add_walker(self, arguments, &error), &error);
    RESULT(int64_t) = added ? self->walker_count - 1 : -1;
}

/// Takes x and y, in turn, of the cell after each further tick.
METHOD(RaceCore, extend_script) {
    int64_t count;
    Walker *walker = race_walker(self, arguments, 0);
    const int32_t *numbers = gd_elements(GD_PACKED_INT32_ARRAY, arguments[1], &count);
    for (int64_t i = 0; walker && i + 1 < count; i += 2)
        if (!append_to_trail(&walker->script, (WitsCell){numbers[i], numbers[i + 1]}))
            walker->walk.status = WITS_PATH_NO_MEMORY;
}

/// Stops a walker for good, and frees all of it but its trail.
METHOD(RaceCore, retire) {
    Walker *walker = race_walker(self, arguments, 0);
    if (walker) {
        wits_agent_destroy(walker->agent);
        walker->agent = NULL;
    }
}

static int64_t ticks_taken(const Walker *walker) {
    return walker->walk.moves + walker->walk.waits;
}

static bool can_move(const Walker *walker) {
    return walker->agent && walker->walk.status == WITS_PATH_IN_PROGRESS &&
           (!walker->is_scripted || ticks_taken(walker) < walker->script.count);
}

static void move(Walker *walker, int32_t work_per_move) {
    if (!walker->is_scripted)
        walker->walk = wits_agent_step(walker->agent, work_per_move);
    else if (wits_agent_move(walker->agent, walker->script.items[ticks_taken(walker)],
                             &walker->walk, NULL) != WITS_OK)
        walker->walk.status = WITS_PATH_PARTIAL;
    if (walker->walk.moves == walker->trail.count &&
        !append_to_trail(&walker->trail, walker->walk.cell))
        walker->walk.status = WITS_PATH_NO_MEMORY;
}

/// Plays up to this many ticks, and returns how many it played before no walker could move.
METHOD(RaceCore, step) {
    int32_t played = 0;
    for (Walker *walker = self->walkers; walker < self->walkers + self->walker_count; walker++) {
        int32_t ticks = 0;
        for (; ticks < small_int(arguments, 0) && can_move(walker); ticks++)
            move(walker, small_int(arguments, 1));
        played = ticks > played ? ticks : played;
    }
    RESULT(int64_t) = played;
}

METHOD(RaceCore, can_step) {
    RESULT(bool) = false;
    for (int32_t i = 0; i < self->walker_count; i++)
        RESULT(bool) |= can_move(&self->walkers[i]);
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
