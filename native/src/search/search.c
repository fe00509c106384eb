/// The life of a query: checking it, expanding in slices, tracing the path and reading it out.
#include "search/search.h"

#include <math.h>

#include "base/memory.h"

/// More than any search can spend, and little enough to count in ticks.
#define UNLIMITED_WORK (INT64_MAX / (2 * TICKS_PER_UNIT))

WitsQuery wits_default_query(WitsCell start, WitsCell goal) {
    return (WitsQuery){.start = start, .goal = goal, .jump = true, .size = 1};
}

WitsSearch *wits_search_create(const WitsGrid *grid) {
    WitsSearch *search = wits_allocate(1, sizeof *search);
    if (search)
        *search = (WitsSearch){.grid = grid, .lasting = true, .path.status = WITS_PATH_UNREACHABLE};
    return search;
}

void wits_search_release(WitsSearch *search) {
    wits_frontier_free(&search->frontier);
    wits_table_free(&search->blocked);
    free(search->blocked_cells);
    free(search->waypoints);
    *search = (WitsSearch){.grid = search->grid, .lasting = search->lasting};
}

void wits_search_destroy(WitsSearch *search) {
    if (search)
        wits_search_release(search);
    free(search);
}

WitsPathStatus wits_check_trip(const WitsGrid *grid, WitsCell start, WitsCell goal) {
    if (!rect_contains(grid->bounds, start) || !rect_contains(grid->bounds, goal))
        return WITS_PATH_OUT_OF_BOUNDS;
    Spot from = grid_spot(grid, start), to = grid_spot(grid, goal);
    if (!grid_is_open(grid, from))
        return WITS_PATH_START_BLOCKED;
    if (!grid_is_open(grid, to))
        return WITS_PATH_GOAL_BLOCKED;
    return wits_regions_may_connect(grid, from, to) ? WITS_PATH_IN_PROGRESS : WITS_PATH_UNREACHABLE;
}

bool wits_grid_can_jump(const WitsGrid *grid) {
    return !grid->weighted_cells && grid->diagonal_mode == WITS_DIAGONAL_ONLY_IF_NO_OBSTACLES &&
           grid->diagonal_length == DIAGONAL_LENGTH;
}

/// Takes a copy of the query's blocked cells, which may be the copy itself.
static bool keep_blocked(WitsSearch *search) {
    WitsQuery *query = &search->query;
    wits_table_free(&search->blocked);
    if (query->blocked_count <= 0)
        return true;
    if (!WITS_RESERVE(search->blocked_cells, search->blocked_capacity, query->blocked_count) ||
        !table_reserve(&search->blocked, query->blocked_count))
        return false;
    query->blocked = memmove(search->blocked_cells, query->blocked,
                             (size_t)query->blocked_count * sizeof(WitsCell));
    for (int32_t i = 0; i < query->blocked_count; i++)
        if (rect_contains(search->grid->bounds, query->blocked[i]))
            *table_claim(&search->blocked, grid_spot(search->grid, query->blocked[i])) = 1;
    return true;
}

static WitsPathStatus check_query(const WitsSearch *search) {
    const WitsQuery *query = &search->query;
    WitsPathStatus status = wits_check_trip(search->grid, query->start, query->goal);
    if (status == WITS_PATH_OUT_OF_BOUNDS || search->plain)
        return status;
    if (!wits_search_fits(search, grid_spot(search->grid, query->start)))
        return WITS_PATH_START_BLOCKED;
    if (query->partial)
        return WITS_PATH_IN_PROGRESS;
    bool goal_fits = wits_search_fits(search, grid_spot(search->grid, query->goal));
    return goal_fits ? status : WITS_PATH_GOAL_BLOCKED;
}

void wits_search_begin_weighted(WitsSearch *search, const WitsQuery *query, double weight) {
    const WitsGrid *grid = search->grid;
    bool resized = search->layouts != grid->layouts;
    search->query = *query;
    search->query.size = WITS_MAX(query->size, 1);
    search->edits = grid->edits;
    search->layouts = grid->layouts;
    search->path = (WitsPath){.status = WITS_PATH_NO_MEMORY};
    search->jump = (Jump){0};
    search->end = search->latest = search->waypoint_count = 0;
    bool has_memory = keep_blocked(search);

    // A partial query needs no option of A* when its goal is known to be reachable.
    if (query->partial && grid->regions.exact && query->size <= 1 && !search->blocked.count &&
        wits_check_trip(grid, query->start, query->goal) == WITS_PATH_IN_PROGRESS)
        search->query.partial = false;
    search->plain =
        !search->query.partial && query->size <= 1 && !search->blocked.count && !query->step_length;
    search->jumping = query->jump && search->plain && wits_grid_can_jump(grid);
    bool by_cell = search->lasting && !search->jumping;
    if (!wits_frontier_reset(&search->frontier, grid, by_cell, resized) || !has_memory)
        return;
    search->path.status = check_query(search);
    if (search->path.status != WITS_PATH_IN_PROGRESS)
        return;
    search->goal = grid_spot(grid, query->goal);
    search->estimate_scale = query->step_length ? 0 : weight * (double)grid->lightest;
    search->max_cost = INFINITY;
    search_reach(search, grid_spot(grid, query->start), 0, 0, EAST);
    search->nearest = 1;
}

void wits_search_begin(WitsSearch *search, const WitsQuery *query) {
    wits_search_begin_weighted(search, query, 1);
}

