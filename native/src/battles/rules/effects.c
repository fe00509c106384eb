/// What skills and statuses do to fighters.
#include "battles/rules/battle.h"

/// Draws nothing for a sure thing.
static bool happens(WitsBattle *battle, double chance) {
    return chance >= 1 || (chance > 0 && wits_random_fraction(&battle->random) < chance);
}

static double vary(WitsBattle *battle, double amount) {
    double variance = battle->scenario->rules.variance;
    return amount * (1 + variance * (2 * wits_random_fraction(&battle->random) - 1));
}

static void remove_status(WitsBattle *battle, Fighter *fighter, int32_t place) {
    WitsUnit *unit = &fighter->unit;
    wits_report(battle, WITS_EVENT_STATUS_REMOVED, fighter, -1, unit->statuses[place].status, 0);
    unit->status_count--;
    memmove(&unit->statuses[place], &unit->statuses[place + 1],
            (size_t)(unit->status_count - place) * sizeof unit->statuses[0]);
    wits_refresh_stats(battle->scenario, fighter);
}

/// Returns the HP that was lost.
static int32_t hurt(WitsBattle *battle, Fighter *fighter, int32_t amount, WitsEventKind kind,
                    int32_t skill, int32_t status) {
    amount = WITS_MIN(amount, fighter->unit.hp);
    fighter->unit.hp -= amount;
    wits_report(battle, kind, fighter, skill, status, amount);
    if (!is_standing(fighter)) {
        wits_report(battle, WITS_EVENT_FALL, fighter, -1, -1, 0);
        while (fighter->unit.status_count)
            remove_status(battle, fighter, 0);
    }
    return amount;
}

static void heal(WitsBattle *battle, Fighter *fighter, int32_t amount, int32_t skill,
                 int32_t status) {
    amount = WITS_MIN(amount, max_hp(fighter) - fighter->unit.hp);
    fighter->unit.hp += amount;
    if (amount)
        wits_report(battle, WITS_EVENT_HEAL, fighter, skill, status, amount);
}

static int32_t restore_mp(Fighter *fighter, int32_t amount) {
    amount = WITS_MIN(amount, max_mp(fighter) - fighter->unit.mp);
    fighter->unit.mp += amount;
    return amount;
}

static int32_t shortest_status(const WitsUnit *unit) {
    int32_t shortest = 0;
    for (int32_t i = 1; i < unit->status_count; i++)
        if (unit->statuses[i].turns < unit->statuses[shortest].turns)
            shortest = i;
    return shortest;
}

/// A status that the target has already starts again; it does not stack.
static void add_status(WitsBattle *battle, Fighter *user, Fighter *target, int32_t skill,
                       int32_t index) {
    if (wits_is_immune(target, index))
        return;
    const Status *status = &battle->scenario->statuses[index];
    WitsUnit *unit = &target->unit;
    int32_t hp_change = wits_status_hp_change(battle->scenario, status, user, target);
    int32_t place = wits_find_status(target, index);
    if (place < 0 && unit->status_count == WITS_MAX_ACTIVE_STATUSES)
        remove_status(battle, target, shortest_status(unit));
    unit->statuses[place < 0 ? unit->status_count++ : place] =
        (WitsActiveStatus){index, status->duration, hp_change};
    if (target == user && battle->fresh_count < WITS_MAX_ACTIVE_STATUSES)
        battle->fresh[battle->fresh_count++] = index;
    wits_refresh_stats(battle->scenario, target);
    wits_report(battle, WITS_EVENT_STATUS_ADDED, target, skill, index, status->duration);
}

static void cleanse(WitsBattle *battle, Fighter *fighter) {
    for (int32_t i = fighter->unit.status_count - 1; i >= 0; i--)
        if (battle->scenario->statuses[fighter->unit.statuses[i].status].harmful)
            remove_status(battle, fighter, i);
}

static void strike(WitsBattle *battle, Fighter *user, Fighter *target, int32_t index,
                   const Effect *effect, double amount) {
    const WitsScenario *scenario = battle->scenario;
    const Skill *skill = &scenario->skills[index];
    bool critical = !effect->on_user && happens(battle, wits_critical_chance(skill, user));
    amount = vary(battle, amount) * wits_damage_rate(scenario, target, skill->element);
    int32_t lost = hurt(battle, target,
                        round_amount(amount * (critical ? scenario->rules.critical_multiplier : 1)),
                        critical ? WITS_EVENT_CRITICAL : WITS_EVENT_DAMAGE, index, -1);
    if (is_standing(user))
        heal(battle, user, round_amount(lost * effect->drain), index, -1);
}

