/// What a ranker sees. Every feature is a share or a ratio, so a model suits more than one
/// scenario.
#include "battles/ai/condition.h"
#include "battles/ai/place_features.h"

// clang-format off
#define TEAM_FEATURES(F) \
    F(standing) F(hp) F(hits_to_fall) F(weakest_hp) F(mp) F(worth) F(healers) F(yet_to_act) \
    F(helped) F(harmed) F(threat) F(controllers) F(wounded) F(weakest_hits) F(stunned) F(ready) \
    F(healer_mp) F(revivers) F(tick) F(initiative)
#define STATE_FEATURES(F) \
    F(round) F(rounds_left) F(hp_lead) F(standing_lead) F(actor_hp) F(actor_hits_to_fall) \
    F(actor_mp) F(actor_threat) F(actor_healer) F(actor_controller) F(actor_helped) F(actor_harmed) \
    F(actor_ready)
/// The state also has the most of each of these that any candidate offers.
#define BEST_FEATURES(F) F(damage) F(focus) F(kill_worth) F(rescue) F(revival) F(control) F(buff)
#define FORECAST_FEATURES(F) \
    F(targets) F(damage) F(focus) F(kills) F(kill_worth) F(waste) F(healing) F(rescue) F(revival) \
    F(over_time) F(control) F(buff) F(debuff) F(relief) F(mp_gain)
#define CANDIDATE_FEATURES(F) \
    F(mp_cost) F(mp_left) F(cooldown) F(at_enemy) F(at_self) F(target_hp) F(target_hits_to_fall) \
    F(target_hits_left) F(target_mp) F(target_threat) F(target_healer) F(target_controller) \
    F(target_wait) F(target_stunned) F(target_helped) F(target_harmed) F(target_was_last) \
    F(target_exposure) F(target_ready) F(target_tick) F(target_can_revive) F(target_blows_first) \
    F(target_friends_first) F(target_heals_first) F(target_doom)
// clang-format on

#define FIELD(name) float name;
#define NAME(name) " " #name
#define BEST_FIELD(name) float best_##name;

typedef struct TeamFeatures {
    TEAM_FEATURES(FIELD)
} TeamFeatures;

typedef struct StateFeatures {
    TeamFeatures allies, enemies;
    STATE_FEATURES(FIELD)
    BEST_FEATURES(BEST_FIELD)
} StateFeatures;

typedef struct CandidateFeatures {
    FORECAST_FEATURES(FIELD)
    CANDIDATE_FEATURES(FIELD)
} CandidateFeatures;

// clang-format off
#define STATE_NAMES \
    "allies, enemies:" TEAM_FEATURES(NAME) "; state:" STATE_FEATURES(NAME) \
    "; best:" BEST_FEATURES(NAME)
#define MAP_NAMES "; allies, enemies:" SIDE_FEATURES(NAME) "; map:" MAP_FEATURES(NAME)
#define CANDIDATE_NAMES "; candidate:" FORECAST_FEATURES(NAME) CANDIDATE_FEATURES(NAME)
// clang-format on

WitsFeatures wits_ranker_features(bool on_map) {
    int32_t state = sizeof(StateFeatures) / sizeof(float);
    int32_t candidate = sizeof(CandidateFeatures) / sizeof(float);
    if (!on_map)
        return (WitsFeatures){state, candidate, STATE_NAMES CANDIDATE_NAMES};
    return (WitsFeatures){state + MAP_FEATURE_COUNT, candidate + PLACE_FEATURE_COUNT,
                          STATE_NAMES MAP_NAMES CANDIDATE_NAMES PLACE_FEATURES(NAME)};
}

static float mp_share(const Fighter *fighter, int32_t mp) {
    return (float)mp / (float)WITS_MAX(max_mp(fighter), 1);
}

