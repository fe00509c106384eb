/// The rasteriser: it makes walls, thin walls, weights and terrain of shapes in a game's world.
///
/// Every kind of level reaches a grid through it. A host stamps the level's shapes from the bottom
/// up, and then writes the raster to a grid.
#ifndef WITS_RASTER_H
#define WITS_RASTER_H

#include "wits/layout.h"

/// What a shape does to the cells under it.
typedef enum WitsShapeRole {
    /// Something that bodies collide with. A cell is solid if the shape comes within the agent's
    /// radius of its centre, and a step between open cells is barred if it comes that near to it.
    WITS_SHAPE_WALL,
    /// Gives its weight and its terrain to the cells whose centres it covers.
    WITS_SHAPE_GROUND,
    /// Where agents may be, in a raster that `needs_floor`.
    WITS_SHAPE_FLOOR,
    /// Opens the cells whose centres it covers, and their steps, whatever walls lie under it.
    WITS_SHAPE_BRIDGE,
} WitsShapeRole;

typedef struct WitsShape {
    WitsShapeRole role;
    const WitsPoint *points;
    int32_t point_count;
    /// The points are the corners of a polygon, which may be concave. Otherwise they make a line,
    /// which only a wall can be.
    bool is_filled;
    /// How far a wall reaches beyond its points, in the world. It makes a circle of one point, and
    /// a capsule of two.
    float radius;
    float weight;        ///< Of ground. A negative one leaves the weight that is under it.
    const char *terrain; ///< Of ground. NULL or "" leaves the terrain that is under it.
} WitsShape;

typedef struct WitsRasterSettings {
    WitsLayout layout;
    WitsRect bounds;    ///< The cells to work out, which may be a small part of a grid.
    float agent_radius; ///< In the world. A shape that is exactly this far away does not count.
    /// A cell whose centre is on no floor is solid, and a step that leaves the floor is barred.
    bool needs_floor;
} WitsRasterSettings;

typedef struct WitsRaster WitsRaster;

/// A quarter of a cell's shorter side; less on cells so shaped that a step between two of them
/// passes a third more closely than that.
WITS_API float wits_default_agent_radius(const WitsLayout *layout);

WITS_API WitsStatus wits_raster_create(const WitsRasterSettings *settings, WitsRaster **raster,
                                       WitsError *error);

WITS_API void wits_raster_destroy(WitsRaster *raster);

/// Lays a shape down once for each of the `places`: its points are moved by the place, and then
/// transformed into the world. What lies outside the raster is passed over.
WITS_API WitsStatus wits_raster_stamp(WitsRaster *raster, const WitsShape *shape,
                                      const WitsTransform *transform, const WitsPoint *places,
                                      int32_t place_count, WitsError *error);

/// Writes the raster's cells to a grid with its hexagons. A diagonal step is barred only if nothing
/// else forbids it, so whole tiles make no thin wall and leave jump point search its speed.
///
/// `last` is a grid of the same bounds that nothing else edits, or the grid itself. Only the walls,
/// weights, terrain and steps that differ from those in `last` are written, to both; so what a game
/// has done to the grid stays until the level changes at that very place. `changes` counts them.
WITS_API WitsStatus wits_raster_write(const WitsRaster *raster, WitsGrid *last, WitsGrid *grid,
                                      int64_t *changes, WitsError *error);

/// The smallest rectangle around the cells in which a grid differs from `last`, or that `last` does
/// not have.
WITS_API WitsRect wits_raster_find_edits(const WitsGrid *last, const WitsGrid *grid);

#endif
