/// Sharing the budget out among the members' agents, which plan their routes.
#include "crowd/crowd.h"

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
};

WitsCell wits_member_aim(WitsCrowd *crowd, const Member *member) {
    const WitsGrid *grid = member->grid;
    WitsCell from = route_cell(member, member->route_length);
    if ((!member->traits.stops_beside_solid && !member->is_shuffling) ||
        !wits_grid_is_solid(grid, member->place) || !rect_contains(grid->bounds, member->place) ||
        !rect_contains(grid->bounds, from))
        return member->place;
    Spot beside = wits_find_way_out(grid, grid_spot(grid, member->place), grid_spot(grid, from),
                                    &crowd->debt);
    return beside ? grid_cell(grid, beside) : member->place;
}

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
    WitsAlgorithm fallback = crowd->algorithms[fallback_for(member->grid)];
    if (member->state.algorithm < 0)
        return fallback;
    WitsAlgorithm chosen = crowd->algorithms[member->state.algorithm];
    bool is_errand = member->is_shuffling || !same_cell(member->place, member->state.goal);
    bool lacks_field = chosen.kind == WITS_ALGORITHM_FLOW &&
                       (member->lacks_field ||
                        !(has_room_for_field(crowd) || has_field(crowd, member->grid, aim)));
    return (is_errand && !chosen.sight) || lacks_field ? fallback : chosen;
}

static int32_t default_index(WitsCrowd *crowd, const Member *member) {
    WitsAlgorithm algorithm = {.kind = WITS_ALGORITHM_DEFAULT};
    int32_t index =
        member->traits.sight ? wits_member_index_algorithm(crowd, member, &algorithm) : -1;
    return index < 0 ? (int32_t)fallback_for(member->grid) : index;
}

void wits_member_start_agent(WitsCrowd *crowd, Member *member) {
    member->phase = MEMBER_WALKING;
    member->planned_place = member->place;
    if (member->state.algorithm < 0 && !member->is_shuffling)
        member->state.algorithm = default_index(crowd, member);
    member->plan_status = WITS_PATH_NO_MEMORY;
    if (!member->agent && !(member->agent = wits_agent_create(member->grid)))
        return;
    WitsCell aim = wits_member_aim(crowd, member);
    WitsAlgorithm algorithm = algorithm_for(crowd, member, aim);
    member->is_in_fog = algorithm.sight;
    member->agent->shared_fields = &crowd->fields;
    member->agent->field_since = has_room_for_field(crowd) ? member->ordered_edits : 0;
    member->agent->may_start_in_wall = true;
    member->plan_status =
        wits_agent_send(member->agent, &algorithm, route_cell(member, member->route_length), aim,
                        crowd->settings.seed)
            .status;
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

/// What one pass over the members may spend.
typedef struct Round {
    WitsCrowd *crowd;
    double seconds;
    int32_t priority;
    int32_t grant; ///< For one move.
    int64_t *work, limit;
} Round;

/// Plans moves until the member has enough for this frame and the next, or must wait.
/// False if that would take the work past the limit.
static bool take_turn(const Round *round, Member *member) {
    double wanted = wanted_moves(member, round->seconds), most = wanted;
    for (member->thinking = false; member->route_length < most;) {
        int64_t excess = round->crowd->open_nodes - MAX_OPEN_NODES;
        if (member->phase == MEMBER_ORDERED ? excess > SPARE_NODES
                                            : member->plan_status != WITS_PATH_IN_PROGRESS)
            break;
        if (*round->work + round->grant > round->limit)
            return false;
        if (member->phase == MEMBER_ORDERED) {
            wits_member_start_agent(round->crowd, member);
            most = wanted = wanted_moves(member, round->seconds);
            if (member->plan_status == WITS_PATH_IN_PROGRESS)
                *round->work += WITS_MIN(START_WORK, round->grant);
            continue;
        }
        WitsWalk before = member->agent->walk, *after = &member->agent->walk;
        wits_agent_take_turn(member->agent, round->grant,
                             excess <= 0 && !looks_lost(round->crowd, member->agent));
        *round->work += after->work - before.work;
        member->plan_status = after->status;
        count_open_nodes(round->crowd, member);
        bool was_free = after->work == before.work && !member->is_in_fog;
        most = was_free ? WITS_MIN(wanted + SPARE_MOVES, WITS_MAX_ROUTE) : wanted;
        if (after->moves == before.moves) {
            member->thinking = after->work > before.work;
            if (member->agent->field && !has_room_to_grow(round->crowd, member->agent->field)) {
                member->lacks_field = true;
                wits_member_replan(round->crowd, member, WITS_MAX_ROUTE);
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
        if (member->phase < MEMBER_ORDERED || member->thinking ||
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
             member->thinking && member->traits.priority == round->priority;) {
            if (!take_turn(round, member)) {
                member->thinking = member->route_length == planned;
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

void wits_crowd_plan(WitsCrowd *crowd, double seconds, int64_t *work) {
    int64_t budget = crowd->settings.work_budget;
    // Other jobs may have taken three quarters of the budget, and a turn must fit in the rest.
    Round round = {.crowd = crowd, .seconds = seconds, .work = work};
    round.grant = (int32_t)WITS_MIN(crowd->settings.work_per_move, WITS_MAX(budget / 4, 1));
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
}
