/// Finding the cells and the steps that one shape touches. The inside is filled row by row and each
/// edge is followed along its length, so the work grows with a shape's area, not with its corners.
#include "navigation/maps/raster/raster.h"

/// Moves samples off the edges that shapes share, so that one of two neighbours always has them.
static const Vector NUDGE = {0x1.7p-11, 0x1.3p-12};

typedef struct Tracer {
    const WitsRaster *raster;
    const Outline *outline;
    WitsRect box;
    MarkSink sink;
    void *context;
} Tracer;

/// The whole numbers from `low` to `high` that lie among the `count` from `first` on.
typedef struct Span {
    int32_t first, last;
} Span;

static Span span_within(double low, double high, int32_t first, int32_t count) {
    return (Span){(int32_t)wits_clamp(ceil(low), first, first + count),
                  (int32_t)wits_clamp(floor(high), first - 1, first + count - 1)};
}

/// How far, in points, the cells that a shape can mark lie from it.
static Vector margin_of(const WitsRaster *raster, const Outline *outline) {
    const WitsTransform *to_world = &raster->to_world;
    double scale = outline->reach / fabs(transform_area(to_world));
    return (Vector){1 + scale * vector_length(vector_of(to_world->y)),
                    1 + scale * vector_length(vector_of(to_world->x))};
}

WitsRect wits_outline_box(const WitsRaster *raster, const Outline *outline) {
    Vector low = outline->corners[0], high = low, margin = margin_of(raster, outline);
    for (const Vector *corner = outline->corners; corner < outline->corners + outline->count;
         corner++) {
        low = (Vector){fmin(low.x, corner->x), fmin(low.y, corner->y)};
        high = (Vector){fmax(high.x, corner->x), fmax(high.y, corner->y)};
    }
    int32_t limit = MAX_COORDINATE + WITS_MAX_GRID_SIDE;
    Span across = span_within(low.x - margin.x, high.x + margin.x, -limit, 2 * limit);
    Span down = span_within(low.y - margin.y, high.y + margin.y, -limit, 2 * limit);
    return (WitsRect){across.first, down.first, across.last - across.first + 1,
                      down.last - down.first + 1};
}

/// From its upper end to its lower, so that two shapes compute an edge that they share alike.
static Segment edge_of(const Outline *outline, int32_t index) {
    Vector a = outline->corners[index], b = outline->corners[(index + 1) % outline->count];
    return a.y <= b.y ? (Segment){a, b} : (Segment){b, a};
}

/// Where an edge that is not level meets a row, or its end that is nearest to the row.
static double edge_x_at(Segment edge, double y) {
    double share = wits_clamp((y - edge.from.y) / (edge.to.y - edge.from.y), 0, 1);
    return edge.from.x + share * (edge.to.x - edge.from.x);
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/// Gives `mark` to each point that lies in the polygon once it is moved by `offset`.
static void fill(const Tracer *tracer, Vector offset, Mark mark) {
    const Outline *outline = tracer->outline;
    WitsRect box = tracer->box;
    offset = vector_sum(offset, NUDGE);
    for (mark.point.y = box.y; mark.point.y < box.y + box.height; mark.point.y++) {
        double y = mark.point.y + offset.y;
        size_t count = 0;
        for (int32_t i = 0; i < outline->count; i++) {
            Segment edge = edge_of(outline, i);
            if (edge.from.y <= y && y < edge.to.y)
                outline->crossings[count++] = edge_x_at(edge, y) - offset.x;
        }
        if (count)
            qsort(outline->crossings, count, sizeof(double), compare_numbers);
        for (size_t i = 0; i + 1 < count; i += 2) {
            Span span =
                span_within(outline->crossings[i], outline->crossings[i + 1], box.x, box.width);
            for (mark.point.x = span.first; mark.point.x <= span.last; mark.point.x++)
                tracer->sink(tracer->context, mark);
        }
    }
}

static Vector step_offset(Direction step) {
    return (Vector){DIRECTION_X[step], DIRECTION_Y[step]};
}

static void fill_samples(const Tracer *tracer) {
    for (int32_t bit = 0; bit < FORWARD_STEPS * STEP_SAMPLES; bit++) {
        double share = (bit % STEP_SAMPLES + 0.5) / STEP_SAMPLES;
        fill(tracer, vector_scaled(step_offset((Direction)(bit / STEP_SAMPLES)), share),
             (Mark){.samples = (uint64_t)1 << bit});
    }
}

/// Distances are those of the world, since cells need not be square.
static uint32_t touches_at(const Tracer *tracer, Segment edge, WitsCell point) {
    const WitsTransform *to_world = &tracer->raster->to_world;
    Vector centre = {point.x, point.y};
    Segment near = {transform_offset(to_world, vector_between(centre, edge.from)),
                    transform_offset(to_world, vector_between(centre, edge.to))};
    double limit = tracer->outline->reach * tracer->outline->reach;
    if (squared_distance_to_segment((Vector){0, 0}, near) < limit)
        return TOUCHES_CENTRE | TOUCHES_STEPS;
    uint32_t touches = 0;
    for (Direction step = 0; step < (Direction)FORWARD_STEPS; step++) {
        Segment way = {{0, 0}, transform_offset(to_world, step_offset(step))};
        touches |= (uint32_t)(squared_distance_between(way, near) < limit) << step;
    }
    return touches;
}

static void follow_edge(const Tracer *tracer, Segment edge) {
    WitsRect box = tracer->box;
    Vector margin = margin_of(tracer->raster, tracer->outline);
    Span rows = span_within(edge.from.y - margin.y, edge.to.y + margin.y, box.y, box.height);
    for (int32_t y = rows.first; y <= rows.last; y++) {
        bool is_level = edge.from.y == edge.to.y;
        double a = is_level ? edge.from.x : edge_x_at(edge, y - margin.y);
        double b = is_level ? edge.to.x : edge_x_at(edge, y + margin.y);
        Span span = span_within(fmin(a, b) - margin.x, fmax(a, b) + margin.x, box.x, box.width);
        for (int32_t x = span.first; x <= span.last; x++) {
            Mark mark = {.point = {x, y}, .touches = touches_at(tracer, edge, (WitsCell){x, y})};
            if (mark.touches)
                tracer->sink(tracer->context, mark);
        }
    }
}

void wits_trace(const WitsRaster *raster, const Outline *outline, WitsRect box, MarkSink sink,
                void *context) {
    // A shape that lies out of range to one side has no columns, but may have a billion rows.
    if (box.width <= 0)
        return;
    Tracer tracer = {raster, outline, box, sink, context};
    if (outline->is_filled)
        fill(&tracer, (Vector){0, 0}, (Mark){.touches = TOUCHES_CENTRE});
    if (outline->is_filled && outline->role == WITS_SHAPE_FLOOR)
        fill_samples(&tracer);
    int32_t edge_count = outline->is_filled ? outline->count : WITS_MAX(outline->count - 1, 1);
    for (int32_t i = 0; i < edge_count && outline->role == WITS_SHAPE_WALL; i++)
        follow_edge(&tracer, edge_of(outline, i));
}
