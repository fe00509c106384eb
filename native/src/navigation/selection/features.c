/// What a selector sees: a picture of the map, and numbers that describe one request.
#include <math.h>

#include "navigation/grid/bit_lines.h"
#include "navigation/search/search.h"
#include "wits/selector.h"

// clang-format off
#define REQUEST_FEATURES(F) \
    F(budget) F(in_fog) F(sight) F(distance) F(distance_share) F(slant) F(map_side) F(map_aspect) F(can_jump) \
    F(weighted_share) F(lightest_weight) F(line_is_clear) F(line_walls) F(line_crossings) \
    F(first_wall) F(last_wall) F(line_weight) F(start_walls) F(goal_walls) F(start_area_walls) \
    F(goal_area_walls) F(middle_area_walls)
// clang-format on

#define FIELD(name) float name;
#define NAME(name) " " #name

typedef struct Features {
    REQUEST_FEATURES(FIELD)
} Features;

_Static_assert(sizeof(Features) == WITS_REQUEST_FEATURES * sizeof(float), "count the features");

enum {
    LINE_SAMPLES = 96,
    NEAR_RADIUS = 3,
    AREA_RADIUS = 16,
    AREA_ROWS = 8,
};

const char *wits_selector_schema(void) {
    return "image 64: walls edges weights; request:" REQUEST_FEATURES(NAME);
}

/// The cells, from `*first` to `*last`, that a pixel covers along a side; always at least one.
static void pixel_span(int32_t pixel, int32_t side, int32_t *first, int32_t *last) {
    *first = 1 + pixel * side / WITS_MAP_IMAGE_SIDE;
    *last = WITS_MAX((pixel + 1) * side / WITS_MAP_IMAGE_SIDE, *first);
}

/// Counts open cells beside a corner of a wall: where jump point search stops, and A* must decide.
static int32_t count_edges(const BitLines *rows, int32_t y, int32_t first, int32_t last) {
    int32_t count = 0;
    for (int32_t word = first >> 6; word <= last >> 6; word++) {
        int32_t at = y * rows->stride + word;
        count += wits_bit_count(rows->open[at] & (rows->stops[0][at] | rows->stops[1][at]) &
                                word_span(word, first, last));
    }
    return count;
}

/// Maps weights to 0 to 1, with 1 in the middle.
static double squash_weight(double weight) {
    return 1 - 1 / (1 + weight);
}

void wits_map_image(const WitsGrid *grid, float *image) {
    wits_grid_update_stops(grid);
    enum {
        PIXELS = WITS_MAP_IMAGE_SIDE * WITS_MAP_IMAGE_SIDE
    };
    memset(image, 0, WITS_MAP_IMAGE_CHANNELS * PIXELS * sizeof *image);
    for (int32_t pixel = 0; pixel < PIXELS && rect_area(grid->bounds); pixel++) {
        int32_t left, right, top, bottom, open = 0, edges = 0;
        pixel_span(pixel % WITS_MAP_IMAGE_SIDE, grid->bounds.width, &left, &right);
        pixel_span(pixel / WITS_MAP_IMAGE_SIDE, grid->bounds.height, &top, &bottom);
        for (int32_t y = top; y <= bottom; y++) {
            open += wits_lines_count_open(&grid->rows, y, left, right);
            edges += count_edges(&grid->rows, y, left, right);
        }
        float area = (float)((right - left + 1) * (bottom - top + 1));
        PackedCell centre = pack_cell((left + right) / 2, (top + bottom) / 2);
        image[pixel] = 1 - (float)open / area;
        image[PIXELS + pixel] = sqrtf((float)edges / area);
        image[2 * PIXELS + pixel] = (float)squash_weight(grid_weight(grid, centre));
    }
}

/// The share of walls in a square around a cell, judged from a few of its rows.
static float walls_around(const WitsGrid *grid, PackedCell packed, int32_t radius) {
    int32_t left = WITS_MAX(packed_x(packed) - radius, 1),
            top = WITS_MAX(packed_y(packed) - radius, 1);
    int32_t right = WITS_MIN(packed_x(packed) + radius, grid->bounds.width);
    int32_t bottom = WITS_MIN(packed_y(packed) + radius, grid->bounds.height);
    int32_t open = 0, cells = 0;
    for (int32_t y = top; y <= bottom; y += 1 + 2 * radius / AREA_ROWS) {
        open += wits_lines_count_open(&grid->rows, y, left, right);
        cells += right - left + 1;
    }
    return 1 - (float)open / (float)cells;
}

