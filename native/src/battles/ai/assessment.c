#include "battles/ai/assessment.h"

#include "battles/ai/forecast.h"

static Assessment assess(const Ai *ai, const Unit *unit) {
    const WitsUnit *state = &unit->state;
    Assessment assessment = {.exposure = state->stats[WITS_STAT_DAMAGE_TAKEN] *
                                         WITS_MAX(1 - state->stats[WITS_STAT_EVASION], 0)};
    if (state->status_count) {
        assessment.helped = wits_status_balance(ai, unit, false);
        assessment.harmed = -wits_status_balance(ai, unit, true);
    }
    for (int32_t i = 0; i < state->status_count; i++)
        assessment.tick += state->statuses[i].hp_change / ai->mean_hit;

    const IndexList *skills = &unit->type->skills;
    int32_t round = ai->battle->state.round + (unit->turn < ai->battle->next_turn), ready = 0;
    int32_t mp = state->mp + ai->battle->scenario->rules.mp_regen;
    for (int32_t i = 0; i < skills->count; i++) {
        const Skill *skill = &ai->battle->scenario->skills[skills->items[i]];
        bool usable = (skill->mp_cost <= mp) & (ready_rounds(ai->battle, unit)[i] <= round) &
                      !(skill->spell & state->silenced);
        ready += usable;
        assessment.can_revive |= usable & (i == role_of(ai, unit)->revival);
    }
    assessment.ready = (double)ready / WITS_MAX(skills->count, 1);
    return assessment;
}

void wits_assess_units(const Ai *ai, Assessment *assessments) {
    int32_t count = ai->battle->state.unit_count;
    double threat[WITS_TEAMS] = {0, 0}, healers[WITS_TEAMS] = {0, 0}, imminence = 1;
    for (int32_t wait = 0; wait < count; wait++) {
        int32_t turn = ai->battle->next_turn + wait;
        int32_t index = ai->battle->order[turn < count ? turn : turn - count];
        const Unit *unit = &ai->battle->units[index];
        Assessment *assessment = &assessments[index];
        *assessment = is_standing(unit) ? assess(ai, unit) : (Assessment){0};
        assessment->wait = wait;
        if (!is_standing(unit))
            continue;
        int32_t team = unit->state.team;
        assessment->blows_first = threat[1 - team];
        assessment->friends_first = threat[team];
        assessment->heals_first = healers[team];
        if (unit->state.stunned)
            continue;
        assessment->imminence = imminence;
        imminence *= 0.75;
        threat[team] += role_of(ai, unit)->threat;
        healers[team] += role_of(ai, unit)->healer;
    }
}
