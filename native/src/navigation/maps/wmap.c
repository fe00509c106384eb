/// The `.wmap` format; docs/formats.md describes it.
#include <stdarg.h>
#include <stdio.h>

#include "navigation/grid/grid.h"
#include "navigation/maps/formats.h"

enum {
    LINE_SIZE = 256, ///< Enough for any line of a header but those of the source.
    TRANSFORM_NUMBERS = 6,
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
    HALF_OFFSET_SQUARES,
    TRANSFORM,
    JUMPING,
    SOURCE,
    TERRAIN,
    MARKER,
    BARRED,
    ROWS
};

static const char *const KEYWORDS[] = {"size",      "origin",     "cell_size",
                                       "offset",    "cell_shape", "diagonals",
                                       "metric",    "hexagons",   "half_offset_squares",
                                       "transform", "jumping",    "source",
                                       "terrain",   "marker",     "barred",
                                       "rows",      NULL};
static const char *const SWITCHES[] = {"off", "on", NULL};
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

static WitsStatus read_numbers(Text line, float *numbers, int32_t count, WitsError *error) {
    for (int32_t i = 0; i < count; i++) {
        double number;
        if (!wits_text_to_number(i + 1 < count ? wits_take_word(&line) : line, &number))
            return wits_invalid(error, "expected %s",
                                count == 2 ? "two numbers, such as 16 16.5"
                                           : "six numbers, such as 1 0 0 1 0 0");
        numbers[i] = (float)number;
    }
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
    float numbers[TRANSFORM_NUMBERS];
    switch (keyword) {
    case CELL_SIZE: WITS_TRY(read_numbers(line, layout->cell_size, 2, error)); break;
    case OFFSET: WITS_TRY(read_numbers(line, layout->offset, 2, error)); break;
    case TRANSFORM:
        WITS_TRY(read_numbers(line, numbers, TRANSFORM_NUMBERS, error));
        memcpy(&layout->transform, numbers, sizeof numbers);
        break;
    case HALF_OFFSET_SQUARES:
    case JUMPING:
        WITS_TRY(read_choice(line, SWITCHES, &choice, error));
        *(keyword == JUMPING ? &layout->jumping : &layout->half_offset_squares) = choice;
        break;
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

static WitsStatus read_lines(Lines *lines, WitsMap **map, WitsLines *comments, WitsError *error) {
    WitsRect bounds = {0, 0, 0, 0};
    bool has_size = false, follows_comment = false;
    for (Text line; wits_lines_next_filled(lines, &line);) {
        int32_t keyword = SIZE;
        if (line.start[0] == '#' || follows_comment)
            WITS_TRY(wits_append_line(comments, line, error));
        if ((follows_comment = line.start[0] == '#'))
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

WitsStatus wits_read_wmap(Text version, Lines *lines, WitsMap **map, WitsError *error) {
    WitsLines comments = {0};
    WITS_TRY(check_version(version, error));
    WitsStatus status = read_lines(lines, map, &comments, error);
    if (*map)
        (*map)->comments = comments;
    else
        free(comments.text);
    return status;
}

/// A header that is being written. After a failure, further lines are passed over.
typedef struct Header {
    WitsLines lines;
    WitsStatus status;
} Header;

static void write_text(Header *header, Text line) {
    if (header->status == WITS_OK)
        header->status = wits_append_line(&header->lines, line, NULL);
}

static void write_line(Header *header, const char *format, ...) WITS_PRINTF(2, 3);

static void write_line(Header *header, const char *format, ...) {
    char line[LINE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    write_text(header, wits_text(line));
}

static void write_numbers(Header *header, int32_t keyword, const void *numbers, const void *usual,
                          size_t count) {
    char listed[LINE_SIZE] = "", text[NUMBER_TEXT_SIZE];
    bool is_usual = true;
    for (size_t i = 0; i < count; i++) {
        float number = ((const float *)numbers)[i];
        is_usual &= number == ((const float *)usual)[i];
        wits_format_number(number, text);
        snprintf(listed + strlen(listed), sizeof listed - strlen(listed), " %s", text);
    }
    if (!is_usual)
        write_line(header, "%s%s", KEYWORDS[keyword], listed);
}

static void write_choice(Header *header, int32_t keyword, const char *const *words, uint32_t choice,
                         uint32_t usual) {
    if (choice != usual)
        write_line(header, "%s %s", KEYWORDS[keyword], words[choice]);
}

/// Writes only what differs from the default.
static void write_layout(Header *header, const WitsLayout *layout) {
    const WitsLayout usual = wits_default_layout();
    write_numbers(header, CELL_SIZE, layout->cell_size, usual.cell_size, 2);
    write_numbers(header, OFFSET, layout->offset, usual.offset, 2);
    write_choice(header, CELL_SHAPE, CELL_SHAPES, layout->cell_shape, usual.cell_shape);
    write_choice(header, DIAGONALS, DIAGONAL_MODES, layout->diagonal_mode, usual.diagonal_mode);
    write_choice(header, METRIC, METRICS, layout->metric, usual.metric);
    write_choice(header, HEXAGONS, HEX_LAYOUTS, layout->hexagons, usual.hexagons);
    write_choice(header, HALF_OFFSET_SQUARES, SWITCHES, layout->half_offset_squares, false);
    write_numbers(header, TRANSFORM, &layout->transform, &usual.transform, TRANSFORM_NUMBERS);
    write_choice(header, JUMPING, SWITCHES, layout->jumping, false);
}

static void write_source(Header *header, WitsLines source) {
    for (Text left = {source.text, (size_t)source.size}; left.length;) {
        write_line(header, "%s ", KEYWORDS[SOURCE]);
        header->lines.size -= header->status == WITS_OK; // The line goes on.
        write_text(header, wits_take_until(&left, '\n'));
    }
}

static void write_header(Header *header, const WitsMap *map) {
    write_line(header, "wmap %d", WITS_MAP_VERSION);
    write_line(header, "size %d %d", map->bounds.width, map->bounds.height);
    write_line(header, "origin %d %d", map->bounds.x, map->bounds.y);
    write_layout(header, &map->layout);
    write_source(header, map->source);
    for (int32_t i = 0; i < map->terrain_count; i++) {
        const WitsTerrain *terrain = &map->terrains[i];
        char weight[NUMBER_TEXT_SIZE];
        wits_format_number(terrain->weight, weight);
        write_line(header, "terrain %c %s %s %s", terrain->symbol,
                   terrain->solid ? "solid" : "open", weight, terrain->name);
    }
    for (int32_t i = 0; i < map->marker_count; i++) {
        const WitsMarker *marker = &map->markers[i];
        write_line(header, "marker %d %d %s", marker->cell.x, marker->cell.y, marker->name);
    }
    for (int32_t i = 0; i < map->barred_count; i++) {
        WitsEdge edge = map->barred[i];
        write_line(header, "barred %d %d %d %d", edge.from.x, edge.from.y, edge.to.x, edge.to.y);
    }
    write_line(header, "rows");
}

/// NULL when memory runs out.
static char *with_rows(WitsLines header, const WitsMap *map) {
    WitsRect bounds = map->bounds;
    char *text = malloc((size_t)header.size + rect_area(bounds) + (size_t)bounds.height + 1);
    if (!text)
        return NULL;
    char *end = (char *)memcpy(text, header.text, (size_t)header.size) + header.size;
    const uint8_t *cell = map->cells;
    for (int32_t y = 0; y < bounds.height; y++) {
        for (int32_t x = 0; x < bounds.width; x++)
            *end++ = map->terrains[*cell++].symbol;
        *end++ = '\n';
    }
    *end = 0;
    return text;
}

WitsStatus wits_map_format(const WitsMap *map, char **text, WitsError *error) {
    Header header = {0};
    WitsLines woven = {0};
    *text = NULL;
    WITS_TRY(wits_map_check(map, error));
    write_header(&header, map);
    if (header.status == WITS_OK &&
        wits_weave_comments((Text){header.lines.text, (size_t)header.lines.size}, map->comments,
                            &woven, NULL) == WITS_OK)
        *text = with_rows(woven, map);
    free(header.lines.text);
    free(woven.text);
    return *text ? WITS_OK : wits_no_memory(error);
}
