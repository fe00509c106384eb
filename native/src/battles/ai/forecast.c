#include "battles/ai/forecast.h"

double wits_worth(const Ai *ai, const Unit *unit) {
    const Role *role = role_of(ai, unit);
    return 0.2 + 0.6 * role->threat + 1.5 * role->healer + role->controller;
}

/// The relative gain in a unit's strength from the stats that a status changes.
static double stat_gain(const Ai *ai, const Status *status, const Unit *bearer) {
    const double relevance[WITS_STAT_COUNT] = {
        [WITS_STAT_ATTACK] = role_of(ai, bearer)->physical,
        [WITS_STAT_MAGIC] = role_of(ai, bearer)->magical,
        [WITS_STAT_DEFENSE] = 0.3,
        [WITS_STAT_RESISTANCE] = 0.3,
        [WITS_STAT_SPEED] = 0.2,
        [WITS_STAT_ACCURACY] = 1,
        [WITS_STAT_EVASION] = 1,
        [WITS_STAT_CRITICAL] = 0.5,
        [WITS_STAT_DAMAGE_TAKEN] = -1,
        [WITS_STAT_MOVE] = bearer->is_placed ? 0.4 : 0,
    };
    double gain = 0;
    for (WitsStat stat = WITS_STAT_ATTACK; stat < WITS_STAT_COUNT; stat++) {
        if (status->multiply[stat] == 1 && status->add[stat] == 0)
            continue;
        double base = bearer->base_stats[stat];
        double change = base * (status->multiply[stat] - 1) + status->add[stat];
        gain += relevance[stat] * wits_clamp(change / WITS_MAX(base, 1), -1, 2);
    }
    return gain;
}

static double turns_denied(const Ai *ai, const Status *status, const Unit *bearer) {
    return status->stun ? 1 : status->silence ? role_of(ai, bearer)->caster / 2 : 0;
}

/// Turns beyond a few rarely come, and none comes after the last round.
static double useful_turns(const Ai *ai, int32_t turns) {
    int32_t rounds_left = ai->battle->scenario->rules.max_rounds - ai->battle->state.round + 1;
    return WITS_MIN(WITS_MIN(turns, rounds_left), 5);
}

double wits_status_balance(const Ai *ai, const Unit *unit, bool harmful) {
    double balance = 0;
    for (int32_t i = 0; i < unit->state.status_count; i++) {
        const WitsActiveStatus *active = &unit->state.statuses[i];
        const Status *status = &ai->battle->scenario->statuses[active->status];
        if (status->harmful == harmful)
            balance += useful_turns(ai, active->turns) *
                       (active->hp_change / ai->mean_hit +
                        wits_worth(ai, unit) *
                            (stat_gain(ai, status, unit) - turns_denied(ai, status, unit)));
    }
    return balance;
}

/// One target, as a skill's effects are expected to leave it.
typedef struct Aim {
    const Unit *user, *target;
    double favour;   ///< 1 for an ally and -1 for an enemy.
    double hp;       ///< Expected to be left if the skill hits.
    double survival; ///< The chance that it still stands then.
    double hit;
} Aim;

/// The chance that `amount`, give or take the variance, is at least `hp`.
static double chance_to_reach(double amount, double variance, double hp) {
    double spread = amount * variance;
    return spread > 0 ? wits_clamp((amount + spread - (hp - 0.5)) / (2 * spread), 0, 1)
                      : amount >= hp - 0.5;
}

static void forecast_damage(const Ai *ai, const Skill *skill, const Effect *effect, double amount,
                            Aim *aim, Forecast *forecast) {
    const Rules *rules = &ai->battle->scenario->rules;
    double critical = effect->on_user ? 0 : wits_critical_chance(skill, aim->user);
    double plain = amount * wits_damage_rate(ai->battle->scenario, aim->target, skill->element);
    double boosted = plain * rules->critical_multiplier;
    double taken = effect->chance * ((1 - critical) * WITS_MIN(plain, aim->hp) +
                                     critical * WITS_MIN(boosted, aim->hp));
    double fells = effect->chance * aim->survival *
                   ((1 - critical) * chance_to_reach(plain, rules->variance, aim->hp) +
                    critical * chance_to_reach(boosted, rules->variance, aim->hp));
    double harm = -aim->favour * aim->hit, worth = wits_worth(ai, aim->target);
    forecast->damage += harm * taken / ai->mean_hit;
    forecast->focus += harm * worth * taken / WITS_MAX(aim->target->state.hp, 1);
    forecast->kills += harm * fells;
    forecast->kill_worth += harm * fells * worth;
    forecast->waste += WITS_MAX(plain - aim->hp, 0) / ai->mean_hit;
    double drained = WITS_MIN(taken * effect->drain, max_hp(aim->user) - aim->user->state.hp);
    forecast->healing += aim->hit * drained / ai->mean_hit;
    aim->hp -= taken;
    aim->survival -= fells;
}

