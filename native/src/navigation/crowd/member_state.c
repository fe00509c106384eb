/// One member's state as bytes, for a saved game.
#include <float.h>

#include "base/error.h"
#include "navigation/crowd/saving.h"

enum {
    SIGNATURE = 0x54474157, ///< "WAGT"
};

static WitsStatus pass_header(Archive *archive, int32_t *version, WitsError *error) {
    WitsRect bounds = archive->grid->bounds;
    WitsCell origin = {bounds.x, bounds.y}, size = {bounds.width, bounds.height};
    wits_pass_integer(archive, SIGNATURE, SIGNATURE, SIGNATURE);
    *version = wits_pass_integer(archive, WITS_MEMBER_STATE_VERSION, 1, INT32_MAX);
    WitsCell its_origin = wits_pass_cell(archive, origin), its_size = wits_pass_cell(archive, size);
    if (*version > WITS_MEMBER_STATE_VERSION)
        return wits_invalid(
            error, "this agent was saved in version %d, but this Wits reads up to %d; update Wits",
            *version, WITS_MEMBER_STATE_VERSION);
    if (require(archive, true) && (!same_cell(its_origin, origin) || !same_cell(its_size, size)))
        return wits_invalid(error,
                            "this agent was saved on a %d x %d grid at (%d, %d), which this is not",
                            its_size.x, its_size.y, its_origin.x, its_origin.y);
    return WITS_OK;
}

static WitsStatus pass_choice(Archive *archive, WitsCrowd *crowd, Member *member,
                              WitsError *error) {
    char text[WITS_MAX_ALGORITHM_TEXT] = "";
    WitsAlgorithm algorithm;
    int32_t *index = &member->info.algorithm;
    if (archive->writer) {
        if (*index >= 0)
            wits_algorithm_format(&crowd->algorithms[*index], text);
        wits_write_text(archive->writer, text);
        return WITS_OK;
    }
    wits_read_text(archive->reader, text, sizeof text);
    if (*text)
        WITS_TRY(wits_algorithm_parse(text, &algorithm, error));
    *index = *text ? wits_crowd_index_algorithm(crowd, member->grid, &algorithm) : -1;
    return WITS_OK;
}

static double pass_coordinate(Archive *archive, double value) {
    return wits_pass_number(archive, value, -FARTHEST_POINT - 2, FARTHEST_POINT + 2);
}

static WitsPathStatus pass_status(Archive *archive, WitsPathStatus status) {
    return (WitsPathStatus)wits_pass_integer(archive, (int32_t)status, 0, WITS_PATH_NO_MEMORY);
}

static void pass_order(Archive *archive, Member *member) {
    WitsMember *state = &member->info;
    state->cell = wits_pass_cell(archive, state->cell);
    state->goal = wits_pass_cell(archive, state->goal);
    member->place = wits_pass_cell(archive, member->place);
    state->position.x = (float)pass_coordinate(archive, (double)state->position.x);
    state->position.y = (float)pass_coordinate(archive, (double)state->position.y);
    state->cost = wits_pass_number(archive, state->cost, 0, DBL_MAX);
    state->status = pass_status(archive, state->status);
}

/// Passes flags as the bits of one number.
static void pass_flags(Archive *archive, bool *const *flags, int32_t count) {
    int32_t bits = 0;
    for (int32_t i = 0; i < count; i++)
        bits |= *flags[i] << i;
    bits = wits_pass_integer(archive, bits, 0, (1 << count) - 1);
    for (int32_t i = 0; i < count; i++)
        *flags[i] = bits >> i & 1;
}

enum {
    SAVED_STANDING = 1,
    SAVED_PLAN_REQUESTED,
    SAVED_PLAN_STARTED,
};

/// A state as it is saved. Only restoring sets one other than by an event.
typedef struct SavedState {
    int32_t stage;
    bool is_searching, moves_unordered, is_blocked, is_retrying;
} SavedState;

static SavedState saved_state_of(MemberState state) {
    int32_t stage = has_started_plan(state) ? SAVED_PLAN_STARTED
                    : is_moving(state)      ? SAVED_PLAN_REQUESTED
                                            : SAVED_STANDING;
    return (SavedState){stage, state.plan == PLAN_SEARCHING, moves_unordered(state),
                        is_blocked(state), state.activity == ACTIVITY_RETRYING_GOAL};
}

static MemberState state_of(SavedState saved) {
    if (saved.stage == SAVED_STANDING)
        return (MemberState){saved.is_blocked ? ACTIVITY_BLOCKED : ACTIVITY_IDLE, PLAN_NONE};
    Activity activity = !saved.moves_unordered ? ACTIVITY_TRAVELLING
                        : !saved.is_blocked    ? ACTIVITY_STEPPING_ASIDE
                        : saved.is_retrying    ? ACTIVITY_RETRYING_GOAL
                                               : ACTIVITY_BLOCKED_STEPPING_ASIDE;
    return (MemberState){activity, saved.stage == SAVED_PLAN_REQUESTED ? PLAN_REQUESTED
                                   : saved.is_searching                ? PLAN_SEARCHING
                                                                       : PLAN_FOLLOWING};
}

