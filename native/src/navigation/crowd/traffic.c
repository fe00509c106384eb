/// Getting on past other members.
///
/// One that is held up by a queue that moves waits in it. Otherwise it goes round; or, if it has
/// the right of way, has a chain of others step aside toward the nearest free cell, as in priority
/// inheritance (Okumura et al., 2019). The first in rank so always gets on, unless it has driven
/// the others into a dead end, and then it gives way in turn. Members that share a goal take the
/// free cells nearest to it, and trade those instead of crossing each other.
#include <math.h>

#include "navigation/crowd/crowd.h"

enum {
    VISIT_TICKS = 8,
    LONGEST_QUEUE = 48,   ///< That is followed to see whether it moves.
    DETOUR_CELLS = 160,   ///< That are looked at for a way round.
    CHAIN_CELLS = 400,    ///< That are looked at for a free one.
    QUEUE_PATIENCE = 2,   ///< Moves that a member waits in a moving queue before it goes round.
    STALL_PATIENCE = 8,   ///< Moves after which one that should have stepped is taken to be stuck.
    HOPELESS_TRIES = 400, ///< In a row behind a queue that stands, before frustration sets in.
    MOST_RETURNS = 16,    ///< To its place, for an idle member that is moved out of the way.
    OVERTAKING_STEPS = 8,
    DEAD_END_FRUSTRATION = SQUEEZE_FRUSTRATION / 3,
};

/// A breadth-first search around a member, whose nodes lie in the traffic's frontier.
typedef struct Survey {
    WitsCrowd *crowd;
    Member *member;
    Frontier *seen;
    int64_t *ticks;
    int32_t next; ///< The node to visit next.
} Survey;

static bool begin_survey(Survey *survey, WitsCell origin) {
    survey->next = 1;
    return wits_frontier_reset(survey->seen) &&
           frontier_offer(survey->seen, grid_pack(survey->member->grid, origin), 0, 0, EAST);
}

/// The next node, or 0 once there is none, or no more may be looked at.
static int32_t visit_next(Survey *survey, int32_t limit) {
    if (survey->next == survey->seen->node_count || survey->next > limit ||
        !frontier_reserve(survey->seen, DIRECTION_COUNT))
        return 0;
    *survey->ticks -= VISIT_TICKS;
    return survey->next++;
}

static WitsCell cell_of(const Survey *survey, int32_t node) {
    return grid_cell(survey->member->grid, survey->seen->nodes[node].packed);
}

/// Adds a node's neighbours on a grid, the straight ones first. A node's cost is its depth.
static void spread(Survey *survey, int32_t node, const WitsGrid *grid, uint32_t directions) {
    Node from = survey->seen->nodes[node];
    directions &= grid_moves(grid, from.packed) & grid_arrivals(grid, from.packed);
    for (uint32_t turn = 0; turn < DIRECTION_COUNT; turn++) {
        Direction direction = turn < 4 ? 2 * turn : 2 * turn - 7;
        PackedCell next = packed_step(from.packed, direction);
        if (directions >> direction & 1 && grid_weight(grid, next) < HEAVIEST_WEIGHT &&
            ruled_length(survey->crowd->ruler, grid, grid_cell(grid, from.packed), direction) <
                HEAVIEST_WEIGHT)
            frontier_offer(survey->seen, next, from.cost + 1, node, direction);
    }
}

/// How many steps along its route a member reaches a cell for the last time, or 0.
static int32_t steps_to(const Member *member, WitsCell cell) {
    WitsCell at = member->info.cell;
    int32_t steps = 0;
    for (int32_t i = 0; i < member->route_length; i++)
        steps = same_cell(at = cell_step(at, member->route[i]), cell) ? i + 1 : steps;
    return steps;
}

/// Puts other steps in the place of the first of a route.
static void splice(Member *member, const uint8_t *steps, int32_t length, int32_t skipped) {
    memmove(member->route + length, member->route + skipped,
            (size_t)(member->route_length - skipped));
    memcpy(member->route, steps, (size_t)length);
    member->route_length += length - skipped;
    member->revision++;
}

