/// WitsRaceCore: walks, trails, heat maps, shortest paths, and what algorithms there are to pick.
#include <math.h>

#include "race_core.h"

/// Packs the corners of a line of cells.
static void put_trail(void *dictionary, const WitsGrid *grid, const WitsCell *cells,
                      int32_t count) {
    GdValue line = gd_empty(GD_PACKED_VECTOR2_ARRAY);
    GdVector2 *points = wits_allocate((size_t)count, sizeof *points);
    int32_t kept = 0;
    for (int32_t i = 0; points && i < count; i++)
        if (wits_grid_is_corner(grid, cells, count, i))
            points[kept++] = (GdVector2){(float)cells[i].x, (float)cells[i].y};
    gd_pack_copy(GD_PACKED_VECTOR2_ARRAY, &line, kept, points, (size_t)kept * sizeof *points);
    gd_put(dictionary, "trail", GD_PACKED_VECTOR2_ARRAY, &line);
    free(points);
}

/// The fields of a WitsWalk, and a `trail` of at most this many of its last steps.
METHOD(RaceCore, get_walk) {
    WitsError error;
    WitsRaceProgress progress;
    gd_reset(GD_DICTIONARY, result);
    if (!succeeded(wits_race_progress(self->race, small_int(arguments, 0), &progress, &error),
                   &error))
        return;
    WitsWalk walk = progress.walk;
    int32_t shown = WITS_MIN(progress.trail_length - 1, WITS_MAX(small_int(arguments, 1), 0)) + 1;
    put_trail(result, wits_race_grid(self->race), progress.trail + progress.trail_length - shown,
              shown);
    gd_put(result, "cell", GD_VECTOR2I, &walk.cell);
    gd_put_int(result, "status", walk.status);
    gd_put_float(result, "cost", walk.cost);
    gd_put_int(result, "waits", walk.waits);
    gd_put_int(result, "work", walk.work);
}

METHOD(RaceCore, find_shortest) {
    WitsQuery query = wits_default_query(ARGUMENT(WitsCell, 0), ARGUMENT(WitsCell, 1));
    WitsPath path = wits_search_find(self->search, &query);
    WitsCell *cells = wits_allocate((size_t)path.length, sizeof *cells);
    if (cells)
        wits_search_read_path(self->search, cells);
    gd_reset(GD_DICTIONARY, result);
    put_trail(result, wits_race_grid(self->race), cells, cells ? path.length : 0);
    gd_put_int(result, "status", path.status);
    gd_put_float(result, "cost", path.cost);
    free(cells);
}

/// A byte for each cell: 0 for no heat, and up to 255 for the most, on a logarithmic scale.
static void put_heat(const double *amounts, size_t area, void *dictionary) {
    GdValue heat = gd_empty(GD_PACKED_BYTE_ARRAY);
    uint8_t *bytes = gd_pack(GD_PACKED_BYTE_ARRAY, &heat, (int64_t)area);
    double most = 0;
    for (size_t i = 0; i < area; i++)
        most = WITS_MAX(most, amounts[i]);
    double scale = 254 / log1p(WITS_MAX(most, 8));
    for (size_t i = 0; bytes && i < area; i++)
        bytes[i] = (uint8_t)(amounts[i] > 0 ? 1 + WITS_MIN(scale * log1p(amounts[i]), 254) : 0);
    gd_put(dictionary, "cells", GD_PACKED_BYTE_ARRAY, &heat);
    gd_put_float(dictionary, "most", most);
}

/// The heat of a lane's agents together; nothing when memory runs out.
METHOD(RaceCore, get_heat) {
    size_t area = (size_t)wits_rect_cell_count(wits_grid_bounds(wits_race_grid(self->race)));
    double *amounts = wits_allocate(area, sizeof *amounts);
    gd_reset(GD_DICTIONARY, result);
    if (amounts && wits_race_add_heat(self->race, small_int(arguments, 0), small_int(arguments, 1),
                                      amounts, NULL) == WITS_OK)
        put_heat(amounts, area, result);
    free(amounts);
}

static void append_text(void *array, const char *text) {
    GdValue string = gd_string(text);
    gd_append(array, GD_STRING, &string);
}

