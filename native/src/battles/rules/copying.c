/// A battle's copy, and its state as bytes.
#include <stdlib.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "battles/field/tactics.h"

static void *duplicate(const void *items, size_t count, size_t item_size) {
    void *copy = malloc(count * item_size + 1);
    return copy ? memcpy(copy, items, count * item_size) : NULL;
}

static Tactics *copy_tactics(const WitsBattle *battle) {
    const Tactics *from = battle->tactics;
    Tactics *tactics = malloc(sizeof *tactics);
    if (!tactics)
        return NULL;
    *tactics = (Tactics){
        .field = from->field,
        .dangers = duplicate(from->dangers, (size_t)battle->state.unit_count, sizeof(Danger)),
        .has_swapped = from->has_swapped,
        .rounds_held = {from->rounds_held[0], from->rounds_held[1]},
        .last_blow_round = from->last_blow_round,
        .stage = STAGE_READY};
    memcpy(tactics->sites, from->sites, sizeof from->sites);
    if (tactics->dangers && WITS_RESERVE(tactics->places, tactics->place_capacity, 1))
        return tactics;
    wits_tactics_destroy(tactics);
    return NULL;
}

WitsBattle *wits_copy_battle(const WitsBattle *from) {
    WitsBattle *battle = duplicate(from, 1, sizeof *from);
    if (!battle)
        return NULL;
    size_t units = (size_t)from->state.unit_count, skills = (size_t)from->scenario->most_skills;
    battle->fighters = duplicate(from->fighters, units, sizeof(Fighter));
    battle->ready_rounds = duplicate(from->ready_rounds, units * skills, sizeof(int32_t));
    battle->candidates = malloc((size_t)from->candidate_capacity * sizeof(WitsAction));
    battle->tactics = from->tactics ? copy_tactics(from) : NULL;
    battle->events = NULL;
    battle->event_count = battle->event_capacity = 0;
    battle->defers_choices = false;
    if (!battle->fighters || !battle->ready_rounds || !battle->candidates ||
        !battle->tactics != !from->tactics) {
        wits_battle_destroy(battle);
        return NULL;
    }
    memcpy(battle->candidates, from->candidates,
           (size_t)from->candidate_count * sizeof(WitsAction));
    for (size_t i = 0; i < units; i++)
        battle->fighters[i].ready_rounds = battle->ready_rounds + i * skills;
    return battle;
}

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

static void pass_fighter(Pass *pass, const WitsBattle *battle, Fighter *fighter) {
    const WitsScenario *scenario = battle->scenario;
    WitsUnit *unit = &fighter->unit;
    pass_integer(pass, &unit->type, unit->type, unit->type);
    pass_integer(pass, &unit->hp, 0, MAX_AMOUNT);
    pass_integer(pass, &unit->mp, 0, MAX_AMOUNT);
    pass_integer(pass, &fighter->place, 0, battle->state.unit_count - 1);
    pass_integer(pass, &unit->status_count, 0, WITS_MAX_ACTIVE_STATUSES);
    for (int32_t i = 0; i < unit->status_count; i++) {
        pass_integer(pass, &unit->statuses[i].status, 0, scenario->status_names.count - 1);
        pass_integer(pass, &unit->statuses[i].turns, 1, MAX_AMOUNT);
        pass_integer(pass, &unit->statuses[i].hp_change, -MAX_AMOUNT, MAX_AMOUNT);
    }
    for (int32_t i = 0; i < fighter->type->skills.count; i++)
        pass_integer(pass, &fighter->ready_rounds[i], 0, INT32_MAX);
    for (int32_t i = 0; i < WITS_SKILL_HISTORY; i++)
        pass_integer(pass, &fighter->history[i], 0, scenario->skill_names.count);
    if (battle->tactics) {
        pass_integer(pass, &unit->cell.x, INT32_MIN, INT32_MAX);
        pass_integer(pass, &unit->cell.y, INT32_MIN, INT32_MAX);
    }
}

/// What play changes. The rest follows from the settings.
static void pass_progress(Pass *pass, WitsBattle *battle) {
    WitsBattleState *state = &battle->state;
    int32_t last = state->unit_count - 1, rounds = battle->scenario->rules.max_rounds;
    pass_bits(pass, &battle->random.state);
    pass_integer(pass, &state->round, 1, rounds);
    pass_integer(pass, &state->actor, -1, last);
    pass_integer(pass, &state->winner, -1, state->actor < 0 ? WITS_TEAMS - 1 : -1);
    pass_integer(pass, &state->turns, 0, MAX_AMOUNT);
    pass_integer(pass, &battle->next_place, 0, last + 1);
    for (int32_t team = 0; team < WITS_TEAMS; team++) {
        pass_integer(pass, &battle->last_target[team], -1, last);
        if (battle->tactics)
            pass_integer(pass, &battle->tactics->rounds_held[team], 0, rounds);
    }
    if (battle->tactics)
        pass_integer(pass, &battle->tactics->last_blow_round, 0, rounds);
    FOR_EACH_FIGHTER(fighter, battle)
        pass_fighter(pass, battle, fighter);
}

size_t wits_save_battle(const WitsBattle *battle, uint8_t *bytes) {
    Pass pass = {.bytes = bytes};
    WitsBattleSettings settings = {battle->seed, {battle->stat_scale[0], battle->stat_scale[1]}, 0};
    pass_settings(&pass, &settings);
    pass_progress(&pass, (WitsBattle *)battle); // A pass with no reader changes nothing.
    return pass.size;
}

/// Works out what follows from the fields that were read. False if they do not fit together.
static bool restore(WitsBattle *battle) {
    uint64_t places = 0;
    FOR_EACH_FIGHTER(fighter, battle) {
        wits_refresh_stats(battle->scenario, fighter);
        if (places >> fighter->place & 1 || fighter->unit.hp > max_hp(fighter) ||
            fighter->unit.mp > max_mp(fighter))
            return false;
        places |= (uint64_t)1 << fighter->place;
        battle->order[fighter->place] = index_of(battle, fighter);
        if (!battle->tactics)
            continue;
        if (wits_grid_is_solid(kit_of(battle, fighter)->view, fighter->unit.cell))
            return false;
        wits_put_fighter(battle, fighter, fighter->unit.cell);
    }
    if (battle->state.actor >= 0 && !can_act(actor_of(battle)))
        return false;
    battle->defers_choices = false;
    wits_list_candidates(battle);
    return true;
}

WitsStatus wits_load_battle(const WitsScenario *scenario, const uint8_t *bytes, size_t size,
                            WitsBattle **battle, WitsError *error) {
    Reader reader = {.bytes = bytes, .left = size};
    Pass pass = {.reader = &reader};
    WitsBattleSettings settings = {.defers_choices = true};
    pass_settings(&pass, &settings);
    WITS_TRY(wits_battle_create(scenario, &settings, battle, error));
    pass_progress(&pass, *battle);
    if (!reader.has_failed && !reader.left && restore(*battle))
        return WITS_OK;
    wits_battle_destroy(*battle);
    *battle = NULL;
    return wits_invalid(error, "the saved battle does not fit this scenario");
}
