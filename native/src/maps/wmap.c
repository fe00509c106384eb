/// The `.wmap` format; docs/formats.md describes it.
#include <stdio.h>

#include "grid/grid.h"
#include "maps/formats.h"

enum {
    LINE_SIZE = WITS_MAX_NAME + 64
};

enum {
    SIZE,
    ORIGIN,
    CELL_SIZE,
    OFFSET,
    CELL_SHAPE,
    DIAGONALS,
    METRIC,
    HEXAGONS,
    SOURCE,
    TERRAIN,
    MARKER,
    BARRED,
    ROWS
};

static const char *const KEYWORDS[] = {"size",      "origin", "cell_size", "offset", "cell_shape",
                                       "diagonals", "metric", "hexagons",  "source", "terrain",
                                       "marker",    "barred", "rows",      NULL};
static const char *const CELL_SHAPES[] = {"square", "isometric_right", "isometric_down", NULL};
static const char *const DIAGONAL_MODES[] = {"always", "never", "at_least_one_walkable",
                                             "only_if_no_obstacles", NULL};
static const char *const HEX_LAYOUTS[] = {"none",
                                          "odd_rows",
                                          "even_rows",
                                          "axial_rows",
                                          "diamond_right_rows",
                                          "diamond_down_rows",
                                          "odd_columns",
                                          "even_columns",
                                          "axial_columns",
                                          "diamond_right_columns",
                                          "diamond_down_columns",
                                          NULL};
static const char *const METRICS[] = {"euclidean", "manhattan", "octile", "chebyshev", NULL};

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

/// barred FROM_X FROM_Y TO_X TO_Y
static WitsStatus read_edge(Text line, WitsMap *map, WitsError *error) {
    WitsEdge edge;
    WITS_TRY(wits_read_integer(wits_take_word(&line), "an edge's x", &edge.from.x, error));
    WITS_TRY(wits_read_integer(wits_take_word(&line), "an edge's y", &edge.from.y, error));
    WITS_TRY(read_pair(line, &edge.to.x, &edge.to.y, error));
    return wits_map_bar_edge(map, edge, error);
}

static WitsStatus read_vector(Text line, float *vector, WitsError *error) {
    double x, y;
    if (!wits_text_to_number(wits_take_word(&line), &x) || !wits_text_to_number(line, &y))
        return wits_invalid(error, "expected two numbers, such as 16 16.5");
    vector[0] = (float)x;
    vector[1] = (float)y;
    return WITS_OK;
}

/// The `words` end with NULL.
static WitsStatus read_choice(Text word, const char *const *words, int32_t *index,
                              WitsError *error) {
    char choices[256] = "";
    for (int32_t i = 0; words[i]; i++) {
        if (wits_text_is(word, words[i])) {
            *index = i;
            return WITS_OK;
        }
        snprintf(choices + strlen(choices), sizeof choices - strlen(choices), " %s", words[i]);
    }
    return wits_invalid(error, "'%.*s' is not one of:%s", TEXT_QUOTE(word), choices);
}

static WitsStatus read_layout(int32_t keyword, Text line, WitsLayout *layout, WitsError *error) {
    int32_t choice = 0;
    switch (keyword) {
    case CELL_SIZE: WITS_TRY(read_vector(line, layout->cell_size, error)); break;
    case OFFSET: WITS_TRY(read_vector(line, layout->offset, error)); break;
    case CELL_SHAPE:
        WITS_TRY(read_choice(line, CELL_SHAPES, &choice, error));
        layout->cell_shape = (WitsCellShape)choice;
        break;
    case HEXAGONS:
        WITS_TRY(read_choice(line, HEX_LAYOUTS, &choice, error));
        layout->hexagons = (WitsHexLayout)choice;
        break;
    case DIAGONALS:
        WITS_TRY(read_choice(line, DIAGONAL_MODES, &choice, error));
        layout->diagonal_mode = (WitsDiagonalMode)choice;
        break;
    default:
        WITS_TRY(read_choice(line, METRICS, &choice, error));
        layout->metric = (WitsMetric)choice;
    }
    return wits_check_layout(layout, error);
}

