/// From a painted map to an arcade game.
#include "games/arcade/arcade.h"

#include "base/memory.h"
#include "base/text.h"
#include "games/game.h"

static const char *const NAMES[PIECE_KINDS] = {"exit",  "target", "gem",    "power",
                                               "crate", "player", "monster"};

const char *wits_piece_name(WitsPieceKind kind) {
    return (uint32_t)kind < PIECE_KINDS ? NAMES[kind] : NULL;
}

/// -1 for a cell outside the map.
static CellIndex index_of_cell(WitsRect bounds, WitsCell cell) {
    int64_t x = (int64_t)cell.x - bounds.x, y = (int64_t)cell.y - bounds.y;
    return (CellIndex)(x < 0 || y < 0 || x >= bounds.width || y >= bounds.height ? -1
                                                                                 : y * ROW + x);
}

static void lay_tiles(const WitsMap *map, Level *level) {
    int32_t width = map->bounds.width, height = map->bounds.height;
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < ROW; x++)
            level->tiles[y * ROW + x].is_solid =
                x >= width || map->terrains[map->cells[y * width + x]].solid;
    for (CellIndex cell = 0; cell < height * ROW; cell++)
        for (int32_t side = 0; side < SIDES; side++) {
            CellIndex next = beside(cell, side);
            bool is_open = next >= 0 && next < height * ROW && steps_between(cell, next) == 1 &&
                           !level->tiles[next].is_solid;
            level->tiles[cell].ways |= (uint8_t)(is_open << side);
        }
    for (int32_t i = 0; i < map->barred_count; i++) {
        CellIndex from = index_of_cell(map->bounds, map->barred[i].from);
        for (int32_t side = 0; side < SIDES && from >= 0; side++)
            if (beside(from, side) == index_of_cell(map->bounds, map->barred[i].to))
                level->tiles[from].ways &= (uint8_t)~(1 << side);
    }
}

static WitsStatus check_room(const Arcade *game, WitsPieceKind kind, CellIndex cell,
                             WitsError *error) {
    static const int32_t limits[PIECE_KINDS] = {WITS_MAX_EXITS,   WITS_MAX_CRATES, WITS_MAX_PICKUPS,
                                                WITS_MAX_PICKUPS, WITS_MAX_CRATES, 1,
                                                WITS_MAX_MONSTERS};
    const int32_t *counts = game->level->counts;
    const Tile *tile = &game->level->tiles[cell];
    bool is_pickup = kind == WITS_PIECE_GEM || kind == WITS_PIECE_POWER;
    if ((is_pickup ? counts[WITS_PIECE_GEM] + counts[WITS_PIECE_POWER] : counts[kind]) ==
        limits[kind])
        return wits_invalid(error, "is past the limit of %d", limits[kind]);
    if (tile->is_solid)
        return wits_invalid(error, "is in a wall");
    bool is_taken = is_pickup ? tile->pickup : kind == WITS_PIECE_TARGET && tile->is_target;
    bool is_body = kind >= WITS_PIECE_CRATE;
    for (int32_t i = 0; is_body && i < counts[WITS_PIECE_CRATE]; i++)
        is_taken |= game->crates[i] == cell;
    for (int32_t i = 0; is_body && i < counts[WITS_PIECE_MONSTER]; i++)
        is_taken |= game->monsters[i] == cell;
    is_taken |= is_body && counts[WITS_PIECE_PLAYER] && game->player == cell;
    return is_taken ? wits_invalid(error, "shares its cell with another") : WITS_OK;
}

