/// WitsCrowdCore: adding, ordering, stepping and saving agents.
#include <stdlib.h>

#include "crowd_core.h"

static void release(void *instance) {
    wits_crowd_destroy(((CrowdCore *)instance)->crowd);
}

bool crowd_is_ready(const CrowdCore *self) {
    WitsError error;
    return self->crowd || succeeded(wits_invalid(&error, "the world has no grid"), &error);
}

const WitsMemberId *crowd_ids(const CrowdCore *self, Arguments arguments, int64_t *count) {
    const WitsMemberId *ids = gd_elements(GD_PACKED_INT64_ARRAY, arguments[0], count);
    *count = *count && crowd_is_ready(self) ? *count : 0;
    return ids;
}

METHOD(CrowdCore, set_grid) {
    GridCore *grid = instance_of(arguments[0], &GRID_CLASS);
    if (!grid)
        return;
    if (self->crowd)
        wits_crowd_set_grid(self->crowd, grid->grid);
    else
        self->crowd = wits_crowd_create(grid->grid);
    self->grid = grid;
    hold(&self->instance.owner, arguments[0]);
}

METHOD(CrowdCore, set_selector) {
    WitsError error;
    const ModelCore *model = instance_of(arguments[0], &MODEL_CLASS);
    WitsModel *loaded = model ? model->model : NULL;
    gd_set_string(result, "the grid is in use");
    if (!crowd_is_ready(self) || (loaded && !grid_check_idle(self->grid)))
        return;
    answer(result, wits_crowd_set_selector(self->crowd, loaded, &error), &error);
    hold(&self->instance.model, arguments[0]);
}

METHOD(CrowdCore, has_selector) {
    RESULT(bool) = self->crowd && wits_crowd_has_selector(self->crowd);
}

METHOD(CrowdCore, configure) {
    WitsError error;
    WitsCrowdSettings settings = {small_int(arguments, 0), small_int(arguments, 1),
                                  (uint64_t)ARGUMENT(int64_t, 2)};
    if (crowd_is_ready(self))
        succeeded(wits_crowd_configure(self->crowd, &settings, &error), &error);
}

/// Reads the six arguments of TRAITS.
static WitsTraits read_traits(Arguments arguments) {
    return (WitsTraits){(float)ARGUMENT(double, 0), small_int(arguments, 1),
                        ARGUMENT(WitsCell, 2).x,    ARGUMENT(WitsCell, 2).y,
                        ARGUMENT(bool, 3),          ARGUMENT(bool, 4),
                        small_int(arguments, 5)};
}

METHOD(CrowdCore, add) {
    WitsError error;
    WitsTraits traits = read_traits(arguments + 1);
    int64_t count, added = 0;
    const GdVector2 *positions = gd_elements(GD_PACKED_VECTOR2_ARRAY, arguments[0], &count);
    gd_reset(GD_PACKED_INT64_ARRAY, result);
    if (!crowd_is_ready(self) ||
        !succeeded(wits_crowd_check_room(self->crowd, count, &error), &error) ||
        !grid_check_idle(self->grid))
        return;
    WitsMemberId *ids = gd_pack(GD_PACKED_INT64_ARRAY, result, count);
    while (ids && added < count &&
           succeeded(wits_crowd_add(self->crowd, grid_cell_at(self->grid, positions[added]),
                                    &traits, &ids[added], &error),
                     &error))
        added++;
    if (!ids || added == count)
        return;
    while (added--)
        wits_crowd_remove(self->crowd, ids[added], NULL);
    gd_reset(GD_PACKED_INT64_ARRAY, result);
}

METHOD(CrowdCore, remove_members) {
    WitsError error;
    int64_t count;
    const WitsMemberId *ids = crowd_ids(self, arguments, &count);
    for (int64_t i = 0; i < count; i++)
        succeeded(wits_crowd_remove(self->crowd, ids[i], &error), &error);
}

METHOD(CrowdCore, set_traits) {
    WitsError error;
    WitsTraits traits = read_traits(arguments + 1);
    WitsStatus status = WITS_OK;
    int64_t count;
    const WitsMemberId *ids = crowd_ids(self, arguments, &count);
    if (!count || !grid_check_idle(self->grid))
        return;
    for (int64_t i = 0; i < count && status == WITS_OK; i++)
        status = wits_crowd_set_traits(self->crowd, ids[i], &traits, &error);
    succeeded(status, &error);
}

METHOD(CrowdCore, place) {
    WitsError error;
    if (crowd_is_ready(self))
        succeeded(wits_crowd_place(self->crowd, ARGUMENT(WitsMemberId, 0),
                                   grid_cell_at(self->grid, ARGUMENT(GdVector2, 1)), &error),
                  &error);
}

static WitsStatus send_all(CrowdCore *self, Arguments arguments, const char *text,
                           WitsError *error) {
    WitsAlgorithm algorithm;
    int64_t count, target_count;
    const WitsMemberId *ids = crowd_ids(self, arguments, &count);
    const GdVector2 *targets = gd_elements(GD_PACKED_VECTOR2_ARRAY, arguments[1], &target_count);
    if (target_count != 1 && target_count != count)
        return wits_invalid(error, "%lld targets were given for %lld agents",
                            (long long)target_count, (long long)count);
    if (*text)
        WITS_TRY(wits_algorithm_parse(text, &algorithm, error));
    for (int64_t i = 0; i < count; i++)
        WITS_TRY(wits_crowd_send(self->crowd, ids[i],
                                 grid_cell_at(self->grid, targets[target_count == 1 ? 0 : i]),
                                 *text ? &algorithm : NULL, error));
    return WITS_OK;
}

