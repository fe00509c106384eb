/// Reads any bytes as shapes for the rasteriser, with places and sizes that are often wild.
#ifndef WITS_TESTS_FUZZ_SHAPES_H
#define WITS_TESTS_FUZZ_SHAPES_H

#include "calls.h"

static WitsPoint take_point(Tape *tape) {
    float x = take_number(tape) - 1;
    return (WitsPoint){x, take_number(tape) - 1};
}

static WitsTransform take_transform(Tape *tape) {
    WitsTransform transform = wits_default_layout().transform;
    if (take(tape, 3) == 0) {
        transform.x = take_point(tape);
        transform.y = take_point(tape);
        transform.origin = take_point(tape);
    }
    return transform;
}

static void stamp_shape(Tape *tape, WitsRaster *raster) {
    WitsPoint points[6], places[3];
    WitsShape shape = {.points = points, .point_count = take(tape, COUNT(points) + 1)};
    for (int32_t i = 0; i < shape.point_count; i++)
        points[i] = take_point(tape);
    for (int32_t i = 0; i < COUNT(places); i++)
        places[i] = take_point(tape);
    shape.role = (WitsShapeRole)take(tape, 5);
    shape.is_filled = take(tape, 2);
    shape.radius = take(tape, 2) ? 0 : take_number(tape);
    shape.weight = take_number(tape);
    shape.terrain = (const char *[]){NULL, "", "mud", " bad"}[take(tape, 4)];
    WitsTransform transform = take_transform(tape);
    wits_raster_stamp(raster, &shape, &transform, places, take(tape, COUNT(places) + 1), SAID);
}

static bool call_raster(const char *bytes, size_t size) {
    Tape *tape = &(Tape){bytes, size};
    WitsRasterSettings settings = {.layout = wits_default_layout()};
    settings.layout.hexagons = (WitsHexLayout)(take(tape, 2) * take(tape, 11));
    settings.layout.cell_shape = (WitsCellShape)take(tape, 3);
    settings.layout.half_offset_squares = take(tape, 2);
    settings.layout.cell_size[0] = take_number(tape);
    settings.layout.transform = take_transform(tape);
    settings.bounds = (WitsRect){take_integer(tape, 4) / 2, -1, take(tape, 9), take(tape, 9)};
    settings.agent_radius = take(tape, 2) ? take_number(tape) / 8 : 0;
    settings.needs_floor = take(tape, 4) == 0;
    WitsRaster *raster;
    if (wits_raster_create(&settings, &raster, SAID) != WITS_OK)
        return false;
    for (int32_t shapes = 0; shapes < 12 && tape->left; shapes++)
        stamp_shape(tape, raster);
    WitsGrid *grids[2];
    int64_t changes;
    for (int32_t i = 0; i < COUNT(grids); i++) {
        grids[i] = scattered_grid(NULL, (WitsRect){0, 0, 6, 6}, 0);
        OK(wits_grid_set_hexagons(grids[i], settings.layout.hexagons, NULL));
    }
    OK(wits_raster_write(raster, grids[0], grids[1], &changes, NULL));
    CHECK(wits_raster_find_edits(grids[0], grids[1]).width == 0);
    OK(wits_raster_write(raster, grids[0], grids[1], &changes, NULL));
    CHECK(changes == 0);
    wits_layout_cell_at(&settings.layout, grids[0], take_point(tape));
    wits_default_agent_radius(&settings.layout);
    wits_grid_destroy(grids[0]);
    wits_grid_destroy(grids[1]);
    wits_raster_destroy(raster);
    return true;
}

#endif
