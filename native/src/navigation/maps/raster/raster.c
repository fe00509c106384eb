/// Making a raster, and stamping shapes on it.
#include "navigation/maps/raster/raster.h"

#include "base/error.h"
#include "base/memory.h"
#include "navigation/grid/editing.h"

enum {
    /// The most points in the box of a shape whose marks are kept for its next place.
    STENCIL_POINTS = 256,
};

/// Lengths that differ by less than this share of a cell count as equal. It is well above the
/// rounding of the floats that positions come in.
#define TOLERANCE 0x1p-11

static double shorter_side(const WitsLayout *layout) {
    return fmin(fabs((double)layout->cell_size[0]) * vector_length(vector_of(layout->transform.x)),
                fabs((double)layout->cell_size[1]) * vector_length(vector_of(layout->transform.y)));
}

float wits_default_agent_radius(const WitsLayout *layout) {
    WitsTransform to_world = wits_layout_transform(layout);
    WitsPoint corners[WITS_MAX_CORNERS];
    double radius = shorter_side(layout) / 4;
    // Hexagons have a third kind of step, but the corners lie as near to it as to one of these.
    const Segment steps[] = {{{0, 0}, vector_of(to_world.x)}, {{0, 0}, vector_of(to_world.y)}};
    for (int32_t left = wits_layout_corners(layout, corners); left--;)
        for (int32_t i = 0; i < WITS_COUNT(steps); i++)
            radius =
                fmin(radius, sqrt(squared_distance_to_segment(vector_of(corners[left]), steps[i])));
    return (float)radius;
}

static WitsStatus prepare(WitsRaster *raster, WitsError *error) {
    WITS_TRY(wits_grid_create((WitsRect){0, 0, 0, 0}, &raster->lattice, error));
    WITS_TRY(wits_grid_set_hexagons(raster->lattice, raster->settings.layout.hexagons, error));
    size_t count = rect_area(raster->area);
    if (!(raster->cells = wits_allocate(count, sizeof *raster->cells)) ||
        (raster->settings.needs_floor &&
         !(raster->floor_samples = wits_allocate(count, sizeof *raster->floor_samples))))
        return wits_no_memory(error);
    for (size_t i = 0; i < count; i++)
        raster->cells[i].weight = 1;
    return WITS_OK;
}

static WitsStatus check_radius(const char *name, float radius, WitsError *error) {
    return radius >= 0 && isfinite(radius)
               ? WITS_OK
               : wits_invalid(error, "%s must be 0 or more, not %g", name, (double)radius);
}

WitsStatus wits_raster_create(const WitsRasterSettings *settings, WitsRaster **raster,
                              WitsError *error) {
    WitsRect bounds = settings->bounds;
    *raster = NULL;
    WITS_TRY(wits_check_layout(&settings->layout, error));
    WITS_TRY(wits_check_bounds(bounds, error));
    WITS_TRY(check_radius("the agent's radius", settings->agent_radius, error));
    if (!(*raster = wits_allocate(1, sizeof **raster)))
        return wits_no_memory(error);
    **raster =
        (WitsRaster){.settings = *settings,
                     .to_world = wits_layout_transform(&settings->layout),
                     .area = {bounds.x - 1, bounds.y - 1, bounds.width + 2, bounds.height + 2}};
    WitsStatus status = prepare(*raster, error);
    if (status != WITS_OK) {
        wits_raster_destroy(*raster);
        *raster = NULL;
    }
    return status;
}

void wits_raster_destroy(WitsRaster *raster) {
    if (raster) {
        wits_grid_destroy(raster->lattice);
        free(raster->cells);
        free(raster->floor_samples);
    }
    free(raster);
}

/// The marks of a shape, relative to the point nearest to its place. The tiles of a layer nearly
/// always lie alike on their cells, so a shape is traced once for all of them.
typedef struct Stencil {
    Vector phase; ///< From that point to the place.
    WitsRect box;
    Mark marks[STENCIL_POINTS];
    int32_t count;
} Stencil;

/// One call's work.
typedef struct Stamp {
    WitsRaster *raster;
    const WitsShape *shape;
    uint8_t terrain;
    Vector *offsets; ///< Of the shape's points from its place, in a grid's points.
    Outline outline;
    WitsRect reached; ///< The points whose marks can change the raster.
    Stencil stencil;
} Stamp;

