/// Playing a battle for a host, and answering its questions.
#include "battles/match/match.h"

WitsBattleSettings wits_default_battle_settings(uint64_t seed) {
    return (WitsBattleSettings){.seed = seed, .stat_scale = {1, 1}};
}

void wits_list_candidates(WitsBattle *match) {
    wits_begin_choice(&match->ai);
    if (!match->settings.defers_choices)
        wits_build_shortlist(&match->ai, INT64_MAX);
}

static void play_to_next_choice(WitsBattle *match) {
    Battle *battle = &match->battle;
    while (wits_play_turns(battle)) {
        if (match->field && battle->state.round)
            wits_check_hold_objectives(match->field);
        if (!wits_begin_round(battle))
            break;
    }
    wits_list_candidates(match);
}

static WitsStatus start(WitsBattle *match, const WitsScenario *scenario, WitsError *error) {
    const WitsBattleSettings *settings = &match->settings;
    if (!wits_init_battle(&match->battle, scenario, settings->seed, settings->stat_scale) ||
        !wits_init_ai(&match->ai, &match->battle))
        return wits_no_memory(error);
    if (scenario->map)
        WITS_TRY(wits_battlefield_create(&match->battle, &match->field, error));
    match->ai.field = match->field;
    play_to_next_choice(match);
    return WITS_OK;
}

WitsStatus wits_battle_create(const WitsScenario *scenario, const WitsBattleSettings *settings,
                              WitsBattle **match, WitsError *error) {
    *match = NULL;
    WITS_TRY(wits_scenario_check(scenario, error));
    for (int32_t team = 0; team < WITS_TEAMS; team++)
        if (!(settings->stat_scale[team] >= 0.001 && settings->stat_scale[team] <= 1000))
            return wits_invalid(error, "a stat scale must be from 0.001 to 1000");
    if (!(*match = wits_allocate(1, sizeof **match)))
        return wits_no_memory(error);
    (*match)->settings = *settings;
    WitsStatus status = start(*match, scenario, error);
    if (status != WITS_OK) {
        wits_battle_destroy(*match);
        *match = NULL;
    }
    return status;
}

WitsBattle *wits_copy_match(const WitsBattle *from) {
    WitsBattle *match = wits_allocate(1, sizeof *match);
    if (!match)
        return NULL;
    match->settings = from->settings;
    match->settings.defers_choices = false;
    if (wits_copy_battle(&match->battle, &from->battle) &&
        (!from->field || (match->field = wits_battlefield_copy(from->field, &match->battle))) &&
        wits_copy_ai(&match->ai, &from->ai, &match->battle, match->field))
        return match;
    wits_battle_destroy(match);
    return NULL;
}

void wits_battle_destroy(WitsBattle *match) {
    if (!match)
        return;
    wits_free_ai(&match->ai);
    wits_battlefield_destroy(match->field);
    wits_free_battle(&match->battle);
    free(match);
}

WitsStatus wits_battle_act(WitsBattle *match, int32_t candidate, WitsError *error) {
    if (match->battle.state.actor < 0)
        return wits_invalid(error, "the battle is over");
    if (candidate < 0 || candidate >= match->ai.candidate_count)
        return wits_invalid(error, "there is no candidate %d; the acting unit has %d", candidate,
                            match->ai.candidate_count);
    Battle *battle = &match->battle;
    Unit *user = actor_of(battle);
    battle->event_count = 0;
    battle->state.turns++;
    WitsAction action = match->ai.candidates[candidate];
    uint64_t targets = targets_of(&match->ai, action);
    if (match->field)
        wits_move_actor(match->field, action.destination, targets);
    wits_use_skill(battle, user, action, targets);
    wits_end_turn(battle, user);
    if (match->field)
        wits_check_reach_objective(match->field, user);
    play_to_next_choice(match);
    return WITS_OK;
}

WitsBattleState wits_battle_state(const WitsBattle *match) {
    return match->battle.state;
}

const WitsUnit *wits_battle_unit(const WitsBattle *match, int32_t index) {
    return index >= 0 && index < match->battle.state.unit_count ? &match->battle.units[index].state
                                                                : NULL;
}

int32_t wits_battle_cooldown(const WitsBattle *match, int32_t index, int32_t skill) {
    const Unit *unit = wits_battle_unit(match, index) ? &match->battle.units[index] : NULL;
    for (int32_t i = 0; unit && i < unit->type->skills.count; i++)
        if (unit->type->skills.items[i] == skill)
            return WITS_MAX(ready_rounds(&match->battle, unit)[i] - match->battle.state.round, 0);
    return 0;
}

const int32_t *wits_battle_order(const WitsBattle *match) {
    return match->battle.order;
}

const WitsAction *wits_battle_candidates(const WitsBattle *match, int32_t *count) {
    *count = match->ai.candidate_count;
    return match->ai.candidates;
}

const WitsEvent *wits_battle_events(const WitsBattle *match, int32_t *count) {
    *count = match->battle.event_count;
    return match->battle.events;
}

static void digest(WitsRandom *hash, int32_t a, int32_t b) {
    hash->state ^= (uint64_t)(uint32_t)a << 32 | (uint32_t)b;
    hash->state = wits_random_next(hash);
}

uint64_t wits_battle_hash(const WitsBattle *match) {
    WitsRandom hash = match->battle.random;
    digest(&hash, match->battle.state.round, match->battle.next_turn);
    FOR_EACH_UNIT(unit, &match->battle) {
        const WitsUnit *state = &unit->state;
        digest(&hash, state->type, unit->turn);
        digest(&hash, state->hp, state->mp);
        if (match->field)
            digest(&hash, state->cell.x, state->cell.y);
        for (int32_t i = 0; i < state->status_count; i++) {
            digest(&hash, state->statuses[i].status, state->statuses[i].turns);
            digest(&hash, i, state->statuses[i].hp_change);
        }
        for (int32_t i = 0; i < unit->type->skills.count; i++)
            digest(&hash, i, ready_rounds(&match->battle, unit)[i]);
    }
    if (match->field)
        digest(&hash, wits_battle_rounds_held(match, 0), wits_battle_rounds_held(match, 1));
    return hash.state;
}
