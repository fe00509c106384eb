/// The `.wmap` format; docs/formats.md describes it.
#include <stdio.h>

#include "grid/grid.h"
#include "maps/formats.h"

static WitsStatus check_version(Text word, WitsError *error) {
    int32_t version;
    WITS_TRY(wits_read_integer(word, "the version", &version, error));
    if (version > WITS_MAP_VERSION)
        return wits_invalid(error,
                            "this map is version %d, but this Wits reads up to %d; update Wits",
                            version, WITS_MAP_VERSION);
    return version < 1 ? wits_invalid(error, "there is no version %d", version) : WITS_OK;
}

static WitsStatus read_pair(Text line, int32_t *x, int32_t *y, WitsError *error) {
    WITS_TRY(wits_read_integer(wits_take_word(&line), "the first value", x, error));
    return wits_read_integer(line, "the second value", y, error);
}

/// terrain SYMBOL open|solid WEIGHT NAME
static WitsStatus read_terrain(Text line, WitsMap *map, WitsError *error) {
    Text symbol = wits_take_word(&line), kind = wits_take_word(&line);
    Text weight_text = wits_take_word(&line);
    bool solid = wits_text_is(kind, "solid");
    double weight;
    if (symbol.length != 1 || (!solid && !wits_text_is(kind, "open")))
        return wits_invalid(error, "write a terrain as: terrain SYMBOL open|solid WEIGHT NAME");
    if (!wits_text_to_number(weight_text, &weight))
        return wits_invalid(error, "the weight must be a number such as 1.5, not '%.*s'",
                            TEXT_QUOTE(weight_text));
    return wits_map_add_named_terrain(map, line, symbol.start[0], solid, (float)weight, error);
}

/// marker X Y NAME
static WitsStatus read_marker(Text line, WitsMap *map, WitsError *error) {
    WitsCell cell;
    WITS_TRY(wits_read_integer(wits_take_word(&line), "a marker's x", &cell.x, error));
    WITS_TRY(wits_read_integer(wits_take_word(&line), "a marker's y", &cell.y, error));
    return wits_map_add_named_marker(map, line, cell, error);
}

WitsStatus wits_read_wmap(Text version, Lines *lines, WitsMap **map, WitsError *error) {
    enum {
        SIZE,
        ORIGIN,
        TERRAIN,
        MARKER,
        ROWS
    };
    static const char *const keywords[] = {"size", "origin", "terrain", "marker", "rows"};
    WITS_TRY(check_version(version, error));
    WitsRect bounds = {0, 0, 0, 0};
    bool has_size = false;
    for (Text line; wits_lines_next_filled(lines, &line);) {
        if (line.start[0] == '#')
            continue;
        Text word = wits_take_word(&line);
        int32_t keyword = wits_text_find(word, keywords, ROWS + 1);
        if (keyword < 0)
            return wits_invalid(error, "expected size, origin, terrain, marker or rows, not '%.*s'",
                                TEXT_QUOTE(word));
        if (keyword <= ORIGIN ? *map != NULL : !has_size)
            return wits_invalid(error,
                                "size and origin must come before terrain, markers and rows");
        if (keyword > ORIGIN && !*map)
            WITS_TRY(wits_map_create_for_rows(bounds, lines, map, error));
        switch (keyword) {
        case SIZE: WITS_TRY(read_pair(line, &bounds.width, &bounds.height, error)); break;
        case ORIGIN: WITS_TRY(read_pair(line, &bounds.x, &bounds.y, error)); break;
        case TERRAIN: WITS_TRY(read_terrain(line, *map, error)); break;
        case MARKER: WITS_TRY(read_marker(line, *map, error)); break;
        default: return wits_read_rows(lines, *map, error);
        }
        WITS_TRY(wits_check_bounds(bounds, error));
        has_size |= keyword == SIZE;
    }
    return wits_invalid(error, "the file ends before the line 'rows'");
}

WitsStatus wits_map_format(const WitsMap *map, char **text, WitsError *error) {
    enum {
        LINE_SIZE = WITS_MAX_NAME + 64
    };
    *text = NULL;
    WITS_TRY(wits_map_check_cells(map, error));
    WitsRect bounds = map->bounds;
    size_t header_lines = 4 + (size_t)map->terrain_count + (size_t)map->marker_count;
    char *end = *text =
        malloc(header_lines * LINE_SIZE + rect_area(bounds) + (size_t)bounds.height);
    if (!end)
        return wits_no_memory(error);

    end += snprintf(end, LINE_SIZE, "wmap %d\nsize %d %d\norigin %d %d\n", WITS_MAP_VERSION,
                    bounds.width, bounds.height, bounds.x, bounds.y);
    for (int32_t i = 0; i < map->terrain_count; i++) {
        const WitsTerrain *terrain = &map->terrains[i];
        char weight[NUMBER_TEXT_SIZE];
        wits_format_number(terrain->weight, weight);
        end += snprintf(end, LINE_SIZE, "terrain %c %s %s %s\n", terrain->symbol,
                        terrain->solid ? "solid" : "open", weight, terrain->name);
    }
    for (int32_t i = 0; i < map->marker_count; i++) {
        const WitsMarker *marker = &map->markers[i];
        end += snprintf(end, LINE_SIZE, "marker %d %d %s\n", marker->cell.x, marker->cell.y,
                        marker->name);
    }
    end += snprintf(end, LINE_SIZE, "rows\n");
    const uint8_t *cell = map->cells;
    for (int32_t y = 0; y < bounds.height; y++) {
        for (int32_t x = 0; x < bounds.width; x++)
            *end++ = map->terrains[*cell++].symbol;
        *end++ = '\n';
    }
    *end = 0;
    return WITS_OK;
}
