/// Deciding whether edits have spoiled a plan, or may have opened a better one.
#include "navigation/crowd/crowd.h"

enum {
    STEPS_PER_UNIT = 64, ///< Of a plan, that are looked at for one unit of work.
};

static bool lies_in(const WitsGrid *grid, Area area, WitsCell cell) {
    return rect_contains(grid->bounds, cell) &&
           nearest_in(area, grid_pack(grid, cell)) == grid_pack(grid, cell);
}

/// A cost that no way between two cells can beat if it enters an area or brushes its corner.
static double least_cost_through(const WitsGrid *grid, PackedCell from, Area area, PackedCell to) {
    area = grow_area(grid, area, 1, 1);
    PackedCell entry = nearest_in(area, from), exit = nearest_in(area, to);
    // On hexagons, the nearest cell of an area may be another, but no nearer than this.
    double length = grid->hexagons.layout
                        ? leg_steps(from, entry) + leg_steps(exit, to)
                        : grid_span(grid, from, entry) + grid_span(grid, exit, to);
    double straight = grid_span(grid, from, to);
    return WITS_MAX(length, straight) * (double)grid->lightest;
}

static bool may_be_bettered(const WitsCrowd *crowd, const Member *member, int64_t *steps) {
    const WitsGrid *grid = member->grid;
    News news = member->news;
    if (news.is_eased && (member->order.outcome != WITS_PATH_FOUND || crowd->ruler.step_length))
        return true;
    double cost = 0;
    Itinerary way = itinerary_of(member);
    WitsCell from = way.cell;
    for (Decision step; (step = next_on(&way)) != DECISION_WAIT; from = way.cell, ++*steps) {
        if (!rect_contains(grid->bounds, from) ||
            !grid_can_step(grid, grid_pack(grid, from), (Direction)step) ||
            (grid->weighted_cells && lies_in(grid, news.area, way.cell)))
            return true;
        cost += grid_step_cost(grid, (Direction)step, grid_pack(grid, way.cell));
    }
    return news.is_eased && *steps &&
           least_cost_through(grid, grid_pack(grid, member->info.cell), news.area,
                              grid_pack(grid, way.cell)) *
                   COST_SLACK <
               cost;
}

/// One in fog hears no news, and a learner has no plan that news could spoil.
static bool heeds_news(const Member *member) {
    return member->agent && !member->is_in_fog && !algorithm_learns(&member->agent->algorithm);
}

static bool has_whole_plan(const Member *member) {
    return member->plan_status == WITS_PATH_FOUND ||
           (member->plan_status == WITS_PATH_IN_PROGRESS && member->state.plan != PLAN_SEARCHING &&
            (member->agent->is_following || member->agent->field));
}

int64_t wits_member_review(WitsCrowd *crowd, Member *member) {
    if (!member->news.area.first || !has_started_plan(member->state) || !heeds_news(member) ||
        member->is_escaping || !has_whole_plan(member))
        return 0;
    int64_t steps = 0;
    if (may_be_bettered(crowd, member, &steps)) {
        // One that may be between two cells finishes that step first.
        WitsPoint at = member->info.position,
                  middle = wits_grid_point(member->grid, member->info.cell);
        bool may_have_left = !member->traits.speed || at.x != middle.x || at.y != middle.y;
        wits_member_replan(crowd, member, may_have_left ? WITS_MIN(walkable_steps(member), 1) : 0);
        member->order.ordered_edits = member->grid->edits;
        // Or two ways that are the better in turn could keep it walking to and fro.
        member->order.resting_steps = member->order.rethinks;
        member->order.rethinks += member->order.rethinks < INT32_MAX;
    }
    member->news = (News){0};
    return 1 + steps / STEPS_PER_UNIT;
}
