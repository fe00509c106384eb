#include "models/features.h"

#include <string.h>

#include "base/text.h"

/// Steps through a schema, a feature at a time.
typedef struct Cursor {
    Text group, name;
    Text names;                                  ///< All of the present groups'.
    Text other_names, other_groups, other_parts; ///< What is still to come.
} Cursor;

static Cursor open_schema(const char *schema) {
    return (Cursor){.other_parts = wits_text(schema)};
}

static bool next_feature(Cursor *cursor) {
    while (!cursor->other_names.length) {
        if (!cursor->other_groups.length) {
            if (!cursor->other_parts.length)
                return false;
            Text part = wits_take_until(&cursor->other_parts, ';');
            bool has_label = memchr(part.start, ':', part.length);
            cursor->other_groups = has_label ? wits_take_until(&part, ':') : wits_text("");
            cursor->names = wits_text_trim(part);
        }
        cursor->group = wits_take_until(&cursor->other_groups, ',');
        cursor->other_names = cursor->names;
    }
    cursor->name = wits_take_word(&cursor->other_names);
    return true;
}

static bool same_text(Text a, Text b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

/// Finds the map and the column of the feature that `wanted` is at; NULL if there is none.
static FeatureMap *find_feature(const Cursor *wanted, const char *schema, FeatureMap *maps,
                                int32_t map_count, int32_t *column) {
    Cursor offered = open_schema(schema);
    for (FeatureMap *map = maps; map < maps + map_count; map++)
        for (*column = 0; *column < map->offered && next_feature(&offered); ++*column)
            if (same_text(offered.name, wanted->name) && same_text(offered.group, wanted->group))
                return map;
    return NULL;
}

static WitsStatus check_width(const WitsModel *model, const FeatureMap *map, WitsError *error) {
    int32_t count;
    for (const WitsTensor *input = wits_model_inputs(model, &count); count--; input++)
        if (strcmp(input->name, map->input) == 0 && input->rank > 1 && input->shape[1] >= 0 &&
            input->shape[1] != map->count)
            return wits_invalid(error, "the model names %d features for '%s', which takes %lld",
                                map->count, map->input, (long long)input->shape[1]);
    return WITS_OK;
}

static WitsStatus refuse(const Cursor *feature, const char *cause, WitsError *error) {
    return wits_invalid(error,
                        "the model was trained on other features: '%.*s%s%.*s' %s; train it again",
                        TEXT_QUOTE(feature->group), feature->group.length ? ": " : "",
                        TEXT_QUOTE(feature->name), cause);
}

WitsStatus wits_match_features(const WitsModel *model, const char *schema, FeatureMap *maps,
                               int32_t map_count, WitsError *error) {
    const char *its_schema = wits_model_metadata(model, "wits.schema");
    if (!its_schema)
        return wits_invalid(error, "the model's metadata has no 'wits.schema'");
    WitsStatus status = WITS_OK;
    Cursor wanted = open_schema(its_schema);
    // A longer list has a fault by then, and is not read to its end.
    for (int32_t read = 0; read <= map_count * MAX_FEATURES && next_feature(&wanted); read++) {
        int32_t column;
        FeatureMap *map = find_feature(&wanted, schema, maps, map_count, &column);
        if (map && !memchr(map->columns, column, (size_t)map->count))
            map->columns[map->count++] = (uint8_t)column;
        else if (status == WITS_OK)
            status = refuse(&wanted, map ? "is listed twice" : "no longer exists", error);
    }
    for (int32_t i = 0; status == WITS_OK && i < map_count; i++)
        status = check_width(model, &maps[i], error);
    return status;
}

static bool reads_all_in_order(const FeatureMap *map) {
    bool is_in_order = map->count == map->offered;
    for (int32_t i = 0; i < map->count; i++)
        is_in_order &= map->columns[i] == i;
    return is_in_order;
}

void wits_select_features(const FeatureMap *map, float *numbers, int32_t rows, int32_t size) {
    if (reads_all_in_order(map))
        return;
    float selected[MAX_FEATURES];
    for (int64_t row = 0; row < rows; row++) {
        for (int32_t at = 0; at < size; at++) {
            for (int32_t i = 0; i < map->count; i++)
                selected[i] = numbers[(row * map->offered + map->columns[i]) * size + at];
            for (int32_t i = 0; i < map->count; i++)
                numbers[(row * map->count + i) * size + at] = selected[i];
        }
    }
}
