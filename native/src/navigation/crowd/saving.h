/// What the saving of one member shares with the saving of many.
#ifndef WITS_SRC_NAVIGATION_CROWD_SAVING_H
#define WITS_SRC_NAVIGATION_CROWD_SAVING_H

#include "navigation/agents/archive.h"
#include "navigation/crowd/crowd.h"

/// The crowd's rounds, each of which goes on at some member: two for each priority, and these.
enum {
    ROUND_OF_CHOOSING = 2 * WITS_PRIORITIES,
    ROUND_OF_TRAFFIC,
    ROUND_COUNT,
};

/// A member, and what the crowd holds about it.
typedef struct Record {
    Member member;
    int32_t slot;   ///< Its index, which says in what order members take their turns.
    int32_t rounds; ///< A bit for each that goes on at this member.
    bool is_resting;
    uint64_t held; ///< A bit for each cell that it holds, from its own along its route.
    bool holds_promise, holds_place;

    /// The crowd's own numbers, which the first version lacks.
    bool has_accounts;
    int64_t debt, work_ahead, look_savings;
    uint32_t steps, next_seniority;
} Record;

// member_state.c

void wits_write_record(WitsCrowd *crowd, Record *record, Writer *writer, SavedFields *saved);

/// The member has its traits and its grid, and nothing else yet. Its agent is the caller's to
/// destroy, even after a failure.
WitsStatus wits_read_record(WitsCrowd *crowd, Record *record, Reader *reader, WitsError *error);

#endif
