/// What happens in one move of an arcade game, and how far it is from won.
#include "games/arcade/arcade.h"

#include "base/numbers.h"

enum {
    MONSTER_POINTS = 5,
    MOVES_PER_PUSH = 3,
};

static int32_t crate_at(const Arcade *game, CellIndex cell) {
    for (int32_t i = 0; i < game->level->counts[WITS_PIECE_CRATE]; i++)
        if (game->crates[i] == cell)
            return i;
    return -1;
}

/// A bit for each monster there.
static uint32_t monsters_at(const Arcade *game, CellIndex cell) {
    uint32_t found = 0;
    for (int32_t i = 0; i < game->level->counts[WITS_PIECE_MONSTER]; i++)
        found |= (uint32_t)(game->monsters[i] == cell) << i;
    return found & game->roaming;
}

/// Whether a monster or a crate could go to that side.
static bool is_clear(const Arcade *game, CellIndex from, int32_t side) {
    CellIndex to = beside(from, side);
    return game->level->tiles[from].ways >> side & 1 && crate_at(game, to) < 0 &&
           !monsters_at(game, to);
}

static bool can_step(const Arcade *game, int32_t side) {
    CellIndex to = beside(game->player, side);
    return game->level->tiles[game->player].ways >> side & 1 &&
           (crate_at(game, to) < 0 || is_clear(game, to, side));
}

uint32_t wits_arcade_moves(const Arcade *game) {
    uint32_t moves = 0;
    for (int32_t side = 0; side < SIDES; side++)
        moves |= (uint32_t)can_step(game, side) << side;
    return moves | (uint32_t)(game->roaming || !moves) << WITS_ARCADE_WAIT;
}

static bool happens(Arcade *game, double chance) {
    return chance > 0 && wits_random_fraction(&game->random) < chance;
}

static bool is_corner(Tile tile) {
    enum {
        UPRIGHT = 1 << WITS_ARCADE_UP | 1 << WITS_ARCADE_DOWN,
        LEVEL = 1 << WITS_ARCADE_LEFT | 1 << WITS_ARCADE_RIGHT,
    };
    return (tile.ways & UPRIGHT) != UPRIGHT && (tile.ways & LEVEL) != LEVEL;
}

static void step_player(Arcade *game, int32_t side) {
    const Level *level = game->level;
    if (happens(game, level->settings.slip))
        side = (int32_t)wits_random_below(&game->random, SIDES);
    if (!can_step(game, side))
        return;
    int32_t crate = crate_at(game, game->player = beside(game->player, side));
    if (crate >= 0) {
        Tile tile = level->tiles[game->crates[crate] = beside(game->player, side)];
        if (is_corner(tile) && !tile.is_target)
            game->end = END_LOST;
    }
    int32_t pickup = level->tiles[game->player].pickup;
    uint64_t taken = pickup ? game->pickups & UINT64_C(1) << (pickup - 1) : 0;
    game->pickups &= ~taken;
    if (taken & level->powers)
        game->power = WITS_POWER_MOVES + 1;
}

/// Toward the player, or away, as the crow flies. It turns back only where it must.
static void step_monster(Arcade *game, int32_t monster) {
    CellIndex from = game->monsters[monster];
    bool is_wandering = happens(game, game->level->settings.wander);
    int32_t chosen = SIDES, least = INT32_MAX;
    for (int32_t side = 0; side < SIDES; side++) {
        if (!is_clear(game, from, side))
            continue;
        int32_t cost =
            is_wandering ? (int32_t)wits_random_below(&game->random, ROW)
                         : steps_between(beside(from, side), game->player) * (game->power ? -1 : 1);
        cost += (game->headings[monster] == (side ^ 2)) * 4 * ROW;
        if (cost < least) {
            chosen = side;
            least = cost;
        }
    }
    game->headings[monster] = (uint8_t)chosen;
    if (chosen < SIDES)
        game->monsters[monster] = beside(from, chosen);
}

