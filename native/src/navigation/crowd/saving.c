/// Saving and restoring members, with their parts of what the crowd shares: claims and turns.
#include "navigation/crowd/saving.h"

#include "base/error.h"
#include "navigation/selection/selector.h"

static void repair_regions(WitsGrid *grid) {
    wits_grid_update_regions(grid, NULL);
    grid->regions.savings = 0;
    for (int32_t i = 0; i < grid->views.count; i++)
        repair_regions(grid->views.items[i]);
}

/// What follows from the grid is not saved, so both sides of a save work it out to the end.
static WitsStatus catch_up(WitsCrowd *crowd, const WitsMemberId *ids, int32_t count,
                           WitsError *error) {
    bool has_traffic = false;
    for (int32_t i = 0; i < count; i++) {
        Member *member;
        WITS_TRY(wits_crowd_find(crowd, ids[i], &member, error));
        has_traffic |= member->traits.occupies_cell;
    }
    repair_regions(crowd->grid);
    wits_journal_read(crowd->grid);
    wits_crowd_wake_if_changed(crowd);
    // A selector that fails here does so in a step too, which says why.
    if (crowd->selector && wits_selector_is_outdated(crowd->selector))
        wits_selector_look(crowd->selector, NULL);
    return !has_traffic || wits_traffic_prepare(crowd) ? WITS_OK : wits_no_memory(error);
}

static int32_t *cursor_of(WitsCrowd *crowd, int32_t round) {
    return round == ROUND_OF_TRAFFIC    ? &crowd->traffic.next_turn
           : round == ROUND_OF_CHOOSING ? &crowd->next_to_choose
           : round & 1                  ? &crowd->ranks[round / 2].next_thinker
                                        : &crowd->ranks[round / 2].next_turn;
}

/// The traffic's cursor names the member before the next.
static int32_t cursor_lag(int32_t round) {
    return round == ROUND_OF_TRAFFIC;
}

/// The crowd has members.
static int32_t next_in_round(WitsCrowd *crowd, int32_t round) {
    int32_t index = (*cursor_of(crowd, round) + cursor_lag(round)) % crowd->member_count;
    while (crowd->members[index].state.activity == ACTIVITY_NONE)
        index = (index + 1) % crowd->member_count;
    return index;
}

static void note_claims(const WitsCrowd *crowd, const Member *member, Record *record) {
    int32_t number = number_of(crowd, member);
    for (int32_t i = 0; i <= member->standing.claimed; i++)
        record->held |= (uint64_t)(holder_of(crowd, route_cell(member, i)) == member) << i;
    const Claims *promised = wits_claims_at(crowd, member->standing.promised),
                 *place = wits_claims_at(crowd, member->place);
    record->holds_promise = promised && promised->promised == number;
    record->holds_place = place && place->settler == number;
}

static void take_claims(WitsCrowd *crowd, Member *member, const Record *record) {
    int32_t number = number_of(crowd, member);
    Claims *claims;
    for (int32_t i = 0; i <= member->standing.claimed; i++)
        if (record->held >> i & 1 && (claims = wits_claims_at(crowd, route_cell(member, i))))
            claims->holder = number;
    if ((claims = wits_claims_at(crowd, member->standing.promised)))
        claims->promised = record->holds_promise        ? number
                           : claims->promised == number ? 0
                                                        : claims->promised;
    if ((claims = wits_claims_at(crowd, member->place)))
        claims->settler = record->holds_place         ? number
                          : claims->settler == number ? 0
                                                      : claims->settler;
}

static Record record_of(WitsCrowd *crowd, Member *member, const int32_t *next_members) {
    int32_t slot = (int32_t)(member - crowd->members);
    wits_member_notice_edits(crowd, member);
    if (member->agent && member->agent->layouts != member->grid->layouts) {
        wits_table_free(&member->agent->fog.tiles);
        wits_member_replan(crowd, member, WITS_MAX_ROUTE);
    }
    Record record = {.member = *member,
                     .slot = slot,
                     .is_resting = crowd->rests[slot].kind != REST_NONE,
                     .debt = crowd->debt,
                     .work_ahead = crowd->work_ahead,
                     .look_savings = crowd->look_savings,
                     .steps = crowd->steps,
                     .next_seniority = crowd->traffic.next_seniority};
    record.member.info = member_state(crowd, member);
    for (int32_t round = 0; round < ROUND_COUNT; round++)
        record.rounds |= (next_members[round] == slot) << round;
    note_claims(crowd, member, &record);
    return record;
}

