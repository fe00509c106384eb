/// WitsBattleCore: one battle, with skills, statuses and unit types given by number.
#include <stdlib.h>

#include "binding.h"

static void release(void *instance) {
    wits_battle_destroy(((BattleCore *)instance)->battle);
}

METHOD(BattleCore, start) {
    WitsError error;
    const ScenarioCore *scenario = instance_of(arguments[0], &SCENARIO_CLASS);
    WitsBattleSettings settings = wits_default_battle_settings((uint64_t)ARGUMENT(int64_t, 1));
    settings.defers_choices = true;
    release(self);
    self->battle = NULL;
    hold(&self->instance.owner, arguments[0]);
    succeeded(scenario && scenario->scenario
                  ? wits_battle_create(scenario->scenario, &settings, &self->battle, &error)
                  : wits_invalid(&error, "a battle needs a valid scenario"),
              &error);
}

WitsBattle *ready_battle(const BattleCore *self) {
    if (self->battle)
        wits_battle_think(self->battle, INT64_MAX);
    return self->battle;
}

/// A battle that could not start is over, in a draw with no units.
static WitsBattleState state_of(const BattleCore *self) {
    return self->battle ? wits_battle_state(self->battle)
                        : (WitsBattleState){.actor = -1, .winner = -1};
}

METHOD(BattleCore, get_state) {
    WitsBattleState state = state_of(self);
    gd_reset(GD_DICTIONARY, result);
    gd_put_int(result, "round", state.round);
    gd_put_int(result, "actor", state.actor);
    gd_put_int(result, "winner", state.winner);
    gd_put_int(result, "unit_count", state.unit_count);
}

/// Packs structs that hold only 32-bit numbers.
static void pack_numbers(void *array, const void *items, int32_t count, size_t item_size) {
    size_t bytes = (size_t)count * item_size;
    gd_pack_copy(GD_PACKED_INT32_ARRAY, array, (int64_t)(bytes / sizeof(int32_t)), items, bytes);
}

METHOD(BattleCore, get_unit) {
    WitsError error;
    int32_t index = small_int(arguments, 0);
    const WitsUnit *unit = self->battle ? wits_battle_unit(self->battle, index) : NULL;
    gd_reset(GD_DICTIONARY, result);
    if (!unit) {
        succeeded(wits_invalid(&error, "the battle has no unit %d", index), &error);
        return;
    }
    GdValue stats = gd_empty(GD_DICTIONARY), statuses = gd_empty(GD_PACKED_INT32_ARRAY);
    for (WitsStat stat = 0; stat < WITS_STAT_COUNT; stat++)
        gd_put_float(&stats, wits_stat_name(stat), unit->stats[stat]);
    pack_numbers(&statuses, unit->statuses, unit->status_count, sizeof *unit->statuses);
    gd_put(result, "stats", GD_DICTIONARY, &stats);
    gd_put(result, "statuses", GD_PACKED_INT32_ARRAY, &statuses);
    gd_put_int(result, "type", unit->type);
    gd_put_int(result, "team", unit->team);
    gd_put_int(result, "hp", unit->hp);
    gd_put_int(result, "mp", unit->mp);
    gd_put(result, "cell", GD_VECTOR2I, &(WitsCell){unit->cell.x, unit->cell.y});
    gd_put_int(result, "size", unit->size);
    gd_put_bool(result, "stunned", unit->stunned);
    gd_put_bool(result, "silenced", unit->silenced);
}

METHOD(BattleCore, get_cooldown) {
    RESULT(int64_t) = self->battle ? wits_battle_cooldown(self->battle, small_int(arguments, 0),
                                                          small_int(arguments, 1))
                                   : 0;
}

METHOD(BattleCore, get_order) {
    pack_numbers(result, self->battle ? wits_battle_order(self->battle) : NULL,
                 state_of(self).unit_count, sizeof(int32_t));
}

METHOD(BattleCore, get_candidates) {
    int32_t count = 0;
    const WitsAction *actions =
        ready_battle(self) ? wits_battle_candidates(self->battle, &count) : NULL;
    pack_numbers(result, actions, count, sizeof *actions);
}

METHOD(BattleCore, get_events) {
    int32_t count = 0;
    const WitsEvent *events = self->battle ? wits_battle_events(self->battle, &count) : NULL;
    pack_numbers(result, events, count, sizeof *events);
}

METHOD(BattleCore, act) {
    WitsError error;
    RESULT(bool) =
        ready_battle(self) &&
        succeeded(wits_battle_act(self->battle, small_int(arguments, 0), &error), &error);
}

METHOD(BattleCore, get_hash) {
    RESULT(uint64_t) = self->battle ? wits_battle_hash(self->battle) : 0;
}