static void put_piece(Arcade *game, WitsPieceKind kind, CellIndex cell) {
    Level *level = game->level;
    Tile *tile = &level->tiles[cell];
    int32_t pickup = level->counts[WITS_PIECE_GEM] + level->counts[WITS_PIECE_POWER];
    int32_t index = level->counts[kind]++;
    switch (kind) {
    case WITS_PIECE_EXIT:
        level->exits[index] = cell;
        tile->is_exit = true;
        break;
    case WITS_PIECE_TARGET:
        level->targets[index] = cell;
        tile->is_target = true;
        break;
    case WITS_PIECE_GEM:
    case WITS_PIECE_POWER:
        level->pickups[pickup] = cell;
        tile->pickup = (int8_t)(pickup + 1);
        *(kind == WITS_PIECE_GEM ? &level->gems : &level->powers) |= UINT64_C(1) << pickup;
        break;
    case WITS_PIECE_CRATE: game->crates[index] = cell; break;
    case WITS_PIECE_PLAYER: game->player = cell; break;
    case WITS_PIECE_MONSTER:
        game->monsters[index] = cell;
        game->headings[index] = SIDES;
        game->roaming |= (uint8_t)(1 << index);
    }
}

static WitsStatus put_pieces(const WitsMap *map, Arcade *game, WitsError *error) {
    for (const WitsMarker *marker = map->markers; marker < map->markers + map->marker_count;
         marker++) {
        int32_t kind = wits_text_find(wits_text(marker->name), NAMES, PIECE_KINDS);
        CellIndex cell = index_of_cell(map->bounds, marker->cell);
        WitsError cause;
        if (kind < 0 || cell < 0)
            continue;
        if (check_room(game, (WitsPieceKind)kind, cell, &cause) != WITS_OK)
            return wits_invalid(error, "the marker '%s' at %d,%d %.99s", NAMES[kind],
                                marker->cell.x, marker->cell.y, cause.message);
        put_piece(game, (WitsPieceKind)kind, cell);
    }
    return WITS_OK;
}

static WitsStatus check_task(const int32_t *counts, WitsError *error) {
    if (!counts[WITS_PIECE_PLAYER])
        return wits_invalid(error, "the map needs a marker named 'player'");
    if (counts[WITS_PIECE_CRATE] != counts[WITS_PIECE_TARGET])
        return wits_invalid(error, "the map has %d 'crate' markers, but %d 'target' markers",
                            counts[WITS_PIECE_CRATE], counts[WITS_PIECE_TARGET]);
    if (counts[WITS_PIECE_POWER] && !counts[WITS_PIECE_MONSTER])
        return wits_invalid(error, "the map has a 'power' marker, but no 'monster' to catch");
    if (!(counts[WITS_PIECE_EXIT] || counts[WITS_PIECE_GEM] || counts[WITS_PIECE_POWER] ||
          counts[WITS_PIECE_CRATE]))
        return wits_invalid(error,
                            "the map needs a marker named 'exit', 'gem', 'power' or 'crate'");
    return WITS_OK;
}

WitsStatus wits_read_level(const WitsMap *map, const WitsArcadeSettings *settings, Arcade *start,
                           WitsError *error) {
    WitsRect bounds = map->bounds;
    if (bounds.width > ROW || bounds.height > ROW)
        return wits_invalid(error, "an arcade game's map is past the limit of %d cells a side",
                            ROW);
    if (map->layout.hexagons)
        return wits_invalid(error, "an arcade game is played on squares, not on hexagons");
    if (!(settings->slip >= 0 && settings->slip <= 1 && settings->wander >= 0 &&
          settings->wander <= 1))
        return wits_invalid(error, "the chances to slip and to wander must be from 0 to 1");
    size_t tile_bytes = (size_t)bounds.height * ROW * sizeof(Tile);
    Level *level = wits_allocate(1, sizeof *level + tile_bytes);
    if (!level)
        return wits_no_memory(error);
    atomic_init(&level->users, 1);
    level->bounds = bounds;
    level->settings = *settings;
    *start = (Arcade){.level = level, .random = {settings->seed}};
    lay_tiles(map, level);
    WitsStatus status = put_pieces(map, start, error);
    if (status == WITS_OK)
        status = check_task(level->counts, error);
    if (status != WITS_OK) {
        free(level);
        return status;
    }
    start->pickups = level->gems | level->powers;
    uint64_t digest = wits_hash_bytes((const uint8_t *)level->tiles, tile_bytes) ^ level->gems;
    level->digest = (int32_t)((digest >> 33) ^ (digest & INT32_MAX) ^ start->roaming);
    return WITS_OK;
}
