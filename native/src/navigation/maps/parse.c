/// Telling the map formats apart, and reading the rows that end both.
#include "navigation/grid/grid.h"
#include "navigation/maps/formats.h"

WitsStatus wits_read_integer(Text word, const char *what, int32_t *integer, WitsError *error) {
    if (!wits_text_to_integer(word, integer))
        return wits_invalid(error, "%s must be a whole number, not '%.*s'", what, TEXT_QUOTE(word));
    return WITS_OK;
}

WitsStatus wits_map_create_for_rows(WitsRect bounds, const Lines *lines, WitsMap **map,
                                    WitsError *error) {
    WITS_TRY(wits_check_bounds(bounds, error));
    // A file that is only a little short gets the better message of the row that is missing.
    if (rect_area(bounds) > 4096 + 2 * lines->rest.length)
        return wits_invalid(error, "the file is too short to hold %d x %d cells", bounds.width,
                            bounds.height);
    return wits_map_create(bounds, map, error);
}

WitsStatus wits_read_rows(Lines *lines, WitsMap *map, WitsError *error) {
    uint8_t terrain_of[256];
    memset(terrain_of, UINT8_MAX, sizeof terrain_of);
    for (int32_t i = 0; i < map->terrain_count; i++)
        terrain_of[(uint8_t)map->terrains[i].symbol] = (uint8_t)i;

    uint8_t *cell = map->cells;
    Text row;
    for (int32_t y = 0; y < map->bounds.height; y++) {
        if (!wits_lines_next_filled(lines, &row))
            return wits_invalid(error, "the file ends after %d of its %d rows", y,
                                map->bounds.height);
        if (row.length != (size_t)map->bounds.width)
            return wits_invalid(error, "this row has %zu cells, but the map is %d wide", row.length,
                                map->bounds.width);
        for (size_t x = 0; x < row.length; x++)
            if ((*cell++ = terrain_of[(uint8_t)row.start[x]]) == UINT8_MAX)
                return wits_invalid(error, "'%c' in column %zu is not a terrain's symbol",
                                    row.start[x], x + 1);
    }
    if (wits_lines_next_filled(lines, &row))
        return wits_invalid(error, "there are more rows than the map's height of %d",
                            map->bounds.height);
    return WITS_OK;
}

WitsStatus wits_map_parse(const char *text, size_t length, WitsMap **map, WitsError *error) {
    *map = NULL;
    Lines lines;
    WITS_TRY(wits_lines_open(&lines, text, length, error));
    Text line;
    if (!wits_lines_next_filled(&lines, &line))
        return wits_invalid(error, "the file is empty");

    Text keyword = wits_take_word(&line);
    WitsStatus status;
    if (wits_text_is(keyword, "wmap"))
        status = wits_read_wmap(line, &lines, map, error);
    else if (wits_text_is(keyword, "type") && wits_text_is(line, "octile"))
        status = wits_read_movingai_map(&lines, map, error);
    else
        status =
            wits_invalid(error, "a map starts with 'wmap 1' or, from Moving AI, 'type octile'");
    return wits_locate(wits_map_keep_if_sound(status, map), error, "line %d", lines.number);
}
