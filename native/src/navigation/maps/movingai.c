/// The `.map` and `.scen` formats of the Moving AI benchmarks (Sturtevant, 2012).
#include "base/memory.h"
#include "navigation/grid/grid.h"
#include "navigation/maps/formats.h"

static const WitsTerrain TERRAINS[] = {
    {"ground", '.', false, 1}, {"ground", 'G', false, 1}, {"swamp", 'S', false, 1},
    {"wall", '@', true, 1},    {"wall", 'O', true, 1},    {"trees", 'T', true, 1},
    {"water", 'W', true, 1},
};

WitsStatus wits_read_movingai_map(Lines *lines, WitsMap **map, WitsError *error) {
    WitsRect bounds = {0, 0, 0, 0};
    for (Text line; wits_lines_next_filled(lines, &line);) {
        Text keyword = wits_take_word(&line);
        if (wits_text_is(keyword, "height")) {
            WITS_TRY(wits_read_integer(line, "the height", &bounds.height, error));
        } else if (wits_text_is(keyword, "width")) {
            WITS_TRY(wits_read_integer(line, "the width", &bounds.width, error));
        } else if (wits_text_is(keyword, "map")) {
            WITS_TRY(wits_map_create_for_rows(bounds, lines, map, error));
            memcpy((*map)->terrains, TERRAINS, sizeof TERRAINS);
            (*map)->terrain_count = WITS_COUNT(TERRAINS);
            return wits_read_rows(lines, *map, error);
        } else {
            return wits_invalid(error, "expected height, width or map, not '%.*s'",
                                TEXT_QUOTE(keyword));
        }
    }
    return wits_invalid(error, "the file ends before the line 'map'");
}

/// bucket map width height start_x start_y goal_x goal_y length
static WitsStatus read_problem(Text line, WitsRect bounds, WitsProblem *problem, WitsError *error) {
    static const char *const names[] = {"the map's width", "the map's height", "the start's x",
                                        "the start's y",   "the goal's x",     "the goal's y"};
    // The map's name may hold spaces, so the columns are counted from the right.
    Text length = wits_take_last_word(&line), words[6];
    for (int32_t i = 5; i >= 0; i--)
        words[i] = wits_take_last_word(&line);
    if (!wits_take_last_word(&line).length || !line.length)
        return wits_invalid(error,
                            "expected 9 columns, parted by tabs or spaces: bucket, map, width, "
                            "height, start x, start y, goal x, goal y and length");
    int32_t values[6];
    for (int32_t i = 0; i < 6; i++)
        WITS_TRY(wits_read_integer(words[i], names[i], &values[i], error));
    if (!wits_text_to_number(length, &problem->stated_cost))
        return wits_invalid(error, "the length must be a number such as 1.5, not '%.*s'",
                            TEXT_QUOTE(length));
    if (values[0] != bounds.width || values[1] != bounds.height)
        return wits_invalid(error, "this problem is for a %d x %d map, but the map is %d x %d",
                            values[0], values[1], bounds.width, bounds.height);
    for (int32_t i = 2; i < 6; i++)
        if (values[i] < -WITS_MAX_GRID_SIDE || values[i] > WITS_MAX_GRID_SIDE)
            return wits_invalid(error, "%s, %d, is past the limit of %d cells a side", names[i],
                                values[i], WITS_MAX_GRID_SIDE);
    problem->start = (WitsCell){bounds.x + values[2], bounds.y + values[3]};
    problem->goal = (WitsCell){bounds.x + values[4], bounds.y + values[5]};
    return WITS_OK;
}

static WitsStatus read_problems(Lines *lines, WitsRect bounds, WitsProblem **problems,
                                int32_t *count, WitsError *error) {
    Text line = {"", 0};
    double version;
    wits_lines_next_filled(lines, &line);
    if (!wits_text_is(wits_take_word(&line), "version") || !wits_text_to_number(line, &version) ||
        version != 1)
        return wits_invalid(error, "a problem list starts with 'version 1'");
    for (int32_t capacity = 0; wits_lines_next_filled(lines, &line); ++*count) {
        if (!WITS_RESERVE(*problems, capacity, *count + 1))
            return wits_no_memory(error);
        WITS_TRY(read_problem(line, bounds, &(*problems)[*count], error));
    }
    return WITS_OK;
}

WitsStatus wits_problems_parse(const char *text, size_t length, WitsRect bounds,
                               WitsProblem **problems, int32_t *count, WitsError *error) {
    *problems = NULL;
    *count = 0;
    Lines lines;
    WITS_TRY(wits_check_bounds(bounds, error));
    WITS_TRY(wits_lines_open(&lines, text, length, error));
    WitsStatus status = read_problems(&lines, bounds, problems, count, error);
    if (status != WITS_OK) {
        free(*problems);
        *problems = NULL;
        *count = 0;
    }
    return wits_locate(status, error, "line %d", WITS_MAX(lines.number, 1));
}
