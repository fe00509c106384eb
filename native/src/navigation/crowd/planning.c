/// Sharing the budget out among the members' agents, which plan their routes.
#include "base/error.h"
#include "navigation/crowd/crowd.h"

enum {
    /// While the open searches hold more nodes than this, they are finished one after another.
    /// While the flow fields do, an order that needs more of them gets `default`.
    /// With the gaps that searches leave in the heap, a node takes up to 170 bytes.
    MAX_OPEN_NODES = 2000000,
    /// Past this many more, no search is begun. Without that margin, the searches of members that
    /// have been stopped on their way could keep all others from starting.
    SPARE_NODES = MAX_OPEN_NODES / 16,
    MAX_FIELDS = 64,
    /// A member that needs to see past others, or that the host moves, plans this far ahead.
    LONG_ROUTE = 16,
    /// Moves that cost no work are taken this many more at a time, while the agent is in the cache.
    SPARE_MOVES = 8,
    START_WORK = 4, ///< Making an agent and its memory, and freeing them.
    /// Work that asks a host for the lengths of steps counts this many times.
    RULER_PRICE = 4,
    LEARNER_RESTARTS = 4,
};

static bool has_field(const WitsCrowd *crowd, const WitsGrid *grid, WitsCell goal) {
    const Field *field = crowd->fields.first;
    while (field && (field->grid != grid || !same_cell(grid_cell(grid, field->goal), goal)))
        field = field->next;
    return field;
}

/// Only the others count against a field, so that one alone may cover a map of any size.
static bool has_room_to_grow(const WitsCrowd *crowd, const Field *field) {
    return crowd->fields.nodes - field->listed_nodes <= MAX_OPEN_NODES;
}

static bool has_room_for_field(const WitsCrowd *crowd) {
    return crowd->fields.count < MAX_FIELDS && crowd->fields.nodes <= MAX_OPEN_NODES;
}

/// The few steps to a place near its goal, or out of the way, are not worth a field, nor the risk
/// that a learner gets lost on them.
static WitsAlgorithm algorithm_for(const WitsCrowd *crowd, const Member *member, WitsCell aim) {
    WitsAlgorithm fallback = crowd->algorithms[member_fallback(member)];
    // Only a search of the true grid can tell that there is no way, before a step is taken.
    if (member->state.activity == ACTIVITY_RETRYING_GOAL)
        return crowd->algorithms[FALLBACK_JUMPING];
    if (member->info.algorithm < 0)
        return fallback;
    WitsAlgorithm chosen = crowd->algorithms[member->info.algorithm];
    // A learner that keeps starting afresh never finds out that it is lost.
    if (algorithm_learns(&chosen) && member->order.rethinks > LEARNER_RESTARTS &&
        (chosen.sight || member->grid->edges.one_way_count))
        return wits_algorithm_in_fog(&crowd->algorithms[FALLBACK_JUMPING], chosen.sight);
    bool is_errand = moves_unordered(member->state) || !same_cell(member->place, member->info.goal);
    bool lacks_field = chosen.kind == WITS_ALGORITHM_FLOW &&
                       (member->order.lacks_field ||
                        !(has_room_for_field(crowd) || has_field(crowd, member->grid, aim)));
    return (is_errand && !chosen.sight) || lacks_field ? fallback : chosen;
}

static int32_t default_index(WitsCrowd *crowd, const Member *member) {
    WitsAlgorithm algorithm = {.kind = WITS_ALGORITHM_DEFAULT};
    int32_t index = wits_member_index_algorithm(crowd, member, &algorithm);
    return index < 0 ? (int32_t)member_fallback(member) : index;
}