int64_t wits_search_expand(WitsSearch *search, int64_t ticks) {
    if (search->path.status != WITS_PATH_IN_PROGRESS || search->end)
        return ticks;
    switch ((search->jumping ? wits_expand_jps : wits_expand_astar)(search, &ticks)) {
    case EXPANSION_PAUSED: return ticks;
    case EXPANSION_REACHED_GOAL: search->end = search->latest; break;
    case EXPANSION_NO_MEMORY: search->path.status = WITS_PATH_NO_MEMORY; break;
    case EXPANSION_EXHAUSTED:
        if (search->query.partial)
            search->end = search->nearest;
        else
            search->path.status = WITS_PATH_UNREACHABLE;
    }
    search->tracing = search->end;
    return ticks;
}

/// Adds the leg into a node to the path's length, and to its cost what the search left out of it.
static void measure_leg(WitsSearch *search, const Node *node) {
    const Node *parent = &search->frontier.nodes[node->parent];
    int32_t dx = abs(spot_x(node->spot) - spot_x(parent->spot));
    int32_t dy = abs(spot_y(node->spot) - spot_y(parent->spot));
    search->path.length += WITS_MAX(dx, dy);
    double weight = grid_weight(search->grid, node->spot);
    if (weight > HEAVIEST_WEIGHT && node->cost > parent->cost)
        search->path.cost += (node->cost - parent->cost) * (weight / HEAVIEST_WEIGHT - 1);
}

static int64_t trace(WitsSearch *search, int64_t ticks) {
    for (; search->tracing && ticks >= TRACE_TICKS; ticks -= TRACE_TICKS) {
        const Node *node = &search->frontier.nodes[search->tracing];
        if (!WITS_RESERVE(search->waypoints, search->waypoint_capacity,
                          search->waypoint_count + 1)) {
            search->path.status = WITS_PATH_NO_MEMORY;
            return ticks;
        }
        search->waypoints[search->waypoint_count++] = node->spot;
        if (node->parent)
            measure_leg(search, node);
        search->tracing = node->parent;
    }
    if (!search->tracing) {
        const Node *end = &search->frontier.nodes[search->end];
        search->path.status = end->spot == search->goal ? WITS_PATH_FOUND : WITS_PATH_PARTIAL;
        search->path.cost += end->cost;
        search->path.length++;
    }
    return ticks;
}

int64_t wits_search_advance(WitsSearch *search, int64_t ticks) {
    ticks = wits_search_expand(search, ticks);
    bool ready = search->path.status == WITS_PATH_IN_PROGRESS && search->end;
    return ready ? trace(search, ticks) : ticks;
}

static bool has_path(const WitsSearch *search) {
    return search->path.status == WITS_PATH_FOUND || search->path.status == WITS_PATH_PARTIAL;
}

WitsPath wits_search_step(WitsSearch *search, int64_t work_budget) {
    int64_t work = search->path.work;
    if (search->path.status == WITS_PATH_IN_PROGRESS && search->edits != search->grid->edits) {
        WitsQuery query = search->query;
        wits_search_begin(search, &query);
    }
    int64_t ticks = WITS_MAX(WITS_MIN(work_budget, UNLIMITED_WORK), 0) * TICKS_PER_UNIT;
    search->path.work = work + units_of_ticks(ticks - wits_search_advance(search, ticks));
    return has_path(search) ? search->path
                            : (WitsPath){.status = search->path.status, .work = search->path.work};
}

WitsPath wits_search_find(WitsSearch *search, const WitsQuery *query) {
    wits_search_begin(search, query);
    return wits_search_step(search, UNLIMITED_WORK);
}

void wits_search_read_path(const WitsSearch *search, WitsCell *cells) {
    if (!has_path(search))
        return;
    WitsCell at = *cells++ = search->query.start;
    for (int32_t i = search->waypoint_count - 1; i > 0; i--) {
        int32_t dx = spot_x(search->waypoints[i - 1]) - spot_x(search->waypoints[i]);
        int32_t dy = spot_y(search->waypoints[i - 1]) - spot_y(search->waypoints[i]);
        int32_t wide = abs(dx), high = abs(dy), steps = WITS_MAX(wide, high);
        for (int32_t step = 1; step <= steps; step++)
            *cells++ = (WitsCell){at.x + wits_sign(dx) * WITS_MIN(step, wide),
                                  at.y + wits_sign(dy) * WITS_MIN(step, high)};
        at = (WitsCell){at.x + dx, at.y + dy};
    }
}

int32_t wits_search_flood(WitsSearch *search, const WitsQuery *query, double max_cost) {
    WitsQuery flood = *query;
    flood.goal = flood.start;
    flood.partial = flood.jump = false;
    wits_search_begin_weighted(search, &flood, 0);
    if (search->path.status == WITS_PATH_IN_PROGRESS) {
        search->goal = 0;
        search->plain = false;
        // Weights are floats, so ten steps of 0.1 cost a little more than 1.
        search->max_cost = max_cost * (1 + 1e-6);
        wits_search_expand(search, UNLIMITED_WORK);
    }
    return search->path.status == WITS_PATH_NO_MEMORY ? -1 : search->frontier.node_count - 1;
}

void wits_search_read_flood(const WitsSearch *search, WitsCell *cells, double *costs) {
    for (int32_t node = 1; node < search->frontier.node_count; node++) {
        *cells++ = grid_cell(search->grid, search->frontier.nodes[node].spot);
        double cost = search->frontier.nodes[node].cost;
        *costs++ = cost < HEAVIEST_WEIGHT ? cost : (double)INFINITY;
    }
}

void wits_search_find_many(WitsSearch *search, const WitsCell *starts, const WitsCell *goals,
                           int32_t count, bool jump, WitsPath *paths) {
    for (int32_t i = 0; i < count; i++) {
        WitsQuery query = wits_default_query(starts[i], goals[i]);
        query.jump = jump;
        paths[i] = wits_search_find(search, &query);
    }
}
