/// A crowd's settings and members.
#include "navigation/crowd/crowd.h"

#include "base/error.h"
#include "base/memory.h"

WitsCrowdSettings wits_default_crowd_settings(void) {
    return (WitsCrowdSettings){.work_budget = 20000, .work_per_move = WITS_DEFAULT_WORK_PER_MOVE};
}

WitsTraits wits_default_traits(float speed) {
    return (WitsTraits){.speed = speed, .priority = 1, .size = 1};
}

WitsCrowd *wits_crowd_create(WitsGrid *grid) {
    WitsCrowd *crowd = wits_allocate(1, sizeof *crowd);
    if (!crowd)
        return NULL;
    *crowd = (WitsCrowd){.grid = grid, .settings = wits_default_crowd_settings(), .first_free = -1};
    // These come first in the list, so falling back to one never needs memory.
    for (Fallback fallback = 0; fallback < FALLBACK_COUNT; fallback++) {
        WitsAlgorithm algorithm = wits_fallback_algorithm(fallback);
        if (wits_crowd_index_algorithm(crowd, grid, &algorithm) < 0) {
            wits_crowd_destroy(crowd);
            return NULL;
        }
    }
    return crowd;
}

void wits_crowd_destroy(WitsCrowd *crowd) {
    if (!crowd)
        return;
    for (int32_t i = 0; i < crowd->member_count; i++)
        wits_agent_destroy(crowd->members[i].agent);
    wits_selector_destroy(crowd->selector);
    free(crowd->members);
    free(crowd->rests);
    free(crowd->awake.items);
    free(crowd->algorithms);
    free(crowd->finished.items);
    free(crowd->resumed.items);
    wits_traffic_free(&crowd->traffic);
    free(crowd);
}

WitsStatus wits_crowd_configure(WitsCrowd *crowd, const WitsCrowdSettings *settings,
                                WitsError *error) {
    if (settings->work_budget < 1 || settings->work_per_move < 1)
        return wits_invalid(error,
                            "work_budget and work_per_move must be at least 1, not %d and %d",
                            settings->work_budget, settings->work_per_move);
    crowd->settings = *settings;
    return WITS_OK;
}

static void drop_agent(Member *member) {
    wits_agent_destroy(member->agent);
    member->agent = NULL;
}

void wits_member_replan(WitsCrowd *crowd, Member *member, int32_t kept_moves) {
    member->revision++;
    if (member->agent && (member->agent->search.fog || member->agent->fog.tiles.count))
        wits_agent_forget_walk(member->agent);
    else
        drop_agent(member);
    count_open_nodes(crowd, member);
    for (; member->standing.claimed > kept_moves; member->standing.claimed--)
        wits_let_go(crowd, member, route_cell(member, member->standing.claimed));
    member->route_length = WITS_MIN(member->route_length, kept_moves);
    member->is_escaping &= member->route_length > 0;
    member->standing.is_shoved &= member->route_length > 0;
    wits_plan_transition(&member->state, PLAN_EVENT_DROPPED);
}

void wits_member_redirect(WitsCrowd *crowd, Member *member, WitsCell place) {
    // One that is between two cells finishes that step first.
    wits_member_replan(crowd, member, WITS_MIN(walkable_steps(member), 1));
    wits_state_transition(&member->state, EVENT_REDIRECTED);
    member->is_settler &= same_cell(member->place, place);
    member->place = place;
}

/// Has a member look afresh at its grid, and at its order if that is given again.
static void forget_looks(Member *member) {
    member->checked_edits = member->checked_repairs = 0;
    member->order.ordered_edits = member->grid->edits;
    member->order.ending = ENDING_NONE;
}

static void take_grid(WitsCrowd *crowd, Member *member, WitsGrid *grid) {
    wits_member_replan(crowd, member, 0);
    drop_agent(member);
    member->grid = grid;
    forget_looks(member);
}

void wits_crowd_set_grid(WitsCrowd *crowd, WitsGrid *grid) {
    crowd->grid = grid;
    wits_crowd_set_selector(crowd, NULL, NULL);
    for (Member *member = crowd->members; member < crowd->members + crowd->member_count; member++) {
        WitsGrid *view;
        wits_member_wake(crowd, member);
        bool has_view = member->state.activity != ACTIVITY_NONE &&
                        wits_grid_view(grid, 0, member->traits.size, &view, NULL) == WITS_OK;
        take_grid(crowd, member, has_view ? view : grid);
        member->traits.profile = 0;
    }
    wits_traffic_free(&crowd->traffic);
}