static void apply_effect(WitsBattle *battle, Fighter *user, Fighter *target, int32_t skill,
                         const Effect *effect) {
    if (is_standing(target) == (effect->kind == EFFECT_REVIVE) || !happens(battle, effect->chance))
        return;
    double amount = wits_formula_value(&effect->amount, &user->unit, &target->unit);
    switch (effect->kind) {
    case EFFECT_DAMAGE: strike(battle, user, target, skill, effect, amount); break;
    case EFFECT_HEAL: heal(battle, target, round_amount(vary(battle, amount)), skill, -1); break;
    case EFFECT_RESTORE_MP:
        wits_report(battle, WITS_EVENT_MP, target, skill, -1,
                    restore_mp(target, round_amount(amount)));
        break;
    case EFFECT_REVIVE:
        target->unit.hp = round_amount(wits_clamp(amount, 1, max_hp(target)));
        wits_report(battle, WITS_EVENT_REVIVE, target, skill, -1, target->unit.hp);
        break;
    case EFFECT_STATUS: add_status(battle, user, target, skill, effect->status); break;
    case EFFECT_CLEANSE: cleanse(battle, target); break;
    }
}

static void apply_effects(WitsBattle *battle, Fighter *user, Fighter *target, int32_t index,
                          bool on_user) {
    const Skill *skill = &battle->scenario->skills[index];
    for (int32_t i = 0; i < skill->effect_count; i++)
        if (skill->effects[i].on_user == on_user)
            apply_effect(battle, user, target, index, &skill->effects[i]);
}

void wits_use_skill(WitsBattle *battle, Fighter *user, WitsAction action, uint64_t targets) {
    wits_report(battle, WITS_EVENT_SKILL, user, action.skill, -1, 0);
    if (action.skill < 0)
        return;
    const Skill *skill = &battle->scenario->skills[action.skill];
    user->unit.mp -= skill->mp_cost;
    for (int32_t i = 0; i < user->type->skills.count; i++)
        if (user->type->skills.items[i] == action.skill)
            user->ready_rounds[i] = battle->state.round + skill->cooldown + 1;
    memmove(user->history + 1, user->history, sizeof user->history - sizeof user->history[0]);
    user->history[0] = action.skill + 1;
    if (skill->scope == SCOPE_ENEMY)
        battle->last_target[user->unit.team] = action.target;

    for (; targets; targets &= targets - 1) {
        Fighter *target = &battle->fighters[wits_lowest_bit(targets)];
        if (happens(battle, wits_hit_chance(skill, user, target)))
            apply_effects(battle, user, target, action.skill, false);
        else
            wits_report(battle, WITS_EVENT_MISS, target, action.skill, -1, 0);
    }
    apply_effects(battle, user, user, action.skill, true);
}

static void tick(WitsBattle *battle, Fighter *fighter, int32_t status, int32_t hp_change) {
    if (hp_change < 0)
        hurt(battle, fighter, -hp_change, WITS_EVENT_DAMAGE, -1, status);
    else
        heal(battle, fighter, hp_change, -1, status);
}

void wits_begin_turn(WitsBattle *battle, Fighter *fighter) {
    const IndexList *passives = &fighter->type->passives;
    const WitsUnit *unit = &fighter->unit;
    battle->fresh_count = 0;
    restore_mp(fighter, battle->scenario->rules.mp_regen);
    for (int32_t i = 0; i < passives->count && is_standing(fighter); i++)
        tick(battle, fighter, passives->items[i], fighter->passive_hp_changes[i]);
    for (int32_t i = 0; i < unit->status_count; i++)
        tick(battle, fighter, unit->statuses[i].status, unit->statuses[i].hp_change);
}

static bool is_fresh(const WitsBattle *battle, int32_t status) {
    for (int32_t i = 0; i < battle->fresh_count; i++)
        if (battle->fresh[i] == status)
            return true;
    return false;
}

void wits_end_turn(WitsBattle *battle, Fighter *fighter) {
    for (int32_t i = fighter->unit.status_count - 1; i >= 0; i--) {
        WitsActiveStatus *active = &fighter->unit.statuses[i];
        if (!is_fresh(battle, active->status) && --active->turns == 0)
            remove_status(battle, fighter, i);
    }
    if (fighter->hazard && is_standing(fighter))
        hurt(battle, fighter, fighter->hazard, WITS_EVENT_DAMAGE, -1, -1);
}
