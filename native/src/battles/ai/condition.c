#include "battles/ai/condition.h"

#include "battles/ai/forecast.h"

static Condition assess(const WitsBattle *battle, const Fighter *fighter) {
    const WitsUnit *unit = &fighter->unit;
    Condition condition = {.exposure = unit->stats[WITS_STAT_DAMAGE_TAKEN] *
                                       WITS_MAX(1 - unit->stats[WITS_STAT_EVASION], 0)};
    if (unit->status_count) {
        condition.helped = wits_status_balance(battle, fighter, false);
        condition.harmed = -wits_status_balance(battle, fighter, true);
    }
    for (int32_t i = 0; i < unit->status_count; i++)
        condition.tick += unit->statuses[i].hp_change / battle->usual_hit;

    const IndexList *skills = &fighter->type->skills;
    int32_t round = battle->state.round + (fighter->place < battle->next_place), ready = 0;
    int32_t mp = unit->mp + battle->scenario->rules.mp_regen;
    for (int32_t i = 0; i < skills->count; i++) {
        const Skill *skill = &battle->scenario->skills[skills->items[i]];
        bool usable = (skill->mp_cost <= mp) & (fighter->ready_rounds[i] <= round) &
                      !(skill->spell & unit->silenced);
        ready += usable;
        condition.can_revive |= usable & (i == fighter->profile.revival);
    }
    condition.ready = (double)ready / WITS_MAX(skills->count, 1);
    return condition;
}

void wits_assess_fighters(const WitsBattle *battle, Condition *conditions) {
    int32_t count = battle->state.unit_count;
    double threat[WITS_TEAMS] = {0, 0}, healers[WITS_TEAMS] = {0, 0}, imminence = 1;
    for (int32_t wait = 0; wait < count; wait++) {
        int32_t place = battle->next_place + wait;
        int32_t index = battle->order[place < count ? place : place - count];
        const Fighter *fighter = &battle->fighters[index];
        Condition *condition = &conditions[index];
        *condition = is_standing(fighter) ? assess(battle, fighter) : (Condition){0};
        condition->wait = wait;
        if (!is_standing(fighter))
            continue;
        int32_t team = fighter->unit.team;
        condition->blows_first = threat[1 - team];
        condition->friends_first = threat[team];
        condition->heals_first = healers[team];
        if (fighter->unit.stunned)
            continue;
        condition->imminence = imminence;
        imminence *= 0.75;
        threat[team] += fighter->profile.threat;
        healers[team] += fighter->profile.healer;
    }
}
