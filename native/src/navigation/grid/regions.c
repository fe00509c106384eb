/// Connected regions, in two levels, so that an edit is repaired where it was made.
///
/// The grid is cut into blocks. Each block knows its own connected parts, and which of them touch
/// which parts of the blocks around it. Joining those links, a few for each block, gives regions.
#include "navigation/grid/regions.h"
#include "base/error.h"
#include "base/memory.h"
#include "navigation/grid/ticks.h"

enum {
    SIDE = 32,
    LABEL_TICKS = 6 * TICKS_PER_UNIT,
    IRREGULAR_LABEL_TICKS = 120 * TICKS_PER_UNIT,
    LINK_TICKS = 6 * TICKS_PER_UNIT,
    JOIN_TICKS_PER_BLOCK = 3,
};

typedef struct Link {
    int32_t block; ///< The other one.
    uint16_t own_part, other_part;
} Link;

struct Block {
    uint16_t *parts; ///< The part of each open cell; NULL if there is at most one.
    Link *links;     ///< To the blocks that come after it.
    int32_t link_count, link_capacity;
    int32_t part_count, first_root;
    bool awaits_labels, awaits_links;
};

static int32_t block_of(const Regions *regions, PackedCell packed) {
    return (packed_y(packed) - 1) / SIDE * regions->columns + (packed_x(packed) - 1) / SIDE;
}

static int32_t place_in_block(PackedCell packed) {
    return (packed_y(packed) - 1) % SIDE * SIDE + (packed_x(packed) - 1) % SIDE;
}

static Area area_of(const WitsGrid *grid, int32_t block) {
    int32_t columns = grid->regions.columns;
    PackedCell corner = pack_cell(1 + block % columns * SIDE, 1 + block / columns * SIDE);
    return grow_area(grid, (Area){corner, corner}, 0, SIDE - 1);
}

static uint16_t part_of(const Block *block, PackedCell packed) {
    return block->parts ? block->parts[place_in_block(packed)] : 0;
}

/// Unless this holds, a diagonal step is legal only where two straight ones would do as well.
static bool diagonals_connect(const WitsGrid *grid) {
    return grid->diagonal_mode == WITS_DIAGONAL_ALWAYS || grid->hexagons.layout;
}

static uint32_t find_root(uint32_t *parents, uint32_t item) {
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

static void join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = find_root(parents, a);
    b = find_root(parents, b);
    parents[WITS_MAX(a, b)] = WITS_MIN(a, b);
}

/// Spreads the seeds along the runs of open cells that they lie in.
static uint32_t spread(uint32_t seeds, uint32_t open) {
    seeds |= (open ^ (open + seeds)) & open;
    for (int32_t shift = 1; shift < SIDE; shift *= 2) {
        seeds |= open & seeds >> shift;
        open &= open >> shift;
    }
    return seeds;
}

/// Moves the part that holds a row's first open cell from `open` into `part`. Each array has a
/// word for each row, and a spare one at both ends. Returns a bit for each row of the part.
static uint64_t take_part(uint32_t *open, uint32_t *part, int32_t first_row, bool diagonally) {
    uint64_t rows = 0;
    part[first_row] = open[first_row] & (0 - open[first_row]);
    for (uint64_t todo = (uint64_t)1 << first_row; todo;) {
        int32_t row = wits_lowest_bit(todo);
        uint32_t added = spread(part[row] & open[row], open[row]);
        todo &= todo - 1;
        rows |= (uint64_t)1 << row;
        part[row] |= added;
        open[row] &= ~added;
        added |= diagonally ? added << 1 | added >> 1 : 0;
        for (int32_t next = row - 1; next <= row + 1; next += 2) {
            part[next] |= added & open[next];
            todo |= (uint64_t)((added & open[next]) != 0) << next;
        }
    }
    return rows;
}

/// Returns the number of parts, and fills in `parts` if there are several.
static int32_t label_by_rows(const WitsGrid *grid, Area area, uint16_t *parts) {
    uint32_t open[SIDE + 2] = {0}, part[SIDE + 2] = {0};
    int32_t x = packed_x(area.first), count = 0;
    for (int32_t y = packed_y(area.first), row = 1; y <= packed_y(area.last); y++, row++) {
        uint64_t bits;
        memcpy(&bits, (const uint8_t *)(grid->rows.open + y * grid->rows.stride) + (x >> 3), 8);
        open[row] = (uint32_t)(bits >> (x & 7));
    }
    for (int32_t first = 1; first <= SIDE; first += !open[first]) {
        if (!open[first])
            continue;
        if (count == 1)
            memset(parts, 0, SIDE * SIDE * sizeof *parts);
        uint64_t rows = take_part(open, part, first, diagonals_connect(grid));
        for (; rows; part[wits_lowest_bit(rows)] = 0, rows &= rows - 1)
            for (uint32_t left = count ? part[wits_lowest_bit(rows)] : 0; left; left &= left - 1)
                parts[(wits_lowest_bit(rows) - 1) * SIDE + wits_lowest_bit(left)] = (uint16_t)count;
        count++;
    }
    return count;
}