void wits_member_start_agent(WitsCrowd *crowd, Member *member) {
    wits_plan_transition(&member->state, PLAN_EVENT_STARTED);
    member->planned_place = member->place;
    member->revision++;
    if (member->info.algorithm < 0 && !moves_unordered(member->state))
        member->info.algorithm = default_index(crowd, member);
    member->plan_status = WITS_PATH_NO_MEMORY;
    if (!member->agent && !(member->agent = wits_agent_create(member->grid)))
        return;
    Aim aim = wits_member_aim(crowd, member);
    WitsAlgorithm algorithm = algorithm_for(crowd, member, aim.cell);
    if (same_cell(member->place, member->info.goal) || aim.outcome != WITS_PATH_FOUND)
        member->order.outcome = aim.outcome;
    // A field that it joins may be as old as its order.
    if (algorithm.kind != WITS_ALGORITHM_FLOW || member->order.ordered_edits == member->grid->edits)
        member->news = (News){0};
    member->agent->ruler = crowd->ruler;
    member->is_in_fog = algorithm.sight;
    member->agent->shared_fields = &crowd->fields;
    member->agent->field_since = has_room_for_field(crowd) ? member->order.ordered_edits : 0;
    member->agent->may_start_in_wall = true;
    member->plan_status =
        wits_agent_send(member->agent, &algorithm, route_cell(member, member->route_length),
                        aim.cell, crowd->settings.seed)
            .status;
    member->plan_status = aim.is_hopeless ? aim.outcome : member->plan_status;
    member->straight_way = (float)grid_span(member->grid, member->agent->at, member->agent->goal);
}

/// An agent in fog sees from the end of its route, so that is kept short.
static double wanted_moves(const Member *member, double seconds) {
    double needed = 1 + (double)member->traits.speed * seconds;
    if (member->is_in_fog)
        return WITS_MIN(WITS_MAX(needed, 2), LONG_ROUTE);
    return member->traits.speed > 0 && !member->traits.occupies_cell
               ? WITS_MIN(needed, WITS_MAX_ROUTE)
               : LONG_ROUTE;
}

/// By `default`, a member that wanders while it searches then stands, and so gets the spare budget
/// to finish with.
static bool looks_lost(const WitsCrowd *crowd, const WitsAgent *agent) {
    return agent_open_nodes(agent) &&
           has_wandered(agent, grid_span(agent->grid, agent->search.start, agent->goal)) &&
           wits_same_algorithm(&agent->algorithm, &crowd->algorithms[FALLBACK_TIME_BOUNDED]);
}

static bool may_walk_while_searching(const WitsCrowd *crowd, const Member *member) {
    return !member->traits.plans_ahead && !member->order.rethinks &&
           !looks_lost(crowd, member->agent);
}

/// What one pass over the members may spend.
typedef struct Round {
    WitsCrowd *crowd;
    double seconds;
    int32_t priority;
    int32_t grant; ///< For one move.
    int64_t *work, limit;
} Round;

static void aim_again_if_it_may(WitsCrowd *crowd, Member *member) {
    if (wits_member_may_aim_again(member)) {
        member->order.missed_edits = member->grid->edits;
        wits_member_replan(crowd, member, WITS_MAX_ROUTE);
    }
}

/// Plans moves until the member has enough for this frame and the next, or must wait.
/// False if that would take the work past the limit.
static bool take_turn(const Round *round, Member *member) {
    double wanted = wanted_moves(member, round->seconds), most = wanted;
    wits_plan_transition(&member->state, PLAN_EVENT_TURN_BEGAN);
    while (member->route_length < most) {
        int64_t excess = round->crowd->open_nodes - MAX_OPEN_NODES;
        if (has_started_plan(member->state) && member->plan_status != WITS_PATH_IN_PROGRESS)
            aim_again_if_it_may(round->crowd, member);
        if (member->state.plan == PLAN_REQUESTED ? excess > SPARE_NODES
                                                 : member->plan_status != WITS_PATH_IN_PROGRESS)
            break;
        if (*round->work + round->grant > round->limit)
            return false;
        if (member->state.plan == PLAN_REQUESTED) {
            wits_member_start_agent(round->crowd, member);
            most = wanted = wanted_moves(member, round->seconds);
            if (member->plan_status == WITS_PATH_IN_PROGRESS)
                *round->work += WITS_MIN(START_WORK, round->grant);
            continue;
        }
        WitsWalk before = member->agent->walk, *after = &member->agent->walk;
        int32_t price = round->crowd->ruler.step_length ? WITS_MIN(RULER_PRICE, round->grant) : 1;
        wits_agent_take_turn(member->agent, round->grant / price,
                             excess <= 0 && may_walk_while_searching(round->crowd, member));
        *round->work += (after->work - before.work) * price;
        member->revision += after->work != before.work || after->moves == before.moves;
        member->plan_status = after->status;
        count_open_nodes(round->crowd, member);
        bool was_free = after->work == before.work && !member->is_in_fog;
        most = was_free ? WITS_MIN(wanted + SPARE_MOVES, WITS_MAX_ROUTE) : wanted;
        if (after->moves == before.moves) {
            if (after->work > before.work)
                wits_plan_transition(&member->state, PLAN_EVENT_NO_MOVE_YET);
            if (member->agent->field && !has_room_to_grow(round->crowd, member->agent->field)) {
                member->order.lacks_field = true;
                wits_member_replan(round->crowd, member, WITS_MAX_ROUTE);
            } else {
                aim_again_if_it_may(round->crowd, member);
            }
            break;
        }
        member->is_escaping |= wits_grid_is_solid(member->grid, before.cell);
        member->route[member->route_length++] =
            (uint8_t)direction_of(after->cell.x - before.cell.x, after->cell.y - before.cell.y);
    }
    return true;
}

