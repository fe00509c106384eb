/// What a ranker sees. Every feature is a share or a ratio, so a model suits more than one
/// scenario.
#include "ranking/forecast.h"

// clang-format off
#define TEAM_FEATURES(F) \
    F(standing) F(hp) F(hits_to_fall) F(weakest_hp) F(mp) F(worth) F(healers) F(yet_to_act) \
    F(helped) F(harmed)
#define STATE_FEATURES(F) \
    F(round) F(rounds_left) F(hp_lead) F(standing_lead) F(actor_hp) F(actor_hits_to_fall) \
    F(actor_mp) F(actor_threat) F(actor_healer) F(actor_controller) F(actor_helped) F(actor_harmed)
#define FORECAST_FEATURES(F) \
    F(targets) F(damage) F(focus) F(kills) F(kill_worth) F(waste) F(healing) F(rescue) F(revival) \
    F(over_time) F(control) F(buff) F(debuff) F(relief) F(mp_gain)
#define CANDIDATE_FEATURES(F) \
    F(mp_cost) F(mp_left) F(cooldown) F(at_enemy) F(at_self) F(target_hp) F(target_hits_to_fall) \
    F(target_hits_left) F(target_mp) F(target_threat) F(target_healer) F(target_controller) \
    F(target_wait) F(target_stunned) F(target_helped) F(target_harmed) F(target_was_last)
// clang-format on

#define FIELD(name) float name;
#define NAME(name) " " #name

typedef struct TeamFeatures {
    TEAM_FEATURES(FIELD)
} TeamFeatures;

typedef struct StateFeatures {
    TeamFeatures allies, enemies;
    STATE_FEATURES(FIELD)
} StateFeatures;

typedef struct CandidateFeatures {
    FORECAST_FEATURES(FIELD)
    CANDIDATE_FEATURES(FIELD)
} CandidateFeatures;

_Static_assert(sizeof(StateFeatures) == WITS_STATE_FEATURES * sizeof(float), "count the features");
_Static_assert(sizeof(CandidateFeatures) == WITS_CANDIDATE_FEATURES * sizeof(float), "likewise");

const char *wits_ranker_schema(void) {
    // clang-format off
    return "allies, enemies:" TEAM_FEATURES(NAME) "; state:" STATE_FEATURES(NAME)
           "; candidate:" FORECAST_FEATURES(NAME) CANDIDATE_FEATURES(NAME);
    // clang-format on
}

/// Nearly the value itself between -1 and 1, and its logarithm beyond, so that no extreme
/// dominates.
static float soften(double value) {
    return value < 0 ? -wits_log_scale(-value) : wits_log_scale(value);
}

static float mp_share(const Fighter *fighter, int32_t mp) {
    return (float)mp / (float)WITS_MAX(max_mp(fighter), 1);
}

/// What both the state and the candidates say of a fighter, worked out once.
typedef struct Condition {
    double helped, harmed;
} Condition;

static TeamFeatures describe_team(const WitsBattle *battle, const Condition *conditions,
                                  int32_t team) {
    double size = 0, standing = 0, hp = 0, full_hp = 0, weakest = 1, mp = 0, worth = 0;
    double healers = 0, yet_to_act = 0, helped = 0, harmed = 0;
    FOR_EACH_FIGHTER(fighter, battle) {
        if (fighter->unit.team != team)
            continue;
        size++;
        full_hp += max_hp(fighter);
        if (!is_standing(fighter))
            continue;
        standing++;
        hp += fighter->unit.hp;
        weakest = WITS_MIN(weakest, hp_share(fighter));
        mp += (double)mp_share(fighter, fighter->unit.mp);
        worth += wits_worth(fighter);
        healers += fighter->profile.healer;
        yet_to_act += fighter->place >= battle->next_place && !fighter->unit.stunned
                          ? wits_worth(fighter)
                          : 0;
        helped += conditions[index_of(battle, fighter)].helped;
        harmed += conditions[index_of(battle, fighter)].harmed;
    }
    return (TeamFeatures){.standing = (float)(standing / size),
                          .hp = (float)(hp / full_hp),
                          .hits_to_fall = soften(hp / battle->usual_hit),
                          .weakest_hp = (float)weakest,
                          .mp = (float)(mp / standing),
                          .worth = soften(worth),
                          .healers = soften(healers),
                          .yet_to_act = soften(yet_to_act),
                          .helped = soften(helped / standing),
                          .harmed = soften(harmed / standing)};
}