WitsStatus wits_read_wmap(Text version, Lines *lines, WitsMap **map, WitsError *error) {
    WITS_TRY(check_version(version, error));
    WitsRect bounds = {0, 0, 0, 0};
    bool has_size = false;
    for (Text line; wits_lines_next_filled(lines, &line);) {
        int32_t keyword = SIZE;
        if (line.start[0] == '#')
            continue;
        WITS_TRY(read_choice(wits_take_word(&line), KEYWORDS, &keyword, error));
        if (keyword <= ORIGIN ? *map != NULL : !has_size)
            return wits_invalid(error, "size and origin must come before the other lines");
        if (keyword > ORIGIN && !*map)
            WITS_TRY(wits_map_create_for_rows(bounds, lines, map, error));
        switch (keyword) {
        case SIZE: WITS_TRY(read_pair(line, &bounds.width, &bounds.height, error)); break;
        case ORIGIN: WITS_TRY(read_pair(line, &bounds.x, &bounds.y, error)); break;
        case SOURCE: WITS_TRY(wits_map_add_source_text(*map, line, error)); break;
        case TERRAIN: WITS_TRY(read_terrain(line, *map, error)); break;
        case MARKER: WITS_TRY(read_marker(line, *map, error)); break;
        case BARRED: WITS_TRY(read_edge(line, *map, error)); break;
        case ROWS: return wits_read_rows(lines, *map, error);
        default: WITS_TRY(read_layout(keyword, line, &(*map)->layout, error));
        }
        WITS_TRY(wits_check_bounds(bounds, error));
        has_size |= keyword == SIZE;
    }
    return wits_invalid(error, "the file ends before the line 'rows'");
}

static char *write_vector(char *end, int32_t keyword, const float *vector, const float *usual) {
    char x[NUMBER_TEXT_SIZE], y[NUMBER_TEXT_SIZE];
    if (vector[0] == usual[0] && vector[1] == usual[1])
        return end;
    wits_format_number(vector[0], x);
    wits_format_number(vector[1], y);
    return end + snprintf(end, LINE_SIZE, "%s %s %s\n", KEYWORDS[keyword], x, y);
}

/// Writes only what differs from the default.
static char *write_layout(char *end, const WitsLayout *layout) {
    const WitsLayout *usual = &WITS_DEFAULT_LAYOUT;
    end = write_vector(end, CELL_SIZE, layout->cell_size, usual->cell_size);
    end = write_vector(end, OFFSET, layout->offset, usual->offset);
    if (layout->cell_shape != usual->cell_shape)
        end += snprintf(end, LINE_SIZE, "cell_shape %s\n", CELL_SHAPES[layout->cell_shape]);
    if (layout->diagonal_mode != usual->diagonal_mode)
        end += snprintf(end, LINE_SIZE, "diagonals %s\n", DIAGONAL_MODES[layout->diagonal_mode]);
    if (layout->metric != usual->metric)
        end += snprintf(end, LINE_SIZE, "metric %s\n", METRICS[layout->metric]);
    if (layout->hexagons)
        end += snprintf(end, LINE_SIZE, "hexagons %s\n", HEX_LAYOUTS[layout->hexagons]);
    return end;
}

WitsStatus wits_map_format(const WitsMap *map, char **text, WitsError *error) {
    *text = NULL;
    WITS_TRY(wits_map_check(map, error));
    WitsRect bounds = map->bounds;
    size_t header_lines = 1 + ROWS + (size_t)map->terrain_count + (size_t)map->marker_count +
                          (size_t)map->barred_count;
    Text source = wits_text(map->source ? map->source : "");
    size_t source_size = source.length * sizeof "source"; // Enough even for the shortest lines.
    char *end = *text =
        malloc(header_lines * LINE_SIZE + source_size + rect_area(bounds) + (size_t)bounds.height);
    if (!end)
        return wits_no_memory(error);

    end += snprintf(end, LINE_SIZE, "wmap %d\nsize %d %d\norigin %d %d\n", WITS_MAP_VERSION,
                    bounds.width, bounds.height, bounds.x, bounds.y);
    end = write_layout(end, &map->layout);
    while (source.length) {
        Text line = wits_take_until(&source, '\n');
        end += snprintf(end, line.length + sizeof "source \n", "source %.*s\n", (int)line.length,
                        line.start);
    }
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
    for (int32_t i = 0; i < map->barred_count; i++) {
        WitsEdge edge = map->barred[i];
        end += snprintf(end, LINE_SIZE, "barred %d %d %d %d\n", edge.from.x, edge.from.y, edge.to.x,
                        edge.to.y);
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
