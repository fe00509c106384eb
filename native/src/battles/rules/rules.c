/// The numbers behind a skill's use: who it reaches, its chances and its rates.
#include "battles/rules/battle.h"

bool wits_skill_reaches(const Skill *skill, const Unit *user, const Unit *target) {
    bool ally = user->state.team == target->state.team;
    switch (skill->scope) {
    case SCOPE_ENEMY:
    case SCOPE_ALL_ENEMIES: return !ally && is_standing(target);
    case SCOPE_ALLY:
    case SCOPE_ALL_ALLIES: return ally && is_standing(target);
    case SCOPE_SELF: return target == user;
    default: return ally && !is_standing(target);
    }
}

uint64_t wits_targets(const Battle *battle, WitsAction action) {
    if (action.skill < 0)
        return 0;
    const Skill *skill = &battle->scenario->skills[action.skill];
    if (action.target >= 0)
        return (uint64_t)1 << action.target;
    uint64_t targets = 0;
    FOR_EACH_UNIT(target, battle)
        if (wits_skill_reaches(skill, actor_of(battle), target))
            targets |= (uint64_t)1 << target->index;
    return targets;
}

double wits_hit_chance(const Skill *skill, const Unit *user, const Unit *target) {
    if (user->state.team == target->state.team)
        return skill->hit_chance;
    return wits_clamp(skill->hit_chance * user->state.stats[WITS_STAT_ACCURACY] *
                          (1 - target->state.stats[WITS_STAT_EVASION]) * (1 - target->cover),
                      0, 1);
}

double wits_critical_chance(const Skill *skill, const Unit *user) {
    return wits_clamp(skill->critical_chance + user->state.stats[WITS_STAT_CRITICAL], 0, 1);
}

static int32_t total_statuses(const Unit *unit) {
    return unit->type->passives.count + unit->state.status_count;
}

/// A unit's passives and then its active statuses, as one list.
static const Status *nth_status(const WitsScenario *scenario, const Unit *unit, int32_t index) {
    const IndexList *passives = &unit->type->passives;
    return &scenario->statuses[index < passives->count
                                   ? passives->items[index]
                                   : unit->state.statuses[index - passives->count].status];
}

double wits_damage_rate(const WitsScenario *scenario, const Unit *target, int32_t element) {
    double rate = target->state.stats[WITS_STAT_DAMAGE_TAKEN];
    if (element < 0)
        return rate;
    for (int32_t i = 0; i < total_statuses(target); i++)
        rate *= nth_status(scenario, target, i)->element_rates[element];
    return rate * target->type->element_rates[element];
}

int32_t wits_status_hp_change(const WitsScenario *scenario, const Status *status, const Unit *user,
                              const Unit *bearer) {
    int32_t change = round_amount(wits_formula_value(&status->heal, &user->state, &bearer->state));
    if (status->damage.length)
        change -= round_amount(wits_formula_value(&status->damage, &user->state, &bearer->state) *
                               wits_damage_rate(scenario, bearer, status->element));
    return change;
}

bool wits_is_immune(const Unit *unit, int32_t status) {
    for (int32_t i = 0; i < unit->type->immunities.count; i++)
        if (unit->type->immunities.items[i] == status)
            return true;
    return false;
}

int32_t wits_find_status(const Unit *unit, int32_t status) {
    for (int32_t i = 0; i < unit->state.status_count; i++)
        if (unit->state.statuses[i].status == status)
            return i;
    return -1;
}

void wits_refresh_stats(const WitsScenario *scenario, Unit *unit) {
    WitsUnit *state = &unit->state;
    double added[WITS_STAT_COUNT] = {0};
    memcpy(state->stats, unit->base_stats, sizeof state->stats);
    state->stunned = state->silenced = false;
    for (int32_t i = 0; i < total_statuses(unit); i++) {
        const Status *status = nth_status(scenario, unit, i);
        for (WitsStat stat = 0; stat < WITS_STAT_COUNT; stat++) {
            state->stats[stat] *= status->multiply[stat];
            added[stat] += status->add[stat];
        }
        state->stunned |= status->stun;
        state->silenced |= status->silence;
    }
    for (WitsStat stat = 0; stat < WITS_STAT_COUNT; stat++)
        state->stats[stat] = wits_clamp(state->stats[stat] + added[stat], 0, MAX_AMOUNT);
}