static TeamFeatures describe_team(const WitsBattle *battle, const Condition *conditions,
                                  int32_t team) {
#define SUM(name) double name;
    struct {
        TEAM_FEATURES(SUM)
    } sum = {.weakest_hp = 1, .weakest_hits = MAX_AMOUNT};
    double size = 0, full_hp = 0;
    FOR_EACH_FIGHTER(fighter, battle) {
        if (fighter->unit.team != team)
            continue;
        size++;
        full_hp += max_hp(fighter);
        if (!is_standing(fighter))
            continue;
        const Condition *condition = &conditions[index_of(battle, fighter)];
        double worth = wits_worth(fighter), hp = hp_share(fighter);
        double mp = (double)mp_share(fighter, fighter->unit.mp);
        sum.standing++;
        sum.hp += fighter->unit.hp;
        sum.weakest_hp = WITS_MIN(sum.weakest_hp, hp);
        sum.mp += mp;
        sum.worth += worth;
        sum.healers += fighter->profile.healer;
        sum.yet_to_act +=
            fighter->place >= battle->next_place && !fighter->unit.stunned ? worth : 0;
        sum.helped += condition->helped;
        sum.harmed += condition->harmed;
        sum.threat += fighter->profile.threat;
        sum.controllers += fighter->profile.controller;
        sum.wounded += worth * (1 - hp) * (1 - hp);
        sum.weakest_hits = WITS_MIN(sum.weakest_hits, fighter->unit.hp);
        sum.stunned += fighter->unit.stunned ? worth : 0;
        sum.ready += condition->ready;
        sum.healer_mp += fighter->profile.healer * mp;
        sum.revivers += condition->can_revive;
        sum.tick += condition->tick;
        sum.initiative += worth * condition->imminence;
    }
    sum.hits_to_fall = sum.hp / battle->usual_hit;
    sum.weakest_hits /= battle->usual_hit;
    sum.hp /= full_hp;
    sum.mp /= sum.standing;
    sum.ready /= sum.standing;
    sum.standing /= size;
#define SOFTENED(name) .name = soften(sum.name),
    return (TeamFeatures){TEAM_FEATURES(SOFTENED)};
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
        .actor_ready = (float)conditions[battle->state.actor].ready,
    };
}

static void describe_target(const WitsBattle *battle, const Condition *condition,
                            const Fighter *target, const Forecast *forecast,
                            CandidateFeatures *features) {
    const Fighter *actor = &battle->fighters[battle->state.actor];
    double hits = target->unit.hp / battle->usual_hit;
    features->at_self = target == actor;
    features->target_hp = (float)hp_share(target);
    features->target_hits_to_fall = soften(hits);
    features->target_hits_left = soften(hits - forecast->damage);
    features->target_mp = mp_share(target, target->unit.mp);
    features->target_threat = soften(target->profile.threat);
    features->target_healer = (float)target->profile.healer;
    features->target_controller = (float)target->profile.controller;
    features->target_wait = (float)condition->wait / (float)battle->state.unit_count;
    features->target_stunned = target->unit.stunned;
    features->target_helped = soften(condition->helped);
    features->target_harmed = soften(condition->harmed);
    features->target_was_last = index_of(battle, target) == battle->last_target[actor->unit.team];
    features->target_exposure = soften(condition->exposure);
    features->target_ready = (float)condition->ready;
    features->target_tick = soften(condition->tick);
    features->target_can_revive = condition->can_revive;
    features->target_blows_first = soften(condition->blows_first);
    features->target_friends_first = soften(condition->friends_first);
    features->target_heals_first = soften(condition->heals_first);
    // Above 0, its foes could fell it before its next turn.
    double harm = target->unit.team == actor->unit.team ? -forecast->healing : forecast->damage;
    features->target_doom =
        soften(harm + condition->blows_first * condition->exposure - condition->tick - hits);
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
    if (!battle->candidate_count)
        return;
    Condition conditions[WITS_MAX_UNITS];
    wits_assess_fighters(battle, conditions);

    const Fighter *actor = &battle->fighters[battle->state.actor];
    StateFeatures state = describe_state(battle, conditions);
    observation.actor_ids[0] = actor->unit.type + 1;
    for (int32_t i = 0; i < WITS_SKILL_HISTORY; i++)
        observation.actor_ids[1 + i] = actor->history[i];

    double threats[WITS_MAX_UNITS];
    int32_t width = wits_ranker_features(battle->tactics).candidate_count;
    if (battle->tactics)
        wits_observe_map(battle, threats, observation.state + sizeof state / sizeof(float));
    for (int32_t i = 0; i < battle->candidate_count; i++) {
        WitsAction action = battle->candidates[i];
        CandidateFeatures features = describe_candidate(battle, conditions, action);
        float *row = memcpy(observation.candidates + i * width, &features, sizeof features);
        if (battle->tactics)
            wits_observe_place(battle, action, threats, (double)features.kills,
                               row + sizeof features / sizeof(float));
        int64_t *ids = observation.candidate_ids + i * WITS_CANDIDATE_IDS;
        ids[0] = action.skill + 1;
        ids[1] = action.target < 0 ? 0 : battle->fighters[action.target].unit.type + 1;
#define KEEP_BEST(name) state.best_##name = WITS_MAX(state.best_##name, features.name);
        BEST_FEATURES(KEEP_BEST)
    }
    memcpy(observation.state, &state, sizeof state);
}
