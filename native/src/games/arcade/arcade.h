/// An arcade game's level, which never changes, and its state.
#ifndef WITS_SRC_GAMES_ARCADE_ARCADE_H
#define WITS_SRC_GAMES_ARCADE_ARCADE_H

#include <stdatomic.h>
#include <stdlib.h>

#include "base/error.h"
#include "wits/arcade.h"

enum {
    SIDES = 4,
    PIECE_KINDS = WITS_PIECE_MONSTER + 1,
    ROW = WITS_MAX_ARCADE_SIDE,
    BEATS = 6, ///< After this many moves, the monsters' rests repeat.
};

/// A cell, as ROW * y + x from the map's top left.
typedef int16_t CellIndex;

typedef struct Tile {
    uint8_t ways; ///< A bit for each side to which a step can be taken.
    bool is_solid, is_exit, is_target;
    int8_t pickup; ///< Its index from 1, or 0.
} Tile;

typedef struct Level {
    atomic_int users; ///< The states that point to it.
    WitsRect bounds;
    WitsArcadeSettings settings;
    int32_t digest; ///< Of the tiles and the pieces.
    int32_t counts[PIECE_KINDS];
    CellIndex exits[WITS_MAX_EXITS], targets[WITS_MAX_CRATES], pickups[WITS_MAX_PICKUPS];
    uint64_t gems, powers; ///< Bits of `pickups`.
    Tile tiles[];
} Level;

typedef enum End {
    END_NONE,
    END_WON,
    END_LOST,
} End;

typedef struct Arcade {
    Level *level;
    WitsRandom random;
    uint64_t pickups; ///< Those that are still there.
    CellIndex player, monsters[WITS_MAX_MONSTERS], crates[WITS_MAX_CRATES];
    uint8_t headings[WITS_MAX_MONSTERS]; ///< The side of each monster's last step, or SIDES.
    uint8_t roaming;                     ///< A bit for each monster that has not been caught.
    uint8_t power, beat, end;
} Arcade;

static inline CellIndex beside(CellIndex cell, int32_t side) {
    static const int32_t steps[SIDES] = {-ROW, 1, ROW, -1};
    return (CellIndex)(cell + steps[side]);
}

static inline int32_t steps_between(CellIndex a, CellIndex b) {
    return abs(a % ROW - b % ROW) + abs(a / ROW - b / ROW);
}

/// Makes the level of a map, and the state in which its game starts.
WitsStatus wits_read_level(const WitsMap *map, const WitsArcadeSettings *settings, Arcade *start,
                           WitsError *error);

/// A bit for each move that the player may make.
uint32_t wits_arcade_moves(const Arcade *game);

void wits_arcade_move(Arcade *game, WitsArcadeMove move);

int32_t wits_arcade_points(const Arcade *game);

/// A guess at the moves that are left, as the crow flies.
int32_t wits_arcade_distance(const Arcade *game);

#endif
