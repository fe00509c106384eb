/// Which member holds which cell. One holds the cell that it stands on, and each that it may enter.
#include "navigation/crowd/crowd.h"

Claims *wits_claims_at(const WitsCrowd *crowd, WitsCell cell) {
    const Traffic *traffic = &crowd->traffic;
    if (!traffic->cells || !rect_contains(traffic->bounds, cell))
        return NULL;
    return &traffic->cells[(cell.y - traffic->bounds.y) * traffic->bounds.width + cell.x -
                           traffic->bounds.x];
}

void wits_traffic_free(Traffic *traffic) {
    free(traffic->cells);
    wits_frontier_free(&traffic->scratch);
    traffic->cells = NULL;
}

void wits_hold_own_cell(WitsCrowd *crowd, const Member *member) {
    Claims *claims = wits_claims_at(crowd, member->info.cell);
    if (claims && !claims->holder)
        claims->holder = number_of(crowd, member);
}

bool wits_traffic_prepare(WitsCrowd *crowd) {
    Traffic *traffic = &crowd->traffic;
    bool fits = traffic->cells && !memcmp(&traffic->bounds, &crowd->grid->bounds, sizeof(WitsRect));
    if (!fits) {
        wits_traffic_free(traffic);
        traffic->bounds = crowd->grid->bounds;
        traffic->cells = wits_allocate(rect_area(traffic->bounds), sizeof(Claims));
    }
    for (Member *member = crowd->members; member < crowd->members + crowd->member_count; member++) {
        member->standing.claimed = fits ? member->standing.claimed : 0;
        if (member->state.activity != ACTIVITY_NONE && member->traits.occupies_cell)
            wits_hold_own_cell(crowd, member);
    }
    return traffic->cells;
}

void wits_let_go(WitsCrowd *crowd, const Member *member, WitsCell cell) {
    Claims *claims = wits_claims_at(crowd, cell);
    if (claims && claims->holder == number_of(crowd, member))
        claims->holder = 0;
}

/// Whether a member is so nearly out of its cell that another, who is no faster, may follow it in.
static bool is_leaving(const Member *leader, WitsCell cell, const Member *follower) {
    if (!leader->standing.claimed || !same_cell(leader->info.cell, cell) ||
        !(leader->traits.speed >= follower->traits.speed && follower->traits.speed > 0))
        return false;
    WitsPoint at = leader->info.position,
              next = wits_grid_point(leader->grid, route_cell(leader, 1));
    return grid_squared_length(leader->grid, (double)(next.x - at.x), (double)(next.y - at.y)) <=
           0.6;
}

Member *wits_blocker(const WitsCrowd *crowd, const Member *member, WitsCell from,
                     Direction direction) {
    WitsCell to = cell_step(from, direction);
    const Claims *claims = wits_claims_at(crowd, to);
    Member *other = holder_of(crowd, to);
    other = other && is_leaving(other, to, member) ? NULL : other;
    if (!other && claims && claims->promised) {
        other = &crowd->members[claims->promised - 1];
        other = other->route_length && same_cell(route_cell(other, 1), to) &&
                        same_cell(other->standing.promised, to) && other->traits.occupies_cell
                    ? other
                    : NULL;
    }
    if (!other && direction & 1 && !member->grid->hexagons.layout) {
        other = holder_of(crowd, (WitsCell){to.x, from.y});
        other = other == holder_of(crowd, (WitsCell){from.x, to.y}) ? other : NULL;
    }
    return other == member ? NULL : other;
}

bool wits_claim_next(WitsCrowd *crowd, Member *member) {
    Standing *standing = &member->standing;
    if (standing->claimed == member->route_length)
        return false;
    WitsCell from = route_cell(member, standing->claimed);
    Direction direction = member->route[standing->claimed];
    Claims *claims = wits_claims_at(crowd, cell_step(from, direction));
    // A route that turns straight back would let the cell go as the member leaves it.
    if (!claims || (standing->claimed && claims->holder == number_of(crowd, member)))
        return false;
    if (!wits_blocker(crowd, member, from, direction)) {
        *claims = (Claims){number_of(crowd, member), 0, claims->settler};
        standing->frustration -= standing->frustration >= SQUEEZE_FRUSTRATION;
    } else if (standing->frustration < SQUEEZE_FRUSTRATION || standing->claimed) {
        return false;
    }
    if (!standing->claimed++)
        standing->waited = standing->next_try = 0;
    standing->hopeless_tries = 0;
    return true;
}