void wits_crowd_set_step_length(WitsCrowd *crowd, WitsStepLength step_length, void *context) {
    if (step_length == crowd->ruler.step_length && context == crowd->ruler.context)
        return;
    crowd->ruler = (Ruler){step_length, context};
    for (Member *member = crowd->members; member < crowd->members + crowd->member_count; member++) {
        wits_member_wake(crowd, member);
        wits_member_replan(crowd, member, WITS_MIN(walkable_steps(member), 1));
    }
}

WitsStatus wits_crowd_set_selector(WitsCrowd *crowd, WitsModel *model, WitsError *error) {
    wits_selector_destroy(crowd->selector);
    crowd->selector = NULL;
    return model ? wits_selector_create(model, crowd->grid, &crowd->selector, error) : WITS_OK;
}

bool wits_crowd_has_selector(const WitsCrowd *crowd) {
    return crowd->selector;
}

int32_t wits_crowd_index_algorithm(WitsCrowd *crowd, const WitsGrid *grid,
                                   const WitsAlgorithm *algorithm) {
    WitsAlgorithm added = wits_algorithm_resolve(algorithm, grid);
    for (int32_t i = 0; i < crowd->algorithm_count; i++)
        if (wits_same_algorithm(&crowd->algorithms[i], &added))
            return i;
    if (!WITS_RESERVE(crowd->algorithms, crowd->algorithm_capacity, crowd->algorithm_count + 1))
        return -1;
    crowd->algorithms[crowd->algorithm_count] = added;
    return crowd->algorithm_count++;
}

int32_t wits_member_index_algorithm(WitsCrowd *crowd, const Member *member,
                                    const WitsAlgorithm *algorithm) {
    WitsAlgorithm ruled = wits_algorithm_ruled(algorithm, crowd->ruler);
    WitsAlgorithm in_fog = wits_algorithm_in_fog(&ruled, member->traits.sight);
    if (in_fog.kind == WITS_ALGORITHM_DEFAULT && !in_fog.sight)
        return (int32_t)member_fallback(member);
    return wits_crowd_index_algorithm(crowd, member->grid, &in_fog);
}

const WitsAlgorithm *wits_crowd_algorithm(const WitsCrowd *crowd, int32_t index) {
    return index >= 0 && index < crowd->algorithm_count ? &crowd->algorithms[index] : NULL;
}

WitsStatus wits_crowd_find(const WitsCrowd *crowd, WitsMemberId id, Member **member,
                           WitsError *error) {
    uint32_t index = (uint32_t)id;
    *member = index < (uint32_t)crowd->member_count ? &crowd->members[index] : NULL;
    if (!*member || (*member)->state.activity == ACTIVITY_NONE || member_id(crowd, *member) != id)
        return wits_invalid(error, "there is no agent %lld; it may have been removed",
                            (long long)id);
    return WITS_OK;
}

WitsStatus wits_crowd_find_and_wake(WitsCrowd *crowd, WitsMemberId id, Member **member,
                                    WitsError *error) {
    WITS_TRY(wits_crowd_find(crowd, id, member, error));
    wits_member_wake(crowd, *member);
    return WITS_OK;
}

static WitsStatus check_traits(WitsCrowd *crowd, const WitsTraits *traits, WitsGrid **view,
                               WitsError *error) {
    if (!isfinite(traits->speed) || traits->speed < 0)
        return wits_invalid(error, "a speed must be 0 or more, not %g", (double)traits->speed);
    if (traits->priority < 0 || traits->priority >= WITS_PRIORITIES)
        return wits_invalid(error, "a priority must be from 0 to %d, not %d", WITS_PRIORITIES - 1,
                            traits->priority);
    if (traits->sight < 0 || traits->sight > WITS_MAX_SIGHT)
        return wits_invalid(error, "a sight must be from 0 to %d, not %d", WITS_MAX_SIGHT,
                            traits->sight);
    return wits_grid_view(crowd->grid, traits->profile, traits->size, view, error);
}

