/// Giving a model the features that it names, in its own order.
///
/// A schema names features in groups, as in "allies, enemies: hp mp; state: round". That is the
/// allies' hp and mp, then the enemies', then the round. A feature is known by its group and its
/// name together. The first group needs no label.
#ifndef WITS_SRC_MODELS_FEATURES_H
#define WITS_SRC_MODELS_FEATURES_H

#include "base/error.h"
#include "wits/model.h"

enum {
    MAX_FEATURES = 256, ///< That the library offers for one input.
};

/// Which of the features that the library computes for one input a model reads.
typedef struct FeatureMap {
    const char *input;
    int32_t offered;               ///< How many the library computes.
    int32_t count;                 ///< How many the model reads.
    uint8_t columns[MAX_FEATURES]; ///< For each that it reads, the index among those offered.
} FeatureMap;

/// Matches the model's "wits.schema" to the library's `schema`, which names the features of each of
/// `maps` in turn. Each map comes with its `input` and `offered`. If a feature no longer exists, it
/// fails, but the maps still have all the others.
WitsStatus wits_match_features(const WitsModel *model, const char *schema, FeatureMap *maps,
                               int32_t map_count, WitsError *error);

/// Turns an array of [rows, offered, size] into one of [rows, count, size], in place. A `size`
/// above 1 is for the channels of an image.
void wits_select_features(const FeatureMap *map, float *numbers, int32_t rows, int32_t size);

#endif
