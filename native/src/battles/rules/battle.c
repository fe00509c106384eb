/// A battle from its line-ups to its end: rounds, turns and legal choices.
#include "battles/rules/battle.h"

#include <stdlib.h>

#include "base/memory.h"

WitsBattleSettings wits_default_battle_settings(uint64_t seed) {
    return (WitsBattleSettings){.seed = seed, .stat_scale = {1, 1}};
}

void wits_report(WitsBattle *battle, WitsEventKind kind, const Fighter *fighter, int32_t skill,
                 int32_t status, int32_t amount) {
    if (WITS_RESERVE(battle->events, battle->event_capacity, battle->event_count + 1))
        battle->events[battle->event_count++] =
            (WitsEvent){kind, fighter ? index_of(battle, fighter) : -1, skill, status, amount};
}

static void enlist(WitsBattle *battle, int32_t team, int32_t type_index, double scale) {
    const WitsScenario *scenario = battle->scenario;
    int32_t index = battle->state.unit_count++;
    Fighter *fighter = &battle->fighters[index];
    const UnitType *type = fighter->type = &scenario->unit_types[type_index];
    fighter->unit = (WitsUnit){.type = type_index, .team = team, .size = type->size};
    fighter->ready_rounds = battle->ready_rounds + index * scenario->most_skills;
    double *base = memcpy(fighter->base_stats, type->stats, sizeof type->stats);
    base[WITS_STAT_MAX_HP] = round_amount(WITS_MAX(base[WITS_STAT_MAX_HP] * scale, 1));
    for (WitsStat stat = WITS_STAT_ATTACK; stat <= WITS_STAT_RESISTANCE; stat++)
        base[stat] *= scale;
    wits_refresh_stats(scenario, fighter);
    fighter->unit.hp = max_hp(fighter);
    fighter->unit.mp = max_mp(fighter);
    for (int32_t i = 0; i < type->passives.count; i++)
        fighter->passive_hp_changes[i] = wits_status_hp_change(
            scenario, &scenario->statuses[type->passives.items[i]], fighter, fighter);
}

/// Draws like cards: no type comes twice until each of the slot's has come once.
static void draw_slot(WitsBattle *battle, int32_t team, const Slot *slot, double scale) {
    int32_t deck[WITS_MAX_UNITS], left = 0;
    for (int32_t i = 0; i < slot->count; i++) {
        if (!left) {
            left = slot->types.count;
            memcpy(deck, slot->types.items, (size_t)left * sizeof *deck);
        }
        uint32_t drawn = wits_random_below(&battle->random, (uint32_t)left);
        enlist(battle, team, deck[drawn], scale);
        deck[drawn] = deck[--left];
    }
}