/// The directions of the neighbours that a step joins to an open cell, either way.
static uint32_t connections(const WitsGrid *grid, PackedCell packed) {
    uint32_t both_ways =
        grid_moves(grid, packed) | (grid->edges.count ? grid_arrivals(grid, packed) : 0);
    return diagonals_connect(grid) ? both_ways : both_ways & 0x55;
}

static int32_t label_by_cells(const WitsGrid *grid, Area area, uint16_t *parts) {
    uint32_t parents[SIDE * SIDE];
    int32_t count = 0, block = block_of(&grid->regions, area.first);
    FOR_EACH_CELL(packed, area) {
        uint32_t place = parents[place_in_block(packed)] = (uint32_t)place_in_block(packed);
        // West and the three ways north lead to the cells that came before.
        uint32_t earlier = grid_is_open(grid, packed) ? connections(grid, packed) & 0xF0 : 0;
        for (; earlier; earlier &= earlier - 1) {
            PackedCell other = packed_step(packed, (Direction)wits_lowest_bit(earlier));
            if (block_of(&grid->regions, other) == block)
                join(parents, place, (uint32_t)place_in_block(other));
        }
    }
    FOR_EACH_CELL(packed, area) {
        uint32_t place = (uint32_t)place_in_block(packed), root = find_root(parents, place);
        parts[place] = !grid_is_open(grid, packed) ? 0
                       : root == place             ? (uint16_t)count++
                                                   : parts[root];
    }
    return count;
}

static bool label_block(WitsGrid *grid, int32_t index) {
    Regions *regions = &grid->regions;
    Block *block = &regions->blocks[index];
    uint16_t parts[SIDE * SIDE];
    block->part_count =
        (grid->is_irregular ? label_by_cells : label_by_rows)(grid, area_of(grid, index), parts);
    block->awaits_labels = false;
    free(block->parts);
    block->parts = block->part_count > 1 ? malloc(sizeof parts) : NULL;
    if (block->parts)
        memcpy(block->parts, parts, sizeof parts);

    // Its own links, and those of the blocks before it, name its parts.
    int32_t row = index / regions->columns, column = index % regions->columns;
    for (int32_t y = WITS_MAX(row - 1, 0); y <= row; y++) {
        for (int32_t x = WITS_MAX(column - 1, 0); x <= column + (y < row); x++) {
            int32_t other = y * regions->columns + x;
            if (x < regions->columns && !regions->blocks[other].awaits_links) {
                regions->blocks[other].awaits_links = true;
                regions->to_link.items[regions->to_link.count++] = other;
            }
        }
    }
    return block->parts || block->part_count <= 1;
}

static bool link_cell(WitsGrid *grid, int32_t index, PackedCell packed, uint32_t directions) {
    Block *blocks = grid->regions.blocks, *block = &blocks[index];
    for (directions &= connections(grid, packed); directions; directions &= directions - 1) {
        PackedCell other = packed_step(packed, (Direction)wits_lowest_bit(directions));
        int32_t other_index = block_of(&grid->regions, other);
        Link link = {other_index, part_of(block, packed), part_of(&blocks[other_index], other)};
        if (other_index <= index ||
            (block->link_count &&
             !memcmp(&link, &block->links[block->link_count - 1], sizeof link)))
            continue;
        if (!WITS_RESERVE(block->links, block->link_capacity, block->link_count + 1))
            return false;
        block->links[block->link_count++] = link;
    }
    return true;
}

static bool link_block(WitsGrid *grid, int32_t index) {
    Area area = area_of(grid, index);
    Area right = {pack_cell(packed_x(area.last), packed_y(area.first)), area.last};
    Area bottom = {pack_cell(packed_x(area.first), packed_y(area.last)), area.last};
    Block *block = &grid->regions.blocks[index];
    block->link_count = 0;
    block->awaits_links = false;
    bool has_memory = true;
    FOR_EACH_CELL(packed, right)
        has_memory &= !grid_is_open(grid, packed) ||
                      link_cell(grid, index, packed, 1 << NORTH_EAST | 1 << EAST | 1 << SOUTH_EAST);
    FOR_EACH_CELL(packed, bottom)
        has_memory &=
            !grid_is_open(grid, packed) ||
            link_cell(grid, index, packed, 1 << SOUTH_EAST | 1 << SOUTH | 1 << SOUTH_WEST);
    return has_memory;
}

static bool join_blocks(Regions *regions) {
    Block *end = regions->blocks + regions->columns * regions->rows;
    regions->count = 1; // No cell has region 0.
    for (Block *block = regions->blocks; block < end; regions->count += block++->part_count)
        block->first_root = regions->count;
    if (!WITS_RESERVE(regions->roots, regions->capacity, regions->count))
        return false;
    for (int32_t i = 0; i < regions->count; i++)
        regions->roots[i] = (uint32_t)i;
    for (const Block *block = regions->blocks; block < end; block++)
        for (int32_t i = 0; i < block->link_count; i++)
            join(regions->roots, (uint32_t)(block->first_root + block->links[i].own_part),
                 (uint32_t)(regions->blocks[block->links[i].block].first_root +
                            block->links[i].other_part));
    // A parent is never higher than its child, so one pass points every part at its root.
    for (int32_t i = 0; i < regions->count; i++)
        regions->roots[i] = regions->roots[regions->roots[i]];
    regions->repairs++;
    return regions->exact = true;
}

