/// The numbers behind a skill's use: who it reaches, its chances and its rates.
#include "battles/rules/battle.h"

bool wits_skill_reaches(const Skill *skill, const Fighter *user, const Fighter *target) {
    bool ally = user->unit.team == target->unit.team;
    switch (skill->scope) {
    case SCOPE_ENEMY:
    case SCOPE_ALL_ENEMIES: return !ally && is_standing(target);
    case SCOPE_ALLY:
    case SCOPE_ALL_ALLIES: return ally && is_standing(target);
    case SCOPE_SELF: return target == user;
    default: return ally && !is_standing(target);
    }
}

uint64_t wits_targets(const WitsBattle *battle, WitsAction action) {
    if (action.skill < 0)
        return 0;
    const Skill *skill = &battle->scenario->skills[action.skill];
    if (action.target >= 0 && (!battle->tactics || skill->targeting.shape == SHAPE_SINGLE))
        return (uint64_t)1 << action.target;
    if (battle->tactics)
        return wits_tactics_targets(battle, action);
    uint64_t targets = 0;
    FOR_EACH_FIGHTER(target, battle)
        if (wits_skill_reaches(skill, &battle->fighters[battle->state.actor], target))
            targets |= (uint64_t)1 << index_of(battle, target);
    return targets;
}

double wits_hit_chance(const Skill *skill, const Fighter *user, const Fighter *target) {
    if (user->unit.team == target->unit.team)
        return skill->hit_chance;
    return wits_clamp(skill->hit_chance * user->unit.stats[WITS_STAT_ACCURACY] *
                          (1 - target->unit.stats[WITS_STAT_EVASION]) * (1 - target->cover),
                      0, 1);
}

double wits_critical_chance(const Skill *skill, const Fighter *user) {
    return wits_clamp(skill->critical_chance + user->unit.stats[WITS_STAT_CRITICAL], 0, 1);
}

static int32_t borne_count(const Fighter *fighter) {
    return fighter->type->passives.count + fighter->unit.status_count;
}

/// A fighter's passives and then its active statuses, as one list.
static const Status *borne(const WitsScenario *scenario, const Fighter *fighter, int32_t index) {
    const IndexList *passives = &fighter->type->passives;
    return &scenario->statuses[index < passives->count
                                   ? passives->items[index]
                                   : fighter->unit.statuses[index - passives->count].status];
}

double wits_damage_rate(const WitsScenario *scenario, const Fighter *target, int32_t element) {
    double rate = target->unit.stats[WITS_STAT_DAMAGE_TAKEN];
    if (element < 0)
        return rate;
    for (int32_t i = 0; i < borne_count(target); i++)
        rate *= borne(scenario, target, i)->element_rates[element];
    return rate * target->type->element_rates[element];
}

int32_t wits_status_hp_change(const WitsScenario *scenario, const Status *status,
                              const Fighter *user, const Fighter *bearer) {
    int32_t change = round_amount(wits_formula_value(&status->heal, &user->unit, &bearer->unit));
    if (status->damage.length)
        change -= round_amount(wits_formula_value(&status->damage, &user->unit, &bearer->unit) *
                               wits_damage_rate(scenario, bearer, status->element));
    return change;
}

bool wits_is_immune(const Fighter *fighter, int32_t status) {
    for (int32_t i = 0; i < fighter->type->immunities.count; i++)
        if (fighter->type->immunities.items[i] == status)
            return true;
    return false;
}

int32_t wits_find_status(const Fighter *fighter, int32_t status) {
    for (int32_t i = 0; i < fighter->unit.status_count; i++)
        if (fighter->unit.statuses[i].status == status)
            return i;
    return -1;
}

void wits_refresh_stats(const WitsScenario *scenario, Fighter *fighter) {
    WitsUnit *unit = &fighter->unit;
    double added[WITS_STAT_COUNT] = {0};
    memcpy(unit->stats, fighter->base_stats, sizeof unit->stats);
    unit->stunned = unit->silenced = false;
    for (int32_t i = 0; i < borne_count(fighter); i++) {
        const Status *status = borne(scenario, fighter, i);
        for (WitsStat stat = 0; stat < WITS_STAT_COUNT; stat++) {
            unit->stats[stat] *= status->multiply[stat];
            added[stat] += status->add[stat];
        }
        unit->stunned |= status->stun;
        unit->silenced |= status->silence;
    }
    for (WitsStat stat = 0; stat < WITS_STAT_COUNT; stat++)
        unit->stats[stat] = wits_clamp(unit->stats[stat] + added[stat], 0, MAX_AMOUNT);
}
