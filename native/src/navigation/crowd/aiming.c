/// Where a member heads when it cannot stand on its goal, or get there.
#include "base/error.h"
#include "navigation/crowd/crowd.h"

/// The cells that can be reached from `home`: by the regions, unless there is a flood.
typedef struct Reach {
    PackedCell home;
    bool is_flooded;
    WitsSearch flood;
} Reach;

static bool is_in_reach(const WitsGrid *grid, const Nearest *nearest, PackedCell packed) {
    const Reach *reach = nearest->context;
    (void)grid;
    return !reach->is_flooded || table_get(&reach->flood.frontier.table, packed);
}

/// Whether nothing but solid cells, and no thin wall, lies between the centre and a cell.
static bool is_side_in_reach(const WitsGrid *grid, const Nearest *nearest, PackedCell packed) {
    if (!is_in_reach(grid, nearest, packed))
        return false;
    Direction direction;
    for (PackedCell at = nearest->centre; at != packed; at = packed_step(at, direction)) {
        direction = wits_step_toward(grid, at, packed);
        if (grid_is_open(grid, at) || grid_closed(grid, at) >> direction & 1)
            return false;
    }
    return true;
}

/// Of the nearest cells, the one that is nearest to `home`; or 0.
static PackedCell find(WitsCrowd *crowd, const WitsGrid *grid, Nearest nearest, PackedCell home) {
    PackedCell best = 0;
    wits_find_nearest(grid, &nearest);
    crowd->debt += nearest.ticks;
    for (int32_t i = 0; i < nearest.count; i++)
        if (!best || grid_span(grid, nearest.found[i], home) < grid_span(grid, best, home))
            best = nearest.found[i];
    return best;
}

static Gauge gauge_at(const WitsCrowd *crowd, double x, double y) {
    const double *a = crowd->frame.x_axis, *b = crowd->frame.y_axis;
    if (!crowd->has_frame)
        return (Gauge){x, y, 1, crowd->grid->hexagons.slant / 2.0, 1};
    return (Gauge){x, y, a[0] * a[0] + a[1] * a[1], a[0] * b[0] + a[1] * b[1],
                   b[0] * b[0] + b[1] * b[1]};
}

/// The grid has cells.
static PackedCell packed_nearest_to(const WitsGrid *grid, WitsCell cell) {
    WitsRect bounds = grid->bounds;
    return grid_pack(
        grid, (WitsCell){WITS_MAX(WITS_MIN(cell.x, bounds.x + bounds.width - 1), bounds.x),
                         WITS_MAX(WITS_MIN(cell.y, bounds.y + bounds.height - 1), bounds.y)});
}

static bool stops_beside(const Member *member) {
    return (member->traits.stops_beside_solid || moves_unordered(member->state)) &&
           rect_contains(member->grid->bounds, member->place) &&
           wits_grid_is_solid(member->grid, member->place);
}

static bool goes_near(const Member *member) {
    return member->traits.goes_near && !moves_unordered(member->state);
}

static Aim aim_within(WitsCrowd *crowd, const Member *member, const Reach *reach) {
    const WitsGrid *grid = member->grid;
    Nearest nearest = {.centre = packed_nearest_to(grid, member->place),
                       .home = reach->home,
                       .max_radius = WAY_OUT_RADIUS,
                       .accepts = is_side_in_reach,
                       .context = reach};
    PackedCell packed = stops_beside(member) ? find(crowd, grid, nearest, reach->home) : 0;
    if (packed)
        return (Aim){grid_cell(grid, packed), WITS_PATH_FOUND, false};
    if (!goes_near(member))
        return (Aim){member->place, WITS_PATH_UNREACHABLE, true};

    WitsPathStatus why = wits_check_trip(grid, NULL, grid_cell(grid, reach->home), member->place);
    if (why == WITS_PATH_IN_PROGRESS && is_in_reach(grid, &nearest, nearest.centre))
        return (Aim){member->place, WITS_PATH_FOUND, false};
    Gauge gauge = gauge_at(crowd, member->target[0], member->target[1]);
    nearest.gauge = same_cell(member->place, member->info.goal) ? &gauge : NULL;
    nearest.accepts = is_in_reach;
    nearest.max_radius = WITS_MAX_GRID_SIDE;
    packed = find(crowd, grid, nearest, reach->home);
    why = why == WITS_PATH_IN_PROGRESS || stops_beside(member) ? WITS_PATH_UNREACHABLE : why;
    return (Aim){grid_cell(grid, packed ? packed : reach->home), why, false};
}

