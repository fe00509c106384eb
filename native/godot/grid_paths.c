/// WitsGridCore: paths, ranges and walks.
#include <math.h>
#include <stdlib.h>

#include "grid/grid.h"
#include "grid_core.h"

static double call_compute_cost(void *context, WitsCell from, WitsCell to) {
    GridCore *self = context;
    GdValue from_id = gd_variant(GD_VECTOR2I, &from), to_id = gd_variant(GD_VECTOR2I, &to), cost;
    GdCallError error = {0};
    double length = INFINITY;
    gd.object_call_script_method(self->instance.object, &self->compute_cost,
                                 (const void *[]){&from_id, &to_id}, 2, &cost, &error);
    WitsError message;
    if (error.error || !gd_unwrap(&cost, GD_FLOAT, &length))
        succeeded(wits_invalid(&message, "_compute_cost(from_id, to_id) must return a float"),
                  &message);
    gd.variant_destroy(&cost);
    return length;
}

static WitsQuery make_query(GridCore *self, WitsCell start, WitsCell goal) {
    // Regions only save work, so a grid without the memory for them still answers.
    if (!self->regions_tried)
        wits_grid_update_regions(self->grid, NULL);
    self->regions_tried = true;
    WitsQuery query = wits_default_query(start, goal);
    if (gd.object_has_script_method(self->instance.object, &self->compute_cost)) {
        query.step_length = call_compute_cost;
        query.context = self;
    }
    return query;
}

static bool reserve_cells(GridCore *self, int64_t count) {
    WitsError error;
    return (count >= 0 && WITS_RESERVE(self->cells, self->cell_capacity, count)) ||
           succeeded(wits_no_memory(&error), &error);
}

/// Leaves the path in `cells`.
static WitsPath find(GridCore *self, const WitsQuery *query) {
    WitsPath path = wits_search_find(self->search, query);
    // A search in vain means that a wall has cut a region in two; the next one need not be.
    if (path.status != WITS_PATH_FOUND && path.work)
        self->regions_tried = false;
    if (!reserve_cells(self, path.status == WITS_PATH_NO_MEMORY ? -1 : path.length))
        return (WitsPath){.status = WITS_PATH_UNREACHABLE};
    wits_search_read_path(self->search, self->cells);
    return path;
}

static int32_t keep_turning_points(WitsCell *cells, int32_t count) {
    int32_t kept = count > 0;
    for (int32_t i = 1; i < count; i++) {
        // Slot i - 1 holds either its own cell or, once kept, a copy of it.
        if (i + 1 == count || turns_at(&cells[i]))
            cells[kept++] = cells[i];
    }
    return kept;
}

/// Runs a query of AStarGrid2D's kind, and returns how many `cells` it gave. The grid stays taken
/// unless that is 0.
static int32_t find_ported(GridCore *self, Arguments arguments) {
    WitsCell from = ARGUMENT(WitsCell, 0), to = ARGUMENT(WitsCell, 1);
    if (!grid_check_cell(self, from) || !grid_check_cell(self, to) || !grid_acquire(self))
        return 0;
    WitsQuery query = make_query(self, from, to);
    query.partial = ARGUMENT(bool, 2);
    int32_t count = find(self, &query).length;
    if (!count)
        grid_release(self);
    return self->jumping ? keep_turning_points(self->cells, count) : count;
}

METHOD(GridCore, get_point_path) {
    int32_t count = find_ported(self, arguments);
    GdVector2 *points = gd_pack(GD_PACKED_VECTOR2_ARRAY, result, count);
    for (int32_t i = 0; points && i < count; i++)
        points[i] = grid_position(self, (float)self->cells[i].x, (float)self->cells[i].y);
    if (count)
        grid_release(self);
}

METHOD(GridCore, get_id_path) {
    int32_t count = find_ported(self, arguments);
    gd_set_cells(result, self->cells, count);
    if (count)
        grid_release(self);
}

/// Sets the query's size and blocked cells from two arguments. The cells lie in `cells`, until the
/// search has copied them.
static bool read_unit(GridCore *self, Arguments arguments, WitsQuery *query) {
    WitsError error;
    int64_t count = gd_size(GD_ARRAY, arguments[1]);
    query->size = small_int(arguments, 0);
    if (query->size < 1)
        return succeeded(wits_invalid(&error, "size must be 1 or more, not %d", query->size),
                         &error);
    if (!reserve_cells(self, count))
        return false;
    for (int64_t i = 0; i < count; i++)
        if (!gd_unwrap(gd.array_operator_index_const(arguments[1], i), GD_VECTOR2I,
                       &self->cells[i]))
            return succeeded(wits_invalid(&error, "blocked must hold only Vector2i cells"), &error);
    query->blocked = self->cells;
    query->blocked_count = (int32_t)count;
    return true;
}