/// NULL outside the raster.
static RasterCell *cell_at_point(const WitsRaster *raster, WitsCell point) {
    WitsCell cell = grid_cell_of_axial(raster->lattice, point);
    return rect_contains(raster->area, cell) ? &raster->cells[raster_index(raster, cell)] : NULL;
}

/// Clears a cell, its steps, and the diagonal steps that pass its corners.
static void lay_bridge(WitsRaster *raster, WitsCell point) {
    static const struct {
        Direction side;
        uint8_t steps;
    } around[] = {{EAST, 1 << SOUTH_WEST},
                  {WEST, 1 << EAST | 1 << SOUTH_EAST},
                  {NORTH_WEST, 1 << SOUTH_EAST},
                  {NORTH, 1 << SOUTH_EAST | 1 << SOUTH | 1 << SOUTH_WEST},
                  {NORTH_EAST, 1 << SOUTH_WEST}};
    RasterCell *cell = cell_at_point(raster, point);
    if (cell)
        cell->walls = 0;
    for (int32_t i = 0; i < WITS_COUNT(around); i++)
        if ((cell = cell_at_point(raster, cell_step(point, around[i].side))))
            cell->walls &= (uint8_t)~around[i].steps;
}

static void apply_mark(void *context, Mark mark) {
    const Stamp *stamp = context;
    WitsRaster *raster = stamp->raster;
    RasterCell *cell = cell_at_point(raster, mark.point);
    WitsShapeRole role = stamp->shape->role;
    if (role == WITS_SHAPE_BRIDGE) {
        lay_bridge(raster, mark.point);
    } else if (cell && role == WITS_SHAPE_WALL) {
        cell->walls |= (uint8_t)mark.touches;
    } else if (cell && role == WITS_SHAPE_FLOOR) {
        cell->has_floor |= mark.touches;
        raster->floor_samples[cell - raster->cells] |= mark.samples;
    } else if (cell) {
        cell->weight = stamp->shape->weight < 0 ? cell->weight : stamp->shape->weight;
        cell->terrain = stamp->terrain ? stamp->terrain : cell->terrain;
    }
}

static void add_to_stencil(void *context, Mark mark) {
    Stencil *stencil = context;
    WitsRect box = stencil->box;
    Mark *sum = &stencil->marks[(mark.point.y - box.y) * box.width + mark.point.x - box.x];
    *sum = (Mark){mark.point, sum->touches | mark.touches, sum->samples | mark.samples};
}

/// Puts the outline at a place, and returns its box.
static WitsRect move_outline(Stamp *stamp, Vector place) {
    for (int32_t i = 0; i < stamp->outline.count; i++)
        stamp->outline.corners[i] = vector_sum(stamp->offsets[i], place);
    return wits_outline_box(stamp->raster, &stamp->outline);
}

/// False if the shape is too large for one.
static bool cut_stencil(Stamp *stamp, Vector phase) {
    Stencil *stencil = &stamp->stencil;
    if (fabs(phase.x - stencil->phase.x) + fabs(phase.y - stencil->phase.y) < TOLERANCE / 4)
        return true;
    WitsRect box = move_outline(stamp, phase);
    if (rect_area(box) > STENCIL_POINTS)
        return false;
    stencil->phase = phase;
    stencil->box = box;
    stencil->count = 0;
    memset(stencil->marks, 0, rect_area(box) * sizeof(Mark));
    wits_trace(stamp->raster, &stamp->outline, box, add_to_stencil, stencil);
    for (const Mark *mark = stencil->marks; mark < stencil->marks + rect_area(box); mark++)
        if (mark->touches || mark->samples)
            stencil->marks[stencil->count++] = *mark;
    return true;
}