static StateFeatures describe_state(const WitsBattle *battle, const Condition *conditions) {
    const Fighter *actor = &battle->fighters[battle->state.actor];
    TeamFeatures allies = describe_team(battle, conditions, actor->unit.team);
    TeamFeatures enemies = describe_team(battle, conditions, 1 - actor->unit.team);
    return (StateFeatures){
        .allies = allies,
        .enemies = enemies,
        .round = soften(battle->state.round),
        .rounds_left =
            soften(WITS_MIN(battle->scenario->rules.max_rounds - battle->state.round, 15)),
        .hp_lead = allies.hits_to_fall - enemies.hits_to_fall,
        .standing_lead = allies.worth - enemies.worth,
        .actor_hp = (float)hp_share(actor),
        .actor_hits_to_fall = soften(actor->unit.hp / battle->usual_hit),
        .actor_mp = mp_share(actor, actor->unit.mp),
        .actor_threat = soften(actor->profile.threat),
        .actor_healer = (float)actor->profile.healer,
        .actor_controller = (float)actor->profile.controller,
        .actor_helped = soften(conditions[battle->state.actor].helped),
        .actor_harmed = soften(conditions[battle->state.actor].harmed),
    };
}

static void describe_target(const WitsBattle *battle, const Condition *condition,
                            const Fighter *target, const Forecast *forecast,
                            CandidateFeatures *features) {
    const Fighter *actor = &battle->fighters[battle->state.actor];
    int32_t count = battle->state.unit_count;
    double hits = target->unit.hp / battle->usual_hit;
    features->at_self = target == actor;
    features->target_hp = (float)hp_share(target);
    features->target_hits_to_fall = soften(hits);
    features->target_hits_left = soften(hits - forecast->damage);
    features->target_mp = mp_share(target, target->unit.mp);
    features->target_threat = soften(target->profile.threat);
    features->target_healer = (float)target->profile.healer;
    features->target_controller = (float)target->profile.controller;
    features->target_wait =
        (float)((target->place - battle->next_place + count) % count) / (float)count;
    features->target_stunned = target->unit.stunned;
    features->target_helped = soften(condition->helped);
    features->target_harmed = soften(condition->harmed);
    features->target_was_last = index_of(battle, target) == battle->last_target[actor->unit.team];
}

static CandidateFeatures describe_candidate(const WitsBattle *battle, const Condition *conditions,
                                            WitsAction action) {
    CandidateFeatures features = {0};
    if (action.skill < 0)
        return features;
    const Fighter *actor = &battle->fighters[battle->state.actor];
    const Skill *skill = &battle->scenario->skills[action.skill];
    Forecast forecast = wits_forecast(battle, action);
#define TAKE(name) features.name = soften(forecast.name);
    FORECAST_FEATURES(TAKE)
    features.mp_cost = mp_share(actor, skill->mp_cost);
    features.mp_left = mp_share(actor, actor->unit.mp - skill->mp_cost);
    features.cooldown = soften(skill->cooldown);
    features.at_enemy = skill->scope == SCOPE_ENEMY || skill->scope == SCOPE_ALL_ENEMIES;
    if (action.target >= 0)
        describe_target(battle, &conditions[action.target], &battle->fighters[action.target],
                        &forecast, &features);
    return features;
}

void wits_battle_observe(const WitsBattle *battle, WitsObservation observation) {
    if (battle->state.actor < 0)
        return;
    Condition conditions[WITS_MAX_UNITS];
    FOR_EACH_FIGHTER(fighter, battle)
        conditions[index_of(battle, fighter)] =
            (Condition){wits_status_balance(battle, fighter, false),
                        -wits_status_balance(battle, fighter, true)};

    const Fighter *actor = &battle->fighters[battle->state.actor];
    StateFeatures state = describe_state(battle, conditions);
    memcpy(observation.state, &state, sizeof state);
    observation.actor_ids[0] = actor->unit.type + 1;
    for (int32_t i = 0; i < WITS_SKILL_HISTORY; i++)
        observation.actor_ids[1 + i] = actor->history[i];

    for (int32_t i = 0; i < battle->candidate_count; i++) {
        WitsAction action = battle->candidates[i];
        CandidateFeatures features = describe_candidate(battle, conditions, action);
        memcpy(observation.candidates + i * WITS_CANDIDATE_FEATURES, &features, sizeof features);
        int64_t *ids = observation.candidate_ids + i * WITS_CANDIDATE_IDS;
        ids[0] = action.skill + 1;
        ids[1] = action.target < 0 ? 0 : battle->fighters[action.target].unit.type + 1;
    }
}
