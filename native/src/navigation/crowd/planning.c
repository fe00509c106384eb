/// Sharing the budget out among the agents' planners, which plan their routes.
#include "base/error.h"
#include "navigation/crowd/crowd.h"
#include "navigation/grid/regions.h"
#include "navigation/grid/ticks.h"

enum {
    /// While the open searches hold more nodes than this, they are finished one after another.
    /// While the flow fields do, an order that needs more of them gets `default`.
    /// With the gaps that searches leave in the heap, a node takes up to 170 bytes.
    MAX_OPEN_NODES = 2000000,
    /// Past this many more, no search is begun. Without that margin, the searches of agents that
    /// have been stopped on their way could keep all others from starting.
    SPARE_NODES = MAX_OPEN_NODES / 16,
    MAX_FIELDS = 64,
    /// An agent that needs to see past others, or that the host moves, plans this far ahead.
    LONG_ROUTE = 16,
    /// Moves that cost no work are taken this many more at a time, while the planner is in the
    /// cache.
    SPARE_MOVES = 8,
    START_WORK = 4, ///< Making a planner and its memory, and freeing them.
    /// Work that asks a host for the lengths of steps counts this many times.
    CUSTOM_LENGTH_PRICE = 4,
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

/// The few steps to a destination near its goal, or out of the way, are not worth a field, nor the
/// risk that a learner gets lost on them.
static WitsAlgorithm algorithm_for(const WitsCrowd *crowd, const CrowdAgent *agent, WitsCell aim) {
    WitsAlgorithm fallback = crowd->algorithms[agent_fallback(agent)];
    // Only a search of the true grid can tell that there is no way, before a step is taken.
    if (agent->state.activity == ACTIVITY_RETRYING_GOAL)
        return crowd->algorithms[FALLBACK_JUMPING];
    if (agent->info.algorithm < 0)
        return fallback;
    WitsAlgorithm chosen = crowd->algorithms[agent->info.algorithm];
    // A learner that keeps starting afresh never finds out that it is lost.
    if (algorithm_learns(&chosen) && agent->order.replans > LEARNER_RESTARTS &&
        (chosen.sight || agent->grid->edges.one_way_count))
        return wits_algorithm_in_fog(&crowd->algorithms[FALLBACK_JUMPING], chosen.sight);
    bool is_detour =
        moves_unordered(agent->state) || !same_cell(agent->destination, agent->info.goal);
    bool lacks_field = chosen.kind == WITS_ALGORITHM_FLOW &&
                       (agent->order.lacks_field ||
                        !(has_room_for_field(crowd) || has_field(crowd, agent->grid, aim)));
    return (is_detour && !chosen.sight) || lacks_field ? fallback : chosen;
}

static int32_t default_index(WitsCrowd *crowd, const CrowdAgent *agent) {
    WitsAlgorithm algorithm = {.kind = WITS_ALGORITHM_DEFAULT};
    int32_t index = wits_crowd_index_algorithm_for(crowd, agent, &algorithm);
    return index < 0 ? (int32_t)agent_fallback(agent) : index;
}

void wits_crowd_start_planner(WitsCrowd *crowd, CrowdAgent *agent) {
    wits_plan_transition(&agent->state, PLAN_EVENT_STARTED);
    agent->planned_destination = agent->destination;
    agent->revision++;
    if (agent->info.algorithm < 0 && !moves_unordered(agent->state))
        agent->info.algorithm = default_index(crowd, agent);
    agent->plan_status = WITS_PATH_NO_MEMORY;
    if (!agent->planner && !(agent->planner = wits_agent_create(agent->grid)))
        return;
    Aim aim = wits_crowd_aim(crowd, agent);
    WitsAlgorithm algorithm = algorithm_for(crowd, agent, aim.cell);
    if (same_cell(agent->destination, agent->info.goal) || aim.outcome != WITS_PATH_FOUND)
        agent->order.outcome = aim.outcome;
    // A field that it joins may be as old as its order.
    if (algorithm.kind != WITS_ALGORITHM_FLOW || agent->order.ordered_edits == agent->grid->edits)
        agent->changes = (GridChanges){0};
    agent->planner->custom_length = crowd->custom_length;
    agent->is_in_fog = algorithm.sight;
    agent->planner->shared_fields = &crowd->fields;
    agent->planner->field_since = has_room_for_field(crowd) ? agent->order.ordered_edits : 0;
    agent->planner->may_start_in_wall = true;
    agent->plan_status =
        wits_agent_send(agent->planner, &algorithm, route_cell(agent, agent->route_length),
                        aim.cell, crowd->settings.seed)
            .status;
    agent->plan_status = aim.is_hopeless ? aim.outcome : agent->plan_status;
    agent->straight_way = (float)grid_span(agent->grid, agent->planner->at, agent->planner->goal);
}

/// In fog, a planner sees from the end of the route, so that is kept short.
static double wanted_moves(const CrowdAgent *agent, double seconds) {
    double needed = 1 + (double)agent->traits.speed * seconds;
    if (agent->is_in_fog)
        return WITS_MIN(WITS_MAX(needed, 2), LONG_ROUTE);
    return agent->traits.speed > 0 && !agent->traits.occupies_cell
               ? WITS_MIN(needed, WITS_MAX_ROUTE)
               : LONG_ROUTE;
}

/// By `default`, an agent that wanders while it searches then stands, and so gets the spare budget
/// to finish with.
static bool looks_lost(const WitsCrowd *crowd, const WitsAgent *planner) {
    return agent_open_nodes(planner) &&
           has_wandered(planner, grid_span(planner->grid, planner->search.start, planner->goal)) &&
           wits_same_algorithm(&planner->algorithm, &crowd->algorithms[FALLBACK_TIME_BOUNDED]);
}

static bool may_walk_while_searching(const WitsCrowd *crowd, const CrowdAgent *agent) {
    return !agent->traits.plans_ahead && !agent->order.replans &&
           !looks_lost(crowd, agent->planner);
}

/// What one pass over the agents may spend.
typedef struct Round {
    WitsCrowd *crowd;
    double seconds;
    int32_t priority;
    int32_t grant; ///< For one move.
    int64_t *work, limit;
} Round;

static void aim_again_if_it_may(WitsCrowd *crowd, CrowdAgent *agent) {
    if (wits_crowd_may_aim_again(agent)) {
        agent->order.missed_edits = agent->grid->edits;
        wits_crowd_replan(crowd, agent, WITS_MAX_ROUTE);
    }
}

/// Plans moves until the agent has enough for this frame and the next, or must wait.
/// False if that would take the work past the limit.
static bool take_turn(const Round *round, CrowdAgent *agent) {
    double wanted = wanted_moves(agent, round->seconds), most = wanted;
    wits_plan_transition(&agent->state, PLAN_EVENT_TURN_BEGAN);
    while (agent->route_length < most) {
        int64_t excess = round->crowd->open_nodes - MAX_OPEN_NODES;
        if (has_started_plan(agent->state) && agent->plan_status != WITS_PATH_IN_PROGRESS)
            aim_again_if_it_may(round->crowd, agent);
        if (agent->state.plan == PLAN_REQUESTED ? excess > SPARE_NODES
                                                : agent->plan_status != WITS_PATH_IN_PROGRESS)
            break;
        if (*round->work + round->grant > round->limit)
            return false;
        if (agent->state.plan == PLAN_REQUESTED) {
            wits_crowd_start_planner(round->crowd, agent);
            most = wanted = wanted_moves(agent, round->seconds);
            if (agent->plan_status == WITS_PATH_IN_PROGRESS)
                *round->work += WITS_MIN(START_WORK, round->grant);
            continue;
        }
        WitsWalk before = agent->planner->walk, *after = &agent->planner->walk;
        int32_t price = round->crowd->custom_length.step_length
                            ? WITS_MIN(CUSTOM_LENGTH_PRICE, round->grant)
                            : 1;
        wits_agent_take_turn(agent->planner, round->grant / price,
                             excess <= 0 && may_walk_while_searching(round->crowd, agent));
        *round->work += (after->work - before.work) * price;
        agent->revision += after->work != before.work || after->moves == before.moves;
        agent->plan_status = after->status;
        count_open_nodes(round->crowd, agent);
        bool was_free = after->work == before.work && !agent->is_in_fog;
        most = was_free ? WITS_MIN(wanted + SPARE_MOVES, WITS_MAX_ROUTE) : wanted;
        if (after->moves == before.moves) {
            if (after->work > before.work)
                wits_plan_transition(&agent->state, PLAN_EVENT_NO_MOVE_YET);
            if (agent->planner->field && !has_room_to_grow(round->crowd, agent->planner->field)) {
                agent->order.lacks_field = true;
                wits_crowd_replan(round->crowd, agent, WITS_MAX_ROUTE);
            } else {
                aim_again_if_it_may(round->crowd, agent);
            }
            break;
        }
        agent->is_escaping |= wits_grid_is_solid(agent->grid, before.cell);
        agent->route[agent->route_length++] =
            (uint8_t)direction_of(after->cell.x - before.cell.x, after->cell.y - before.cell.y);
    }
    return true;
}

/// Gives one turn to each agent that is not searching, from where the budget last ran out.
static void serve_walkers(const Round *round) {
    WitsCrowd *crowd = round->crowd;
    int32_t *next = &crowd->groups[round->priority].next_turn;
    for (int32_t i = 0, first = wits_crowd_first_awake(crowd, *next); i < crowd->awake.count; i++) {
        CrowdAgent *agent = awake_agent(crowd, first + i);
        if (!is_moving(agent->state) || agent->state.plan == PLAN_SEARCHING ||
            agent->traits.priority != round->priority || awaits_selector(crowd, agent))
            continue;
        int32_t planned = agent->route_length;
        if (!take_turn(round, agent)) {
            // One that got a move has had its turn.
            *next = (int32_t)(agent - crowd->agents) + (agent->route_length > planned);
            return;
        }
    }
}

/// Lets each searching agent finish before the next goes on. Side by side, they would all start
/// late, and hold the memory of all their searches at once.
static void serve_searchers(const Round *round) {
    WitsCrowd *crowd = round->crowd;
    int32_t *next = &crowd->groups[round->priority].next_searcher;
    for (int32_t i = 0, first = wits_crowd_first_awake(crowd, *next); i < crowd->awake.count; i++) {
        CrowdAgent *agent = awake_agent(crowd, first + i);
        for (int32_t planned = agent->route_length;
             agent->state.plan == PLAN_SEARCHING && agent->traits.priority == round->priority;) {
            if (!take_turn(round, agent)) {
                if (agent->route_length == planned)
                    wits_plan_transition(&agent->state, PLAN_EVENT_NO_MOVE_YET);
                *next = (int32_t)(agent - crowd->agents);
                return;
            }
        }
    }
}

/// Searchers are sure of half of the share, and get whatever the walkers leave.
static void serve_priority(Round round, int64_t limit) {
    round.limit = (*round.work + limit) / 2;
    serve_searchers(&round);
    round.limit = limit;
    serve_walkers(&round);
    serve_searchers(&round);
}

/// Gives an agent turns until it has a route. False if the work runs out first.
static bool finish_searching(const Round *round, CrowdAgent *agent) {
    // A turn that drops a plan spends nothing, and the next one begins another.
    for (int32_t idle_turns = 0; idle_turns < 3;
         idle_turns = agent->state.plan == PLAN_SEARCHING ? 0 : idle_turns + 1) {
        int32_t planned = agent->route_length;
        if (!take_turn(round, agent)) {
            if (agent->route_length == planned)
                wits_plan_transition(&agent->state, PLAN_EVENT_NO_MOVE_YET);
            return false;
        }
    }
    return true;
}

/// Only one agent at a time stands still for a plan that it could do without.
static void serve_reviews(const Round *round) {
    FOR_EACH_AWAKE(agent, round->crowd) {
        if (*round->work + round->grant > round->limit)
            return;
        int64_t work = agent->order.replan_cooldown ? 0 : wits_crowd_review(round->crowd, agent);
        *round->work += WITS_MIN(work, round->grant);
        if (work && agent->state.plan == PLAN_REQUESTED && !finish_searching(round, agent))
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
    while (lowest < WITS_PRIORITIES && !crowd->groups[lowest].active_count)
        lowest++;
    // Each priority leaves a quarter to those below, so that none starves. What they do not need
    // goes back to it in a second pass.
    for (int32_t pass = 0; pass < 2; pass++) {
        for (round.priority = WITS_PRIORITIES - 1; round.priority >= lowest + pass;
             round.priority--) {
            int64_t spared =
                pass || round.priority == lowest ? 0 : WITS_MAX((budget - *work) / 4, round.grant);
            if (crowd->groups[round.priority].active_count)
                serve_priority(round, budget - spared);
        }
    }
    round.limit = WITS_MIN(*work + WITS_MAX(budget / 4, round.grant), budget);
    if (crowd->has_changes)
        serve_reviews(&round);
}

static WitsStatus plan_at_once(const Round *round, CrowdAgent *agent, WitsError *error) {
    WitsCrowd *crowd = round->crowd;
    int64_t spare = round->limit - *round->work, ticks = spare * TICKS_PER_UNIT;
    if (spare < round->grant)
        return WITS_OK;
    if (!agent->grid->regions.exact) {
        wits_regions_repair(agent->grid, &ticks);
        *round->work += units_of_ticks(spare * TICKS_PER_UNIT - ticks);
    }
    // After a long search, it follows a moving target as loosely as any agent does.
    if (has_started_plan(agent->state) &&
        !same_cell(agent->planned_destination, agent->destination) &&
        (!agent->planner || agent->planner->walk.work < spare))
        wits_crowd_replan(crowd, agent, WITS_MIN(walkable_steps(agent), 1));
    *round->work += wits_crowd_review(crowd, agent);
    WitsStatus status = agent->state.plan == PLAN_REQUESTED && awaits_selector(crowd, agent)
                            ? wits_crowd_choose_algorithm(crowd, agent, round->work, error)
                            : WITS_OK;
    finish_searching(round, agent);
    return status;
}

static WitsPlan plan_of(const CrowdAgent *agent) {
    WitsPlan plan = {.revision = agent->revision,
                     .is_searching =
                         agent->state.plan == PLAN_REQUESTED || agent->state.plan == PLAN_SEARCHING,
                     .end = route_cell(agent, agent->route_length),
                     .outcome = agent->info.status};
    if (agent->info.status != WITS_PATH_IN_PROGRESS) {
        plan.is_outdated = agent->order.ending != ending_now(agent);
    } else if (agent->state.plan == PLAN_REQUESTED ||
               !same_cell(agent->planned_destination, agent->destination)) {
        plan.end = agent->destination;
    } else if (agent->plan_status == WITS_PATH_IN_PROGRESS ||
               agent->plan_status == WITS_PATH_FOUND) {
        plan.end = agent->planner->goal_cell;
        plan.outcome = agent->order.outcome;
    } else {
        plan.outcome = agent->plan_status;
    }
    return plan;
}

WitsStatus wits_crowd_plan_agent(WitsCrowd *crowd, WitsAgentId id, bool is_urgent, WitsPlan *plan,
                                 WitsError *error) {
    CrowdAgent *agent;
    WitsStatus status = WITS_OK;
    *plan = (WitsPlan){.is_searching = true};
    WITS_TRY(wits_crowd_find_and_wake(crowd, id, &agent, error));
    wits_crowd_notice_edits(crowd, agent);
    if (agent->info.status == WITS_PATH_IN_PROGRESS) {
        int64_t work = crowd->work_ahead, allowed = crowd->settings.work_budget / 2;
        Round round = open_round(crowd, 0, &work);
        round.limit = is_urgent ? INT64_MAX / (2 * TICKS_PER_UNIT) : allowed;
        status = plan_at_once(&round, agent, error);
        crowd->work_ahead = WITS_MIN(work, allowed);
        wits_crowd_end_if_there(crowd, agent);
    }
    *plan = plan_of(agent);
    return status;
}
