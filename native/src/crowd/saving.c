/// A member's state as bytes, for a saved game.
#include <float.h>

#include "base/error.h"
#include "crowd/crowd.h"

enum {
    SIGNATURE = 0x54474157, ///< "WAGT"
};

static void write_cell(Writer *writer, WitsCell cell) {
    wits_write_integer(writer, cell.x);
    wits_write_integer(writer, cell.y);
}

static WitsCell read_cell(Reader *reader) {
    int32_t x = wits_read_integer_in(reader, INT32_MIN, INT32_MAX);
    return (WitsCell){x, wits_read_integer_in(reader, INT32_MIN, INT32_MAX)};
}

static void write_member(const WitsCrowd *crowd, const Member *member, Writer *writer) {
    const WitsMember current = member_state(crowd, member), *state = &current;
    WitsRect bounds = crowd->grid->bounds;
    char algorithm[WITS_MAX_ALGORITHM_TEXT] = "";
    if (state->algorithm >= 0)
        wits_algorithm_format(&crowd->algorithms[state->algorithm], algorithm);
    wits_write_integer(writer, SIGNATURE);
    wits_write_integer(writer, WITS_MEMBER_STATE_VERSION);
    write_cell(writer, (WitsCell){bounds.x, bounds.y});
    write_cell(writer, (WitsCell){bounds.width, bounds.height});
    wits_write_text(writer, algorithm);
    write_cell(writer, state->cell);
    write_cell(writer, state->goal);
    write_cell(writer, member->place);
    wits_write_number(writer, (double)state->position.x);
    wits_write_number(writer, (double)state->position.y);
    wits_write_number(writer, WITS_MIN(state->cost, DBL_MAX));
    wits_write_integer(writer, (int32_t)state->status);
    wits_write_integer(writer, (member->phase != MEMBER_IDLE) | member->chosen_for << 1 |
                                   member->is_shuffling << 2 | member->awaits_way << 3 |
                                   member->is_escaping << 4 | (member->agent != NULL) << 5);
    wits_write_integer(writer, member->route_length);
    for (int32_t i = 0; i < member->route_length; i++)
        wits_write_integer(writer, member->route[i]);
    if (member->agent)
        wits_agent_write(member->agent, writer);
}

WitsStatus wits_crowd_save_member(const WitsCrowd *crowd, WitsMemberId id, uint8_t **bytes,
                                  int32_t *size, WitsError *error) {
    Member *member;
    Writer writer = {0};
    WITS_TRY(wits_crowd_find(crowd, id, &member, error));
    write_member(crowd, member, &writer);
    if (writer.has_failed) {
        free(writer.bytes);
        return wits_no_memory(error);
    }
    *bytes = writer.bytes;
    *size = writer.size;
    return WITS_OK;
}

static WitsStatus read_header(const WitsCrowd *crowd, Reader *reader, WitsError *error) {
    wits_read_integer_in(reader, SIGNATURE, SIGNATURE);
    int32_t version = wits_read_integer_in(reader, 1, INT32_MAX);
    WitsCell origin = read_cell(reader), size = read_cell(reader);
    WitsRect bounds = crowd->grid->bounds;
    if (version > WITS_MEMBER_STATE_VERSION)
        return wits_invalid(
            error, "this agent was saved in version %d, but this Wits reads up to %d; update Wits",
            version, WITS_MEMBER_STATE_VERSION);
    if (!reader->has_failed && (!same_cell(origin, (WitsCell){bounds.x, bounds.y}) ||
                                !same_cell(size, (WitsCell){bounds.width, bounds.height})))
        return wits_invalid(error,
                            "this agent was saved on a %d x %d grid at (%d, %d), which this is not",
                            size.x, size.y, origin.x, origin.y);
    return WITS_OK;
}

/// The member has its traits and its grid, and nothing else yet.
static WitsStatus read_member(WitsCrowd *crowd, Reader *reader, Member *member, WitsError *error) {
    WitsMember *state = &member->state;
    char text[WITS_MAX_ALGORITHM_TEXT];
    WitsAlgorithm algorithm;
    WITS_TRY(read_header(crowd, reader, error));
    wits_read_text(reader, text, sizeof text);
    if (*text)
        WITS_TRY(wits_algorithm_parse(text, &algorithm, error));
    state->algorithm = *text ? wits_crowd_index_algorithm(crowd, member->grid, &algorithm) : -1;
    state->cell = read_cell(reader);
    state->goal = read_cell(reader);
    member->place = read_cell(reader);
    state->position.x = (float)wits_read_number_in(reader, INT32_MIN * 2.0, INT32_MAX * 2.0);
    state->position.y = (float)wits_read_number_in(reader, INT32_MIN * 2.0, INT32_MAX * 2.0);
    state->cost = wits_read_number_in(reader, 0, DBL_MAX);
    state->status = (WitsPathStatus)wits_read_integer_in(reader, 0, WITS_PATH_NO_MEMORY);
    int32_t flags = wits_read_integer_in(reader, 0, 63);
    member->chosen_for = flags & 2;
    member->is_shuffling = flags & 4;
    member->awaits_way = flags & 8;
    member->is_escaping = flags & 16;
    bool is_active = flags & 1, is_on_grid = rect_contains(crowd->grid->bounds, state->cell);
    reader->has_failed |=
        (state->status == WITS_PATH_IN_PROGRESS) != (is_active && !member->is_shuffling);
    member->route_length =
        wits_read_integer_in(reader, 0, is_active && is_on_grid ? WITS_MAX_ROUTE : 0);
    for (int32_t i = 0; i < member->route_length; i++)
        member->route[i] = (uint8_t)wits_read_integer_in(reader, 0, DIRECTION_COUNT - 1);
    member->phase = MEMBER_ORDERED;
    if (flags & 32) {
        wits_member_start_agent(crowd, member);
        if (!member->agent || !wits_agent_read(member->agent, reader))
            return wits_no_memory(error);
    }
    if (!is_active) {
        wits_member_replan(crowd, member, 0);
        member->phase = MEMBER_IDLE;
    }
    return reader->has_failed || reader->left
               ? wits_invalid(error, "these bytes are not a saved agent, or are damaged")
               : WITS_OK;
}

WitsStatus wits_crowd_restore_member(WitsCrowd *crowd, WitsMemberId id, const uint8_t *bytes,
                                     size_t size, WitsError *error) {
    Member *member;
    WITS_TRY(wits_crowd_find_and_wake(crowd, id, &member, error));
    Member restored = {
        .traits = member->traits, .grid = member->grid, .generation = member->generation};
    WitsStatus status = read_member(crowd, &(Reader){bytes, size, false}, &restored, error);
    if (status != WITS_OK) {
        wits_agent_destroy(restored.agent);
        return status;
    }
    wits_member_replan(crowd, member, 0);
    wits_let_go(crowd, member, member->state.cell);
    wits_agent_destroy(member->agent);
    restored.standing.seniority = crowd->traffic.next_seniority++;
    restored.chosen_at_look = crowd->looks;
    *member = restored;
    return WITS_OK;
}