/// Replaces the start of the route with a way over free cells to a later cell of it.
static bool go_round(Survey *survey) {
    Member *member = survey->member;
    if (!begin_survey(survey, member->info.cell))
        return false;
    for (int32_t node; (node = visit_next(survey, DETOUR_CELLS));) {
        WitsCell cell = cell_of(survey, node);
        int32_t skipped = steps_to(member, cell), length = (int32_t)survey->seen->nodes[node].cost;
        if (skipped && member->route_length + length - skipped <= WITS_MAX_ROUTE) {
            uint8_t steps[WITS_MAX_ROUTE];
            for (int32_t step = length; step; node = survey->seen->nodes[node].parent)
                steps[--step] = survey->seen->nodes[node].direction;
            splice(member, steps, length, skipped);
            return true;
        }
        uint32_t free_ways = 0;
        for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
            free_ways |= (uint32_t)!wits_blocker(survey->crowd, member, cell, direction)
                         << direction;
        spread(survey, node, member->grid, free_ways);
    }
    return false;
}

/// Writes the steps of a way that begins in a direction and rejoins the route after `skipped`
/// steps, and is neither longer nor heavier. Returns their number, or 0 if there is no such way.
static int32_t plan_overtaking(const Member *member, Direction direction, int32_t skipped,
                               uint8_t *steps) {
    const WitsGrid *grid = member->grid;
    PackedCell at = grid_pack(grid, member->info.cell), abreast = at;
    PackedCell end = grid_pack(grid, route_cell(member, skipped));
    for (int32_t count = 0; count < skipped && grid_can_step(grid, at, direction);) {
        at = packed_step(at, direction);
        abreast = packed_step(abreast, member->route[count]);
        steps[count++] = (uint8_t)direction;
        if (grid_weight(grid, at) > grid_weight(grid, abreast))
            break;
        if (at == end)
            return count;
        direction = wits_step_toward(grid, at, end);
    }
    return 0;
}

/// Moves up beside a queue, so that a crowd uses the whole width of its way. It never loses ground.
static bool overtake(Survey *survey) {
    Member *member = survey->member;
    uint8_t steps[OVERTAKING_STEPS];
    int32_t most = WITS_MIN(member->route_length, OVERTAKING_STEPS);
    // Weights cannot tell whether a way is dearer by a host's own lengths.
    for (uint32_t turn = 0; turn < 4 && !survey->crowd->ruler.step_length; turn++) {
        Direction direction =
            (member->route[0] + (turn & 1 ? 7 - turn / 2 : 1 + turn / 2)) % DIRECTION_COUNT;
        if (wits_blocker(survey->crowd, member, member->info.cell, direction))
            continue;
        for (int32_t skipped = most; skipped > 1; skipped /= 2) {
            int32_t length = plan_overtaking(member, direction, skipped, steps);
            *survey->ticks -= VISIT_TICKS;
            if (length) {
                splice(member, steps, length, skipped);
                return true;
            }
        }
    }
    return false;
}

static bool can_be_moved(const Member *member) {
    // The host moves a member of its own only while that has an order.
    return member->traits.speed > 0 || member->info.status == WITS_PATH_IN_PROGRESS;
}

static int32_t class_of(const Member *member) {
    return is_standing(member->state)       ? 0
           : member->standing.is_humbled    ? 1
           : moves_unordered(member->state) ? 2
                                            : 3 + member->traits.priority;
}

static bool outranks(const Member *a, const Member *b) {
    int32_t lead = class_of(a) - class_of(b);
    lead = lead || a->standing.is_humbled ? lead : a->standing.momentum - b->standing.momentum;
    // Seniority wraps round, so it is the difference that counts.
    return lead ? lead > 0 : (int32_t)(b->standing.seniority - a->standing.seniority) > 0;
}

static void promise(WitsCrowd *crowd, Member *member) {
    member->standing.promised = route_cell(member, 1);
    wits_claims_at(crowd, member->standing.promised)->promised = number_of(crowd, member);
}

/// Has a member take one step, and then come back to its way or its place.
static void shove(WitsCrowd *crowd, Member *member, Direction direction) {
    if (is_standing(member->state)) {
        // One that keeps being in the way stays out of it.
        int32_t wakings = member->standing.wakings + 1;
        wits_member_redirect(crowd, member,
                             wakings > MOST_RETURNS ? cell_step(member->place, direction)
                                                    : member->place);
        member->standing =
            (Standing){.seniority = crowd->traffic.next_seniority++, .wakings = wakings};
    }
    if (!member->route_length || member->route[0] != direction) {
        if (member->route_length + 2 > WITS_MAX_ROUTE)
            wits_member_replan(crowd, member, 0);
        // One that has yet to plan does so from where the step takes it.
        int32_t added = member->state.plan == PLAN_REQUESTED && !member->route_length ? 1 : 2;
        memmove(member->route + added, member->route, (size_t)member->route_length);
        member->route[added - 1] = (uint8_t)opposite(direction);
        member->route[0] = (uint8_t)direction;
        member->route_length += added;
        member->revision++;
    }
    member->standing.is_shoved = true;
    member->standing.waited = member->standing.next_try = 0;
    promise(crowd, member);
}

