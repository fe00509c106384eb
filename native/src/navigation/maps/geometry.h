/// Plane geometry, in doubles.
#ifndef WITS_SRC_NAVIGATION_MAPS_GEOMETRY_H
#define WITS_SRC_NAVIGATION_MAPS_GEOMETRY_H

#include <math.h>

#include "base/numbers.h"
#include "wits/layout.h"

typedef struct Vector {
    double x, y;
} Vector;

typedef struct Segment {
    Vector from, to;
} Segment;

static inline Vector vector_of(WitsPoint point) {
    return (Vector){(double)point.x, (double)point.y};
}

static inline WitsPoint point_of(Vector vector) {
    return (WitsPoint){(float)vector.x, (float)vector.y};
}

static inline Vector vector_sum(Vector a, Vector b) {
    return (Vector){a.x + b.x, a.y + b.y};
}

static inline Vector vector_between(Vector from, Vector to) {
    return (Vector){to.x - from.x, to.y - from.y};
}

static inline Vector vector_scaled(Vector vector, double factor) {
    return (Vector){vector.x * factor, vector.y * factor};
}

static inline double dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y;
}

static inline double cross(Vector a, Vector b) {
    return a.x * b.y - a.y * b.x;
}

static inline double vector_length(Vector vector) {
    return sqrt(dot(vector, vector));
}

static inline double transform_area(const WitsTransform *transform) {
    return cross(vector_of(transform->x), vector_of(transform->y));
}

/// Transforms a direction or an offset, which the origin does not move.
static inline Vector transform_offset(const WitsTransform *transform, Vector offset) {
    return vector_sum(vector_scaled(vector_of(transform->x), offset.x),
                      vector_scaled(vector_of(transform->y), offset.y));
}

static inline Vector transform_position(const WitsTransform *transform, Vector position) {
    return vector_sum(vector_of(transform->origin), transform_offset(transform, position));
}

static inline Vector untransform_offset(const WitsTransform *transform, Vector offset) {
    double area = transform_area(transform);
    return (Vector){cross(offset, vector_of(transform->y)) / area,
                    cross(vector_of(transform->x), offset) / area};
}

static inline Vector untransform_position(const WitsTransform *transform, Vector position) {
    return untransform_offset(transform, vector_between(vector_of(transform->origin), position));
}

static inline bool transform_is_finite(const WitsTransform *transform) {
    Vector origin = vector_of(transform->origin);
    return isfinite(transform_area(transform)) && isfinite(origin.x) && isfinite(origin.y);
}

static inline double squared_distance_to_segment(Vector point, Segment segment) {
    Vector along = vector_between(segment.from, segment.to);
    Vector offset = vector_between(segment.from, point);
    double squared = dot(along, along);
    double share = squared > 0 ? wits_clamp(dot(offset, along) / squared, 0, 1) : 0;
    Vector rest = vector_between(vector_scaled(along, share), offset);
    return dot(rest, rest);
}

/// Whether the ends of `b` lie on different sides of the line through `a`.
static inline bool segment_parts(Segment a, Segment b) {
    Vector along = vector_between(a.from, a.to);
    return cross(along, vector_between(a.from, b.from)) *
               cross(along, vector_between(a.from, b.to)) <
           0;
}

static inline double squared_distance_between(Segment a, Segment b) {
    if (segment_parts(a, b) && segment_parts(b, a))
        return 0;
    return fmin(fmin(squared_distance_to_segment(a.from, b), squared_distance_to_segment(a.to, b)),
                fmin(squared_distance_to_segment(b.from, a), squared_distance_to_segment(b.to, a)));
}

#endif