/// Takes each trip as four numbers: x and y of its start and of its goal.
static WitsStatus score_trips(WitsSelector *selector, Arguments arguments, void *dictionary,
                              WitsError *error) {
    int64_t count;
    int32_t members, choice;
    const int32_t *trip = gd_elements(GD_PACKED_INT32_ARRAY, arguments[1], &count);
    const WitsAlgorithm *portfolio = wits_selector_portfolio(selector, &members);
    GdValue names = gd_empty(GD_ARRAY), rows = gd_empty(GD_ARRAY);
    for (int32_t i = 0; i < members; i++) {
        char text[WITS_MAX_ALGORITHM_TEXT];
        wits_algorithm_format(&portfolio[i], text);
        append_text(&names, text);
    }
    WitsStatus status = WITS_OK;
    for (; count >= 4 && status == WITS_OK; count -= 4, trip += 4) {
        WitsRequest request = {{trip[0], trip[1]}, {trip[2], trip[3]}, small_int(arguments, 2), 0};
        GdValue row = gd_empty(GD_PACKED_FLOAT32_ARRAY);
        status = wits_selector_choose(selector, &request, 1, &choice,
                                      gd_pack(GD_PACKED_FLOAT32_ARRAY, &row, members), error);
        gd_append(&rows, GD_PACKED_FLOAT32_ARRAY, &row);
    }
    gd_put(dictionary, "portfolio", GD_ARRAY, &names);
    gd_put(dictionary, "scores", GD_ARRAY, &rows);
    return status;
}

/// A selector's `portfolio` and its `scores` for each trip, or an `error`.
METHOD(RaceCore, ask_selector) {
    WitsError error;
    WitsSelector *selector = NULL;
    const ModelCore *core = instance_of(arguments[0], &MODEL_CLASS);
    gd_reset(GD_DICTIONARY, result);
    WitsStatus status =
        core && core->model
            ? wits_selector_create(core->model, wits_race_grid(self->race), &selector, &error)
            : wits_invalid(&error, "no model is loaded");
    if (status != WITS_OK || score_trips(selector, arguments, result, &error) != WITS_OK)
        gd_put_text(result, "error", error.message);
    wits_selector_destroy(selector);
}

METHOD(RaceCore, get_algorithm_kinds) {
    gd_reset(GD_ARRAY, result);
    for (WitsAlgorithmKind kind = 0; wits_algorithm_name(kind); kind++)
        append_text(result, wits_algorithm_name(kind));
}

static void append_parameter(void *array, const WitsParameter *parameter, float value) {
    GdValue entry = gd_empty(GD_DICTIONARY), choices = gd_empty(GD_ARRAY);
    for (int32_t i = 0; parameter->choices && i <= (int32_t)parameter->high; i++)
        append_text(&choices, parameter->choices[i]);
    gd_put_text(&entry, "name", parameter->name);
    gd_put_text(&entry, "title", parameter->title);
    gd_put_int(&entry, "type", parameter->type);
    gd_put_float(&entry, "low", (double)parameter->low);
    gd_put_float(&entry, "high", (double)parameter->high);
    gd_put_float(&entry, "value", (double)value);
    gd_put(&entry, "choices", GD_ARRAY, &choices);
    gd_append(array, GD_DICTIONARY, &entry);
}

/// An algorithm's shortest `text` and its `parameters`, or an `error`.
METHOD(RaceCore, describe_algorithm) {
    WitsError error;
    WitsAlgorithm algorithm;
    gd_reset(GD_DICTIONARY, result);
    if (race_algorithm(arguments[0], &algorithm, &error) != WITS_OK) {
        gd_put_text(result, "error", error.message);
        return;
    }
    char text[WITS_MAX_ALGORITHM_TEXT];
    GdValue parameters = gd_empty(GD_ARRAY);
    const WitsParameter *parameter;
    float value;
    for (int32_t i = 0; (parameter = wits_algorithm_parameter(&algorithm, i, &value)); i++)
        append_parameter(&parameters, parameter, value);
    wits_algorithm_format(&algorithm, text);
    gd_put_text(result, "text", text);
    gd_put(result, "parameters", GD_ARRAY, &parameters);
}

// clang-format off
const Method RACE_VIEW_METHODS[] = {
    {"get_walk", get_walk, GD_DICTIONARY, {{"walker", GD_INT}, {"trail_steps", GD_INT}}},
    {"find_shortest", find_shortest, GD_DICTIONARY, {{"start", GD_VECTOR2I}, {"goal", GD_VECTOR2I}}},
    {"get_heat", get_heat, GD_DICTIONARY, {{"lane", GD_INT}, {"kind", GD_INT}}},
    {"ask_selector", ask_selector, GD_DICTIONARY, {{"model_core", GD_NIL}, {"trips", GD_PACKED_INT32_ARRAY}, {"work_per_move", GD_INT}}},
    {"get_algorithm_kinds", get_algorithm_kinds, GD_ARRAY},
    {"describe_algorithm", describe_algorithm, GD_DICTIONARY, {{"algorithm", GD_STRING}}},
    {0},
};
// clang-format on
