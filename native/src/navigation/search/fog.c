#include "navigation/search/fog.h"

enum {
    CELLS_PER_TICK = 2,
    WALL_SHIFT = 16,
};

static PackedCell tile_of(PackedCell packed) {
    return packed | pack_cell(3, 3);
}

static uint32_t bit_of(PackedCell packed) {
    return 1u << (4 * (packed_y(packed) & 3) + (packed_x(packed) & 3));
}

static uint32_t bits_at(const Fog *fog, PackedCell packed) {
    return (uint32_t)table_get(&fog->tiles, tile_of(packed));
}

bool wits_fog_has_seen(const Fog *fog, PackedCell packed) {
    return bits_at(fog, packed) & bit_of(packed);
}

bool wits_fog_has_wall(const Fog *fog, PackedCell packed) {
    return bits_at(fog, packed) >> WALL_SHIFT & bit_of(packed);
}

/// The walls of a tile, as the top left quarter of 8×8 bits.
static uint64_t walls_of(const Fog *fog, PackedCell packed) {
    uint64_t walls = bits_at(fog, packed) >> WALL_SHIFT;
    return (walls & 0xF) | (walls & 0xF0) << 4 | (walls & 0xF00) << 8 | (walls & 0xF000) << 12;
}

uint32_t wits_fog_moves(const Fog *fog, const WitsGrid *grid, PackedCell packed) {
    PackedCell corner = packed_step(packed, NORTH_WEST);
    int32_t x = packed_x(corner) & 3, y = packed_y(corner) & 3;
    uint64_t walls = walls_of(fog, corner);
    walls |= x > 1 ? walls_of(fog, corner + pack_cell(4, 0)) << 4 : 0;
    walls |= y > 1 ? walls_of(fog, corner + pack_cell(0, 4)) << 32 : 0;
    walls |= x > 1 && y > 1 ? walls_of(fog, corner + pack_cell(4, 4)) << 36 : 0;
    walls >>= 8 * y + x;
    uint32_t pattern = ~(uint32_t)((walls & 7) | (walls >> 5 & 070) | (walls >> 10 & 0700)) & 0777;
    // It knows where the map ends.
    pattern &= (packed_x(packed) == 1 ? 0666u : 0777u) &
               (packed_x(packed) == grid->bounds.width ? 0333u : 0777u) &
               (packed_y(packed) == 1 ? 0770u : 0777u) &
               (packed_y(packed) == grid->bounds.height ? 0077u : 0777u);
    uint32_t moves = grid->moves[pattern] & grid_directions(grid, packed);
    return grid->edges.count && wits_fog_has_seen(fog, packed) ? moves & ~grid_closed(grid, packed)
                                                               : moves;
}

/// One step from an offset toward the eye, along the line between them.
static int32_t toward_eye(int32_t offset, int32_t other) {
    return offset - (2 * abs(offset) >= abs(other) ? wits_sign(offset) : 0);
}

/// A cell is seen if the one before it, on the way from the eye, is seen and open.
static void look_along_row(Fog *fog, const WitsGrid *grid, PackedCell eye, int32_t dy, int32_t side,
                           int32_t radius, bool (*is_clear)[2 * WITS_MAX_SIGHT + 1]) {
    int32_t *tile = NULL;
    for (int32_t dx = 0; dx * dx + dy * dy <= radius * radius + radius; dx += side) {
        int32_t x = packed_x(eye) + dx;
        bool is_seen =
            x >= 1 && x <= grid->bounds.width &&
            (abs(dx) + abs(dy) <= 1 ||
             is_clear[WITS_MAX_SIGHT + toward_eye(dy, dx)][WITS_MAX_SIGHT + toward_eye(dx, dy)]);
        PackedCell packed = pack_cell(x, packed_y(eye) + dy);
        bool is_open = is_seen && grid_is_open(grid, packed);
        is_clear[WITS_MAX_SIGHT + dy][WITS_MAX_SIGHT + dx] = is_open || (!dx && !dy);
        tile = (x & 3) == (side > 0 ? 0 : 3) ? NULL : tile;
        if (!is_seen)
            continue;
        tile = tile ? tile : table_claim(&fog->tiles, tile_of(packed));
        uint32_t wall = bit_of(packed) << WALL_SHIFT;
        *tile = (int32_t)(((uint32_t)*tile & ~wall) | bit_of(packed) | (is_open ? 0 : wall));
    }
}

int64_t wits_fog_look(Fog *fog, const WitsGrid *grid, PackedCell eye, int32_t radius) {
    bool is_clear[2 * WITS_MAX_SIGHT + 1][2 * WITS_MAX_SIGHT + 1];
    if (!table_reserve(&fog->tiles, (radius / 2 + 2) * (radius / 2 + 2)))
        return -1;
    for (int32_t up = -1; up <= 1; up += 2) {
        for (int32_t dy = up > 0; abs(dy) <= radius; dy += up) {
            if (packed_y(eye) + dy < 1 || packed_y(eye) + dy > grid->bounds.height)
                break;
            look_along_row(fog, grid, eye, dy, -1, radius, is_clear);
            look_along_row(fog, grid, eye, dy, 1, radius, is_clear);
        }
    }
    return 3 * (radius + 1) * (radius + 1) / CELLS_PER_TICK;
}