/// Gives one turn to each member that is not thinking, from where the budget last ran out.
static void serve_walkers(const Round *round) {
    WitsCrowd *crowd = round->crowd;
    int32_t *next = &crowd->ranks[round->priority].next_turn;
    for (int32_t i = 0, first = wits_crowd_first_awake(crowd, *next); i < crowd->awake.count; i++) {
        Member *member = awake_member(crowd, first + i);
        if (!is_moving(member->state) || member->state.plan == PLAN_SEARCHING ||
            member->traits.priority != round->priority || awaits_selector(crowd, member))
            continue;
        int32_t planned = member->route_length;
        if (!take_turn(round, member)) {
            // One that got a move has had its turn.
            *next = (int32_t)(member - crowd->members) + (member->route_length > planned);
            return;
        }
    }
}

/// Lets each thinking member finish before the next goes on. Side by side, they would all start
/// late, and hold the memory of all their searches at once.
static void serve_thinkers(const Round *round) {
    WitsCrowd *crowd = round->crowd;
    int32_t *next = &crowd->ranks[round->priority].next_thinker;
    for (int32_t i = 0, first = wits_crowd_first_awake(crowd, *next); i < crowd->awake.count; i++) {
        Member *member = awake_member(crowd, first + i);
        for (int32_t planned = member->route_length;
             member->state.plan == PLAN_SEARCHING && member->traits.priority == round->priority;) {
            if (!take_turn(round, member)) {
                if (member->route_length == planned)
                    wits_plan_transition(&member->state, PLAN_EVENT_NO_MOVE_YET);
                *next = (int32_t)(member - crowd->members);
                return;
            }
        }
    }
}

/// Thinkers are sure of half of the share, and get whatever the walkers leave.
static void serve_priority(Round round, int64_t limit) {
    round.limit = (*round.work + limit) / 2;
    serve_thinkers(&round);
    round.limit = limit;
    serve_walkers(&round);
    serve_thinkers(&round);
}

/// Gives a member turns until it has a route. False if the work runs out first.
static bool finish_thinking(const Round *round, Member *member) {
    // A turn that drops a plan spends nothing, and the next one begins another.
    for (int32_t idle_turns = 0; idle_turns < 3;
         idle_turns = member->state.plan == PLAN_SEARCHING ? 0 : idle_turns + 1) {
        int32_t planned = member->route_length;
        if (!take_turn(round, member)) {
            if (member->route_length == planned)
                wits_plan_transition(&member->state, PLAN_EVENT_NO_MOVE_YET);
            return false;
        }
    }
    return true;
}

/// Only one member at a time stands still for a plan that it could do without.
static void serve_reviews(const Round *round) {
    FOR_EACH_AWAKE(member, round->crowd) {
        if (*round->work + round->grant > round->limit)
            return;
        int64_t work = member->order.resting_steps ? 0 : wits_member_review(round->crowd, member);
        *round->work += WITS_MIN(work, round->grant);
        if (work && member->state.plan == PLAN_REQUESTED && !finish_thinking(round, member))
            return;
    }
}