Aim wits_member_aim(WitsCrowd *crowd, const Member *member) {
    const WitsGrid *grid = member->grid;
    WitsCell from = route_cell(member, member->route_length);
    Aim plain = {member->place, WITS_PATH_FOUND, false};
    // In fog, it learns that there is no way by looking for one.
    bool knows_the_way = !member->traits.sight || member->order.missed_edits ||
                         !rect_contains(grid->bounds, member->place);
    if (!rect_contains(grid->bounds, from) ||
        !(stops_beside(member) || (goes_near(member) && knows_the_way)))
        return plain;

    Reach reach = {.home = grid_pack(grid, from), .flood.grid = grid};
    if (!grid_is_open(grid, reach.home)) {
        PackedCell goal = packed_nearest_to(grid, member->place);
        if (!(reach.home = wits_find_way_out(grid, reach.home, goal, NULL, &crowd->debt)))
            return plain;
        if (moves_unordered(member->state) && member->state.activity != ACTIVITY_RETRYING_GOAL)
            return (Aim){grid_cell(grid, reach.home), WITS_PATH_FOUND, false};
    }
    if (member->order.missed_edits && (grid->edges.one_way_count || !grid->regions.exact)) {
        WitsQuery query = wits_default_query(grid_cell(grid, reach.home), member->place);
        int32_t count = wits_search_flood(&reach.flood, &query, INFINITY);
        reach.is_flooded = count > 0;
        crowd->debt += (int64_t)WITS_MAX(count, 0) * EXPANSION_TICKS;
    }
    Aim aim = aim_within(crowd, member, &reach);
    wits_search_release(&reach.flood);
    return aim;
}

bool wits_member_may_aim_again(const Member *member) {
    return (member->plan_status == WITS_PATH_UNREACHABLE ||
            member->plan_status == WITS_PATH_GOAL_BLOCKED ||
            member->plan_status == WITS_PATH_OUT_OF_BOUNDS) &&
           member->order.missed_edits != member->grid->edits &&
           (stops_beside(member) || goes_near(member));
}

WitsStatus wits_crowd_place_near(WitsCrowd *crowd, WitsMemberId id, double x, double y,
                                 WitsError *error) {
    Member *member;
    WITS_TRY(wits_crowd_find_and_wake(crowd, id, &member, error));
    const WitsGrid *grid = member->grid;
    WitsCell cell = wits_grid_cell_at(grid, x, y);
    // One that comes from the next cell has only brushed the wall.
    bool was_beside = !wits_grid_is_solid(grid, member->info.cell) &&
                      llabs((int64_t)cell.x - member->info.cell.x) <= 1 &&
                      llabs((int64_t)cell.y - member->info.cell.y) <= 1;
    bool is_built_over = !was_beside && rect_contains(grid->bounds, cell) &&
                         grid_wall_era(grid, grid_pack(grid, cell));
    if (wits_grid_is_solid(grid, cell) && !is_built_over && rect_area(grid->bounds)) {
        Gauge gauge = gauge_at(crowd, x, y);
        Nearest nearest = {
            .centre = packed_nearest_to(grid, cell), .max_radius = WAY_OUT_RADIUS, .gauge = &gauge};
        PackedCell packed = find(crowd, grid, nearest, packed_nearest_to(grid, member->info.cell));
        cell = packed ? grid_cell(grid, packed) : cell;
    }
    wits_member_place(crowd, member, cell);
    return WITS_OK;
}
