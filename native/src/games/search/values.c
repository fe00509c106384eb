#include "games/search/values.h"

#include <math.h>

#include "base/numbers.h"

enum {
    /// A puzzle that is this many actions nearer to its solution is worth half of the most that
    /// progress can be. A win that is this far off loses half of the most that delay can take.
    HALFWAY_ACTIONS = 8,
};

/// Moves a value toward 1, or for a loss toward -1: the greater the gain, the nearer to `reach`.
static double push_toward(double value, double gain, double reach) {
    double pull = gain / (1 + fabs(gain)) * reach;
    return value * (1 - fabs(pull)) + pull;
}

double wits_points_gained(const WitsThinker *thinker, WitsOutcome outcome, int32_t player) {
    return thinker->settings.objectives.score * (outcome.score - thinker->start.score) *
           (player ? -1 : 1);
}

double wits_with_score(const WitsThinker *thinker, double value, WitsOutcome outcome,
                       int32_t player) {
    return push_toward(value, wits_points_gained(thinker, outcome, player), 0.25);
}

static double guess(const WitsThinker *thinker, const void *state, WitsOutcome outcome,
                    double detour) {
    const WitsRules *rules = thinker->rules;
    double value = rules->estimate ? wits_clamp(rules->estimate(state), -1, 1) : 0;
    if (rules->player_count == 1) {
        double progress = rules->distance ? thinker->start_distance - rules->distance(state) : 0;
        value = push_toward(value, wits_clamp(progress - detour, -1e9, 1e9) / HALFWAY_ACTIONS, 0.5);
    }
    return wits_with_score(thinker, value, outcome, outcome.player);
}

double wits_estimate(const WitsThinker *thinker, const void *state, WitsOutcome outcome) {
    return guess(thinker, state, outcome, 0);
}

int32_t wits_visit_slot(const WitsRules *rules, const void *state) {
    WitsRandom mixer = {rules->visit_key ? rules->visit_key(state) : rules->hash(state)};
    return (int32_t)(wits_random_next(&mixer) % WITS_VISIT_SLOTS);
}

double wits_detour_at(WitsThinker *thinker, const void *state) {
    const WitsThinkerSettings *settings = &thinker->settings;
    if (!settings->visits || settings->objectives.explore == 0 || thinker->rules->player_count > 1)
        return 0;
    thinker->thought.work += thinker->rules->step_work / 4;
    return settings->objectives.explore * settings->visits[wits_visit_slot(thinker->rules, state)];
}

WitsStatus wits_start_sample(WitsThinker *thinker, Sample *sample, WitsError *error) {
    const WitsRules *rules = thinker->rules;
    sample->depth = 0;
    sample->detour = 0;
    thinker->thought.work++;
    WITS_TRY(wits_store_state(rules, &sample->buffer, thinker->root->state, error));
    if (!rules->reseed)
        return WITS_OK;
    return rules->reseed(sample->buffer.state, wits_random_next(&thinker->random), error);
}

WitsStatus wits_extend_sample(WitsThinker *thinker, Sample *sample, int32_t action,
                              WitsError *error) {
    WITS_TRY(wits_apply_action(thinker, sample->buffer.state, action, error));
    sample->depth++;
    sample->detour += wits_detour_at(thinker, sample->buffer.state);
    return WITS_OK;
}

WitsStatus wits_extend_at_random(WitsThinker *thinker, Sample *sample, WitsRandom *random,
                                 WitsError *error) {
    int32_t action = wits_draw_action(thinker, sample->buffer.state, random);
    return wits_extend_sample(thinker, sample, action, error);
}

double wits_sample_value(const WitsThinker *thinker, const Sample *sample, WitsOutcome outcome) {
    int32_t own = thinker->start.player;
    if (outcome.player != WITS_NOBODY)
        return (outcome.player == own ? 1 : -1) *
               guess(thinker, sample->buffer.state, outcome, sample->detour);
    double result = wits_result_for(thinker->rules, outcome, own);
    // With no opponent to hurry it, a player could put off a win for ever.
    if (thinker->rules->player_count == 1)
        result *= 0.75 + 0.25 / (1 + (double)sample->depth / HALFWAY_ACTIONS);
    if (result < 0)
        result *= thinker->settings.objectives.survive;
    return wits_with_score(thinker, result, outcome, own);
}
