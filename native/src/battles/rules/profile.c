/// Sizing up each fighter from its skills, so that policies need no roles from the designer.
#include "battles/rules/battle.h"

/// The damage that one use of an effect deals to an average enemy, or to them all.
static double usual_damage(const WitsBattle *battle, const Fighter *user, const Skill *skill,
                           const Effect *effect) {
    double total = 0;
    int32_t targets = 0;
    FOR_EACH_FIGHTER(target, battle) {
        if (target->unit.team == user->unit.team || !wits_skill_reaches(skill, user, target))
            continue;
        total += wits_formula_value(&effect->amount, &user->unit, &target->unit) * effect->chance *
                 wits_hit_chance(skill, user, target);
        targets++;
    }
    return takes_whole_team(skill) || !targets ? total : total / targets;
}

/// Its `threat` is in HP for now.
static Profile size_up(const WitsBattle *battle, const Fighter *user) {
    const IndexList *skills = &user->type->skills;
    Profile profile = {.revival = -1};
    double formulas = 0, attacks = 0, share = 1.0 / WITS_MAX(skills->count, 1);
    for (int32_t i = 0; i < skills->count; i++) {
        const Skill *skill = &battle->scenario->skills[skills->items[i]];
        bool heals = false, controls = false;
        double damage = 0, readiness = 1.0 / (1 + skill->cooldown);
        for (const Effect *effect = skill->effects; effect < skill->effects + skill->effect_count;
             effect++) {
            formulas += effect->amount.user_stats != 0;
            profile.physical += effect->amount.user_stats >> WITS_STAT_ATTACK & 1;
            profile.magical += effect->amount.user_stats >> WITS_STAT_MAGIC & 1;
            if (effect->on_user)
                continue;
            if (effect->kind == EFFECT_DAMAGE)
                damage += usual_damage(battle, user, skill, effect);
            heals |= effect->kind == EFFECT_HEAL || effect->kind == EFFECT_REVIVE;
            if (effect->kind == EFFECT_REVIVE)
                profile.revival = i;
            if (effect->kind == EFFECT_STATUS)
                controls |= battle->scenario->statuses[effect->status].stun ||
                            battle->scenario->statuses[effect->status].silence;
        }
        profile.threat += damage * readiness;
        attacks += damage > 0 ? readiness : 0;
        profile.healer += heals * share;
        profile.controller += controls * share;
        profile.caster += skill->spell * share;
    }
    profile.threat /= attacks > 0 ? attacks : 1;
    profile.physical /= WITS_MAX(formulas, 1);
    profile.magical /= WITS_MAX(formulas, 1);
    return profile;
}

void wits_profile_fighters(WitsBattle *battle) {
    double total = 0;
    FOR_EACH_FIGHTER(fighter, battle) {
        fighter->profile = size_up(battle, fighter);
        total += fighter->profile.threat;
    }
    battle->usual_hit = WITS_MAX(total / battle->state.unit_count, 1);
    FOR_EACH_FIGHTER(fighter, battle)
        fighter->profile.threat /= battle->usual_hit;
}
