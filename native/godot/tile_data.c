#include "tile_data.h"

#include <stdlib.h>
#include <string.h>

/// The bytes hold a version, and then for each tile its coords and the four numbers of its kind.
enum {
    VERSION_BYTES = 2,
    COORDS_BYTES = 4,
    TILE_BYTES = 12,
};

typedef struct Tiles {
    const uint8_t *bytes;
    int64_t count;
} Tiles;

static Tiles tiles_in(const void *array) {
    int64_t size;
    const uint8_t *bytes = gd_elements(GD_PACKED_BYTE_ARRAY, array, &size);
    return size > VERSION_BYTES
               ? (Tiles){bytes + VERSION_BYTES, (size - VERSION_BYTES) / TILE_BYTES}
               : (Tiles){0};
}

static WitsCell coords_at(Tiles tiles, int64_t index) {
    int16_t coords[2];
    memcpy(coords, tiles.bytes + index * TILE_BYTES, sizeof coords);
    return (WitsCell){coords[0], coords[1]};
}

static uint64_t kind_at(Tiles tiles, int64_t index) {
    uint64_t kind;
    memcpy(&kind, tiles.bytes + index * TILE_BYTES + COORDS_BYTES, sizeof kind);
    return kind;
}

static GdVector2 position_of(WitsCell coords, const GdTransform2D *axes,
                             const GdTransform2D *stagger) {
    float x = (float)coords.x, y = (float)coords.y;
    float odd_x = (float)(coords.x & 1), odd_y = (float)(coords.y & 1);
    return (GdVector2){axes->origin.x + axes->x.x * x + axes->y.x * y + stagger->x.x * odd_x +
                           stagger->y.x * odd_y,
                       axes->origin.y + axes->x.y * x + axes->y.y * y + stagger->x.y * odd_x +
                           stagger->y.y * odd_y};
}

/// A slot of a hash table: the tiles of one kind, as a list that is linked by their indices.
typedef struct Group {
    int32_t last, count;
} Group;

static Group *group_of(Tiles tiles, Group *groups, uint64_t mask, uint64_t kind) {
    uint64_t slot = kind * 0x9E3779B97F4A7C15u >> 32;
    while (groups[slot & mask].count && kind_at(tiles, groups[slot & mask].last) != kind)
        slot++;
    return &groups[slot & mask];
}

bool group_tile_data(const void *bytes, const GdTransform2D *axes, const GdTransform2D *stagger,
                     void *dictionary) {
    Tiles tiles = tiles_in(bytes);
    uint64_t slots = 2;
    while (slots <= (uint64_t)tiles.count)
        slots *= 2;
    Group *groups = wits_allocate(slots, sizeof *groups);
    int32_t *earlier = wits_allocate((size_t)tiles.count, sizeof *earlier);
    bool has_memory = groups && earlier;
    for (int32_t i = 0; has_memory && i < tiles.count; i++) {
        Group *group = group_of(tiles, groups, slots - 1, kind_at(tiles, i));
        earlier[i] = group->last;
        *group = (Group){i, group->count + 1};
    }
    for (Group *group = groups; has_memory && group < groups + slots; group++) {
        if (!group->count)
            continue;
        GdValue array = gd_empty(GD_PACKED_VECTOR2_ARRAY);
        GdVector2 *positions = gd_pack(GD_PACKED_VECTOR2_ARRAY, &array, group->count);
        for (int32_t left = group->count, i = group->last; positions && left--; i = earlier[i])
            positions[left] = position_of(coords_at(tiles, i), axes, stagger);
        WitsCell example = coords_at(tiles, group->last);
        gd_put_at(dictionary, gd_variant(GD_VECTOR2I, &example), GD_PACKED_VECTOR2_ARRAY, &array);
        has_memory = positions;
    }
    free(groups);
    free(earlier);
    return has_memory;
}

/// A layer keeps its tiles in the order in which their coords were first used, so two versions can
/// be walked side by side. In any other order, more would be listed, but none would be missed.
static int64_t list_changes(Tiles before, Tiles after, GdVector2 *changes) {
    int64_t count = 0;
    for (int64_t old = 0, now = 0; old < before.count || now < after.count;) {
        bool has_old = old < before.count;
        WitsCell coords = has_old ? coords_at(before, old) : coords_at(after, now);
        bool is_in_both =
            has_old && now < after.count &&
            !memcmp(before.bytes + old * TILE_BYTES, after.bytes + now * TILE_BYTES, COORDS_BYTES);
        if (!is_in_both || kind_at(before, old) != kind_at(after, now)) {
            if (changes)
                changes[count] = (GdVector2){(float)coords.x, (float)coords.y};
            count++;
        }
        old += has_old;
        now += is_in_both || !has_old;
    }
    return count;
}

void compare_tile_data(const void *before, const void *after, void *array) {
    int64_t count = list_changes(tiles_in(before), tiles_in(after), NULL);
    GdVector2 *changes = gd_pack(GD_PACKED_VECTOR2_ARRAY, array, count);
    if (changes)
        list_changes(tiles_in(before), tiles_in(after), changes);
}
