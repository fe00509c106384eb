/// A raster's state, shared by the code that traces shapes, stamps them and writes the result.
///
/// It works in a grid's points, where every cell has its neighbours at the same offsets, hexagons
/// too. A step and its reverse are one thing here, and belong to the cell that comes first.
#ifndef WITS_SRC_NAVIGATION_MAPS_RASTER_RASTER_H
#define WITS_SRC_NAVIGATION_MAPS_RASTER_RASTER_H

#include "navigation/grid/grid.h"
#include "navigation/maps/geometry.h"
#include "wits/raster.h"

enum {
    /// The directions of a cell's own steps are those from EAST to below this.
    FORWARD_STEPS = 4,
    /// A step is on the floor if this many evenly spaced samples of it are.
    STEP_SAMPLES = 16,
};

/// What a shape touches at one point: a bit for each forward step, and one for the centre.
enum {
    TOUCHES_STEPS = (1 << FORWARD_STEPS) - 1,
    TOUCHES_CENTRE = 1 << FORWARD_STEPS,
};

typedef struct Mark {
    WitsCell point;
    uint32_t touches;
    uint64_t samples; ///< Of a floor: STEP_SAMPLES bits for each forward step.
} Mark;

/// A shape at one place, in points.
typedef struct Outline {
    WitsShapeRole role;
    Vector *corners;
    int32_t count;
    bool is_filled;
    double reach;      ///< Of a wall, in the world: its own radius and the agent's.
    double *crossings; ///< Room for `count` numbers.
} Outline;

/// Takes the marks of a shape. A point may get several.
typedef void (*MarkSink)(void *context, Mark mark);

typedef struct RasterCell {
    float weight;
    uint8_t terrain; ///< The number of its name in the raster's `lattice`.
    uint8_t walls;   ///< What they touch.
    bool has_floor;
} RasterCell;

struct WitsRaster {
    WitsRasterSettings settings;
    WitsTransform to_world;  ///< From points.
    WitsGrid *lattice;       ///< It has no cells, only the hexagons and the names of terrain.
    WitsRect area;           ///< The bounds with a margin of one cell, on which their steps depend.
    RasterCell *cells;       ///< Of the area, row by row.
    uint64_t *floor_samples; ///< Likewise, or NULL if it needs no floor.
};

/// The place of a cell of the area in the raster's arrays.
static inline size_t raster_index(const WitsRaster *raster, WitsCell cell) {
    return (size_t)(cell.y - raster->area.y) * (size_t)raster->area.width +
           (size_t)(cell.x - raster->area.x);
}

// tracing.c

/// A rectangle of points that holds every mark of an outline, cut to the limits of a grid's cells.
WitsRect wits_outline_box(const WitsRaster *raster, const Outline *outline);

/// Gives the sink the outline's marks at the points of `box`.
void wits_trace(const WitsRaster *raster, const Outline *outline, WitsRect box, MarkSink sink,
                void *context);

#endif
