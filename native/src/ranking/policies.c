/// The fixed policies: each gives every candidate a score, and the best is taken.
#include "base/memory.h"
#include "base/text.h"
#include "ranking/forecast.h"

WitsStatus wits_policy_parse(const char *text, WitsPolicy *policy, WitsError *error) {
    static const char *const names[] = {"random", "greedy", "scripted"};
    int32_t index = wits_text_find(wits_text(text), names, WITS_COUNT(names));
    if (index < 0)
        return wits_invalid(error, "'%.60s' is not a policy; use random, greedy or scripted", text);
    *policy = (WitsPolicy)index;
    return WITS_OK;
}

static double draw(const WitsBattle *battle, int32_t skill, int32_t target) {
    WitsRandom random = {~battle->seed};
    random.state = wits_random_next(&random) + (uint64_t)battle->state.turns;
    random.state = wits_random_next(&random) + ((uint64_t)(uint32_t)skill << 32 | (uint32_t)target);
    return wits_random_below(&random, 4096);
}

/// The skill's draw outweighs the target's, so a skill with many targets is no likelier than
/// others.
static double random_score(const WitsBattle *battle, WitsAction action) {
    return (draw(battle, action.skill, -2) + draw(battle, action.skill, action.target) / 4096) /
           4096;
}

static double greedy_score(const WitsBattle *battle, WitsAction action) {
    Forecast forecast = wits_forecast(battle, action);
    return forecast.damage + forecast.healing;
}

static double scripted_score(const WitsBattle *battle, WitsAction action) {
    if (action.skill < 0)
        return 0;
    const Fighter *user = &battle->fighters[battle->state.actor];
    double mp_spent =
        (double)battle->scenario->skills[action.skill].mp_cost / WITS_MAX(user->unit.mp, 1);
    Forecast f = wits_forecast(battle, action);
    double attack = 0.6 * f.damage + 2 * f.focus + 1.5 * f.kill_worth + 0.4 * f.over_time;
    double support = 0.4 * f.healing + 1.5 * f.rescue + 2.5 * f.revival + 0.7 * f.relief;
    double advantage = 1.2 * f.control + 0.8 * f.buff + 0.7 * f.debuff;
    return attack + support + advantage + 0.8 * f.mp_gain - 0.5 * mp_spent;
}

int32_t wits_policy_choose(const WitsBattle *battle, WitsPolicy policy, float *scores) {
    double (*score_of)(const WitsBattle *, WitsAction) = policy == WITS_POLICY_RANDOM ? random_score
                                                         : policy == WITS_POLICY_GREEDY
                                                             ? greedy_score
                                                             : scripted_score;
    int32_t best = -1;
    float best_score = 0;
    for (int32_t i = 0; i < battle->candidate_count; i++) {
        float score = (float)score_of(battle, battle->candidates[i]);
        if (scores)
            scores[i] = score;
        if (best < 0 || score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}