static int32_t blocks_along(int32_t cells) {
    return (cells + SIDE - 1) / SIDE;
}

static bool create_blocks(WitsGrid *grid) {
    Regions *regions = &grid->regions;
    regions->columns = blocks_along(grid->bounds.width);
    regions->rows = blocks_along(grid->bounds.height);
    size_t count = (size_t)(regions->columns * regions->rows);
    regions->blocks = wits_allocate(count, sizeof(Block));
    regions->to_label.items = wits_allocate(count, sizeof(int32_t));
    regions->to_link.items = wits_allocate(count, sizeof(int32_t));
    if (!regions->blocks || !regions->to_label.items || !regions->to_link.items)
        return false;
    if (count)
        wits_regions_outdate(regions, grid_area(grid));
    return true;
}

void wits_regions_free(Regions *regions) {
    for (int32_t i = 0; regions->blocks && i < regions->columns * regions->rows; i++) {
        free(regions->blocks[i].parts);
        free(regions->blocks[i].links);
    }
    free(regions->blocks);
    free(regions->to_label.items);
    free(regions->to_link.items);
    free(regions->roots);
    *regions = (Regions){.repairs = regions->repairs};
}

void wits_regions_outdate(Regions *regions, Area area) {
    regions->exact = false;
    for (int32_t y = (packed_y(area.first) - 1) / SIDE; y <= (packed_y(area.last) - 1) / SIDE;
         y++) {
        for (int32_t x = (packed_x(area.first) - 1) / SIDE; x <= (packed_x(area.last) - 1) / SIDE;
             x++) {
            Block *block = &regions->blocks[y * regions->columns + x];
            if (!block->awaits_labels)
                regions->to_label.items[regions->to_label.count++] = y * regions->columns + x;
            block->awaits_labels = true;
        }
    }
}

static int64_t label_price(const WitsGrid *grid) {
    return grid->is_irregular ? IRREGULAR_LABEL_TICKS : LABEL_TICKS;
}

int64_t wits_regions_price(const WitsGrid *grid) {
    const Regions *regions = &grid->regions;
    int64_t all = blocks_along(grid->bounds.width) * blocks_along(grid->bounds.height);
    int64_t edited = regions->blocks ? regions->to_label.count : all;
    return regions->exact ? 0
                          : edited * label_price(grid) + WITS_MIN(5 * edited, all) * LINK_TICKS +
                                all * JOIN_TICKS_PER_BLOCK;
}

bool wits_regions_repair(WitsGrid *grid, int64_t *ticks) {
    Regions *regions = &grid->regions;
    bool has_memory = regions->blocks || create_blocks(grid);
    while (has_memory && !regions->exact) {
        int64_t price = regions->to_label.count ? label_price(grid)
                        : regions->to_link.count
                            ? LINK_TICKS
                            : regions->columns * regions->rows * JOIN_TICKS_PER_BLOCK;
        if (!pay_in_parts(price, &regions->savings, ticks))
            return true;
        if (regions->to_label.count)
            has_memory = label_block(grid, regions->to_label.items[--regions->to_label.count]);
        else if (regions->to_link.count)
            has_memory = link_block(grid, regions->to_link.items[--regions->to_link.count]);
        else
            has_memory = join_blocks(regions);
    }
    if (!has_memory)
        wits_regions_free(regions);
    return has_memory;
}

WitsStatus wits_grid_update_regions(WitsGrid *grid, WitsError *error) {
    if (grid_can_jump(grid))
        wits_grid_update_stops(grid);
    return wits_regions_repair(grid, &(int64_t){INT64_MAX}) ? WITS_OK : wits_no_memory(error);
}

static uint32_t region_at(const WitsGrid *grid, PackedCell packed) {
    if (!grid->regions.exact)
        return 1;
    const Block *block = &grid->regions.blocks[block_of(&grid->regions, packed)];
    return grid->regions.roots[block->first_root + part_of(block, packed)];
}

bool wits_regions_may_connect(const WitsGrid *grid, PackedCell a, PackedCell b) {
    return region_at(grid, a) == region_at(grid, b);
}

uint32_t wits_grid_region(const WitsGrid *grid, WitsCell cell) {
    return wits_grid_is_solid(grid, cell) ? 0 : region_at(grid, grid_pack(grid, cell));
}

void wits_grid_read_regions(const WitsGrid *grid, uint32_t *regions) {
    FOR_EACH_CELL(packed, grid_area(grid))
        *regions++ = grid_is_open(grid, packed) ? region_at(grid, packed) : 0;
}
