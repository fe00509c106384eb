/// A battle's state as bytes.
#include "base/bytes.h"
#include "battles/match/match.h"

/// One list of fields serves both ways: it reads if it has a reader, and writes or counts if not.
typedef struct Pass {
    Reader *reader;
    uint8_t *bytes;
    size_t size;
} Pass;

static void pass_integer(Pass *pass, int32_t *value, int32_t low, int32_t high) {
    if (pass->reader)
        *value = wits_read_integer_in(pass->reader, low, high);
    for (size_t i = 0; pass->bytes && i < sizeof *value; i++)
        pass->bytes[pass->size + i] = (uint8_t)((uint32_t)*value >> 8 * i);
    pass->size += sizeof *value;
}

/// Any 64 bits, a double's too.
static void pass_bits(Pass *pass, void *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    int32_t low = (int32_t)(uint32_t)bits, high = (int32_t)(uint32_t)(bits >> 32);
    pass_integer(pass, &low, INT32_MIN, INT32_MAX);
    pass_integer(pass, &high, INT32_MIN, INT32_MAX);
    bits = (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
    if (pass->reader)
        memcpy(value, &bits, sizeof bits);
}

static void pass_settings(Pass *pass, WitsBattleSettings *settings) {
    pass_bits(pass, &settings->seed);
    for (int32_t team = 0; team < WITS_TEAMS; team++)
        pass_bits(pass, &settings->stat_scale[team]);
}

static void pass_unit(Pass *pass, const WitsBattle *match, Unit *unit) {
    const WitsScenario *scenario = match->battle.scenario;
    WitsUnit *state = &unit->state;
    pass_integer(pass, &state->type, state->type, state->type);
    pass_integer(pass, &state->hp, 0, MAX_AMOUNT);
    pass_integer(pass, &state->mp, 0, MAX_AMOUNT);
    pass_integer(pass, &unit->turn, 0, match->battle.state.unit_count - 1);
    pass_integer(pass, &state->status_count, 0, WITS_MAX_ACTIVE_STATUSES);
    for (int32_t i = 0; i < state->status_count; i++) {
        pass_integer(pass, &state->statuses[i].status, 0, scenario->status_names.count - 1);
        pass_integer(pass, &state->statuses[i].turns, 1, MAX_AMOUNT);
        pass_integer(pass, &state->statuses[i].hp_change, -MAX_AMOUNT, MAX_AMOUNT);
    }
    for (int32_t i = 0; i < unit->type->skills.count; i++)
        pass_integer(pass, &ready_rounds(&match->battle, unit)[i], 0, INT32_MAX);
    for (int32_t i = 0; i < WITS_SKILL_HISTORY; i++)
        pass_integer(pass, &unit->history[i], 0, scenario->skill_names.count);
    if (match->field) {
        pass_integer(pass, &state->cell.x, INT32_MIN, INT32_MAX);
        pass_integer(pass, &state->cell.y, INT32_MIN, INT32_MAX);
    }
}

/// What play changes. The rest follows from the settings.
static void pass_progress(Pass *pass, WitsBattle *match) {
    WitsBattleState *state = &match->battle.state;
    int32_t last = state->unit_count - 1, rounds = match->battle.scenario->rules.max_rounds;
    pass_bits(pass, &match->battle.random.state);
    pass_integer(pass, &state->round, 1, rounds);
    pass_integer(pass, &state->actor, -1, last);
    pass_integer(pass, &state->winner, -1, state->actor < 0 ? WITS_TEAMS - 1 : -1);
    pass_integer(pass, &state->turns, 0, MAX_AMOUNT);
    pass_integer(pass, &match->battle.next_turn, 0, last + 1);
    for (int32_t team = 0; team < WITS_TEAMS; team++) {
        pass_integer(pass, &match->battle.last_target[team], -1, last);
        if (match->field)
            pass_integer(pass, &match->field->rounds_held[team], 0, rounds);
    }
    if (match->field)
        pass_integer(pass, &match->field->last_attack_round, 0, rounds);
    FOR_EACH_UNIT(unit, &match->battle)
        pass_unit(pass, match, unit);
}

size_t wits_save_match(const WitsBattle *match, uint8_t *bytes) {
    Pass pass = {.bytes = bytes};
    WitsBattleSettings settings = match->settings;
    pass_settings(&pass, &settings);
    pass_progress(&pass, (WitsBattle *)match); // A pass with no reader changes nothing.
    return pass.size;
}

/// Works out what follows from the fields that were read. False if they do not fit together.
static bool restore(WitsBattle *match) {
    uint64_t turns = 0;
    FOR_EACH_UNIT(unit, &match->battle) {
        wits_refresh_stats(match->battle.scenario, unit);
        if (turns >> unit->turn & 1 || unit->state.hp > max_hp(unit) ||
            unit->state.mp > max_mp(unit))
            return false;
        turns |= (uint64_t)1 << unit->turn;
        match->battle.order[unit->turn] = unit->index;
        if (!match->field)
            continue;
        if (wits_grid_is_solid(traits_of(match->field, unit)->view, unit->state.cell))
            return false;
        wits_put_unit(match->field, unit, unit->state.cell);
    }
    if (match->battle.state.actor >= 0 && !can_act(actor_of(&match->battle)))
        return false;
    match->settings.defers_choices = false;
    wits_list_candidates(match);
    return true;
}

WitsStatus wits_load_match(const WitsScenario *scenario, const uint8_t *bytes, size_t size,
                           WitsBattle **match, WitsError *error) {
    Reader reader = {.bytes = bytes, .left = size};
    Pass pass = {.reader = &reader};
    WitsBattleSettings settings = {.defers_choices = true};
    pass_settings(&pass, &settings);
    WITS_TRY(wits_battle_create(scenario, &settings, match, error));
    pass_progress(&pass, *match);
    if (!reader.has_failed && !reader.left && restore(*match))
        return WITS_OK;
    wits_battle_destroy(*match);
    *match = NULL;
    return wits_invalid(error, "the saved battle does not fit this scenario");
}
