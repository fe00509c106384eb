/// What skills and statuses do to units.
#include "battles/rules/battle.h"

/// Draws nothing for a sure thing.
static bool happens(Battle *battle, double chance) {
    return chance >= 1 || (chance > 0 && wits_random_fraction(&battle->random) < chance);
}

static double vary(Battle *battle, double amount) {
    double variance = battle->scenario->rules.variance;
    return amount * (1 + variance * (2 * wits_random_fraction(&battle->random) - 1));
}

static void remove_status(Battle *battle, Unit *unit, int32_t slot) {
    WitsUnit *state = &unit->state;
    wits_report(battle, WITS_EVENT_STATUS_REMOVED, unit, -1, state->statuses[slot].status, 0);
    state->status_count--;
    memmove(&state->statuses[slot], &state->statuses[slot + 1],
            (size_t)(state->status_count - slot) * sizeof state->statuses[0]);
    wits_refresh_stats(battle->scenario, unit);
}

/// Returns the HP that was lost.
static int32_t hurt(Battle *battle, Unit *unit, int32_t amount, WitsEventKind kind, int32_t skill,
                    int32_t status) {
    amount = WITS_MIN(amount, unit->state.hp);
    unit->state.hp -= amount;
    wits_report(battle, kind, unit, skill, status, amount);
    if (!is_standing(unit)) {
        wits_report(battle, WITS_EVENT_FALL, unit, -1, -1, 0);
        while (unit->state.status_count)
            remove_status(battle, unit, 0);
    }
    return amount;
}

static void heal(Battle *battle, Unit *unit, int32_t amount, int32_t skill, int32_t status) {
    amount = WITS_MIN(amount, max_hp(unit) - unit->state.hp);
    unit->state.hp += amount;
    if (amount)
        wits_report(battle, WITS_EVENT_HEAL, unit, skill, status, amount);
}

static int32_t restore_mp(Unit *unit, int32_t amount) {
    amount = WITS_MIN(amount, max_mp(unit) - unit->state.mp);
    unit->state.mp += amount;
    return amount;
}

static int32_t shortest_status(const WitsUnit *state) {
    int32_t shortest = 0;
    for (int32_t i = 1; i < state->status_count; i++)
        if (state->statuses[i].turns < state->statuses[shortest].turns)
            shortest = i;
    return shortest;
}

/// A status that the target has already starts again; it does not stack.
static void add_status(Battle *battle, Unit *user, Unit *target, int32_t skill, int32_t index) {
    if (wits_is_immune(target, index))
        return;
    const Status *status = &battle->scenario->statuses[index];
    WitsUnit *state = &target->state;
    int32_t hp_change = wits_status_hp_change(battle->scenario, status, user, target);
    int32_t slot = wits_find_status(target, index);
    if (slot < 0 && state->status_count == WITS_MAX_ACTIVE_STATUSES)
        remove_status(battle, target, shortest_status(state));
    state->statuses[slot < 0 ? state->status_count++ : slot] =
        (WitsActiveStatus){index, status->duration, hp_change};
    if (target == user && battle->fresh_count < WITS_MAX_ACTIVE_STATUSES)
        battle->fresh[battle->fresh_count++] = index;
    wits_refresh_stats(battle->scenario, target);
    wits_report(battle, WITS_EVENT_STATUS_ADDED, target, skill, index, status->duration);
}

static void cleanse(Battle *battle, Unit *unit) {
    for (int32_t i = unit->state.status_count - 1; i >= 0; i--)
        if (battle->scenario->statuses[unit->state.statuses[i].status].harmful)
            remove_status(battle, unit, i);
}