static void put_path(const GridCore *self, WitsPath path, void *dictionary) {
    GdValue cells = gd_empty(GD_ARRAY);
    gd_set_cells(&cells, self->cells, path.length);
    gd_put(dictionary, "cells", GD_ARRAY, &cells);
    gd_put_int(dictionary, "status", path.status);
    gd_put_float(dictionary, "cost", path.cost);
    gd_put_int(dictionary, "work", path.work);
}

METHOD(GridCore, find_path) {
    gd_reset(GD_DICTIONARY, result);
    if (!grid_acquire_updated(self))
        return;
    WitsQuery query = make_query(self, ARGUMENT(WitsCell, 0), ARGUMENT(WitsCell, 1));
    query.jump = ARGUMENT(bool, 4);
    query.partial = ARGUMENT(bool, 5);
    if (read_unit(self, arguments + 2, &query))
        put_path(self, find(self, &query), result);
    grid_release(self);
}

METHOD(GridCore, flood) {
    gd_reset(GD_DICTIONARY, result);
    if (!grid_acquire_updated(self))
        return;
    WitsQuery query = make_query(self, ARGUMENT(WitsCell, 0), ARGUMENT(WitsCell, 0));
    int32_t count = read_unit(self, arguments + 2, &query)
                        ? wits_search_flood(self->search, &query, ARGUMENT(double, 1))
                        : 0;
    double *costs = reserve_cells(self, count) ? wits_allocate((size_t)count, sizeof *costs) : NULL;
    if (costs && count)
        wits_search_read_flood(self->search, self->cells, costs);
    for (int32_t i = 0; costs && i < count; i++)
        gd_put_at(result, gd_variant(GD_VECTOR2I, &self->cells[i]), GD_FLOAT, &costs[i]);
    free(costs);
    grid_release(self);
}

METHOD(GridCore, get_region) {
    WitsError error;
    RESULT(int64_t) = 0;
    if (!grid_acquire_updated(self))
        return;
    if (succeeded(wits_grid_update_regions(self->grid, &error), &error))
        RESULT(int64_t) = wits_grid_region(self->grid, ARGUMENT(WitsCell, 0));
    grid_release(self);
}

static void record_walk(GridCore *self, const WitsAlgorithm *algorithm, Arguments arguments,
                        void *dictionary) {
    WitsError error;
    WitsQuery query = make_query(self, ARGUMENT(WitsCell, 0), ARGUMENT(WitsCell, 1));
    if (query.step_length) {
        succeeded(wits_invalid(&error, "only astar and jps can follow _compute_cost"), &error);
        return;
    }
    WitsPath path = find(self, &query);
    WitsTrip trip = {query.start, query.goal, small_int(arguments, 3), path.cost};
    WitsAgent *agent = path.status == WITS_PATH_FOUND ? wits_agent_create(self->grid) : NULL;
    WitsCell *cells = NULL;
    if (agent) {
        WitsWalk walk =
            wits_agent_walk(agent, algorithm, &trip, (uint64_t)ARGUMENT(int64_t, 4), &cells);
        bool arrived = walk.status == WITS_PATH_FOUND;
        path = (WitsPath){arrived ? WITS_PATH_FOUND : WITS_PATH_PARTIAL, walk.cost,
                          cells ? (int32_t)walk.moves + 1 : 0, walk.work};
        free(self->cells);
        self->cells = cells;
        self->cell_capacity = path.length;
    }
    wits_agent_destroy(agent);
    put_path(self, path, dictionary);
}

METHOD(GridCore, walk) {
    WitsError error;
    WitsAlgorithm algorithm;
    char *text = gd_utf8(arguments[2]);
    gd_reset(GD_DICTIONARY, result);
    if (text && succeeded(wits_algorithm_parse(text, &algorithm, &error), &error) &&
        grid_acquire_updated(self)) {
        record_walk(self, &algorithm, arguments, result);
        grid_release(self);
    }
    free(text);
}

// clang-format off
#define ENDS {"from_id", GD_VECTOR2I}, {"to_id", GD_VECTOR2I}
#define UNIT {"size", GD_INT}, {"blocked", GD_ARRAY}
const Method GRID_PATH_METHODS[] = {
    {"get_point_path", get_point_path, GD_PACKED_VECTOR2_ARRAY, {ENDS, {"allow_partial_path", GD_BOOL, DEFAULT_FALSE}}},
    {"get_id_path", get_id_path, GD_ARRAY, {ENDS, {"allow_partial_path", GD_BOOL, DEFAULT_FALSE}}, "Vector2i"},
    {"_wits_find_path", find_path, GD_DICTIONARY, {ENDS, UNIT, {"jump", GD_BOOL}, {"partial", GD_BOOL}}},
    {"_wits_flood", flood, GD_DICTIONARY, {{"from_id", GD_VECTOR2I}, {"max_cost", GD_FLOAT}, UNIT}},
    {"_wits_get_connected_region", get_region, GD_INT, {{"id", GD_VECTOR2I}}},
    {"_wits_walk", walk, GD_DICTIONARY, {ENDS, {"algorithm", GD_STRING}, {"work_per_move", GD_INT}, {"seed", GD_INT}}},
    {0},
};
// clang-format on
