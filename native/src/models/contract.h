/// What a model trained by Wits must declare and return before its word is taken.
#ifndef WITS_SRC_MODELS_CONTRACT_H
#define WITS_SRC_MODELS_CONTRACT_H

#include "base/text.h"
#include "wits/model.h"

/// Checks the kind and the format version in a model's metadata.
WitsStatus wits_check_model(const WitsModel *model, const char *kind, WitsError *error);

/// Opens a metadata entry that holds one item a line.
WitsStatus wits_open_model_list(const WitsModel *model, const char *key, Lines *lines,
                                WitsError *error);

/// Finds `name` among a run's outputs. It must be `length` finite float32 numbers.
WitsStatus wits_find_numbers(const WitsModel *model, const WitsTensor *outputs, const char *name,
                             int64_t length, const float **numbers, WitsError *error);

/// Runs the model and finds one output in the same way.
WitsStatus wits_run_for_numbers(WitsModel *model, const WitsTensor *inputs, int32_t input_count,
                                const char *name, int64_t length, const float **numbers,
                                WitsError *error);

/// The index of the highest of `count` scores, the first among equals.
int32_t wits_best_score(const float *scores, int32_t count);

#endif