static void strike(Battle *battle, Unit *user, Unit *target, int32_t index, const Effect *effect,
                   double amount) {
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

static void apply_effect(Battle *battle, Unit *user, Unit *target, int32_t skill,
                         const Effect *effect) {
    if (is_standing(target) == (effect->kind == EFFECT_REVIVE) || !happens(battle, effect->chance))
        return;
    double amount = wits_formula_value(&effect->amount, &user->state, &target->state);
    switch (effect->kind) {
    case EFFECT_DAMAGE: strike(battle, user, target, skill, effect, amount); break;
    case EFFECT_HEAL: heal(battle, target, round_amount(vary(battle, amount)), skill, -1); break;
    case EFFECT_RESTORE_MP:
        wits_report(battle, WITS_EVENT_MP, target, skill, -1,
                    restore_mp(target, round_amount(amount)));
        break;
    case EFFECT_REVIVE:
        target->state.hp = round_amount(wits_clamp(amount, 1, max_hp(target)));
        wits_report(battle, WITS_EVENT_REVIVE, target, skill, -1, target->state.hp);
        break;
    case EFFECT_STATUS: add_status(battle, user, target, skill, effect->status); break;
    case EFFECT_CLEANSE: cleanse(battle, target); break;
    }
}

static void apply_effects(Battle *battle, Unit *user, Unit *target, int32_t index, bool on_user) {
    const Skill *skill = &battle->scenario->skills[index];
    for (int32_t i = 0; i < skill->effect_count; i++)
        if (skill->effects[i].on_user == on_user)
            apply_effect(battle, user, target, index, &skill->effects[i]);
}

void wits_use_skill(Battle *battle, Unit *user, WitsAction action, uint64_t targets) {
    wits_report(battle, WITS_EVENT_SKILL, user, action.skill, -1, 0);
    if (action.skill < 0)
        return;
    const Skill *skill = &battle->scenario->skills[action.skill];
    user->state.mp -= skill->mp_cost;
    for (int32_t i = 0; i < user->type->skills.count; i++)
        if (user->type->skills.items[i] == action.skill)
            ready_rounds(battle, user)[i] = battle->state.round + skill->cooldown + 1;
    memmove(user->history + 1, user->history, sizeof user->history - sizeof user->history[0]);
    user->history[0] = action.skill + 1;
    if (skill->scope == SCOPE_ENEMY)
        battle->last_target[user->state.team] = action.target;

    for (; targets; targets &= targets - 1) {
        Unit *target = &battle->units[wits_lowest_bit(targets)];
        if (happens(battle, wits_hit_chance(skill, user, target)))
            apply_effects(battle, user, target, action.skill, false);
        else
            wits_report(battle, WITS_EVENT_MISS, target, action.skill, -1, 0);
    }
    apply_effects(battle, user, user, action.skill, true);
}

static void tick(Battle *battle, Unit *unit, int32_t status, int32_t hp_change) {
    if (hp_change < 0)
        hurt(battle, unit, -hp_change, WITS_EVENT_DAMAGE, -1, status);
    else
        heal(battle, unit, hp_change, -1, status);
}

void wits_begin_turn(Battle *battle, Unit *unit) {
    const IndexList *passives = &unit->type->passives;
    const WitsUnit *state = &unit->state;
    battle->fresh_count = 0;
    restore_mp(unit, battle->scenario->rules.mp_regen);
    for (int32_t i = 0; i < passives->count && is_standing(unit); i++)
        tick(battle, unit, passives->items[i], unit->passive_hp_changes[i]);
    for (int32_t i = 0; i < state->status_count; i++)
        tick(battle, unit, state->statuses[i].status, state->statuses[i].hp_change);
}

static bool is_fresh(const Battle *battle, int32_t status) {
    for (int32_t i = 0; i < battle->fresh_count; i++)
        if (battle->fresh[i] == status)
            return true;
    return false;
}

void wits_end_turn(Battle *battle, Unit *unit) {
    for (int32_t i = unit->state.status_count - 1; i >= 0; i--) {
        WitsActiveStatus *active = &unit->state.statuses[i];
        if (!is_fresh(battle, active->status) && --active->turns == 0)
            remove_status(battle, unit, i);
    }
    if (unit->hazard && is_standing(unit))
        hurt(battle, unit, unit->hazard, WITS_EVENT_DAMAGE, -1, -1);
}
