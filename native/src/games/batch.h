/// Positions on their way to a model, and its answers.
#ifndef WITS_SRC_GAMES_BATCH_H
#define WITS_SRC_GAMES_BATCH_H

#include "games/game.h"
#include "wits/advisor.h"

/// Start with the first three fields set and the rest zero, and free `observations` at the end.
typedef struct Batch {
    WitsModel *model;
    WitsAdvice advice;
    const WitsRules *rules;
    float *observations;
    int32_t count, capacity;
    const float *policies, *values; ///< The logits of the last run.
} Batch;

WitsStatus wits_batch_add(Batch *batch, const void *state, WitsError *error);

/// Runs the model on the positions that have been added, and starts an empty batch.
WitsStatus wits_batch_run(Batch *batch, WitsError *error);

/// Writes the probability of each of `count` actions, among those alone, at a position of the run.
void wits_batch_policy(const Batch *batch, int32_t position, const int32_t *actions, int32_t count,
                       float *probabilities);

WitsChances wits_batch_chances(const Batch *batch, int32_t position);

#endif
