/// An agent that plays any game, move after move, with one specialist or a team of them.
///
/// A specialist is a method of search with its settings, written as in "olets:explore=4,depth=20".
/// The methods are those of `WitsMethod` in lower case. The settings are `depth`, `c`, which is
/// `exploration`, and the objectives `score`, `explore` and `survive`.
///
/// With a meta-agent's model, it probes the game, has the model place it in a tree of known games,
/// and plays the specialist that does best there. The model's input is "probes", float32
/// [games, probes]. Its output "branches" gives the chance of each branch, and "scores" the
/// result to expect of each specialist. Its metadata holds:
///
///     wits.kind      "meta-agent"
///     wits.version   WITS_MODEL_VERSION
///     wits.schema    the probes that it reads, in its order, as `wits_probe_schema()` names them
///     wits.team      the specialists, one a line
///     wits.branches  the branches' names, one a line
#ifndef WITS_GENERALIST_H
#define WITS_GENERALIST_H

#include "wits/thinker.h"

enum {
    WITS_MAX_TEAM = 32,
    WITS_MAX_BRANCHES = 256,
    WITS_SPECIALIST_TEXT = 96, ///< Bytes in a specialist or a branch's name, with the closing zero.
    WITS_PROBES = 14,
};

/// Start from `wits_default_generalist_settings`.
typedef struct WitsGeneralistSettings {
    int64_t work; ///< For each move. It covers the probes, the model and all voters.
    uint64_t seed;
    /// The specialists that play without a model, parted by blanks. They all vote.
    const char *team;
    /// May be NULL, and must outlive the generalist. If it is unfit, or fails on the way, `team`
    /// plays and `wits_generalist_warning` says why.
    WitsModel *model;
    int32_t voters; ///< How many of the model's favourites vote.
    /// The moves after which it probes again, and may switch. With 0, it probes once.
    int32_t probe_interval;
} WitsGeneralistSettings;

/// What it has decided so far in a turn. Texts are valid until the next call.
typedef struct WitsDecision {
    bool is_done;
    int32_t action;         ///< It is legal, or -1 if there is no game to play.
    int64_t work;           ///< Spent in this turn.
    const char *specialist; ///< The first of the voters.
    const char *branch;     ///< Where the model last placed the game, or "".
} WitsDecision;

/// The end of a game that was played out.
typedef struct WitsPlay {
    WitsOutcome outcome; ///< A game that ran out of moves still has a player to move.
    int32_t moves;       ///< Of both players.
    int64_t work[2];     ///< Of each.
} WitsPlay;

/// It remembers where it has been and what it had planned, so each game needs its own.
typedef struct WitsGeneralist WitsGeneralist;

/// Fails, with the cause, unless the model is a meta-agent whose probes all exist.
WITS_API WitsStatus wits_meta_agent_check(const WitsModel *model, WitsError *error);

WITS_API WitsGeneralistSettings wits_default_generalist_settings(void);

WITS_API WitsStatus wits_generalist_create(const WitsGeneralistSettings *settings,
                                           WitsGeneralist **generalist, WitsError *error);

WITS_API void wits_generalist_destroy(WitsGeneralist *generalist);

/// From the next turn on, multiplies each specialist's objectives by these.
WITS_API WitsStatus wits_generalist_reweight(WitsGeneralist *generalist, WitsObjectives weights,
                                             WitsError *error);

/// Drops any turn under way, and begins one for the player to move in a copy of the game.
WITS_API WitsStatus wits_generalist_begin(WitsGeneralist *generalist, const WitsGame *game,
                                          WitsError *error);

/// Thinks on for `budget` work units. How a turn is sliced never changes its result.
WITS_API WitsStatus wits_generalist_think(WitsGeneralist *generalist, int64_t budget,
                                          WitsError *error);

WITS_API WitsDecision wits_generalist_decision(const WitsGeneralist *generalist);

/// Why the model is not being used, or NULL.
WITS_API const char *wits_generalist_warning(const WitsGeneralist *generalist);

/// Has a generalist for each player play the game on, to its end or for `move_limit` moves.
WITS_API WitsStatus wits_play(WitsGame *game, WitsGeneralist *const *players, int32_t move_limit,
                              WitsPlay *play, WitsError *error);

/// Writes the WITS_PROBES numbers that a generalist with `work` for a move finds in a running game.
WITS_API WitsStatus wits_probe(const WitsGame *game, int64_t work, uint64_t seed, float *probes,
                               WitsError *error);

/// The name of each of those numbers, parted by blanks.
WITS_API const char *wits_probe_schema(void);

#endif
