/// Arcade games behind the interface of every game.
#include <stdio.h>

#include "base/numbers.h"
#include "games/arcade/arcade.h"
#include "games/game.h"

enum {
    WALL_CHANNEL = PIECE_KINDS,
    POWER_CHANNEL,
    CHANNELS,
    /// The words of a saved state, each 16 bits with its low byte first.
    DIGEST_WORDS = 2,
    STATE_WORDS = DIGEST_WORDS + 4 + 4 + 5 + 2 * WITS_MAX_MONSTERS + WITS_MAX_CRATES,
};

static WitsOutcome outcome(const void *state) {
    const Arcade *game = state;
    return (WitsOutcome){game->end ? WITS_NOBODY : 0, game->end == END_WON ? 0 : WITS_NOBODY,
                         wits_arcade_points(game)};
}

static int32_t legal_actions(const void *state, int32_t *actions) {
    int32_t count = 0;
    for (uint64_t moves = wits_arcade_moves(state); moves; moves &= moves - 1)
        actions[count++] = wits_lowest_bit(moves);
    return count;
}

static WitsStatus apply(void *state, int32_t action, WitsError *error) {
    (void)error;
    wits_arcade_move(state, (WitsArcadeMove)action);
    return WITS_OK;
}

static int32_t list_pieces(const Arcade *game, WitsPiece *pieces) {
    const Level *level = game->level;
    const CellIndex *lists[PIECE_KINDS] = {level->exits,   level->targets, level->pickups,
                                           level->pickups, game->crates,   &game->player,
                                           game->monsters};
    int32_t count = 0;
    for (WitsPieceKind kind = 0; kind <= WITS_PIECE_MONSTER; kind++) {
        uint64_t which = kind == WITS_PIECE_GEM       ? game->pickups & level->gems
                         : kind == WITS_PIECE_POWER   ? game->pickups & level->powers
                         : kind == WITS_PIECE_MONSTER ? game->roaming
                                                      : (UINT64_C(1) << level->counts[kind]) - 1;
        for (; which; which &= which - 1) {
            CellIndex cell = lists[kind][wits_lowest_bit(which)];
            pieces[count++] =
                (WitsPiece){kind, {level->bounds.x + cell % ROW, level->bounds.y + cell / ROW}};
        }
    }
    return count;
}

static WitsStatus observe(const void *state, float *numbers, WitsError *error) {
    const Arcade *game = state;
    WitsRect bounds = game->level->bounds;
    int32_t area = bounds.width * bounds.height;
    WitsPiece pieces[WITS_MAX_PIECES];
    (void)error;
    for (const WitsPiece *piece = pieces + list_pieces(game, pieces); piece-- > pieces;)
        numbers[(int32_t)piece->kind * area + (piece->cell.y - bounds.y) * bounds.width +
                (piece->cell.x - bounds.x)] = 1;
    for (int32_t i = 0; i < area; i++) {
        numbers[WALL_CHANNEL * area + i] =
            game->level->tiles[i / bounds.width * ROW + i % bounds.width].is_solid;
        numbers[POWER_CHANNEL * area + i] = (float)game->power / WITS_POWER_MOVES;
    }
    return WITS_OK;
}

