/// Inferring each unit's role from its skills, so that policies need none from the designer.
#include "battles/ai/ai.h"

/// The damage that one use of an effect deals to an average enemy, or to them all.
static double mean_damage(const Battle *battle, const Unit *user, const Skill *skill,
                          const Effect *effect) {
    double total = 0;
    int32_t targets = 0;
    FOR_EACH_UNIT(target, battle) {
        if (target->state.team == user->state.team || !wits_skill_reaches(skill, user, target))
            continue;
        total += wits_formula_value(&effect->amount, &user->state, &target->state) *
                 effect->chance * wits_hit_chance(skill, user, target);
        targets++;
    }
    return takes_whole_team(skill) || !targets ? total : total / targets;
}

/// Its `threat` is in HP for now.
static Role infer_role(const Battle *battle, const Unit *user) {
    const IndexList *skills = &user->type->skills;
    Role role = {.revival = -1};
    double formulas = 0, attacks = 0, share = 1.0 / WITS_MAX(skills->count, 1);
    for (int32_t i = 0; i < skills->count; i++) {
        const Skill *skill = &battle->scenario->skills[skills->items[i]];
        bool heals = false, controls = false;
        double damage = 0, readiness = 1.0 / (1 + skill->cooldown);
        for (const Effect *effect = skill->effects; effect < skill->effects + skill->effect_count;
             effect++) {
            formulas += effect->amount.user_stats != 0;
            role.physical += effect->amount.user_stats >> WITS_STAT_ATTACK & 1;
            role.magical += effect->amount.user_stats >> WITS_STAT_MAGIC & 1;
            if (effect->on_user)
                continue;
            if (effect->kind == EFFECT_DAMAGE)
                damage += mean_damage(battle, user, skill, effect);
            heals |= effect->kind == EFFECT_HEAL || effect->kind == EFFECT_REVIVE;
            if (effect->kind == EFFECT_REVIVE)
                role.revival = i;
            if (effect->kind == EFFECT_STATUS)
                controls |= battle->scenario->statuses[effect->status].stun ||
                            battle->scenario->statuses[effect->status].silence;
        }
        role.threat += damage * readiness;
        attacks += damage > 0 ? readiness : 0;
        role.healer += heals * share;
        role.controller += controls * share;
        role.caster += skill->spell * share;
    }
    role.threat /= attacks > 0 ? attacks : 1;
    role.physical /= WITS_MAX(formulas, 1);
    role.magical /= WITS_MAX(formulas, 1);
    return role;
}

void wits_infer_roles(Ai *ai) {
    double total = 0;
    FOR_EACH_UNIT(unit, ai->battle) {
        ai->roles[unit->index] = infer_role(ai->battle, unit);
        total += ai->roles[unit->index].threat;
    }
    ai->mean_hit = WITS_MAX(total / ai->battle->state.unit_count, 1);
    FOR_EACH_UNIT(unit, ai->battle)
        ai->roles[unit->index].threat /= ai->mean_hit;
}
