/// WitsCrowdCore: the agents of one WitsWorld2D, addressed by arrays of ids, in the grid's
/// positions.
#include <stdlib.h>
#include <string.h>

#include "grid_core.h"

typedef struct CrowdCore {
    Instance instance;
    GdValue grid_holder, model_holder;
    GridCore *grid;
    WitsCrowd *crowd; ///< NULL until there is a grid.
} CrowdCore;

static void release(void *instance) {
    CrowdCore *self = instance;
    wits_crowd_destroy(self->crowd);
    hold(&self->grid_holder, NULL);
    hold(&self->model_holder, NULL);
}

static bool check_ready(const CrowdCore *self) {
    WitsError error;
    return self->crowd || succeeded(wits_invalid(&error, "the world has no grid"), &error);
}

/// The ids in the first argument; none while the crowd has no grid.
static const WitsMemberId *read_ids(const CrowdCore *self, Arguments arguments, int64_t *count) {
    const WitsMemberId *ids = gd_elements(GD_PACKED_INT64_ARRAY, arguments[0], count);
    *count = *count && check_ready(self) ? *count : 0;
    return ids;
}

static WitsMember read_member(const CrowdCore *self, WitsMemberId id) {
    WitsError error;
    WitsMember member = {.status = WITS_PATH_OUT_OF_BOUNDS, .algorithm = -1};
    succeeded(wits_crowd_member(self->crowd, id, &member, &error), &error);
    return member;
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
    hold(&self->grid_holder, arguments[0]);
}

METHOD(CrowdCore, set_selector) {
    WitsError error;
    const ModelCore *model = instance_of(arguments[0], &MODEL_CLASS);
    WitsModel *loaded = model ? model->model : NULL;
    gd_set_string(result, "the grid is in use");
    if (!check_ready(self) || (loaded && !grid_acquire(self->grid)))
        return;
    answer(result, wits_crowd_set_selector(self->crowd, loaded, &error), &error);
    hold(&self->model_holder, arguments[0]);
    if (loaded)
        grid_release(self->grid);
}

METHOD(CrowdCore, has_selector) {
    RESULT(bool) = self->crowd && wits_crowd_has_selector(self->crowd);
}

METHOD(CrowdCore, configure) {
    WitsError error;
    WitsCrowdSettings settings = {small_int(arguments, 0), small_int(arguments, 1),
                                  (uint64_t)ARGUMENT(int64_t, 2)};
    if (check_ready(self))
        succeeded(wits_crowd_configure(self->crowd, &settings, &error), &error);
}