static void put(WitsCrowd *crowd, Member *member, WitsCell cell) {
    wits_let_go(crowd, member, member->info.cell);
    member->info.cell = cell;
    member->info.position = wits_grid_point(crowd->grid, cell);
}

static bool add_slot(WitsCrowd *crowd) {
    int32_t count = crowd->member_count + 1;
    if (!WITS_RESERVE(crowd->members, crowd->member_capacity, count) ||
        !WITS_RESERVE(crowd->rests, crowd->rest_capacity, count) ||
        !WITS_RESERVE(crowd->awake.items, crowd->awake.capacity, count) ||
        !WITS_RESERVE(crowd->finished.items, crowd->finished.capacity, count) ||
        !WITS_RESERVE(crowd->resumed.items, crowd->resumed.capacity, count))
        return false;
    crowd->first_free = crowd->member_count++;
    crowd->members[crowd->first_free] = (Member){.next_free = -1};
    return true;
}

WitsStatus wits_crowd_check_room(const WitsCrowd *crowd, int64_t count, WitsError *error) {
    if (count > WITS_MAX_CROWD - crowd->size)
        return wits_invalid(error, "the world would be past the limit of %d agents",
                            WITS_MAX_CROWD);
    return WITS_OK;
}

WitsStatus wits_crowd_add(WitsCrowd *crowd, WitsCell cell, const WitsTraits *traits,
                          WitsMemberId *id, WitsError *error) {
    WitsGrid *view;
    WITS_TRY(check_traits(crowd, traits, &view, error));
    WITS_TRY(wits_crowd_check_room(crowd, 1, error));
    if (crowd->first_free < 0 && !add_slot(crowd))
        return wits_no_memory(error);
    Member *member = &crowd->members[crowd->first_free];
    crowd->rests[crowd->first_free].kind = REST_NONE;
    crowd->first_free = member->next_free;
    // Generations stay positive as signed numbers, which is how scripts hold them.
    *member = (Member){.info = {.status = WITS_PATH_FOUND, .algorithm = -1},
                       .place = cell,
                       .generation = member->generation % INT32_MAX + 1,
                       .traits = *traits,
                       .grid = view};
    wits_state_transition(&member->state, EVENT_ADDED);
    put(crowd, member, cell);
    set_goal(member, cell);
    wits_journal_read(crowd->grid);
    *id = member_id(crowd, member);
    crowd->size++;
    return WITS_OK;
}

WitsStatus wits_crowd_remove(WitsCrowd *crowd, WitsMemberId id, WitsError *error) {
    Member *member;
    WITS_TRY(wits_crowd_find_and_wake(crowd, id, &member, error));
    take_grid(crowd, member, crowd->grid);
    wits_let_go(crowd, member, member->info.cell);
    crowd->size--;
    wits_state_transition(&member->state, EVENT_REMOVED);
    member->owes_report = false;
    member->next_free = crowd->first_free;
    crowd->first_free = (int32_t)(member - crowd->members);
    return WITS_OK;
}

WitsStatus wits_crowd_set_traits(WitsCrowd *crowd, WitsMemberId id, const WitsTraits *traits,
                                 WitsError *error) {
    Member *member;
    WitsGrid *view;
    WITS_TRY(wits_crowd_find_and_wake(crowd, id, &member, error));
    WITS_TRY(check_traits(crowd, traits, &view, error));
    if (view != member->grid || traits->occupies_cell != member->traits.occupies_cell ||
        traits->stops_beside_solid != member->traits.stops_beside_solid) {
        take_grid(crowd, member, view);
        wits_let_go(crowd, member, member->info.cell);
    }
    member->traits = *traits;
    return WITS_OK;
}

void wits_member_place(WitsCrowd *crowd, Member *member, WitsCell cell) {
    wits_member_replan(crowd, member, 0);
    put(crowd, member, cell);
    forget_looks(member);
    wits_state_transition(&member->state, EVENT_TELEPORTED);
    if (member->state.activity != ACTIVITY_TRAVELLING) {
        member->place = cell;
        member->is_settler = false;
        if (!is_blocked(member->state))
            set_goal(member, cell);
    }
}

WitsStatus wits_crowd_place(WitsCrowd *crowd, WitsMemberId id, WitsCell cell, WitsError *error) {
    Member *member;
    WITS_TRY(wits_crowd_find_and_wake(crowd, id, &member, error));
    wits_member_place(crowd, member, cell);
    return WITS_OK;
}

