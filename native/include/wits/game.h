/// One interface to every game: puzzles, board games and battles, for one player or two.
///
/// A game is a table of rules and a state. Actions are numbers from 0, players are 0 and 1, and a
/// player may move several times in a row. The state holds its own generator, so that even in a
/// game of chance the same state and action always give the same next state.
#ifndef WITS_GAME_H
#define WITS_GAME_H

#include "wits/base.h"

enum {
    WITS_GAME_VERSION = 1, ///< Of the bytes that `wits_game_save` puts around a state.
    WITS_MAX_GAME_ACTIONS = 65536,
    WITS_MAX_OBSERVATION = 1 << 20, ///< Numbers in one observation.
    WITS_MAX_GAME_BYTES = 16 * 1024 * 1024,
    WITS_GAME_TEXT = 64, ///< Bytes in a game's or an action's name, with the closing zero.
    WITS_NOBODY = -1,
};

/// Where a game stands.
typedef struct WitsOutcome {
    int32_t player; ///< Who must move; WITS_NOBODY once the game is over.
    /// WITS_NOBODY while it runs, after a tie, and after a game for one was lost.
    int32_t winner;
    double score; ///< The first player's points so far, or its lead; 0 in a game without points.
} WitsOutcome;

/// What a game implements. Its functions are given states of `state_size` bytes, which may be moved
/// in memory, and are asked for actions, estimates and distances only while the game runs.
typedef struct WitsRules {
    char name[WITS_GAME_TEXT]; ///< As in "freecell". Saved states and models record it.
    /// Names the observation and the numbering of actions. A model of another schema is refused.
    char schema[WITS_GAME_TEXT];
    int32_t version; ///< Of what `save` writes, from 1.
    int32_t player_count;
    int32_t action_count;         ///< Every action is below it.
    int32_t observation_shape[3]; ///< Channels, rows and columns.
    /// The work units of one step of search: a copy, an action and an estimate. A unit is about
    /// 50 ns, and 0 means 1.
    int32_t step_work;
    size_t state_size;

    WitsOutcome (*outcome)(const void *state);
    /// Writes the legal actions, at least one, in rising order, and returns their number.
    int32_t (*legal_actions)(const void *state, int32_t *actions);
    /// Takes a legal action. After a failure the state is only fit to be released.
    WitsStatus (*apply)(void *state, int32_t action, WitsError *error);
    /// Describes the state from the side of the player to move. `numbers` start as zeros.
    WitsStatus (*observe)(const void *state, float *numbers, WitsError *error);
    /// Equal states have equal hashes. So may states that only a symmetry sets apart.
    uint64_t (*hash)(const void *state);
    /// Returns how many bytes the state takes, the same on every platform, and writes them unless
    /// `bytes` is NULL.
    size_t (*save)(const void *state, uint8_t *bytes);
    /// Overwrites a state with one that `save` wrote at `version`, or says why there is no such
    /// state. After a failure the state is only fit to be released.
    WitsStatus (*load)(void *state, const uint8_t *bytes, size_t size, int32_t version,
                       WitsError *error);

    // The rest may be NULL.

    /// Writes a legal action's name into WITS_GAME_TEXT bytes. Without it, the name is the number.
    WitsStatus (*name_action)(const void *state, int32_t action, char *name, WitsError *error);
    /// Like `legal_actions`, in any order, the most promising first. Search tries only these, so
    /// they may leave out an action only if one of the rest is as good.
    int32_t (*useful_actions)(const void *state, int32_t *actions);
    /// A quick guess at the end for the player to move, from -1, a loss, to 1, a win.
    double (*estimate)(const void *state);
    /// For puzzles: a quick guess at about how many actions the solution is away.
    double (*distance)(const void *state);
    /// What an explorer should vary, such as where the player stands. Without it, the hash.
    uint64_t (*visit_key)(const void *state);
    /// For games of chance: replaces the state's generator, so that search cannot foresee it.
    WitsStatus (*reseed)(void *state, uint64_t seed, WitsError *error);
    /// For states that own memory: `copy` fills in a state that holds nothing yet, and leaves
    /// nothing to release if it fails. Without them, a state is its bytes.
    WitsStatus (*copy)(void *to, const void *from, WitsError *error);
    void (*release)(void *state);
} WitsRules;

/// A game in progress.
typedef struct WitsGame WitsGame;

/// Copies the rules and the state.
WITS_API WitsStatus wits_game_create(const WitsRules *rules, const void *state, WitsGame **game,
                                     WitsError *error);

WITS_API WitsStatus wits_game_clone(const WitsGame *game, WitsGame **clone, WitsError *error);

WITS_API void wits_game_destroy(WitsGame *game);

WITS_API const WitsRules *wits_game_rules(const WitsGame *game);

/// The state, if the game has these rules; otherwise NULL. It is valid until the game changes.
WITS_API const void *wits_game_state(const WitsGame *game, const WitsRules *rules);

WITS_API WitsOutcome wits_game_outcome(const WitsGame *game);

/// The legal actions in rising order: none once the game is over, and until then at least one.
WITS_API const int32_t *wits_game_actions(const WitsGame *game, int32_t *count);

/// Takes an action, or refuses one that is not legal.
WITS_API WitsStatus wits_game_apply(WitsGame *game, int32_t action, WitsError *error);

/// Makes the chances to come depend on `seed`. A game without chance stays as it is.
WITS_API WitsStatus wits_game_reseed(WitsGame *game, uint64_t seed, WitsError *error);

/// How many numbers an observation holds.
WITS_API int32_t wits_game_observation_size(const WitsGame *game);

/// Writes what a model sees, from the side of the player to move.
WITS_API WitsStatus wits_game_observe(const WitsGame *game, float *numbers, WitsError *error);

WITS_API uint64_t wits_game_hash(const WitsGame *game);

/// Writes a legal action's name into WITS_GAME_TEXT bytes.
WITS_API WitsStatus wits_game_name_action(const WitsGame *game, int32_t action, char *name,
                                          WitsError *error);

/// Finds the legal action that has this name.
WITS_API WitsStatus wits_game_find_action(const WitsGame *game, const char *name, int32_t *action,
                                          WitsError *error);

/// The state as bytes, with the game's name, versions and a checksum. Free them with `wits_free`.
WITS_API WitsStatus wits_game_save(const WitsGame *game, uint8_t **bytes, size_t *size,
                                   WitsError *error);

/// Replaces the state with a saved one. Damaged bytes, and those of another game, are refused.
WITS_API WitsStatus wits_game_load(WitsGame *game, const uint8_t *bytes, size_t size,
                                   WitsError *error);

#endif