WitsStatus wits_crowd_save(WitsCrowd *crowd, const WitsMemberId *ids, int32_t count,
                           WitsSavedMember *saved, WitsError *error) {
    WITS_TRY(catch_up(crowd, ids, count, error));
    int32_t next_members[ROUND_COUNT], done = 0;
    for (int32_t round = 0; count > 0 && round < ROUND_COUNT; round++)
        next_members[round] = next_in_round(crowd, round);
    SavedFields fields = {0};
    bool has_failed = false;
    for (; done < count && !has_failed; done++) {
        Record record = record_of(crowd, &crowd->members[(uint32_t)ids[done]], next_members);
        Writer writer = {0};
        wits_write_record(crowd, &record, &writer, &fields);
        saved[done] = (WitsSavedMember){writer.bytes, (size_t)writer.size};
        has_failed = writer.has_failed;
    }
    free(fields.items);
    while (has_failed && done--)
        free((void *)saved[done].bytes);
    return has_failed ? wits_no_memory(error) : WITS_OK;
}

static void install(WitsCrowd *crowd, Member *member, const Record *record) {
    int32_t slot = (int32_t)(member - crowd->members);
    uint32_t generation = member->generation, revision = member->revision;
    *member = record->member;
    member->generation = generation;
    member->revision = revision + 1;
    count_open_nodes(crowd, member);
    if (member->traits.occupies_cell)
        take_claims(crowd, member, record);
    else
        member->standing.claimed = 0;
    if (record->is_resting)
        wits_member_rest_if_it_can(crowd, member);
    if (!record->has_accounts)
        return;
    for (int32_t round = 0; round < ROUND_COUNT; round++)
        if (record->rounds >> round & 1)
            *cursor_of(crowd, round) = slot - cursor_lag(round);
    crowd->debt = record->debt;
    crowd->work_ahead = record->work_ahead;
    crowd->look_savings = record->look_savings;
    crowd->steps = record->steps;
    if ((int32_t)(record->next_seniority - crowd->traffic.next_seniority) > 0)
        crowd->traffic.next_seniority = record->next_seniority;
}

static int compare_keys(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/// Deals the members out to the records, the lowest slot to the one that had the lowest.
static WitsStatus deal_slots(const WitsCrowd *crowd, WitsMemberId *ids, const Record *records,
                             int32_t count, WitsError *error) {
    uint64_t *slots = wits_allocate(2 * (size_t)count, sizeof *slots);
    if (!slots)
        return wits_no_memory(error);
    uint64_t *ranks = slots + count;
    for (int32_t i = 0; i < count; i++) {
        slots[i] = (uint32_t)ids[i];
        ranks[i] = (uint64_t)records[i].slot << 32 | (uint32_t)i;
    }
    qsort(slots, (size_t)count, sizeof *slots, compare_keys);
    qsort(ranks, (size_t)count, sizeof *ranks, compare_keys);
    bool has_repeats = false;
    for (int32_t i = 1; i < count; i++)
        has_repeats |= slots[i] == slots[i - 1];
    for (int32_t i = 0; i < count && !has_repeats; i++)
        ids[(uint32_t)ranks[i]] = member_id(crowd, &crowd->members[slots[i]]);
    free(slots);
    return has_repeats ? wits_invalid(error, "an agent cannot be given two states") : WITS_OK;
}

WitsStatus wits_crowd_restore(WitsCrowd *crowd, WitsMemberId *ids, int32_t count,
                              const WitsSavedMember *saved, WitsError *error) {
    count = WITS_MAX(count, 0);
    WITS_TRY(catch_up(crowd, ids, count, error));
    Record *records = wits_allocate((size_t)count, sizeof *records);
    WitsStatus status = records ? WITS_OK : wits_no_memory(error);
    for (int32_t i = 0; i < count && status == WITS_OK; i++) {
        const Member *member = &crowd->members[(uint32_t)ids[i]];
        records[i].member = (Member){.traits = member->traits, .grid = member->grid};
        Reader reader = {saved[i].bytes, saved[i].size, false};
        status = wits_read_record(crowd, &records[i], &reader, error);
    }
    status = status == WITS_OK ? deal_slots(crowd, ids, records, count, error) : status;
    for (int32_t i = 0; i < count && status == WITS_OK; i++) {
        Member *member = &crowd->members[(uint32_t)ids[i]];
        wits_member_wake(crowd, member);
        wits_member_replan(crowd, member, 0);
        wits_let_go(crowd, member, member->info.cell);
        wits_agent_destroy(member->agent);
    }
    for (int32_t i = 0; records && i < count; i++) {
        if (status == WITS_OK)
            install(crowd, &crowd->members[(uint32_t)ids[i]], &records[i]);
        else
            wits_agent_destroy(records[i].member.agent);
    }
    free(records);
    return status;
}

WitsStatus wits_crowd_save_member(WitsCrowd *crowd, WitsMemberId id, uint8_t **bytes, int32_t *size,
                                  WitsError *error) {
    WitsSavedMember saved;
    WITS_TRY(wits_crowd_save(crowd, &id, 1, &saved, error));
    *bytes = (uint8_t *)saved.bytes;
    *size = (int32_t)saved.size;
    return WITS_OK;
}

WitsStatus wits_crowd_restore_member(WitsCrowd *crowd, WitsMemberId id, const uint8_t *bytes,
                                     size_t size, WitsError *error) {
    return wits_crowd_restore(crowd, &id, 1, &(WitsSavedMember){bytes, size}, error);
}
