/// The edits that a painter makes to a map.
#include "base/memory.h"
#include "navigation/grid/grid.h"
#include "navigation/maps/formats.h"

static uint8_t *cell_at(const WitsMap *map, int32_t x, int32_t y) {
    return &map->cells[(y - map->bounds.y) * map->bounds.width + (x - map->bounds.x)];
}

void wits_map_remove_markers(WitsMap *map, WitsRect area) {
    int32_t kept = 0;
    area = wits_rect_overlap(area, map->bounds);
    for (int32_t i = 0; i < map->marker_count; i++)
        if (!rect_contains(area, map->markers[i].cell))
            map->markers[kept++] = map->markers[i];
    map->marker_count = kept;
}

WitsStatus wits_map_fill(WitsMap *map, WitsRect area, int32_t terrain, WitsError *error) {
    WITS_TRY(wits_map_check_terrain(map, terrain, error));
    area = wits_rect_overlap(area, map->bounds);
    for (int32_t y = area.y; y < area.y + area.height; y++)
        memset(cell_at(map, area.x, y), terrain, (size_t)area.width);
    return WITS_OK;
}

WitsStatus wits_map_flood(WitsMap *map, WitsCell cell, int32_t terrain, WitsError *error) {
    WITS_TRY(wits_map_check_terrain(map, terrain, error));
    if (!rect_contains(map->bounds, cell))
        return WITS_OK;
    uint8_t old = *cell_at(map, cell.x, cell.y);
    // A cell is painted as it is queued, so it is queued once at most.
    int32_t *queue = wits_allocate(rect_area(map->bounds), sizeof *queue), count = 0;
    if (!queue)
        return wits_no_memory(error);
    int32_t width = map->bounds.width, area = (int32_t)rect_area(map->bounds);
    if (old != terrain)
        map->cells[queue[count++] = (int32_t)(cell_at(map, cell.x, cell.y) - map->cells)] =
            (uint8_t)terrain;
    while (count) {
        int32_t at = queue[--count], x = at % width;
        int32_t around[] = {x ? at - 1 : -1, x + 1 < width ? at + 1 : -1, at - width, at + width};
        for (int32_t i = 0; i < WITS_COUNT(around); i++)
            if (around[i] >= 0 && around[i] < area && map->cells[around[i]] == old)
                map->cells[queue[count++] = around[i]] = (uint8_t)terrain;
    }
    free(queue);
    return WITS_OK;
}

WitsStatus wits_map_resized(const WitsMap *map, WitsRect bounds, WitsMap **resized,
                            WitsError *error) {
    WITS_TRY(wits_map_create_like(map, bounds, resized, error));
    WitsRect shared = wits_rect_overlap(bounds, map->bounds);
    for (int32_t y = shared.y; y < shared.y + shared.height; y++)
        memcpy(cell_at(*resized, shared.x, y), cell_at(map, shared.x, y), (size_t)shared.width);
    return WITS_OK;
}
