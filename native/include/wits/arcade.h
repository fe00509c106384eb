/// Small games for one player on a painted map. Its markers say what must be done:
///
///     player         Where the player starts.
///     gem            Take them all.
///     crate, target  Push every crate onto a target. One in a corner that is no target loses.
///     monster        Touching one loses. They hunt the player, and rest on every third move.
///     power          For a while, monsters flee at half speed and can be caught. Catch them all
///                    before the last power runs out.
///     exit           Reach one once the rest is done.
///
/// Steps go to the four sides, and heed walls and barred edges but not weights. Other markers are
/// ignored.
#ifndef WITS_ARCADE_H
#define WITS_ARCADE_H

#include "wits/game.h"
#include "wits/map.h"

enum {
    WITS_MAX_ARCADE_SIDE = 128,
    WITS_MAX_MONSTERS = 8,
    WITS_MAX_CRATES = 16,
    WITS_MAX_EXITS = 8,
    WITS_MAX_PICKUPS = 64, ///< Gems and powers together.
    WITS_MAX_PIECES = 1 + WITS_MAX_MONSTERS + 2 * WITS_MAX_CRATES + WITS_MAX_EXITS +
        WITS_MAX_PICKUPS,
    WITS_POWER_MOVES = 24,
};

/// The actions. Waiting is legal where there are monsters, or no step is.
typedef enum WitsArcadeMove {
    WITS_ARCADE_UP,
    WITS_ARCADE_RIGHT,
    WITS_ARCADE_DOWN,
    WITS_ARCADE_LEFT,
    WITS_ARCADE_WAIT,
} WitsArcadeMove;

/// In the order of drawing. The observation has a channel for each, then one for the walls, and one
/// filled with the share of a power that is left.
typedef enum WitsPieceKind {
    WITS_PIECE_EXIT,
    WITS_PIECE_TARGET,
    WITS_PIECE_GEM,
    WITS_PIECE_POWER,
    WITS_PIECE_CRATE,
    WITS_PIECE_PLAYER,
    WITS_PIECE_MONSTER,
} WitsPieceKind;

typedef struct WitsPiece {
    WitsPieceKind kind;
    WitsCell cell;
} WitsPiece;

/// With all zeros, the game has no chance.
typedef struct WitsArcadeSettings {
    double slip;   ///< The chance that the player's step goes to a random side.
    double wander; ///< The chance that a monster's does.
    uint64_t seed;
} WitsArcadeSettings;

/// Starts a game on a copy of the map, or says what the map lacks. A saved game needs the same map
/// to load. A gem or a crate in place is a point, and a monster caught is five.
WITS_API WitsStatus wits_arcade_create(const WitsMap *map, const WitsArcadeSettings *settings,
                                       WitsGame **game, WitsError *error);

/// Writes up to WITS_MAX_PIECES, and returns their number: 0 for a game of another kind.
WITS_API int32_t wits_arcade_pieces(const WitsGame *game, WitsPiece *pieces);

/// The name of the marker, or NULL if there is no such kind.
WITS_API const char *wits_piece_name(WitsPieceKind kind);

/// For how many more moves monsters can be caught.
WITS_API int32_t wits_arcade_power(const WitsGame *game);

#endif
