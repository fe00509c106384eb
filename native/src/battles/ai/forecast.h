/// What a candidate is expected to do, worked out without drawing any chance.
#ifndef WITS_SRC_BATTLES_AI_FORECAST_H
#define WITS_SRC_BATTLES_AI_FORECAST_H

#include "battles/ai/ai.h"

/// Sums over the candidate's targets. HP is counted in the battle's mean hits, so the numbers mean
/// the same in any scenario. What helps an enemy or harms an ally counts against.
typedef struct Forecast {
    double targets;
    double damage;     ///< HP taken at once.
    double focus;      ///< Shares of the targets' remaining HP taken, weighted by their worth.
    double kills;      ///< Chances of felling.
    double kill_worth; ///< The same, weighted by worth.
    double waste;      ///< Damage and healing beyond what the targets can take.
    double healing;    ///< HP given at once.
    double rescue;     ///< The same, weighted by how near the targets are to falling.
    double revival;    ///< The worth of those raised.
    double over_time;  ///< HP that statuses will take or give.
    double control;    ///< Turns denied by stun and silence, weighted by worth.
    double buff;       ///< Gains in allies' stats, times the turns that they last.
    double debuff;     ///< Losses in enemies' stats, likewise.
    double relief;     ///< The harm that cleansing ends.
    double mp_gain;    ///< Shares of maximum MP restored.
} Forecast;

/// Of a skill, or -1 for none, on the units that `targets` has a bit for.
Forecast wits_forecast_on(const Ai *ai, int32_t skill, uint64_t targets);

static inline Forecast wits_forecast(const Ai *ai, WitsAction action) {
    return wits_forecast_on(ai, action.skill, targets_of(ai, action));
}

/// How much a unit's turns matter: about 1 for an average one.
double wits_worth(const Ai *ai, const Unit *unit);

/// How much its active statuses help (positive) or harm a unit over their remaining turns.
double wits_status_balance(const Ai *ai, const Unit *unit, bool harmful);

/// What the fixed policies make of a skill's use, wherever its user stands.
static inline double greedy_worth(const Forecast *forecast) {
    return forecast->damage + forecast->healing;
}

/// With no `weights`, by the script's own.
double wits_scripted_worth(const Ai *ai, const WitsScriptWeights *weights, int32_t skill,
                           const Forecast *forecast);

#endif