static void shove_chain(Survey *survey, int32_t node) {
    for (const Node *nodes = survey->seen->nodes; nodes[node].parent; node = nodes[node].parent)
        shove(survey->crowd, holder_of(survey->crowd, cell_of(survey, nodes[node].parent)),
              nodes[node].direction);
    promise(survey->crowd, survey->member);
}

typedef enum Push {
    PUSH_DONE,
    PUSH_LATER,    ///< Others are on the move, or have the right of way.
    PUSH_DEAD_END, ///< Nobody in the way has anywhere to go.
} Push;

/// A free cell off the member's own route is worth a longer chain.
static Push push(Survey *survey) {
    Member *member = survey->member;
    Push result = PUSH_DEAD_END;
    int32_t ahead = 0, node;
    if (!begin_survey(survey, route_cell(member, 1)))
        return PUSH_LATER;
    while ((node = visit_next(survey, CHAIN_CELLS)) &&
           (!ahead || survey->seen->nodes[node].cost <= survey->seen->nodes[ahead].cost + 1)) {
        const Node *seen = &survey->seen->nodes[node];
        WitsCell cell = cell_of(survey, node);
        Member *other = holder_of(survey->crowd, cell);
        if (other == member || same_cell(cell, member->info.cell))
            continue;
        if (!other) {
            const Member *heir =
                node > 1 ? holder_of(survey->crowd, cell_of(survey, seen->parent)) : NULL;
            bool is_free =
                heir && !wits_blocker(survey->crowd, heir, heir->info.cell, seen->direction);
            if (is_free && !steps_to(member, cell)) {
                ahead = node;
                break;
            }
            ahead = is_free && !ahead ? node : ahead;
            result = PUSH_LATER;
        } else if (other->standing.claimed || other->standing.is_shoved ||
                   !outranks(member, other)) {
            result = other->standing.claimed && other->standing.waited > STALL_PATIENCE
                         ? result
                         : PUSH_LATER;
        } else if (can_be_moved(other)) {
            spread(survey, node, other->grid, 0xFF);
        }
    }
    if (ahead)
        shove_chain(survey, ahead);
    return ahead ? PUSH_DONE : survey->next < survey->seen->node_count ? PUSH_LATER : result;
}

static bool is_taken(const Survey *survey, WitsCell cell) {
    const Claims *claims = wits_claims_at(survey->crowd, cell);
    if (!claims)
        return false;
    const Member *holder = holder_of(survey->crowd, cell);
    const Member *settler = claims->settler ? &survey->crowd->members[claims->settler - 1] : NULL;
    return (holder && is_standing(holder->state)) ||
           (settler && settler != survey->member && settler->state.activity != ACTIVITY_NONE &&
            settler->is_settler && same_cell(settler->place, cell));
}

static void settle_on(WitsCrowd *crowd, Member *member, WitsCell place) {
    wits_claims_at(crowd, place)->settler = number_of(crowd, member);
    wits_member_redirect(crowd, member, place);
    member->is_settler = true;
}

/// Takes a free cell near `centre`, or stays where it is if none can be found. One that is near the
/// member too is better, since it need not work its way through the whole group to that.
static void find_place(Survey *survey, WitsCell centre) {
    Member *member = survey->member;
    PackedCell middle = grid_pack(member->grid, centre),
               own = grid_pack(member->grid, member->info.cell);
    WitsCell place = member->info.cell;
    double best = INFINITY;
    int32_t node = begin_survey(survey, centre) ? visit_next(survey, INT32_MAX) : 0;
    for (; node && survey->seen->nodes[node].cost < best; node = visit_next(survey, INT32_MAX)) {
        Node seen = survey->seen->nodes[node];
        if (is_taken(survey, cell_of(survey, node))) {
            spread(survey, node, member->grid, 0xFF);
            continue;
        }
        double from_middle = sqrt(grid_squared_distance(member->grid, middle, seen.packed));
        double badness = WITS_MAX(from_middle, seen.cost) +
                         0.6 * sqrt(grid_squared_distance(member->grid, own, seen.packed));
        place = badness < best ? cell_of(survey, node) : place;
        best = WITS_MIN(best, badness);
    }
    settle_on(survey->crowd, member, place);
}

