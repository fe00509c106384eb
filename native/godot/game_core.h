/// What the files of WitsGameCore, and the classes that take one, share.
#ifndef WITS_GODOT_GAME_CORE_H
#define WITS_GODOT_GAME_CORE_H

#include "binding.h"

typedef struct GameCore {
    Instance instance;
    WitsGame *game; ///< NULL until it is started, which counts as over.
} GameCore;

/// A script's rules. The script that extends the class answers for them.
typedef struct HostCore {
    Instance instance;
    WitsHost host;
    GdValue advance_name;
    GdValue bytes, actions; ///< Of the last answer.
} HostCore;

/// A script's rules may be running inside a call on this very game, so it is started only once.
WitsStatus check_unstarted(const GameCore *self, WitsError *error);

/// Starts the game, or replaces its state, if `status` is WITS_OK; and answers with the failure.
void set_board(GameCore *self, const WitsRules *rules, const void *board, WitsStatus status,
               WitsError *error, void *result);

/// The game of a WitsGameCore in a Variant, or NULL.
const WitsGame *game_of(const void *variant);

/// The loaded model of a WitsModelCore in a Variant, or NULL.
WitsModel *model_of(const void *variant);

extern const Method FREECELL_METHODS[], PENTAGO_METHODS[], ARCADE_METHODS[];

#endif