METHOD(BattleCore, score) {
    WitsError error;
    WitsPolicy policy;
    int32_t count = 0;
    char *name = gd_utf8(arguments[0]);
    if (name && succeeded(wits_policy_parse(name, &policy, &error), &error) && ready_battle(self))
        wits_battle_candidates(self->battle, &count);
    float *scores = gd_pack(GD_PACKED_FLOAT32_ARRAY, result, count);
    if (scores)
        wits_policy_choose(self->battle, policy, scores);
    free(name);
}

METHOD(BattleCore, think) {
    RESULT(bool) = !self->battle || wits_battle_think(self->battle, ARGUMENT(int64_t, 0));
}

METHOD(BattleCore, widen) {
    WitsError error;
    if (self->battle)
        succeeded(wits_battle_widen(self->battle, &error), &error);
}

METHOD(BattleCore, get_destinations) {
    WitsDestination found[(2 * WITS_MAX_RANGE + 1) * (2 * WITS_MAX_RANGE + 1)];
    int32_t count = ready_battle(self) ? wits_battle_destinations(self->battle, found) : 0;
    gd_reset(GD_DICTIONARY, result);
    for (int32_t i = 0; i < count; i++)
        gd_put_at(result, gd_variant(GD_VECTOR2I, &found[i].cell), GD_FLOAT, &found[i].cost);
}

METHOD(BattleCore, get_path_to) {
    WitsCell cells[(2 * WITS_MAX_RANGE + 1) * (2 * WITS_MAX_RANGE + 1)];
    gd_set_cells(
        result, cells,
        ready_battle(self) ? wits_battle_path_to(self->battle, ARGUMENT(WitsCell, 0), cells) : 0);
}

METHOD(BattleCore, get_area) {
    int32_t index = small_int(arguments, 0);
    int32_t count = ready_battle(self) ? wits_battle_area(self->battle, index, NULL) : 0;
    WitsCell *cells = wits_allocate((size_t)count, sizeof *cells);
    gd_set_cells(result, cells, cells && count ? wits_battle_area(self->battle, index, cells) : 0);
    free(cells);
}

METHOD(BattleCore, get_threat) {
    RESULT(double) = self->battle ? wits_battle_threat(self->battle, small_int(arguments, 0),
                                                       ARGUMENT(WitsCell, 1))
                                  : 0;
}

METHOD(BattleCore, get_rounds_held) {
    RESULT(int64_t) =
        self->battle ? wits_battle_rounds_held(self->battle, small_int(arguments, 0)) : 0;
}

METHOD(BattleCore, get_side) {
    int32_t team = small_int(arguments, 0);
    RESULT(int64_t) = self->battle ? wits_battle_side(self->battle, team) : team;
}

static const Method METHODS[] = {
    {"think", think, GD_BOOL, {{"work_budget", GD_INT}}},
    {"widen", widen, GD_NIL},
    {"get_destinations", get_destinations, GD_DICTIONARY},
    {"get_path_to", get_path_to, GD_ARRAY, {{"cell", GD_VECTOR2I}}, "Vector2i"},
    {"get_area", get_area, GD_ARRAY, {{"candidate", GD_INT}}, "Vector2i"},
    {"get_threat", get_threat, GD_FLOAT, {{"team", GD_INT}, {"cell", GD_VECTOR2I}}},
    {"get_rounds_held", get_rounds_held, GD_INT, {{"team", GD_INT}}},
    {"get_side", get_side, GD_INT, {{"team", GD_INT}}},
    {"start", start, GD_NIL, {{"scenario_core", GD_NIL}, {"seed", GD_INT}}},
    {"get_state", get_state, GD_DICTIONARY},
    {"get_unit", get_unit, GD_DICTIONARY, {{"unit", GD_INT}}},
    {"get_cooldown", get_cooldown, GD_INT, {{"unit", GD_INT}, {"skill", GD_INT}}},
    {"get_order", get_order, GD_PACKED_INT32_ARRAY},
    {"get_candidates", get_candidates, GD_PACKED_INT32_ARRAY},
    {"get_events", get_events, GD_PACKED_INT32_ARRAY},
    {"act", act, GD_BOOL, {{"candidate", GD_INT}}},
    {"get_hash", get_hash, GD_INT},
    {"score", score, GD_PACKED_FLOAT32_ARRAY, {{"policy", GD_STRING}}},
    {0},
};

const NativeClass BATTLE_CLASS = {"WitsBattleCore", "RefCounted", sizeof(BattleCore), NULL,
                                  release,          {METHODS},    LOCKED_AS_STATE};