/// Gives back whether the route keeps to the grid.
static bool pass_route(Archive *archive, Member *member) {
    WitsCell cell = member->info.cell;
    bool is_on_grid = rect_contains(archive->grid->bounds, cell);
    require(archive, (member->info.status == WITS_PATH_IN_PROGRESS) ==
                         (member->state.activity == ACTIVITY_TRAVELLING));
    member->route_length =
        wits_pass_integer(archive, member->route_length, 0,
                          is_moving(member->state) && is_on_grid ? WITS_MAX_ROUTE : 0);
    for (int32_t i = 0; i < member->route_length; i++) {
        member->route[i] = (uint8_t)wits_pass_integer(archive, member->route[i], 0, 7);
        is_on_grid &=
            rect_contains(archive->grid->bounds, cell = cell_step(cell, member->route[i]));
    }
    return is_on_grid || !member->route_length;
}

static void read_first_version(Archive *archive, WitsCrowd *crowd, Member *member) {
    bool is_active = false, has_agent = false;
    SavedState saved = {0};
    bool *flags[] = {&is_active,        &member->order.is_automatic, &saved.moves_unordered,
                     &saved.is_blocked, &member->is_escaping,        &has_agent};
    pass_flags(archive, flags, WITS_COUNT(flags));
    saved.stage = is_active ? SAVED_PLAN_REQUESTED : SAVED_STANDING;
    member->state = state_of(saved);
    pass_route(archive, member);
    set_goal(member, member->info.goal);
    member->standing.seniority = crowd->traffic.next_seniority++;
    member->chosen_at_look = crowd->looks;
    // One that stands may have an agent too, for what it has seen.
    if (!is_active)
        wits_state_transition(&member->state, EVENT_SENT);
    if (has_agent) {
        wits_member_start_agent(crowd, member);
        if (require_memory(archive, member->agent))
            wits_read_first_version(archive, member->agent);
    }
    if (!is_active) {
        wits_member_replan(crowd, member, 0);
        member->state = state_of(saved);
    }
}

static int32_t pass_tally(Archive *archive, int32_t tally) {
    enum {
        MOST = INT32_MAX / 4 ///< Leaves room to count on.
    };
    return wits_pass_integer(archive, WITS_MIN(tally, MOST), 0, MOST);
}

static void pass_standing(Archive *archive, Record *record) {
    Member *member = &record->member;
    Standing *standing = &member->standing;
    standing->claimed = wits_pass_integer(archive, standing->claimed, 0, member->route_length);
    standing->waited = (float)wits_pass_number(archive, (double)standing->waited, 0, FLT_MAX);
    standing->next_try = (float)wits_pass_number(archive, (double)standing->next_try, 0, FLT_MAX);
    standing->frustration = pass_tally(archive, standing->frustration);
    standing->hopeless_tries = pass_tally(archive, standing->hopeless_tries);
    standing->momentum = pass_tally(archive, standing->momentum);
    standing->wakings = pass_tally(archive, standing->wakings);
    standing->seniority = (uint32_t)wits_pass_bits(archive, standing->seniority);
    standing->promised = wits_pass_cell(archive, standing->promised);
    record->held = wits_pass_bits(archive, record->held);
}

static void pass_looks(Archive *archive, const WitsCrowd *crowd, Member *member) {
    member->checked_edits = wits_pass_edits(archive, member->checked_edits);
    member->order.ordered_edits = wits_pass_edits(archive, member->order.ordered_edits);
    member->order.missed_edits = wits_pass_edits(archive, member->order.missed_edits);
    member->checked_repairs =
        wits_pass_count(archive, member->checked_repairs, member->grid->regions.repairs);
    member->chosen_at_look =
        (uint32_t)wits_pass_count(archive, member->chosen_at_look, crowd->looks);
    member->order.rethinks = pass_tally(archive, member->order.rethinks);
    member->order.resting_steps = pass_tally(archive, member->order.resting_steps);
    if (wits_pass_flag(archive, member->news.area.first)) {
        member->news.area.first = wits_pass_packed_cell(archive, member->news.area.first);
        member->news.area.last = wits_pass_packed_cell(archive, member->news.area.last);
    }
}

static void pass_accounts(Archive *archive, Record *record) {
    record->has_accounts = true;
    record->slot = wits_pass_integer(archive, record->slot, 0, WITS_MAX_CROWD);
    record->rounds = wits_pass_integer(archive, record->rounds, 0, (1 << ROUND_COUNT) - 1);
    record->debt = wits_pass_amount(archive, record->debt);
    record->work_ahead = wits_pass_amount(archive, record->work_ahead);
    record->look_savings = wits_pass_amount(archive, record->look_savings);
    record->steps = (uint32_t)wits_pass_bits(archive, record->steps);
    record->next_seniority = (uint32_t)wits_pass_bits(archive, record->next_seniority);
}

