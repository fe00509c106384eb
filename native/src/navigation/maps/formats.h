/// What the code that reads, writes and edits maps shares.
#ifndef WITS_SRC_NAVIGATION_MAPS_FORMATS_H
#define WITS_SRC_NAVIGATION_MAPS_FORMATS_H

#include "base/text.h"
#include "wits/map.h"

/// Each reads the lines after the first and sets `*map`, which the caller destroys on failure. The
/// caller also puts the number of the last line taken before the message.
WitsStatus wits_read_wmap(Text version, Lines *lines, WitsMap **map, WitsError *error);
WitsStatus wits_read_movingai_map(Lines *lines, WitsMap **map, WitsError *error);

/// Makes a map with all that another has but its cells, less the markers and edges that do not fit.
WitsStatus wits_map_create_like(const WitsMap *original, WitsRect bounds, WitsMap **map,
                                WitsError *error);

/// Destroys a half-made map after a failure, and returns `status`.
WitsStatus wits_map_keep_if_sound(WitsStatus status, WitsMap **map);

/// Makes a map for rows that the rest of the file must be long enough to hold.
WitsStatus wits_map_create_for_rows(WitsRect bounds, const Lines *lines, WitsMap **map,
                                    WitsError *error);

/// Reads one row of terrain symbols for each row of the map, and refuses anything after them.
WitsStatus wits_read_rows(Lines *lines, WitsMap *map, WitsError *error);

/// Checks the fields that callers write for themselves.
WitsStatus wits_map_check(const WitsMap *map, WitsError *error);

WitsStatus wits_map_check_terrain(const WitsMap *map, int32_t index, WitsError *error);

WitsStatus wits_map_add_named_terrain(WitsMap *map, Text name, char symbol, bool solid,
                                      float weight, WitsError *error);

WitsStatus wits_map_add_named_marker(WitsMap *map, Text name, WitsCell cell, WitsError *error);

WitsStatus wits_map_add_source_text(WitsMap *map, Text line, WitsError *error);

WitsStatus wits_append_line(WitsLines *lines, Text line, WitsError *error);

/// Appends the lines of a file's `header` to `woven`, with a map's comments among them.
WitsStatus wits_weave_comments(Text header, WitsLines comments, WitsLines *woven, WitsError *error);

/// Reads `word` as a whole number; `what` names it in the message.
WitsStatus wits_read_integer(Text word, const char *what, int32_t *integer, WitsError *error);

#endif
