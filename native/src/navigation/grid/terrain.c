/// The names of the terrain that cells have.
#include "base/memory.h"
#include "base/text.h"
#include "navigation/grid/editing.h"

WitsStatus wits_grid_number_terrain(WitsGrid *grid, const char *name, uint8_t *number,
                                    WitsError *error) {
    Terrain *terrain = &grid->terrain;
    Text text = wits_text(name);
    int32_t index = 0;
    while (index < terrain->count && strcmp(terrain->names[index], name) != 0)
        index++;
    *number = text.length ? (uint8_t)(index + 1) : 0;
    if (!text.length || index < terrain->count)
        return WITS_OK;
    if (text.length >= WITS_MAX_NAME || !wits_text_is_printable(text) ||
        wits_text_trim(text).length != text.length)
        return wits_invalid(error, "a terrain's name is up to %d bytes of plain text, not '%.*s'",
                            WITS_MAX_NAME - 1, TEXT_QUOTE(text));
    if (index == WITS_MAX_TERRAINS)
        return wits_invalid(error, "a grid is limited to %d terrains", WITS_MAX_TERRAINS);
    if (!terrain->cells)
        terrain->cells = wits_allocate(rect_area(grid->bounds), 1);
    if (!terrain->names)
        terrain->names = wits_allocate(WITS_MAX_TERRAINS, WITS_MAX_NAME);
    if (!terrain->cells || !terrain->names)
        return wits_no_memory(error);
    memcpy(terrain->names[terrain->count++], name, text.length);
    return WITS_OK;
}

WitsStatus wits_grid_fill_terrain(WitsGrid *grid, WitsRect rect, const char *name,
                                  WitsError *error) {
    uint8_t number;
    Area area;
    WITS_TRY(wits_grid_number_terrain(grid, name, &number, error));
    if (!grid->terrain.count || !wits_grid_clip(grid, rect, &area))
        return WITS_OK;
    FOR_EACH_CELL(packed, area)
        grid->terrain.cells[grid_index(grid, packed)] = number;
    wits_grid_finish_edit(grid, area, CHANGED_TERRAIN);
    return WITS_OK;
}

const char *wits_grid_terrain(const WitsGrid *grid, WitsCell cell) {
    bool is_named = grid->terrain.count && rect_contains(grid->bounds, cell);
    uint8_t number = is_named ? grid->terrain.cells[grid_index(grid, grid_pack(grid, cell))] : 0;
    return number ? grid->terrain.names[number - 1] : "";
}

void wits_grid_read_terrain(const WitsGrid *grid, WitsTerrainLayer *layer) {
    const Terrain *terrain = &grid->terrain;
    layer->cells = terrain->cells;
    layer->cell_count = terrain->count ? wits_rect_cell_count(grid->bounds) : 0;
    layer->name_count = terrain->count;
    for (int32_t i = 0; i < terrain->count; i++)
        layer->names[i] = terrain->names[i];
}

WitsStatus wits_grid_write_terrain(WitsGrid *grid, const WitsTerrainLayer *layer,
                                   WitsError *error) {
    uint8_t numbers[UINT8_MAX + 1] = {0};
    if (layer->name_count < 1)
        return WITS_OK;
    if (layer->name_count > WITS_MAX_TERRAINS ||
        layer->cell_count != wits_rect_cell_count(grid->bounds))
        return wits_invalid(error, "a saved grid's terrain is damaged");
    for (int32_t i = 0; i < layer->name_count; i++)
        WITS_TRY(wits_grid_number_terrain(grid, layer->names[i], &numbers[i + 1], error));
    for (int64_t i = 0; grid->terrain.count && i < layer->cell_count; i++)
        grid->terrain.cells[i] = numbers[layer->cells[i]];
    wits_grid_finish_edit(grid, grid_area(grid), CHANGED_TERRAIN);
    return WITS_OK;
}