static void meet_monsters(Arcade *game) {
    uint32_t met = monsters_at(game, game->player);
    if (game->power)
        game->roaming &= (uint8_t)~met;
    else if (met)
        game->end = END_LOST;
}

static int32_t crates_in_place(const Arcade *game) {
    int32_t count = 0;
    for (int32_t i = 0; i < game->level->counts[WITS_PIECE_CRATE]; i++)
        count += game->level->tiles[game->crates[i]].is_target;
    return count;
}

static bool is_hunting(const Arcade *game) {
    return game->level->powers && game->roaming;
}

static bool has_tasks(const Arcade *game) {
    return game->pickups & game->level->gems || is_hunting(game) ||
           crates_in_place(game) < game->level->counts[WITS_PIECE_CRATE];
}

static void check_for_win(Arcade *game) {
    const Level *level = game->level;
    if (!game->end && !has_tasks(game) &&
        (!level->counts[WITS_PIECE_EXIT] || level->tiles[game->player].is_exit))
        game->end = END_WON;
}

void wits_arcade_move(Arcade *game, WitsArcadeMove move) {
    if (move != WITS_ARCADE_WAIT)
        step_player(game, (int32_t)move);
    meet_monsters(game);
    check_for_win(game);
    if (game->end || !game->roaming)
        return;
    game->beat = (uint8_t)((game->beat + 1) % BEATS);
    if (game->beat % (game->power ? 2 : 3))
        for (uint64_t left = game->roaming; left; left &= left - 1)
            step_monster(game, wits_lowest_bit(left));
    meet_monsters(game);
    check_for_win(game);
    game->power = (uint8_t)WITS_MAX(game->power - 1, 0);
    if (is_hunting(game) && !game->power && !(game->pickups & game->level->powers))
        game->end = END_LOST;
}

int32_t wits_arcade_points(const Arcade *game) {
    const Level *level = game->level;
    return wits_bit_count(level->gems & ~game->pickups) + crates_in_place(game) +
           MONSTER_POINTS * (level->counts[WITS_PIECE_MONSTER] - wits_bit_count(game->roaming));
}

/// The steps to the nearest of the cells that have their bit in `which`.
static int32_t nearest(CellIndex from, const CellIndex *cells, uint64_t which) {
    int32_t least = 2 * ROW;
    for (; which; which &= which - 1)
        least = WITS_MIN(least, steps_between(from, cells[wits_lowest_bit(which)]));
    return least;
}

static uint64_t first_bits(int32_t count) {
    return (UINT64_C(1) << count) - 1;
}

int32_t wits_arcade_distance(const Arcade *game) {
    const Level *level = game->level;
    // A task counts for so much that finishing one seldom leaves the next seeming farther.
    int32_t task = (level->bounds.width + level->bounds.height) / 2;
    uint64_t gems = game->pickups & level->gems, stray = 0;
    int32_t total = task * wits_bit_count(gems), next = nearest(game->player, level->pickups, gems);
    int32_t crates = level->counts[WITS_PIECE_CRATE];
    for (int32_t i = 0; i < crates; i++)
        if (!level->tiles[game->crates[i]].is_target) {
            stray |= UINT64_C(1) << i;
            total += task +
                     MOVES_PER_PUSH * nearest(game->crates[i], level->targets, first_bits(crates));
        }
    next = WITS_MIN(next, nearest(game->player, game->crates, stray));
    if (is_hunting(game)) {
        total += task * (2 * wits_bit_count(game->roaming) + !game->power);
        next = WITS_MIN(next, game->power ? nearest(game->player, game->monsters, game->roaming)
                                          : nearest(game->player, level->pickups,
                                                    game->pickups & level->powers));
    }
    if (total || !level->counts[WITS_PIECE_EXIT])
        return total + next + task * !!level->counts[WITS_PIECE_EXIT];
    return nearest(game->player, level->exits, first_bits(level->counts[WITS_PIECE_EXIT]));
}
