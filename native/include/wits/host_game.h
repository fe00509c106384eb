/// A game whose rules are written in a host's language, such as GDScript or Python.
///
/// A state is whatever bytes the host packs it into, so Wits copies, hashes and saves it alone, and
/// a step of search is one call. Every answer is checked, and a wrong one is an error.
#ifndef WITS_HOST_GAME_H
#define WITS_HOST_GAME_H

#include "wits/game.h"

/// A state as the host packed it, and what is asked about it.
typedef struct WitsQuestion {
    const uint8_t *bytes;
    size_t size;
    int32_t action; ///< A legal one, or -1 for none.
    uint64_t seed;  ///< For the chances that the action meets.
} WitsQuestion;

/// All that search needs to know of a state. Its arrays must last until the host's next call.
typedef struct WitsAnswer {
    const uint8_t *bytes; ///< Equal states should have equal bytes.
    size_t size;
    WitsOutcome outcome;
    const int32_t *actions; ///< In any order; search tries them in this one.
    int32_t action_count;
    double estimate, distance; ///< As in WitsRules.
} WitsAnswer;

typedef struct WitsHost WitsHost;

struct WitsHost {
    WitsRules rules; ///< Its functions and `state_size` are ignored.
    bool has_chance;
    void *context;
    /// Takes the action, if there is one, and describes the state that results.
    WitsStatus (*advance)(WitsHost *host, const WitsQuestion *question, WitsAnswer *answer,
                          WitsError *error);
    WitsStatus (*observe)(WitsHost *host, const WitsQuestion *question, float *numbers,
                          WitsError *error);
    WitsStatus (*name_action)(WitsHost *host, const WitsQuestion *question, char *name,
                              WitsError *error);
    bool is_busy; ///< Wits sets it during a call, and refuses a call from within.
};

/// Starts a game from a packed state. The host must outlive the game, its clones and its thinkers,
/// and all of those belong to one thread at a time.
WITS_API WitsStatus wits_host_game_create(WitsHost *host, const uint8_t *bytes, size_t size,
                                          uint64_t seed, WitsGame **game, WitsError *error);

/// The packed state of a host's game, until it changes; NULL for any other game.
WITS_API const uint8_t *wits_host_game_bytes(const WitsGame *game, size_t *size);

#endif