WitsStatus wits_crowd_member(const WitsCrowd *crowd, WitsMemberId id, WitsMember *state,
                             WitsError *error) {
    Member *member;
    WITS_TRY(wits_crowd_find(crowd, id, &member, error));
    *state = member_state(crowd, member);
    return WITS_OK;
}

int32_t wits_crowd_route(const WitsCrowd *crowd, WitsMemberId id, WitsCell *cells) {
    Member *member;
    if (wits_crowd_find(crowd, id, &member, NULL) != WITS_OK)
        return 0;
    WitsCell cell = member->info.cell;
    for (int32_t i = 0; i < walkable_steps(member); i++)
        cells[i] = cell = cell_step(cell, member->route[i]);
    return walkable_steps(member);
}

int32_t wits_crowd_outline(const WitsCrowd *crowd, WitsMemberId id, WitsCell *cells,
                           int32_t capacity) {
    Member *member;
    int32_t count = 0;
    if (wits_crowd_find(crowd, id, &member, NULL) != WITS_OK)
        return 0;
    for (Itinerary way = itinerary_of(member); count < capacity && next_on(&way) != DECISION_WAIT;)
        cells[count++] = way.cell;
    return count;
}

static bool is_narrow(const Member *member) {
    const WitsGrid *grid = member->grid;
    uint32_t sides = grid->hexagons.layout ? 0xFF : 0x55;
    return rect_contains(grid->bounds, member->info.cell) &&
           wits_bit_count(grid_moves(grid, grid_pack(grid, member->info.cell)) & sides) <= 2;
}

void wits_member_take_step(WitsCrowd *crowd, Member *member) {
    WITS_ASSERT(walkable_steps(member) > 0);
    Direction direction = member->route[0];
    WitsCell from = member->info.cell, to = cell_step(from, direction);
    if (!moves_unordered(member->state))
        member->info.cost += ruled_length(crowd->ruler, member->grid, from, direction) *
                             (double)wits_grid_weight(member->grid, to);
    put(crowd, member, to);
    member->order.resting_steps -= member->order.resting_steps > 0;
    memmove(member->route, member->route + 1, WITS_MAX_ROUTE - 1);
    member->route_length--;
    member->is_escaping =
        member->is_escaping && wits_grid_is_solid(member->grid, member->info.cell);
    Standing *standing = &member->standing;
    standing->claimed -= standing->claimed > 0;
    standing->waited = standing->next_try = 0;
    if (member->traits.occupies_cell)
        standing->momentum = standing->is_shoved ? 0
                             : is_narrow(member) ? standing->momentum + 1
                                                 : standing->momentum * 3 / 4;
    standing->is_shoved = false;
}

WitsStatus wits_crowd_advance(WitsCrowd *crowd, WitsMemberId id, int32_t count, WitsError *error) {
    Member *member;
    WITS_TRY(wits_crowd_find_and_wake(crowd, id, &member, error));
    if (count < 0 || count > walkable_steps(member))
        return wits_invalid(error, "cannot pass %d cells of a route that has %d", count,
                            walkable_steps(member));
    while (count--)
        wits_member_take_step(crowd, member);
    return WITS_OK;
}

WitsStatus wits_crowd_plan_and_advance(WitsCrowd *crowd, WitsMemberId id, int32_t count,
                                       int32_t *passed, WitsError *error) {
    Member *member;
    WitsStatus status = WITS_OK;
    *passed = 0;
    WITS_TRY(wits_crowd_find_and_wake(crowd, id, &member, error));
    for (; *passed < count; ++*passed) {
        WitsPlan plan;
        WitsStatus planned = walkable_steps(member)
                                 ? WITS_OK
                                 : wits_crowd_plan_member(crowd, id, false, &plan, error);
        status = planned == WITS_OK ? status : planned;
        if (!walkable_steps(member))
            break;
        wits_member_take_step(crowd, member);
    }
    return status;
}

int32_t wits_crowd_list_moving(const WitsCrowd *crowd, WitsMemberId *ids) {
    int32_t count = 0;
    for (int32_t i = 0; i < crowd->member_count; i++) {
        const Member *member = &crowd->members[i];
        if (ids && is_moving(member->state))
            ids[count] = member_id(crowd, member);
        count += is_moving(member->state);
    }
    return count;
}
