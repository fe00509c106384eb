/// What the fixed policies make of a skill's use, wherever its user stands.
#ifndef WITS_SRC_BATTLES_AI_SCORES_H
#define WITS_SRC_BATTLES_AI_SCORES_H

#include "battles/ai/forecast.h"

static inline double greedy_worth(const Forecast *forecast) {
    return forecast->damage + forecast->healing;
}

/// With no `weights`, by the script's own.
double wits_scripted_worth(const WitsBattle *battle, const WitsScriptWeights *weights,
                           int32_t skill, const Forecast *forecast);

#endif