static void forecast_status(const Ai *ai, int32_t index, double chance, const Aim *aim,
                            Forecast *forecast) {
    const Unit *target = aim->target;
    if (wits_is_immune(target, index))
        return;
    const Status *status = &ai->battle->scenario->statuses[index];
    int32_t slot = wits_find_status(target, index);
    double turns = useful_turns(ai, status->duration) -
                   (slot < 0 ? 0 : useful_turns(ai, target->state.statuses[slot].turns));
    double weight = aim->favour * chance * turns * wits_worth(ai, target);
    double hp_change =
        turns * wits_status_hp_change(ai->battle->scenario, status, aim->user, target);
    forecast->over_time += aim->favour * chance * WITS_MAX(hp_change, -aim->hp) / ai->mean_hit;
    forecast->control -= target->state.stunned ? 0 : weight * turns_denied(ai, status, target);
    *(aim->favour > 0 ? &forecast->buff : &forecast->debuff) +=
        weight * stat_gain(ai, status, target);
}

static void forecast_effect(const Ai *ai, const Skill *skill, const Effect *effect, Aim *aim,
                            Forecast *forecast) {
    const Unit *target = aim->target;
    double amount = wits_formula_value(&effect->amount, &aim->user->state, &target->state);
    double chance = aim->hit * aim->survival * effect->chance, good = aim->favour * chance;
    double given = WITS_MIN(amount, max_hp(target) - aim->hp), need = 1 - aim->hp / max_hp(target);
    switch (effect->kind) {
    case EFFECT_DAMAGE: forecast_damage(ai, skill, effect, amount, aim, forecast); break;
    case EFFECT_HEAL:
        forecast->healing += good * given / ai->mean_hit;
        forecast->rescue += good * given / ai->mean_hit * need * need * wits_worth(ai, target);
        forecast->waste += (amount - given) / ai->mean_hit;
        aim->hp += given * effect->chance;
        break;
    case EFFECT_RESTORE_MP:
        forecast->mp_gain += good * WITS_MIN(amount, max_mp(target) - target->state.mp) /
                             WITS_MAX(max_mp(target), 1);
        break;
    case EFFECT_REVIVE:
        chance = aim->hit * (1 - aim->survival) * effect->chance;
        forecast->revival += chance * wits_worth(ai, target);
        forecast->healing += chance * given / ai->mean_hit;
        aim->survival += (1 - aim->survival) * effect->chance;
        aim->hp += given;
        break;
    case EFFECT_STATUS: forecast_status(ai, effect->status, chance, aim, forecast); break;
    case EFFECT_CLEANSE: forecast->relief -= good * wits_status_balance(ai, target, true); break;
    }
}

static void forecast_target(const Ai *ai, const Skill *skill, const Unit *target, bool on_user,
                            Forecast *forecast) {
    const Unit *user = actor_of(ai->battle);
    Aim aim = {.user = user,
               .target = target,
               .favour = user->state.team == target->state.team ? 1 : -1,
               .hp = target->state.hp,
               .survival = is_standing(target),
               .hit = on_user ? 1 : wits_hit_chance(skill, user, target)};
    for (int32_t i = 0; i < skill->effect_count; i++)
        if (skill->effects[i].on_user == on_user)
            forecast_effect(ai, skill, &skill->effects[i], &aim, forecast);
    forecast->targets += !on_user;
}

Forecast wits_forecast_on(const Ai *ai, int32_t index, uint64_t targets) {
    Forecast forecast = {0};
    if (index < 0)
        return forecast;
    const Skill *skill = &ai->battle->scenario->skills[index];
    for (; targets; targets &= targets - 1)
        forecast_target(ai, skill, &ai->battle->units[wits_lowest_bit(targets)], false, &forecast);
    forecast_target(ai, skill, actor_of(ai->battle), true, &forecast);
    return forecast;
}