METHOD(CrowdCore, add) {
    WitsError error;
    int64_t count, added = 0;
    const GdVector2 *positions = gd_elements(GD_PACKED_VECTOR2_ARRAY, arguments[0], &count);
    WitsMemberId *ids = gd_pack(GD_PACKED_INT64_ARRAY, result, check_ready(self) ? count : 0);
    while (ids && added < count &&
           succeeded(wits_crowd_add(self->crowd, grid_cell_at(self->grid, positions[added]),
                                    (float)ARGUMENT(double, 1), &ids[added], &error),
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
    const WitsMemberId *ids = read_ids(self, arguments, &count);
    for (int64_t i = 0; i < count; i++)
        succeeded(wits_crowd_remove(self->crowd, ids[i], &error), &error);
}

METHOD(CrowdCore, set_speed) {
    WitsError error;
    int64_t count;
    const WitsMemberId *ids = read_ids(self, arguments, &count);
    for (int64_t i = 0; i < count; i++)
        if (!succeeded(
                wits_crowd_set_speed(self->crowd, ids[i], (float)ARGUMENT(double, 1), &error),
                &error))
            return;
}

METHOD(CrowdCore, place) {
    WitsError error;
    if (check_ready(self))
        succeeded(wits_crowd_place(self->crowd, ARGUMENT(WitsMemberId, 0),
                                   grid_cell_at(self->grid, ARGUMENT(GdVector2, 1)), &error),
                  &error);
}

static WitsStatus send_all(CrowdCore *self, Arguments arguments, const char *text,
                           WitsError *error) {
    WitsAlgorithm algorithm;
    int64_t count, target_count;
    const WitsMemberId *ids = read_ids(self, arguments, &count);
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

METHOD(CrowdCore, step) {
    WitsError error;
    gd_reset(GD_DICTIONARY, result);
    if (!check_ready(self) || !grid_acquire_updated(self->grid))
        return;
    WitsCrowdFrame frame;
    bool had_selector = wits_crowd_has_selector(self->crowd);
    WitsStatus status = wits_crowd_step(self->crowd, ARGUMENT(double, 0), &frame, &error);
    grid_release(self->grid);
    if (had_selector && !wits_crowd_has_selector(self->crowd))
        gd_put_text(result, "selector_error", error.message);
    else if (!succeeded(status, &error))
        return;
    GdValue finished = gd_empty(GD_PACKED_INT64_ARRAY);
    gd_pack_copy(GD_PACKED_INT64_ARRAY, &finished, frame.finished_count, frame.finished,
                 (size_t)frame.finished_count * sizeof *frame.finished);
    gd_put(result, "finished", GD_PACKED_INT64_ARRAY, &finished);
    gd_put_int(result, "work", frame.work);
    gd_put_int(result, "walking", frame.walking);
}

METHOD(CrowdCore, get_member) {
    gd_reset(GD_DICTIONARY, result);
    if (!check_ready(self))
        return;
    WitsMember member = read_member(self, ARGUMENT(WitsMemberId, 0));
    gd_put(result, "cell", GD_VECTOR2I, &member.cell);
    gd_put_int(result, "status", member.status);
    gd_put_int(result, "algorithm", member.algorithm);
    gd_put_float(result, "cost", member.cost);
}

/// The position of the member's cell, and then those of its route.
METHOD(CrowdCore, get_route) {
    WitsCell cells[1 + WITS_MAX_ROUTE];
    int32_t count = 0;
    if (check_ready(self)) {
        cells[0] = read_member(self, ARGUMENT(WitsMemberId, 0)).cell;
        count = 1 + wits_crowd_route(self->crowd, ARGUMENT(WitsMemberId, 0), cells + 1);
    }
    GdVector2 *points = gd_pack(GD_PACKED_VECTOR2_ARRAY, result, count);
    for (int32_t i = 0; points && i < count; i++)
        points[i] = grid_position(self->grid, (float)cells[i].x, (float)cells[i].y);
}

METHOD(CrowdCore, advance) {
    WitsError error;
    if (!check_ready(self) || !grid_acquire(self->grid))
        return;
    succeeded(
        wits_crowd_advance(self->crowd, ARGUMENT(WitsMemberId, 0), small_int(arguments, 1), &error),
        &error);
    grid_release(self->grid);
}

METHOD(CrowdCore, get_positions) {
    int64_t count;
    const WitsMemberId *ids = read_ids(self, arguments, &count);
    GdVector2 *positions = gd_pack(GD_PACKED_VECTOR2_ARRAY, result, count);
    for (int64_t i = 0; positions && i < count; i++) {
        WitsPoint point = read_member(self, ids[i]).position;
        positions[i] = grid_position(self->grid, point.x, point.y);
    }
}

METHOD(CrowdCore, get_statuses) {
    int64_t count;
    const WitsMemberId *ids = read_ids(self, arguments, &count);
    uint8_t *statuses = gd_pack(GD_PACKED_BYTE_ARRAY, result, count);
    for (int64_t i = 0; statuses && i < count; i++)
        statuses[i] = (uint8_t)read_member(self, ids[i]).status;
}

METHOD(CrowdCore, get_algorithms) {
    int64_t count;
    const WitsMemberId *ids = read_ids(self, arguments, &count);
    int32_t *algorithms = gd_pack(GD_PACKED_INT32_ARRAY, result, count);
    for (int64_t i = 0; algorithms && i < count; i++)
        algorithms[i] = read_member(self, ids[i]).algorithm;
}

METHOD(CrowdCore, get_algorithm_names) {
    gd_reset(GD_ARRAY, result);
    const WitsAlgorithm *algorithm;
    for (int32_t i = 0; self->crowd && (algorithm = wits_crowd_algorithm(self->crowd, i)); i++) {
        char text[WITS_MAX_ALGORITHM_TEXT];
        wits_algorithm_format(algorithm, text);
        GdValue name = gd_string(text);
        gd_append(result, GD_STRING, &name);
    }
}

/// Rows of a 2D transform and, given a palette, a colour: the layout of MultiMesh.buffer.
METHOD(CrowdCore, get_multimesh_buffer) {
    int64_t count, color_count;
    const WitsMemberId *ids = read_ids(self, arguments, &count);
    const float *colors = gd_elements(GD_PACKED_COLOR_ARRAY, arguments[1], &color_count);
    int64_t stride = colors ? 12 : 8;
    float *buffer = gd_pack(GD_PACKED_FLOAT32_ARRAY, result, count * stride);
    for (int64_t i = 0; buffer && i < count; i++) {
        WitsMember member = read_member(self, ids[i]);
        GdVector2 at = grid_position(self->grid, member.position.x, member.position.y);
        float instance[12] = {1, 0, 0, at.x, 0, 1, 0, at.y, 1, 1, 1, 1};
        if (colors && member.algorithm >= 0)
            memcpy(instance + 8, colors + 4 * (member.algorithm % color_count), 4 * sizeof(float));
        memcpy(buffer + i * stride, instance, (size_t)stride * sizeof(float));
    }
}

// clang-format off
#define IDS {"ids", GD_PACKED_INT64_ARRAY}
static const Method METHODS[] = {
    {"set_grid", set_grid, GD_NIL, {{"grid", GD_NIL}}},
    {"set_selector", set_selector, GD_STRING, {{"model_core", GD_NIL}}},
    {"has_selector", has_selector, GD_BOOL},
    {"configure", configure, GD_NIL, {{"work_budget", GD_INT}, {"work_per_move", GD_INT}, {"seed", GD_INT}}},
    {"add", add, GD_PACKED_INT64_ARRAY, {{"positions", GD_PACKED_VECTOR2_ARRAY}, {"speed", GD_FLOAT}}},
    {"remove", remove_members, GD_NIL, {IDS}},
    {"set_speed", set_speed, GD_NIL, {IDS, {"speed", GD_FLOAT}}},
    {"place", place, GD_NIL, {{"id", GD_INT}, {"position", GD_VECTOR2}}},
    {"send", send, GD_BOOL, {IDS, {"targets", GD_PACKED_VECTOR2_ARRAY}, {"algorithm", GD_STRING}}},
    {"step", step, GD_DICTIONARY, {{"delta", GD_FLOAT}}},
    {"get_member", get_member, GD_DICTIONARY, {{"id", GD_INT}}},
    {"get_route", get_route, GD_PACKED_VECTOR2_ARRAY, {{"id", GD_INT}}},
    {"advance", advance, GD_NIL, {{"id", GD_INT}, {"count", GD_INT}}},
    {"get_positions", get_positions, GD_PACKED_VECTOR2_ARRAY, {IDS}},
    {"get_statuses", get_statuses, GD_PACKED_BYTE_ARRAY, {IDS}},
    {"get_algorithms", get_algorithms, GD_PACKED_INT32_ARRAY, {IDS}},
    {"get_algorithm_names", get_algorithm_names, GD_ARRAY},
    {"get_multimesh_buffer", get_multimesh_buffer, GD_PACKED_FLOAT32_ARRAY, {IDS, {"palette", GD_PACKED_COLOR_ARRAY}}},
    {0},
};
// clang-format on

const NativeClass CROWD_CLASS = {"WitsCrowdCore", "RefCounted", sizeof(CrowdCore), NULL,
                                 release,         {METHODS}};
