/// What the fixed policies make of a skill's use, wherever its user stands.
#ifndef WITS_SRC_RANKING_SCORES_H
#define WITS_SRC_RANKING_SCORES_H

#include "ranking/forecast.h"

static inline double greedy_worth(const Forecast *forecast) {
    return forecast->damage + forecast->healing;
}

/// With no `weights`, by the script's own.
double wits_scripted_worth(const WitsBattle *battle, const WitsScriptWeights *weights,
                           int32_t skill, const Forecast *forecast);

#endif