static uint64_t hash_combine(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

/// Where the player stands, and what it has done; the crates in any order.
static uint64_t visit_key(const void *state) {
    const Arcade *game = state;
    uint64_t hash =
        hash_combine(hash_combine(1, game->pickups), (uint64_t)game->player << 8 | game->roaming);
    for (int32_t i = 0; i < game->level->counts[WITS_PIECE_CRATE]; i++)
        hash += hash_combine(hash_combine(2, (uint64_t)game->crates[i]), 0);
    return hash;
}

/// It leaves out the generator, so that search knows a position that it has seen.
static uint64_t hash(const void *state) {
    const Arcade *game = state;
    uint64_t hash =
        hash_combine(visit_key(game), (uint64_t)(game->power << 16 | game->beat << 8 | game->end));
    for (uint64_t left = game->roaming; left; left &= left - 1) {
        int32_t i = wits_lowest_bit(left);
        hash = hash_combine(hash, (uint64_t)(game->monsters[i] << 8 | game->headings[i]));
    }
    return hash;
}

/// Saves the value's `words` if `out` is set, and otherwise loads them from `in`.
typedef struct Serializer {
    uint8_t *out;
    const uint8_t *in;
} Serializer;

static uint64_t serialize(Serializer *serializer, uint64_t value, int32_t words) {
    uint64_t loaded = 0;
    for (int32_t shift = 0; shift < 16 * words; shift += 8)
        if (serializer->out)
            *serializer->out++ = (uint8_t)(value >> shift);
        else
            loaded |= (uint64_t)*serializer->in++ << shift;
    return serializer->out ? value : loaded;
}

/// Returns the level's digest.
static uint64_t serialize_state(Serializer *serializer, Arcade *game) {
    uint64_t digest = serialize(serializer, (uint64_t)game->level->digest, DIGEST_WORDS);
    game->random.state = serialize(serializer, game->random.state, 4);
    game->pickups = serialize(serializer, game->pickups, 4);
    game->player = (CellIndex)serialize(serializer, (uint64_t)game->player, 1);
    uint8_t *small[] = {&game->roaming, &game->power, &game->beat, &game->end};
    for (int32_t i = 0; i < 4; i++)
        *small[i] = (uint8_t)serialize(serializer, *small[i], 1);
    for (int32_t i = 0; i < WITS_MAX_MONSTERS; i++) {
        game->monsters[i] = (CellIndex)serialize(serializer, (uint64_t)game->monsters[i], 1);
        game->headings[i] = (uint8_t)serialize(serializer, game->headings[i], 1);
    }
    for (int32_t i = 0; i < WITS_MAX_CRATES; i++)
        game->crates[i] = (CellIndex)serialize(serializer, (uint64_t)game->crates[i], 1);
    return digest;
}

static size_t save(const void *state, uint8_t *bytes) {
    Arcade game = *(const Arcade *)state;
    if (bytes)
        serialize_state(&(Serializer){.out = bytes}, &game);
    return 2 * STATE_WORDS;
}

static bool is_open(const Level *level, const CellIndex *cells, int32_t count) {
    while (count--)
        if (cells[count] < 0 || cells[count] >= level->bounds.height * ROW ||
            level->tiles[cells[count]].is_solid)
            return false;
    return true;
}

static WitsStatus load(void *state, const uint8_t *bytes, size_t size, int32_t version,
                       WitsError *error) {
    Arcade *game = state;
    const Level *level = game->level;
    int32_t monsters = level->counts[WITS_PIECE_MONSTER];
    (void)version;
    if (size != 2 * STATE_WORDS ||
        serialize_state(&(Serializer){.in = bytes}, game) != (uint64_t)level->digest)
        return wits_invalid(error, "the game was saved on another map");
    if (game->pickups & ~(level->gems | level->powers) || game->roaming >> monsters ||
        game->power > WITS_POWER_MOVES + 1 || game->beat >= BEATS || game->end > END_LOST ||
        !is_open(level, &game->player, 1) || !is_open(level, game->monsters, monsters) ||
        !is_open(level, game->crates, level->counts[WITS_PIECE_CRATE]))
        return wits_invalid(error, "the saved game is not possible on this map");
    return WITS_OK;
}

static WitsStatus name_action(const void *state, int32_t action, char *name, WitsError *error) {
    static const char *const names[] = {"up", "right", "down", "left", "wait"};
    (void)state, (void)error;
    snprintf(name, WITS_GAME_TEXT, "%s", names[action]);
    return WITS_OK;
}

static double distance(const void *state) {
    return wits_arcade_distance(state);
}

static WitsStatus reseed(void *state, uint64_t seed, WitsError *error) {
    (void)error;
    ((Arcade *)state)->random.state = seed;
    return WITS_OK;
}

static WitsStatus copy(void *to, const void *from, WitsError *error) {
    (void)error;
    *(Arcade *)to = *(const Arcade *)from;
    atomic_fetch_add_explicit(&((Arcade *)to)->level->users, 1, memory_order_relaxed);
    return WITS_OK;
}

static void release(void *state) {
    Level *level = ((Arcade *)state)->level;
    if (atomic_fetch_sub_explicit(&level->users, 1, memory_order_acq_rel) == 1)
        free(level);
}

static const WitsRules RULES = {
    .name = "arcade",
    .schema = "arcade pieces 1",
    .version = 1,
    .player_count = 1,
    .action_count = WITS_ARCADE_WAIT + 1,
    .state_size = sizeof(Arcade),
    .outcome = outcome,
    .legal_actions = legal_actions,
    .apply = apply,
    .observe = observe,
    .hash = hash,
    .save = save,
    .load = load,
    .name_action = name_action,
    .distance = distance,
    .visit_key = visit_key,
    .copy = copy,
    .release = release,
};

WitsStatus wits_arcade_create(const WitsMap *map, const WitsArcadeSettings *settings,
                              WitsGame **game, WitsError *error) {
    Arcade start;
    *game = NULL;
    WITS_TRY(wits_read_level(map, settings, &start, error));
    const int32_t *counts = start.level->counts;
    WitsRules rules = RULES;
    memcpy(rules.observation_shape, (int32_t[]){CHANNELS, map->bounds.height, map->bounds.width},
           sizeof rules.observation_shape);
    rules.step_work = 1 + (2 * counts[WITS_PIECE_MONSTER] + counts[WITS_PIECE_CRATE]) / 3;
    if (settings->slip > 0 || (settings->wander > 0 && start.roaming))
        rules.reseed = reseed;
    WitsStatus status = wits_game_create(&rules, &start, game, error);
    release(&start);
    return status;
}

int32_t wits_arcade_pieces(const WitsGame *game, WitsPiece *pieces) {
    const Arcade *state = wits_game_state(game, &RULES);
    return state ? list_pieces(state, pieces) : 0;
}

int32_t wits_arcade_power(const WitsGame *game) {
    const Arcade *state = wits_game_state(game, &RULES);
    return state ? state->power : 0;
}
