/// Barred edges, which make thin walls and one-way steps.
#include "base/error.h"
#include "base/memory.h"
#include "navigation/grid/editing.h"

bool wits_grid_reserve_edges(WitsGrid *grid) {
    for (int32_t i = 0; i < grid->views.count; i++)
        if (!wits_grid_reserve_edges(grid->views.items[i]))
            return false;
    if (!grid->edges.barred && (grid->edges.barred = wits_allocate(rect_area(grid->bounds), 2)))
        grid->edges.closed = grid->edges.barred + rect_area(grid->bounds);
    return grid->edges.barred;
}

static bool has_cell(const WitsGrid *grid, PackedCell packed) {
    return rect_contains(grid->bounds, grid_cell(grid, packed));
}

static bool is_barred(const WitsGrid *grid, PackedCell from, Direction direction) {
    return has_cell(grid, from) && grid->edges.barred[grid_index(grid, from)] >> direction & 1;
}

bool wits_grid_put_barred(WitsGrid *grid, PackedCell packed, uint32_t directions) {
    Edges *edges = &grid->edges;
    if (!edges->barred)
        return false;
    uint8_t *stored = &edges->barred[grid_index(grid, packed)], before = *stored;
    for (uint32_t differ = before ^ directions; differ; differ &= differ - 1) {
        Direction direction = (Direction)wits_lowest_bit(differ);
        PackedCell next = packed_step(packed, direction);
        if (!has_cell(grid, next))
            continue;
        int32_t change = directions >> direction & 1 ? 1 : -1;
        *stored ^= (uint8_t)(1u << direction);
        edges->count += change;
        edges->one_way_count += is_barred(grid, next, opposite(direction)) ? -change : change;
    }
    grid->is_irregular = grid->hexagons.layout || edges->count;
    return *stored != before;
}

void wits_edges_refresh(WitsGrid *grid, Area area) {
    if (!grid->edges.barred)
        return;
    FOR_EACH_CELL(packed, area) {
        uint32_t closed = grid->edges.barred[grid_index(grid, packed)];
        for (Direction side = EAST; side < DIRECTION_COUNT && !grid->hexagons.layout; side += 2) {
            Direction next = (side + 2) % DIRECTION_COUNT;
            bool is_cut = is_barred(grid, packed, side) || is_barred(grid, packed, next) ||
                          is_barred(grid, packed_step(packed, side), next) ||
                          is_barred(grid, packed_step(packed, next), side);
            closed |= (uint32_t)is_cut << (side + 1);
        }
        grid->edges.closed[grid_index(grid, packed)] = (uint8_t)closed;
    }
}

WitsStatus wits_check_edge(WitsRect bounds, WitsEdge edge, WitsError *error) {
    if (rect_contains(bounds, edge.from) && rect_contains(bounds, edge.to) &&
        WITS_MAX(abs(edge.to.x - edge.from.x), abs(edge.to.y - edge.from.y)) == 1)
        return WITS_OK;
    return wits_invalid(error, "(%d, %d) and (%d, %d) are not neighbours on the grid", edge.from.x,
                        edge.from.y, edge.to.x, edge.to.y);
}

static Direction direction_of_edge(WitsEdge edge) {
    return direction_of(edge.to.x - edge.from.x, edge.to.y - edge.from.y);
}

WitsStatus wits_grid_set_barred(WitsGrid *grid, WitsEdge edge, bool barred, WitsError *error) {
    WITS_TRY(wits_check_edge(grid->bounds, edge, error));
    if (barred == wits_grid_is_barred(grid, edge))
        return WITS_OK;
    if (!wits_grid_reserve_edges(grid))
        return wits_no_memory(error);
    PackedCell packed = grid_pack(grid, edge.from);
    uint32_t directions = grid->edges.barred[grid_index(grid, packed)];
    wits_grid_put_barred(grid, packed, directions ^ 1u << direction_of_edge(edge));
    wits_grid_finish_edit(grid, (Area){packed, packed}, CHANGED_EDGES);
    return WITS_OK;
}

WitsStatus wits_grid_set_thin_wall(WitsGrid *grid, WitsEdge edge, bool present, WitsError *error) {
    WITS_TRY(wits_grid_set_barred(grid, edge, present, error));
    return wits_grid_set_barred(grid, (WitsEdge){edge.to, edge.from}, present, error);
}

bool wits_grid_is_barred(const WitsGrid *grid, WitsEdge edge) {
    return grid->edges.count && wits_check_edge(grid->bounds, edge, NULL) == WITS_OK &&
           is_barred(grid, grid_pack(grid, edge.from), direction_of_edge(edge));
}

int32_t wits_grid_read_barred(const WitsGrid *grid, WitsEdge *edges) {
    if (!edges || !grid->edges.count)
        return grid->edges.count;
    FOR_EACH_CELL(packed, grid_area(grid)) {
        WitsCell cell = grid_cell(grid, packed);
        for (uint32_t left = grid->edges.barred[grid_index(grid, packed)]; left; left &= left - 1)
            *edges++ = (WitsEdge){cell, cell_step(cell, (Direction)wits_lowest_bit(left))};
    }
    return grid->edges.count;
}