/// Faster units act first. Equals act in a random order, drawn anew each round.
static void begin_round(WitsBattle *battle) {
    int32_t *order = battle->order, count = battle->state.unit_count;
    for (int32_t i = 0; i < count; i++) {
        uint32_t other = wits_random_below(&battle->random, (uint32_t)i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (int32_t i = 1; i < count; i++) {
        int32_t moved = order[i], at = i;
        double speed = battle->fighters[moved].unit.stats[WITS_STAT_SPEED];
        for (; at && battle->fighters[order[at - 1]].unit.stats[WITS_STAT_SPEED] < speed; at--)
            order[at] = order[at - 1];
        order[at] = moved;
    }
    for (int32_t i = 0; i < count; i++)
        battle->fighters[order[i]].place = i;
    battle->next_place = 0;
    wits_report(battle, WITS_EVENT_ROUND, NULL, -1, -1, ++battle->state.round);
}

/// Names the winner, if there is one, once a team has no unit standing.
static bool is_decided(WitsBattle *battle) {
    bool standing[WITS_TEAMS] = {false, false};
    if (battle->is_settled)
        return true;
    FOR_EACH_FIGHTER(fighter, battle)
        standing[fighter->unit.team] |= is_standing(fighter);
    if (standing[0] != standing[1])
        battle->state.winner = standing[1];
    return !standing[0] || !standing[1];
}

void wits_list_candidates(WitsBattle *battle) {
    battle->candidate_count = 0;
    if (battle->state.actor < 0)
        return;
    const Fighter *user = &battle->fighters[battle->state.actor];
    if (battle->tactics) {
        wits_tactics_begin_turn(battle);
        if (!battle->defers_choices)
            wits_battle_think(battle, INT64_MAX);
        return;
    }
    WitsAction *next = battle->candidates;
    for (int32_t i = 0; i < user->type->skills.count; i++) {
        int32_t index = user->type->skills.items[i];
        const Skill *skill = &battle->scenario->skills[index];
        if (!wits_can_use(battle, user, i))
            continue;
        if (takes_whole_team(skill)) {
            *next++ = (WitsAction){.skill = index, .target = -1};
            continue;
        }
        FOR_EACH_FIGHTER(target, battle)
            if (wits_skill_reaches(skill, user, target))
                *next++ = (WitsAction){.skill = index, .target = index_of(battle, target)};
    }
    if (next == battle->candidates)
        *next++ = (WitsAction){.skill = -1, .target = -1};
    battle->candidate_count = (int32_t)(next - battle->candidates);
}

static void play_to_next_choice(WitsBattle *battle) {
    battle->state.actor = -1;
    battle->candidate_count = 0;
    while (!is_decided(battle)) {
        if (battle->next_place == battle->state.unit_count) {
            if (battle->tactics && battle->state.round)
                wits_tactics_end_round(battle);
            if (battle->is_settled || battle->state.round == battle->scenario->rules.max_rounds)
                return;
            begin_round(battle);
        }
        Fighter *fighter = &battle->fighters[battle->order[battle->next_place++]];
        if (is_standing(fighter))
            wits_begin_turn(battle, fighter);
        if (!is_standing(fighter))
            continue;
        if (!fighter->unit.stunned) {
            battle->state.actor = index_of(battle, fighter);
            wits_list_candidates(battle);
            return;
        }
        wits_report(battle, WITS_EVENT_STUNNED, fighter, -1, -1, 0);
        wits_end_turn(battle, fighter);
    }
}

static WitsBattle *allocate_battle(const WitsScenario *scenario, uint64_t seed) {
    WitsBattle *battle = malloc(sizeof *battle);
    if (!battle)
        return NULL;
    size_t units = (size_t)scenario->unit_count, pairs = units * (size_t)scenario->most_skills;
    *battle = (WitsBattle){.scenario = scenario,
                           .seed = seed,
                           .random = {seed},
                           .state.winner = -1,
                           .fighters = wits_allocate(units, sizeof(Fighter)),
                           .ready_rounds = wits_allocate(pairs, sizeof(int32_t)),
                           .next_place = scenario->unit_count,
                           .last_target = {-1, -1},
                           .candidates = wits_allocate(pairs, sizeof(WitsAction)),
                           .candidate_capacity = (int32_t)pairs};
    if (battle->fighters && battle->ready_rounds && battle->candidates)
        return battle;
    wits_battle_destroy(battle);
    return NULL;
}

WitsStatus wits_battle_create(const WitsScenario *scenario, const WitsBattleSettings *settings,
                              WitsBattle **battle, WitsError *error) {
    *battle = NULL;
    WITS_TRY(wits_scenario_check(scenario, error));
    for (int32_t team = 0; team < WITS_TEAMS; team++)
        if (!(settings->stat_scale[team] >= 0.001 && settings->stat_scale[team] <= 1000))
            return wits_invalid(error, "a stat scale must be from 0.001 to 1000");
    if (!(*battle = allocate_battle(scenario, settings->seed)))
        return wits_no_memory(error);
    for (int32_t index = 0; index < WITS_TEAMS; index++) {
        const Team *team = &scenario->teams[index];
        for (int32_t i = 0; i < team->slot_count; i++)
            draw_slot(*battle, index, &team->slots[i],
                      team->stat_scale * settings->stat_scale[index]);
    }
    wits_profile_fighters(*battle);
    memcpy((*battle)->stat_scale, settings->stat_scale, sizeof settings->stat_scale);
    (*battle)->defers_choices = settings->defers_choices;
    WitsStatus status = scenario->field ? wits_tactics_begin(*battle, error) : WITS_OK;
    if (status != WITS_OK) {
        wits_battle_destroy(*battle);
        *battle = NULL;
        return status;
    }
    play_to_next_choice(*battle);
    return WITS_OK;
}

void wits_battle_destroy(WitsBattle *battle) {
    if (!battle)
        return;
    free(battle->fighters);
    free(battle->ready_rounds);
    free(battle->candidates);
    free(battle->events);
    wits_tactics_destroy(battle->tactics);
    free(battle);
}

WitsStatus wits_battle_act(WitsBattle *battle, int32_t candidate, WitsError *error) {
    if (battle->state.actor < 0)
        return wits_invalid(error, "the battle is over");
    if (candidate < 0 || candidate >= battle->candidate_count)
        return wits_invalid(error, "there is no candidate %d; the acting unit has %d", candidate,
                            battle->candidate_count);
    Fighter *user = &battle->fighters[battle->state.actor];
    battle->event_count = 0;
    battle->state.turns++;
    WitsAction action = battle->candidates[candidate];
    uint64_t targets = wits_targets(battle, action);
    if (battle->tactics)
        wits_tactics_move(battle, user, action.destination);
    wits_use_skill(battle, user, action, targets);
    wits_end_turn(battle, user);
    if (battle->tactics)
        wits_tactics_end_turn(battle, user, targets);
    play_to_next_choice(battle);
    return WITS_OK;
}

WitsBattleState wits_battle_state(const WitsBattle *battle) {
    return battle->state;
}

const WitsUnit *wits_battle_unit(const WitsBattle *battle, int32_t index) {
    return index >= 0 && index < battle->state.unit_count ? &battle->fighters[index].unit : NULL;
}

int32_t wits_battle_cooldown(const WitsBattle *battle, int32_t unit, int32_t skill) {
    const Fighter *fighter = wits_battle_unit(battle, unit) ? &battle->fighters[unit] : NULL;
    for (int32_t i = 0; fighter && i < fighter->type->skills.count; i++)
        if (fighter->type->skills.items[i] == skill)
            return WITS_MAX(fighter->ready_rounds[i] - battle->state.round, 0);
    return 0;
}

const int32_t *wits_battle_order(const WitsBattle *battle) {
    return battle->order;
}

const WitsAction *wits_battle_candidates(const WitsBattle *battle, int32_t *count) {
    *count = battle->candidate_count;
    return battle->candidates;
}

const WitsEvent *wits_battle_events(const WitsBattle *battle, int32_t *count) {
    *count = battle->event_count;
    return battle->events;
}

static void digest(WitsRandom *hash, int32_t a, int32_t b) {
    hash->state ^= (uint64_t)(uint32_t)a << 32 | (uint32_t)b;
    hash->state = wits_random_next(hash);
}

uint64_t wits_battle_hash(const WitsBattle *battle) {
    WitsRandom hash = battle->random;
    digest(&hash, battle->state.round, battle->next_place);
    FOR_EACH_FIGHTER(fighter, battle) {
        const WitsUnit *unit = &fighter->unit;
        digest(&hash, unit->type, fighter->place);
        digest(&hash, unit->hp, unit->mp);
        if (battle->tactics)
            digest(&hash, unit->cell.x, unit->cell.y);
        for (int32_t i = 0; i < unit->status_count; i++) {
            digest(&hash, unit->statuses[i].status, unit->statuses[i].turns);
            digest(&hash, i, unit->statuses[i].hp_change);
        }
        for (int32_t i = 0; i < fighter->type->skills.count; i++)
            digest(&hash, i, fighter->ready_rounds[i]);
    }
    if (battle->tactics)
        digest(&hash, wits_battle_rounds_held(battle, 0), wits_battle_rounds_held(battle, 1));
    return hash.state;
}