/// Follows who waits for whom. Returns the idle or stuck member at the head of the queue, the
/// member itself if the queue is a ring, or NULL if it moves.
static Member *head_of_queue(const Survey *survey, Member *blocker) {
    for (int32_t i = 0; i < LONGEST_QUEUE; i++, --*survey->ticks) {
        if (!blocker || is_standing(blocker->state) || blocker == survey->member)
            return blocker;
        if (blocker->standing.claimed)
            return blocker->standing.waited > STALL_PATIENCE ? blocker : NULL;
        if (!blocker->route_length)
            return NULL;
        blocker = wits_blocker(survey->crowd, blocker, blocker->info.cell, blocker->route[0]);
    }
    // A queue that long is either a ring further on, whose own members see to it, or it moves.
    return survey->member->standing.waited > STALL_PATIENCE ? survey->member : NULL;
}

/// Where the member's plan ends: its place, or the open cell beside that.
static WitsCell destination_of(const Member *member) {
    return has_started_plan(member->state) && member->agent ? member->agent->goal_cell
                                                            : member->place;
}

static void untangle(Survey *survey, Member *blocker) {
    WitsCrowd *crowd = survey->crowd;
    Member *member = survey->member, *head = head_of_queue(survey, blocker);
    Standing *standing = &member->standing;
    standing->next_try = standing->waited + 0.5f;
    standing->is_shoved &= !head || standing->waited < STALL_PATIENCE;
    standing->hopeless_tries = head ? standing->hopeless_tries + 1 : 0;
    standing->frustration += standing->hopeless_tries > HOPELESS_TRIES;
    if (standing->is_shoved || (!head && (overtake(survey) || standing->waited < QUEUE_PATIENCE)))
        return;
    standing->next_try += head ? 0 : QUEUE_PATIENCE;
    WitsCell destination = destination_of(member);
    bool has_met_its_group =
        head && is_standing(head->state) &&
        (same_cell(head->info.goal, member->info.goal) || same_cell(head->info.cell, destination));
    if (has_met_its_group && is_taken(survey, destination)) {
        bool is_open = !wits_grid_is_solid(member->grid, member->info.goal) &&
                       !is_blocked(member->state) && member->order.outcome == WITS_PATH_FOUND;
        find_place(survey, is_open ? member->info.goal : destination);
    } else if (go_round(survey) || !head) {
        return;
    } else if (has_met_its_group && head == blocker && can_be_moved(blocker) &&
               !is_blocked(blocker->state) && blocker->grid == member->grid &&
               !wits_grid_is_solid(member->grid, destination)) {
        settle_on(crowd, member, blocker->info.cell);
        settle_on(crowd, blocker, destination);
    } else if (push(survey) == PUSH_DEAD_END) {
        bool may_give_way = !is_standing(blocker->state) && can_be_moved(blocker);
        standing->frustration += may_give_way ? DEAD_END_FRUSTRATION + 1 : 1;
        standing->is_humbled |= may_give_way;
        standing->seniority = crowd->traffic.next_seniority++;
    }
}

/// Idle members come to share a cell when they are put there, or when a step is cut short.
static void leave_if_shared(Survey *survey) {
    Member *member = survey->member;
    if (!can_be_moved(member) || wits_grid_is_solid(member->grid, member->info.cell))
        return;
    const Member *holder = holder_of(survey->crowd, member->info.cell);
    if (holder && holder != member && is_standing(holder->state) &&
        member->standing.wakings < MOST_RETURNS) {
        member->standing.wakings++;
        find_place(survey, member->info.cell);
    }
}

void wits_traffic_untangle(WitsCrowd *crowd, int64_t *ticks) {
    Traffic *traffic = &crowd->traffic;
    for (int32_t i = 0; i < crowd->member_count && *ticks > 0 && !crowd->debt; i++) {
        traffic->next_turn = (traffic->next_turn + 1) % crowd->member_count;
        Member *member = &crowd->members[traffic->next_turn];
        if (!member->traits.occupies_cell)
            continue;
        Survey survey = {crowd, member, &traffic->scratch, ticks, 0};
        if (is_standing(member->state))
            leave_if_shared(&survey);
        if (!member->route_length || member->standing.claimed ||
            member->standing.waited <= member->standing.next_try)
            continue;
        Member *blocker = wits_blocker(crowd, member, member->info.cell, member->route[0]);
        if (blocker)
            untangle(&survey, blocker);
        wits_claim_next(crowd, member);
    }
    // A survey is never cut short, or a small budget could leave a member stuck for good.
    crowd->debt += WITS_MAX(-*ticks, 0);
    *ticks = WITS_MAX(*ticks, 0);
}