static void stamp_at(Stamp *stamp, Vector place) {
    Vector nearest = {floor(place.x + 0.5 + TOLERANCE), floor(place.y + 0.5 + TOLERANCE)};
    bool is_near = fmax(fabs(nearest.x), fabs(nearest.y)) <= MAX_COORDINATE / 16;
    if (!is_near || !cut_stencil(stamp, vector_between(nearest, place))) {
        WitsRect box = wits_rect_overlap(move_outline(stamp, place), stamp->reached);
        wits_trace(stamp->raster, &stamp->outline, box, apply_mark, stamp);
        return;
    }
    for (int32_t i = 0; i < stamp->stencil.count; i++) {
        Mark mark = stamp->stencil.marks[i];
        mark.point.x += (int32_t)nearest.x;
        mark.point.y += (int32_t)nearest.y;
        if (rect_contains(stamp->reached, mark.point))
            apply_mark(stamp, mark);
    }
}

/// The points of the raster's area and of the cells around it, from where a bridge reaches in.
static WitsRect find_reached(const WitsRaster *raster) {
    WitsRect area = raster->area;
    WitsCell low = {INT32_MAX, INT32_MAX}, high = {INT32_MIN, INT32_MIN};
    for (int32_t corner = 0; corner < 4; corner++) {
        WitsCell point =
            grid_axial(raster->lattice, (WitsCell){area.x + (corner & 1) * (area.width - 1),
                                                   area.y + (corner >> 1) * (area.height - 1)});
        low = (WitsCell){WITS_MIN(low.x, point.x), WITS_MIN(low.y, point.y)};
        high = (WitsCell){WITS_MAX(high.x, point.x), WITS_MAX(high.y, point.y)};
    }
    return (WitsRect){low.x - 1, low.y - 1, high.x - low.x + 3, high.y - low.y + 3};
}

static bool are_finite(const WitsPoint *points, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (!isfinite(points[i].x) || !isfinite(points[i].y))
            return false;
    return true;
}

static WitsStatus check_shape(const WitsShape *shape, WitsError *error) {
    if ((uint32_t)shape->role > WITS_SHAPE_BRIDGE)
        return wits_invalid(error, "%d is not a shape's role", (int)shape->role);
    WITS_TRY(check_radius("a shape's radius", shape->radius, error));
    return shape->weight < 0 ? WITS_OK : wits_check_weight(shape->weight, error);
}

/// A wall that is exactly the agent's radius away does not count, but with no radius, one that
/// touches does.
static double reach_of(const WitsRaster *raster, const WitsShape *shape) {
    double tolerance = TOLERANCE * shorter_side(&raster->settings.layout);
    double reach = (double)shape->radius + (double)raster->settings.agent_radius;
    return shape->role == WITS_SHAPE_WALL ? fmax(reach - tolerance, tolerance) : 0;
}

WitsStatus wits_raster_stamp(WitsRaster *raster, const WitsShape *shape,
                             const WitsTransform *transform, const WitsPoint *places,
                             int32_t place_count, WitsError *error) {
    int32_t count = shape->point_count;
    Stamp stamp = {.raster = raster, .shape = shape, .stencil.phase = {INFINITY, INFINITY}};
    WITS_TRY(check_shape(shape, error));
    if (!transform_is_finite(transform) || !are_finite(shape->points, count) ||
        !are_finite(places, place_count))
        return wits_invalid(error, "a shape's position and size must be finite");
    WITS_TRY(wits_grid_number_terrain(raster->lattice, shape->terrain ? shape->terrain : "",
                                      &stamp.terrain, error));
    if (count <= 0 || (shape->role == WITS_SHAPE_FLOOR && !raster->settings.needs_floor))
        return WITS_OK;
    if (!(stamp.offsets = wits_allocate((size_t)count, 2 * sizeof(Vector) + sizeof(double))))
        return wits_no_memory(error);
    stamp.reached = find_reached(raster);
    stamp.outline = (Outline){.role = shape->role,
                              .corners = stamp.offsets + count,
                              .count = count,
                              .is_filled = shape->is_filled,
                              .reach = reach_of(raster, shape),
                              .crossings = (double *)(stamp.offsets + 2 * (size_t)count)};
    for (int32_t i = 0; i < count; i++)
        stamp.offsets[i] = untransform_offset(
            &raster->to_world, transform_offset(transform, vector_of(shape->points[i])));
    for (int32_t i = 0; i < place_count; i++)
        stamp_at(&stamp, untransform_position(&raster->to_world,
                                              transform_position(transform, vector_of(places[i]))));
    free(stamp.offsets);
    return WITS_OK;
}