METHOD(CrowdCore, send) {
    WitsError error;
    char *text = gd_utf8(arguments[2]);
    RESULT(bool) =
        succeeded(text ? send_all(self, arguments, text, &error) : wits_no_memory(&error), &error);
    free(text);
}

static void put_ids(void *dictionary, const char *key, const WitsMemberId *ids, int32_t count) {
    GdValue array = gd_empty(GD_PACKED_INT64_ARRAY);
    gd_pack_copy(GD_PACKED_INT64_ARRAY, &array, count, ids, (size_t)count * sizeof *ids);
    gd_put(dictionary, key, GD_PACKED_INT64_ARRAY, &array);
}

METHOD(CrowdCore, step) {
    WitsError error;
    gd_reset(GD_DICTIONARY, result);
    if (!crowd_is_ready(self) || !grid_check_ready(self->grid))
        return;
    WitsCrowdFrame frame;
    bool had_selector = wits_crowd_has_selector(self->crowd);
    WitsStatus status = wits_crowd_step(self->crowd, ARGUMENT(double, 0), &frame, &error);
    if (had_selector && !wits_crowd_has_selector(self->crowd))
        gd_put_text(result, "selector_error", error.message);
    else if (!succeeded(status, &error))
        return;
    put_ids(result, "finished", frame.finished, frame.finished_count);
    put_ids(result, "resumed", frame.resumed, frame.resumed_count);
    gd_put_int(result, "waiting", frame.waiting);
    gd_put_int(result, "work", frame.work);
    gd_put_int(result, "walking", frame.walking);
}

METHOD(CrowdCore, save) {
    WitsError error;
    uint8_t *bytes = NULL;
    int32_t size = 0;
    if (crowd_is_ready(self))
        succeeded(
            wits_crowd_save_member(self->crowd, ARGUMENT(WitsMemberId, 0), &bytes, &size, &error),
            &error);
    gd_pack_copy(GD_PACKED_BYTE_ARRAY, result, size, bytes, (size_t)size);
    wits_free(bytes);
}

METHOD(CrowdCore, restore) {
    WitsError error;
    int64_t size;
    const uint8_t *bytes = gd_elements(GD_PACKED_BYTE_ARRAY, arguments[1], &size);
    RESULT(bool) = crowd_is_ready(self) && grid_check_ready(self->grid) &&
                   succeeded(wits_crowd_restore_member(self->crowd, ARGUMENT(WitsMemberId, 0),
                                                       bytes, (size_t)size, &error),
                             &error);
}

METHOD(CrowdCore, advance) {
    WitsError error;
    if (crowd_is_ready(self) && grid_check_idle(self->grid))
        succeeded(wits_crowd_advance(self->crowd, ARGUMENT(WitsMemberId, 0),
                                     small_int(arguments, 1), &error),
                  &error);
}

// clang-format off
#define TRAITS {"speed", GD_FLOAT}, {"priority", GD_INT}, {"profile_and_size", GD_VECTOR2I}, {"occupies_cell", GD_BOOL}, {"stops_beside_solid", GD_BOOL}, {"sight", GD_INT}
static const Method METHODS[] = {
    {"set_grid", set_grid, GD_NIL, {{"grid", GD_NIL}}},
    {"set_selector", set_selector, GD_STRING, {{"model_core", GD_NIL}}},
    {"has_selector", has_selector, GD_BOOL},
    {"configure", configure, GD_NIL, {{"work_budget", GD_INT}, {"work_per_move", GD_INT}, {"seed", GD_INT}}},
    {"add", add, GD_PACKED_INT64_ARRAY, {{"positions", GD_PACKED_VECTOR2_ARRAY}, TRAITS}},
    {"remove", remove_members, GD_NIL, {IDS}},
    {"set_traits", set_traits, GD_NIL, {IDS, TRAITS}},
    {"save", save, GD_PACKED_BYTE_ARRAY, {{"id", GD_INT}}},
    {"restore", restore, GD_BOOL, {{"id", GD_INT}, {"bytes", GD_PACKED_BYTE_ARRAY}}},
    {"place", place, GD_NIL, {{"id", GD_INT}, {"position", GD_VECTOR2}}},
    {"send", send, GD_BOOL, {IDS, {"targets", GD_PACKED_VECTOR2_ARRAY}, {"algorithm", GD_STRING}}},
    {"step", step, GD_DICTIONARY, {{"delta", GD_FLOAT}}},
    {"advance", advance, GD_NIL, {{"id", GD_INT}, {"count", GD_INT}}},
    {0},
};
// clang-format on

const NativeClass CROWD_CLASS = {
    "WitsCrowdCore", "RefCounted", sizeof(CrowdCore), NULL, release, {METHODS, CROWD_VIEW_METHODS}};