static Round open_round(WitsCrowd *crowd, double seconds, int64_t *work) {
    // Other jobs may have taken three quarters of the budget, and a turn must fit in the rest.
    int32_t quarter = WITS_MAX(crowd->settings.work_budget / 4, 1);
    return (Round){.crowd = crowd,
                   .seconds = seconds,
                   .grant = WITS_MIN(crowd->settings.work_per_move, quarter),
                   .work = work};
}

void wits_crowd_plan(WitsCrowd *crowd, double seconds, int64_t *work) {
    int64_t budget = crowd->settings.work_budget;
    Round round = open_round(crowd, seconds, work);
    int32_t lowest = 0;
    while (lowest < WITS_PRIORITIES && !crowd->ranks[lowest].active_count)
        lowest++;
    // Each priority leaves a quarter to those below, so that none starves. What they do not need
    // goes back to it in a second pass.
    for (int32_t pass = 0; pass < 2; pass++) {
        for (round.priority = WITS_PRIORITIES - 1; round.priority >= lowest + pass;
             round.priority--) {
            int64_t spared =
                pass || round.priority == lowest ? 0 : WITS_MAX((budget - *work) / 4, round.grant);
            if (crowd->ranks[round.priority].active_count)
                serve_priority(round, budget - spared);
        }
    }
    round.limit = WITS_MIN(*work + WITS_MAX(budget / 4, round.grant), budget);
    if (crowd->has_news)
        serve_reviews(&round);
}

static WitsStatus plan_at_once(const Round *round, Member *member, WitsError *error) {
    WitsCrowd *crowd = round->crowd;
    int64_t spare = round->limit - *round->work, ticks = spare * TICKS_PER_UNIT;
    if (spare < round->grant)
        return WITS_OK;
    if (!member->grid->regions.exact) {
        wits_regions_repair(member->grid, &ticks);
        *round->work += units_of_ticks(spare * TICKS_PER_UNIT - ticks);
    }
    // After a long search, it follows a moving target as loosely as any member does.
    if (has_started_plan(member->state) && !same_cell(member->planned_place, member->place) &&
        (!member->agent || member->agent->walk.work < spare))
        wits_member_replan(crowd, member, WITS_MIN(walkable_steps(member), 1));
    *round->work += wits_member_review(crowd, member);
    WitsStatus status = member->state.plan == PLAN_REQUESTED && awaits_selector(crowd, member)
                            ? wits_member_choose_algorithm(crowd, member, round->work, error)
                            : WITS_OK;
    finish_thinking(round, member);
    return status;
}

static WitsPlan plan_of(const Member *member) {
    WitsPlan plan = {.revision = member->revision,
                     .is_searching = member->state.plan == PLAN_REQUESTED ||
                                     member->state.plan == PLAN_SEARCHING,
                     .end = route_cell(member, member->route_length),
                     .outcome = member->info.status};
    if (member->info.status != WITS_PATH_IN_PROGRESS) {
        plan.is_outdated = member->order.ending != ending_now(member);
    } else if (member->state.plan == PLAN_REQUESTED ||
               !same_cell(member->planned_place, member->place)) {
        plan.end = member->place;
    } else if (member->plan_status == WITS_PATH_IN_PROGRESS ||
               member->plan_status == WITS_PATH_FOUND) {
        plan.end = member->agent->goal_cell;
        plan.outcome = member->order.outcome;
    } else {
        plan.outcome = member->plan_status;
    }
    return plan;
}

WitsStatus wits_crowd_plan_member(WitsCrowd *crowd, WitsMemberId id, bool is_urgent, WitsPlan *plan,
                                  WitsError *error) {
    Member *member;
    WitsStatus status = WITS_OK;
    *plan = (WitsPlan){.is_searching = true};
    WITS_TRY(wits_crowd_find_and_wake(crowd, id, &member, error));
    wits_member_notice_edits(crowd, member);
    if (member->info.status == WITS_PATH_IN_PROGRESS) {
        int64_t work = crowd->work_ahead, allowed = crowd->settings.work_budget / 2;
        Round round = open_round(crowd, 0, &work);
        round.limit = is_urgent ? INT64_MAX / (2 * TICKS_PER_UNIT) : allowed;
        status = plan_at_once(&round, member, error);
        crowd->work_ahead = WITS_MIN(work, allowed);
        wits_member_end_if_there(crowd, member);
    }
    *plan = plan_of(member);
    return status;
}