static void pass_agent(Archive *archive, WitsCrowd *crowd, Member *member, SavedFields *saved) {
    if (!wits_pass_flag(archive, member->agent)) {
        require(archive,
                !has_started_plan(member->state) || member->plan_status == WITS_PATH_NO_MEMORY);
        return;
    }
    if (archive->reader &&
        !require_memory(archive, (member->agent = wits_agent_create(member->grid))))
        return;
    WitsAgent *agent = member->agent;
    agent->ruler = crowd->ruler;
    agent->shared_fields = &crowd->fields;
    agent->may_start_in_wall = true;
    wits_pass_fog(archive, agent);
    if (!has_started_plan(member->state))
        return;
    wits_pass_walk(archive, agent, route_cell(member, member->route_length), saved);
    require(archive, member->plan_status != WITS_PATH_IN_PROGRESS ||
                         agent->walk.status == WITS_PATH_IN_PROGRESS);
}

static void pass_second_version(Archive *archive, WitsCrowd *crowd, Record *record,
                                SavedFields *saved) {
    Member *member = &record->member;
    uint64_t digest = wits_grid_digest(member->grid) + (crowd->ruler.step_length != NULL);
    archive->is_other_grid = wits_pass_bits(archive, digest) != digest;
    SavedState state = saved_state_of(member->state);
    bool *flags[] = {
        &state.is_searching,         &member->order.is_automatic, &member->order.was_rechosen,
        &state.moves_unordered,      &state.is_blocked,           &state.is_retrying,
        &member->is_escaping,        &member->is_in_fog,          &member->order.lacks_field,
        &member->order.is_repeated,  &member->is_settler,         &member->owes_report,
        &member->news.is_eased,      &record->is_resting,         &record->holds_promise,
        &member->standing.is_shoved, &record->holds_place,        &member->standing.is_humbled};
    pass_flags(archive, flags, WITS_COUNT(flags));
    state.stage = wits_pass_integer(archive, state.stage, SAVED_STANDING, SAVED_PLAN_STARTED);
    member->state = state_of(state);
    require(archive, pass_route(archive, member));
    member->order.ending = (Ending)wits_pass_integer(archive, (int32_t)member->order.ending, 0,
                                                     ENDING_WITH_SOLID_GOAL);
    member->plan_status = pass_status(archive, member->plan_status);
    member->order.outcome = pass_status(archive, member->order.outcome);
    require(archive, member->order.outcome != WITS_PATH_IN_PROGRESS);
    member->planned_place = wits_pass_cell(archive, member->planned_place);
    member->straight_way =
        (float)wits_pass_number(archive, (double)member->straight_way, 0, FLT_MAX);
    for (int32_t i = 0; i < 2; i++)
        member->target[i] = pass_coordinate(archive, member->target[i]);
    pass_standing(archive, record);
    pass_looks(archive, crowd, member);
    pass_accounts(archive, record);
    pass_agent(archive, crowd, member, saved);
}

void wits_write_record(WitsCrowd *crowd, Record *record, Writer *writer, SavedFields *saved) {
    Archive archive = {.writer = writer, .grid = record->member.grid};
    pass_header(&archive, &(int32_t){0}, NULL);
    pass_choice(&archive, crowd, &record->member, NULL);
    pass_order(&archive, &record->member);
    pass_second_version(&archive, crowd, record, saved);
}

WitsStatus wits_read_record(WitsCrowd *crowd, Record *record, Reader *reader, WitsError *error) {
    Member *member = &record->member;
    Archive archive = {.reader = reader, .grid = member->grid};
    int32_t version;
    WITS_TRY(pass_header(&archive, &version, error));
    WITS_TRY(pass_choice(&archive, crowd, member, error));
    pass_order(&archive, member);
    if (version == 1)
        read_first_version(&archive, crowd, member);
    else
        pass_second_version(&archive, crowd, record, NULL);
    if (archive.lacks_memory)
        return wits_no_memory(error);
    if (reader->has_failed || reader->left)
        return wits_invalid(error, "these bytes are not a saved agent, or are damaged");
    if (archive.is_other_grid) {
        // A plan can be held against other cells, but a search of the old ones is of no use.
        record->is_resting = false;
        member->news = (News){grid_area(member->grid), true};
        if (member->agent &&
            (member->agent->field ||
             (agent_open_nodes(member->agent) && !algorithm_learns(&member->agent->algorithm)))) {
            member->standing.claimed = 0;
            wits_member_replan(crowd, member, 1);
        }
    }
    return WITS_OK;
}
