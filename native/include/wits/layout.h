/// Where a grid's cells lie in a game's world, and how the game walks them.
#ifndef WITS_LAYOUT_H
#define WITS_LAYOUT_H

#include "wits/grid.h"

enum {
    WITS_MAX_CORNERS = 6
};

/// Takes (a, b) to `origin + a * x + b * y`, as Godot's `Transform2D` does.
typedef struct WitsTransform {
    WitsPoint x, y, origin;
} WitsTransform;

/// The values are those of Godot's `AStarGrid2D.CellShape`.
typedef enum WitsCellShape {
    WITS_CELL_SQUARE,
    WITS_CELL_ISOMETRIC_RIGHT,
    WITS_CELL_ISOMETRIC_DOWN,
} WitsCellShape;

/// Start from `wits_default_layout`.
typedef struct WitsLayout {
    WitsDiagonalMode diagonal_mode;
    WitsMetric metric;
    WitsCellShape cell_shape;
    float cell_size[2], offset[2];
    WitsHexLayout hexagons; ///< Unless it is NONE, it takes the place of `cell_shape`.
    /// The cells have the centres and the neighbours of hexagons, but are rectangles, like bricks.
    bool half_offset_squares;
    WitsTransform transform; ///< Turns, mirrors or skews all of the above.
    bool jumping;            ///< Godot's `jumping_enabled`. The library only keeps it.
} WitsLayout;

/// Squares of size 1, and steps that cut no corners.
WITS_API WitsLayout wits_default_layout(void);

WITS_API WitsStatus wits_check_layout(const WitsLayout *layout, WitsError *error);

/// From a grid's points to positions in the world.
WITS_API WitsTransform wits_layout_transform(const WitsLayout *layout);

/// The cell that a position lies in, on a grid with the layout's hexagons. NaN gives a cell outside
/// every grid.
WITS_API WitsCell wits_layout_cell_at(const WitsLayout *layout, const WitsGrid *grid,
                                      WitsPoint position);

/// Writes x and y of the grid's point for a position. It lies in the cell that the call above
/// gives.
WITS_API void wits_layout_point_at(const WitsLayout *layout, const WitsGrid *grid,
                                   WitsPoint position, double *point);

/// How far a position can be from the middle of a straight run of cells, and stay inside them.
WITS_API double wits_layout_half_lane(const WitsLayout *layout);

/// Lists the corners of a cell, as offsets in the world from its centre, and returns their number.
WITS_API int32_t wits_layout_corners(const WitsLayout *layout, WitsPoint *corners);

#endif
