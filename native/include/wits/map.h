/// Maps as designers keep them, with named terrain and markers, and the files that hold them.
#ifndef WITS_MAP_H
#define WITS_MAP_H

#include "wits/layout.h"

enum {
    WITS_MAP_VERSION = 1,
};

typedef struct WitsTerrain {
    char name[WITS_MAX_NAME];
    char symbol; ///< Stands for the terrain in a file's rows.
    bool solid;
    float weight;
} WitsTerrain;

/// A named place, such as a spawn or a goal. Several markers may share a name.
typedef struct WitsMarker {
    char name[WITS_MAX_NAME];
    WitsCell cell;
} WitsMarker;

/// Lines that each end in a newline.
typedef struct WitsLines {
    char *text; ///< NULL if there are none.
    int32_t size, capacity;
} WitsLines;

/// Read the fields freely, write `cells` and `layout` freely, and change the rest through the
/// functions below.
typedef struct WitsMap {
    WitsRect bounds;
    WitsLayout layout;
    uint8_t *cells; ///< An index into `terrains` for each cell, row by row.
    WitsTerrain terrains[WITS_MAX_TERRAINS];
    int32_t terrain_count;
    WitsMarker *markers;
    int32_t marker_count, marker_capacity;
    WitsEdge *barred;
    int32_t barred_count, barred_capacity;
    WitsLines source; ///< What it was imported from, and how. The library only keeps this.
    /// Its file's comments. Each run of them is followed by the line that it stood above, and is
    /// written there again; or above the rows, once that line is gone.
    WitsLines comments;
} WitsMap;

/// One line of a Moving AI `.scen` file.
typedef struct WitsProblem {
    WitsCell start, goal;
    double stated_cost;
} WitsProblem;

/// Makes a map that has no terrain yet. Every cell holds 0, the first terrain to be added. Its
/// cells are squares of size 1, and its steps cut no corners.
WITS_API WitsStatus wits_map_create(WitsRect bounds, WitsMap **map, WitsError *error);

WITS_API void wits_map_destroy(WitsMap *map);

WITS_API WitsStatus wits_map_add_terrain(WitsMap *map, const char *name, char symbol, bool solid,
                                         float weight, WitsError *error);

WITS_API WitsStatus wits_map_add_marker(WitsMap *map, const char *name, WitsCell cell,
                                        WitsError *error);

WITS_API WitsStatus wits_map_add_source_line(WitsMap *map, const char *line, WitsError *error);

WITS_API void wits_map_forget_source(WitsMap *map);

/// Adds one of the lines of `comments`.
WITS_API WitsStatus wits_map_add_comment_line(WitsMap *map, const char *line, WitsError *error);

WITS_API WitsStatus wits_map_bar_edge(WitsMap *map, WitsEdge edge, WitsError *error);

/// Changes a terrain, and so every cell that has it.
WITS_API WitsStatus wits_map_set_terrain(WitsMap *map, int32_t index, const char *name, bool solid,
                                         float weight, WitsError *error);

/// A symbol that none of the map's terrains has, or 0 if none is left.
WITS_API char wits_map_free_symbol(const WitsMap *map, bool solid, float weight);

WITS_API void wits_map_remove_markers(WitsMap *map, WitsRect area);

/// Gives a terrain to the cells of `area` that lie in the map.
WITS_API WitsStatus wits_map_fill(WitsMap *map, WitsRect area, int32_t terrain, WitsError *error);

/// Gives a terrain to a cell, and to all that are joined to it, side to side, by its own terrain.
WITS_API WitsStatus wits_map_flood(WitsMap *map, WitsCell cell, int32_t terrain, WitsError *error);

/// Makes a copy with other bounds. New cells get the first terrain, and markers outside are
/// dropped.
WITS_API WitsStatus wits_map_resized(const WitsMap *map, WitsRect bounds, WitsMap **resized,
                                     WitsError *error);

/// Reads a `.wmap` or a Moving AI `.map`; the text itself tells which. Errors name the line.
WITS_API WitsStatus wits_map_parse(const char *text, size_t length, WitsMap **map,
                                   WitsError *error);

/// Writes a `.wmap`. Free the text, which ends in a zero, with `wits_free`.
WITS_API WitsStatus wits_map_format(const WitsMap *map, char **text, WitsError *error);

/// Gives the grid the map's bounds, walls, weights, terrain, barred edges and moves.
WITS_API WitsStatus wits_map_to_grid(const WitsMap *map, WitsGrid *grid, WitsError *error);

/// The same, as edits of the cells that differ, so that agents on the grid keep what they know.
WITS_API WitsStatus wits_map_update_grid(const WitsMap *map, WitsGrid *grid, WitsError *error);

/// Makes a map of a grid. With an `original`, its layout, terrain and markers carry over, and a
/// cell keeps its terrain unless its wall, its weight or its terrain's name has changed.
WITS_API WitsStatus wits_map_from_grid(const WitsGrid *grid, const WitsMap *original, WitsMap **map,
                                       WitsError *error);

/// Writes for each cell, row by row: 1 if it is sealed off, 2 if a unit of this size cannot use it,
/// and otherwise 0.
WITS_API WitsStatus wits_map_find_unusable(const WitsMap *map, int32_t size, uint8_t *marks,
                                           WitsError *error);

/// Reads a Moving AI `.scen`, which must be for a map of the size of `bounds`. Its cells count from
/// the map's top left. Free the list with `wits_free`.
WITS_API WitsStatus wits_problems_parse(const char *text, size_t length, WitsRect bounds,
                                        WitsProblem **problems, int32_t *count, WitsError *error);

#endif