/// Samples the straight line from the start to the goal.
static void describe_line(const WitsGrid *grid, PackedCell start, PackedCell goal,
                          Features *features) {
    int32_t dx = packed_x(goal) - packed_x(start), dy = packed_y(goal) - packed_y(start);
    int32_t samples = WITS_MIN(WITS_MAX(WITS_MAX(abs(dx), abs(dy)), 1), LINE_SAMPLES);
    // Positions have 16 binary places and start in the middle of the cell.
    int32_t x = packed_x(start) * 65536 + 32768, step_x = dx * 65536 / samples;
    int32_t y = packed_y(start) * 65536 + 32768, step_y = dy * 65536 / samples;
    int32_t walls = 0, crossings = 0, first_wall = samples, last_wall = 0;
    double weights = 0;
    bool was_open = true;
    for (int32_t i = 1; i <= samples; i++) {
        PackedCell packed = pack_cell((x += step_x) >> 16, (y += step_y) >> 16);
        bool open = grid_is_open(grid, packed);
        walls += !open;
        crossings += was_open && !open;
        first_wall = open ? first_wall : WITS_MIN(first_wall, i);
        last_wall = open ? last_wall : i;
        weights += grid->weighted_cells ? squash_weight(grid_weight(grid, packed)) : 0.5;
        was_open = open;
    }
    features->line_is_clear = !walls;
    features->line_walls = (float)walls / (float)samples;
    features->line_crossings = wits_log_scale(crossings) / 4;
    features->first_wall = (float)first_wall / (float)samples;
    features->last_wall = (float)last_wall / (float)samples;
    features->line_weight = (float)(weights / samples);
}

static Features describe(const WitsGrid *grid, const WitsRequest *request) {
    Features features = {0};
    if (!rect_contains(grid->bounds, request->start) || !rect_contains(grid->bounds, request->goal))
        return features;
    PackedCell start = grid_pack(grid, request->start), goal = grid_pack(grid, request->goal);
    int32_t dx = abs(packed_x(goal) - packed_x(start)), dy = abs(packed_y(goal) - packed_y(start));
    int32_t width = grid->bounds.width, height = grid->bounds.height;
    double distance = grid_distance(grid, dx, dy), area = (double)rect_area(grid->bounds);

    features.budget = wits_log_scale(WITS_MAX(request->work_per_move, 0)) / 8;
    features.in_fog = request->sight > 0;
    features.sight = wits_log_scale(wits_clamp(request->sight, 0, WITS_MAX_SIGHT)) / 4;
    features.distance = wits_log_scale(distance) / 8;
    features.distance_share = (float)(distance / grid_distance(grid, width, height));
    features.slant = (float)WITS_MIN(dx, dy) / (float)WITS_MAX(WITS_MAX(dx, dy), 1);
    features.map_side = wits_log_scale(sqrt(area)) / 8;
    features.map_aspect = (float)WITS_MIN(width, height) / (float)WITS_MAX(width, height);
    features.can_jump = grid_can_jump(grid);
    features.weighted_share = (float)(grid->weighted_cells / area);
    features.lightest_weight = grid->lightest;
    describe_line(grid, start, goal, &features);
    features.start_walls = walls_around(grid, start, NEAR_RADIUS);
    features.goal_walls = walls_around(grid, goal, NEAR_RADIUS);
    features.start_area_walls = walls_around(grid, start, AREA_RADIUS);
    features.goal_area_walls = walls_around(grid, goal, AREA_RADIUS);
    PackedCell middle =
        pack_cell((packed_x(start) + packed_x(goal)) / 2, (packed_y(start) + packed_y(goal)) / 2);
    features.middle_area_walls = walls_around(grid, middle, 1 + WITS_MAX(dx, dy) / 2);
    return features;
}

void wits_request_features(const WitsGrid *grid, const WitsRequest *requests, int32_t count,
                           float *features) {
    for (int32_t i = 0; i < count; i++, features += WITS_REQUEST_FEATURES) {
        Features described = describe(grid, &requests[i]);
        memcpy(features, &described, sizeof described);
    }
}
