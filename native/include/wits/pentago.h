/// Pentago: its rules, its text, and what its network sees.
///
/// A move puts a stone on an empty cell and twists one quadrant by a quarter turn. Five in a row
/// made by the stone wins at once, with no twist. After a twist, a player with five wins, whoever
/// twisted; fives for both, or a full board, is a tie.
///
/// Cells count from 0 to 35, row by row from the top left, and so do the quadrants, from 0 to 3.
/// A move is `cell * 8 + quadrant * 2`, plus 1 if the twist is anticlockwise.
#ifndef WITS_PENTAGO_H
#define WITS_PENTAGO_H

#include "wits/game.h"

enum {
    WITS_PENTAGO_SIDE = 6,
    WITS_PENTAGO_CELLS = 36,
    WITS_PENTAGO_TWISTS = 8,
    WITS_PENTAGO_MOVES = 288,
    WITS_PENTAGO_SYMMETRIES = 8,
    WITS_PENTAGO_PLANES = 28,
    WITS_PENTAGO_PLACES = 44, ///< Numbers in a plane: one for each cell, then for each twist.
};

/// A position. All zeros is the start. Every function but `wits_pentago_check` expects a possible
/// one.
typedef struct WitsPentago {
    uint64_t stones[2]; ///< Of X, who moves first, and of O: bit n is cell n.
} WitsPentago;

/// Pentago as a game, whose state is a WitsPentago and whose actions are its moves.
WITS_API const WitsRules *wits_pentago_rules(void);

/// Says why no game can have this board, if a cell is taken twice or the stones' counts are wrong.
WITS_API WitsStatus wits_pentago_check(WitsPentago board, WitsError *error);

/// Reads 36 cells, each X, O or a dot, in either case. Blanks, line ends and slashes may part them.
WITS_API WitsStatus wits_pentago_parse(const char *text, size_t length, WitsPentago *board,
                                       WitsError *error);

/// Writes the 36 cells and a closing zero.
WITS_API void wits_pentago_print(WitsPentago board, char *text);

/// Writes a move's name into WITS_GAME_TEXT bytes: the cell, from a1 at the top left to f6, the
/// quadrant (nw, ne, sw or se) and the direction (cw or ccw), as in "b2 ne cw".
WITS_API void wits_pentago_name_move(int32_t move, char *name);

WITS_API WitsOutcome wits_pentago_outcome(WitsPentago board);

/// Writes for each board whether its game goes on.
WITS_API void wits_pentago_find_running(const WitsPentago *boards, int32_t count, bool *running);

/// Those of one player's stones that stand in a row of five.
WITS_API uint64_t wits_pentago_fives(uint64_t stones);

/// A board of `stones` stones, from 0 to 35, on which the game runs. Each is as likely as any
/// other.
WITS_API WitsStatus wits_pentago_draw(WitsRandom *random, const int32_t *stones, int32_t count,
                                      WitsPentago *boards, WitsError *error);

/// Makes one move on each of `count` boards, or none if any is illegal.
WITS_API WitsStatus wits_pentago_play(WitsPentago *boards, const int32_t *moves, int32_t count,
                                      WitsError *error);

/// Replaces each board with an image of it, which has the same value. A symmetry's bit 0 swaps left
/// and right, bit 1 top and bottom, and bit 2 then swaps rows and columns.
WITS_API void wits_pentago_reflect(WitsPentago *boards, const int32_t *symmetries, int32_t count);

/// Writes for each board a move that wins at once, or -1.
WITS_API void wits_pentago_find_wins(const WitsPentago *boards, int32_t count, int32_t *moves);

/// What a move comes to, as far as it and one reply show.
typedef enum WitsPentagoProspect {
    WITS_PENTAGO_ILLEGAL,
    WITS_PENTAGO_LOSES, ///< At once, or to a reply.
    WITS_PENTAGO_TIES,
    WITS_PENTAGO_WINS,
    WITS_PENTAGO_OPEN,
} WitsPentagoProspect;

/// Writes for each board the WitsPentagoProspect of each of the WITS_PENTAGO_MOVES.
WITS_API void wits_pentago_foresee(const WitsPentago *boards, int32_t count, uint8_t *prospects);

/// Writes for each board WITS_PENTAGO_PLANES planes, which as floats are the game's observation.
///
/// The first four hold the mover's stones, the other player's, 1 if the mover is O, and the number
/// of empty cells. The rest count reaches. A reach is five cells that some twists would put in a
/// row, and it is open to a player while the other has no stone in it. There is a plane for each
/// player (the mover first), for 2, 3 and more stones in an open reach, and for 0, 1, 2 and more
/// twists needed. It counts a reach at each of its cells, and at each twist that brings it nearer.
WITS_API void wits_pentago_observe(const WitsPentago *boards, int32_t count, uint8_t *planes);

#endif
