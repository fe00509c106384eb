/// A scenario's map, as its battles use it.
#ifndef WITS_SRC_BATTLES_FIELD_BATTLEFIELD_H
#define WITS_SRC_BATTLES_FIELD_BATTLEFIELD_H

#include "battles/scenario/scenario.h"
#include "navigation/search/search.h"

enum {
    RANGE_SIDE = 2 * WITS_MAX_RANGE + 1,
    PATCH_SIDE = 64, ///< Holds all that a unit can walk to, and reach from there.
};

/// A cell with its point, in which offsets mean the same anywhere, on hexagons too.
typedef struct Site {
    WitsCell cell, point;
} Site;

/// A set of the points around a centre.
typedef struct Patch {
    WitsCell centre;
    uint64_t rows[PATCH_SIDE];
} Patch;

/// How a type of unit gets about and fights, judged from its skills.
typedef struct Kit {
    const WitsGrid *view;
    /// From each cell to each side's objective, or NULL. Kits with one view share them.
    float *objective_paths[WITS_TEAMS];
    bool owns_paths;
    bool flies;
    int32_t strike_range; ///< The furthest that it can do damage.
    int32_t usual_range;  ///< The same, by a skill that it can always use.
    bool needs_sight, hits_areas;
} Kit;

struct Battlefield {
    WitsGrid *grid;
    const WitsGrid *sight; ///< The view whose walls are those that block it.
    Kit kits[WITS_MAX_UNITS];
    TerrainRule terrain[WITS_MAX_TERRAINS + 1]; ///< By the number that the grid's cells hold.
    uint8_t *objective_marks;                   ///< For each cell, a bit for each side.
    Cells spawns[WITS_TEAMS], objectives[WITS_TEAMS];
    WitsCell objective_centres[WITS_TEAMS];
    uint8_t distances[RANGE_SIDE][RANGE_SIDE];
    uint32_t discs[WITS_MAX_RANGE + 1][RANGE_SIDE]; ///< The offsets within each distance.
    /// For each cell, rows of bits for what it sees within `sight_radius`. They are worked out on
    /// first use, by any thread; all would write the same.
    atomic_uint_least32_t *sights;
    int32_t sight_radius;
    WitsFlaw *flaws;
    int32_t flaw_count, flaw_capacity;
};

static inline Site site_of(const Battlefield *field, WitsCell cell) {
    return (Site){cell, grid_axial(field->grid, cell)};
}

static inline Site site_at(const Battlefield *field, WitsCell point) {
    return (Site){grid_cell_of_axial(field->grid, point), point};
}

/// One of the `size * size` cells of a unit.
static inline Site part_of(Site anchor, int32_t size, int32_t part) {
    int32_t dx = part ? part % size : 0, dy = part ? part / size : 0;
    return (Site){{anchor.cell.x + dx, anchor.cell.y + dy},
                  {anchor.point.x + dx, anchor.point.y + dy}};
}

static inline bool overlap(WitsCell a, int32_t a_size, WitsCell b, int32_t b_size) {
    return a.x < b.x + b_size && b.x < a.x + a_size && a.y < b.y + b_size && b.y < a.y + a_size;
}

static inline int32_t field_index(const Battlefield *field, WitsCell cell) {
    return grid_index(field->grid, grid_pack(field->grid, cell));
}

/// The length of the shortest way between two sites, were there no walls, to the nearest cell.
static inline int32_t distance_between(const Battlefield *field, Site a, Site b) {
    uint32_t x = (uint32_t)(b.point.x - a.point.x + WITS_MAX_RANGE);
    uint32_t y = (uint32_t)(b.point.y - a.point.y + WITS_MAX_RANGE);
    if (x < RANGE_SIDE && y < RANGE_SIDE)
        return field->distances[y][x];
    const WitsGrid *grid = field->grid;
    return (int32_t)(grid_span(grid, grid_pack(grid, a.cell), grid_pack(grid, b.cell)) + 0.5);
}

void wits_field_look(const Battlefield *field, Site from, atomic_uint_least32_t *middle_row);

/// The middle one of a site's rows of sight. In each, bit WITS_MAX_RANGE is its own column.
static inline const atomic_uint_least32_t *sight_from(const Battlefield *field, Site from) {
    size_t rows = 2 * (size_t)field->sight_radius + 1;
    atomic_uint_least32_t *row =
        field->sights + (size_t)field_index(field, from.cell) * rows + field->sight_radius;
    if (!atomic_load_explicit(row, memory_order_acquire))
        wits_field_look(field, from, row);
    return row;
}

/// The two are no further apart than `sight_radius`.
static inline bool sees(const Battlefield *field, Site from, Site to) {
    return atomic_load_explicit(&sight_from(field, from)[to.point.y - from.point.y],
                                memory_order_relaxed) >>
               (to.point.x - from.point.x + WITS_MAX_RANGE) &
           1;
}

static inline TerrainRule terrain_under(const Battlefield *field, int32_t type, WitsCell cell) {
    const Terrain *terrain = &field->grid->terrain;
    return field->terrain[field->kits[type].flies || !terrain->count
                              ? 0
                              : terrain->cells[field_index(field, cell)]];
}

static inline bool is_on_objective(const Battlefield *field, int32_t side, Site site,
                                   int32_t size) {
    uint32_t marks = 0;
    for (int32_t part = 0; part < size * size; part++)
        marks |= field->objective_marks[field_index(field, part_of(site, size, part).cell)];
    return marks >> side & 1;
}

static inline bool patch_has(const Patch *patch, WitsCell point) {
    uint32_t x = (uint32_t)(point.x - patch->centre.x + PATCH_SIDE / 2 - 1);
    uint32_t y = (uint32_t)(point.y - patch->centre.y + PATCH_SIDE / 2 - 1);
    return x < PATCH_SIDE && y < PATCH_SIDE && patch->rows[y] >> x & 1;
}

/// Returns whether the point is new. One that lies past the patch's edge is left out.
static inline bool patch_add(Patch *patch, WitsCell point) {
    uint32_t x = (uint32_t)(point.x - patch->centre.x + PATCH_SIDE / 2 - 1);
    uint32_t y = (uint32_t)(point.y - patch->centre.y + PATCH_SIDE / 2 - 1);
    if (x >= PATCH_SIDE || y >= PATCH_SIDE || patch->rows[y] >> x & 1)
        return false;
    patch->rows[y] |= (uint64_t)1 << x;
    return true;
}

/// The cost of the way from each cell to the nearest goal, row by row; NULL when memory runs out.
float *wits_tabulate_paths(const WitsGrid *view, const Cells *goals);

/// Finds where the scenario does not fit its battlefield. False when memory runs out.
bool wits_find_flaws(const WitsScenario *scenario, Battlefield *field);

#endif
