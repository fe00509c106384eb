/// Answering a query on a grid whose regions may be out of date.
#include "navigation/grid/nearest.h"
#include "navigation/grid/regions.h"
#include "navigation/search/search.h"

static WitsPath find_repairing(WitsSearch *search, WitsGrid *grid, const WitsQuery *query) {
    wits_search_begin(search, query);
    if (!grid->regions.exact) {
        WitsPath path = wits_search_step(search, units_of_ticks(wits_regions_price(grid)));
        if (path.status != WITS_PATH_IN_PROGRESS && path.status != WITS_PATH_UNREACHABLE)
            return path;
        // Regions only save work, so a grid without the memory for them still answers.
        wits_grid_update_regions(grid, NULL);
    }
    return wits_search_step(search, INT64_MAX);
}

/// The regions tell which cell a partial path ends on, which spares a search of the whole region.
static WitsPath find_partial(WitsSearch *search, WitsGrid *grid, const WitsQuery *query) {
    if (query->blocked_count || grid->edges.one_way_count ||
        wits_grid_update_regions(grid, NULL) != WITS_OK)
        return wits_search_find(search, query);
    Nearest nearest = {.centre = grid_pack(grid, query->goal),
                       .home = grid_pack(grid, query->start),
                       .max_radius = WITS_MAX_GRID_SIDE};
    WitsCell ends[WITS_COUNT(nearest.found)];
    wits_find_nearest(grid, &nearest);
    for (int32_t i = 0; i < nearest.count; i++)
        ends[i] = grid_cell(grid, nearest.found[i]);
    WitsQuery shorter = *query;
    shorter.goal = ends[0];
    shorter.other_goals = ends + 1;
    shorter.other_goal_count = nearest.count - 1;
    shorter.partial = shorter.beside = false;
    WitsPath path = wits_search_find(search, &shorter);
    path.status = path.status == WITS_PATH_FOUND ? WITS_PATH_PARTIAL : path.status;
    path.work += units_of_ticks(nearest.ticks);
    return path;
}

WitsPath wits_search_solve(WitsSearch *search, WitsGrid *grid, const WitsQuery *query) {
    WitsQuery whole = *query;
    whole.partial = false;
    wits_search_set_grid(search, grid);
    WitsPath path = find_repairing(search, grid, &whole);
    bool falls_short =
        path.status == WITS_PATH_UNREACHABLE || path.status == WITS_PATH_GOAL_BLOCKED;
    if (!query->partial || !falls_short || !rect_contains(grid->bounds, query->goal))
        return path;
    WitsPath partial = find_partial(search, grid, query);
    partial.work += path.work;
    return partial;
}

bool wits_search_is_reachable(WitsSearch *search, WitsGrid *grid, WitsCell start, WitsCell goal) {
    if (wits_grid_update_regions(grid, NULL) != WITS_OK || grid->edges.one_way_count) {
        WitsQuery query = wits_default_query(start, goal);
        return wits_search_solve(search, grid, &query).status == WITS_PATH_FOUND;
    }
    uint32_t region = wits_grid_region(grid, start);
    return region && region == wits_grid_region(grid, goal);
}
