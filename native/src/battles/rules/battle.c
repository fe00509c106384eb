/// A battle from its line-ups to its end: rounds, turns and legal actions.
#include "battles/rules/battle.h"

#include <stdlib.h>

#include "base/memory.h"

void wits_report(Battle *battle, WitsEventKind kind, const Unit *unit, int32_t skill,
                 int32_t status, int32_t amount) {
    if (WITS_RESERVE(battle->events, battle->event_capacity, battle->event_count + 1))
        battle->events[battle->event_count++] =
            (WitsEvent){kind, unit ? unit->index : -1, skill, status, amount};
}

static void add_unit(Battle *battle, int32_t team, int32_t type_index, double scale) {
    const WitsScenario *scenario = battle->scenario;
    int32_t index = battle->state.unit_count++;
    Unit *unit = &battle->units[index];
    const UnitType *type = unit->type = &scenario->unit_types[type_index];
    unit->state = (WitsUnit){.type = type_index, .team = team, .size = type->size};
    unit->index = index;
    double *base = memcpy(unit->base_stats, type->stats, sizeof type->stats);
    base[WITS_STAT_MAX_HP] = round_amount(WITS_MAX(base[WITS_STAT_MAX_HP] * scale, 1));
    for (WitsStat stat = WITS_STAT_ATTACK; stat <= WITS_STAT_RESISTANCE; stat++)
        base[stat] *= scale;
    wits_refresh_stats(scenario, unit);
    unit->state.hp = max_hp(unit);
    unit->state.mp = max_mp(unit);
    for (int32_t i = 0; i < type->passives.count; i++)
        unit->passive_hp_changes[i] = wits_status_hp_change(
            scenario, &scenario->statuses[type->passives.items[i]], unit, unit);
}

/// Draws like cards: no type comes twice until each of the slot's has come once.
static void draw_slot(Battle *battle, int32_t team, const Slot *slot, double scale) {
    int32_t deck[WITS_MAX_UNITS], left = 0;
    for (int32_t i = 0; i < slot->count; i++) {
        if (!left) {
            left = slot->types.count;
            memcpy(deck, slot->types.items, (size_t)left * sizeof *deck);
        }
        uint32_t drawn = wits_random_below(&battle->random, (uint32_t)left);
        add_unit(battle, team, deck[drawn], scale);
        deck[drawn] = deck[--left];
    }
}

static size_t units_size(const WitsScenario *scenario) {
    return (size_t)scenario->unit_count *
           (sizeof(Unit) + (size_t)scenario->most_skills * sizeof(int32_t));
}

bool wits_init_battle(Battle *battle, const WitsScenario *scenario, uint64_t seed,
                      const double *stat_scales) {
    *battle = (Battle){.scenario = scenario,
                       .seed = seed,
                       .random = {seed},
                       .state.winner = -1,
                       .units = wits_allocate(1, units_size(scenario)),
                       .next_turn = scenario->unit_count,
                       .last_target = {-1, -1}};
    for (int32_t index = 0; battle->units && index < WITS_TEAMS; index++) {
        const Team *team = &scenario->teams[index];
        for (int32_t i = 0; i < team->slot_count; i++)
            draw_slot(battle, index, &team->slots[i], team->stat_scale * stat_scales[index]);
    }
    return battle->units;
}

bool wits_copy_battle(Battle *to, const Battle *from) {
    *to = *from;
    to->events = NULL;
    to->event_count = to->event_capacity = 0;
    to->units = malloc(units_size(from->scenario));
    if (to->units)
        memcpy(to->units, from->units, units_size(from->scenario));
    return to->units;
}

void wits_free_battle(Battle *battle) {
    free(battle->units);
    free(battle->events);
}

/// Faster units act first. Equals act in a random order, drawn anew each round.
bool wits_begin_round(Battle *battle) {
    if (battle->has_met_objective || battle->state.round == battle->scenario->rules.max_rounds)
        return false;
    int32_t *order = battle->order, count = battle->state.unit_count;
    for (int32_t i = 0; i < count; i++) {
        uint32_t other = wits_random_below(&battle->random, (uint32_t)i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (int32_t i = 1; i < count; i++) {
        int32_t moved = order[i], at = i;
        double speed = battle->units[moved].state.stats[WITS_STAT_SPEED];
        for (; at && battle->units[order[at - 1]].state.stats[WITS_STAT_SPEED] < speed; at--)
            order[at] = order[at - 1];
        order[at] = moved;
    }
    for (int32_t i = 0; i < count; i++)
        battle->units[order[i]].turn = i;
    battle->next_turn = 0;
    wits_report(battle, WITS_EVENT_ROUND, NULL, -1, -1, ++battle->state.round);
    return true;
}

/// Names the winner, if there is one, once a team has no unit standing.
static bool is_decided(Battle *battle) {
    bool standing[WITS_TEAMS] = {false, false};
    if (battle->has_met_objective)
        return true;
    FOR_EACH_UNIT(unit, battle)
        standing[unit->state.team] |= is_standing(unit);
    if (standing[0] != standing[1])
        battle->state.winner = standing[1];
    return !standing[0] || !standing[1];
}

bool wits_play_turns(Battle *battle) {
    battle->state.actor = -1;
    while (!is_decided(battle)) {
        if (battle->next_turn == battle->state.unit_count)
            return true;
        Unit *unit = &battle->units[battle->order[battle->next_turn++]];
        if (is_standing(unit))
            wits_begin_turn(battle, unit);
        if (!is_standing(unit))
            continue;
        if (!unit->state.stunned) {
            battle->state.actor = unit->index;
            return false;
        }
        wits_report(battle, WITS_EVENT_STUNNED, unit, -1, -1, 0);
        wits_end_turn(battle, unit);
    }
    return false;
}

int32_t wits_legal_actions(const Battle *battle, WitsAction *actions) {
    const Unit *user = actor_of(battle);
    WitsAction *next = actions;
    for (int32_t i = 0; i < user->type->skills.count; i++) {
        int32_t index = user->type->skills.items[i];
        const Skill *skill = &battle->scenario->skills[index];
        if (!wits_can_use(battle, user, i))
            continue;
        if (takes_whole_team(skill)) {
            *next++ = (WitsAction){.skill = index, .target = -1};
            continue;
        }
        FOR_EACH_UNIT(target, battle)
            if (wits_skill_reaches(skill, user, target))
                *next++ = (WitsAction){.skill = index, .target = target->index};
    }
    if (next == actions)
        *next++ = (WitsAction){.skill = -1, .target = -1};
    return (int32_t)(next - actions);
}
