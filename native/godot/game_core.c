/// WitsGameCore: any game in progress. A method that can fail returns the cause, or "".
#include "game_core.h"

#include <stdlib.h>

static void release(void *instance) {
    wits_game_destroy(((GameCore *)instance)->game);
}

const WitsGame *game_of(const void *variant) {
    const GameCore *core = instance_of(variant, &GAME_CLASS);
    return core ? core->game : NULL;
}

WitsModel *model_of(const void *variant) {
    const ModelCore *core = instance_of(variant, &MODEL_CLASS);
    return core ? core->model : NULL;
}

WitsStatus check_unstarted(const GameCore *self, WitsError *error) {
    return self->game ? wits_invalid(error, "the game has been started already") : WITS_OK;
}

static WitsStatus unstarted(WitsError *error) {
    return wits_invalid(error, "the game has not been started");
}

void set_board(GameCore *self, const WitsRules *rules, const void *board, WitsStatus status,
               WitsError *error, void *result) {
    WitsGame *game = NULL;
    if (status == WITS_OK && self->game && !wits_game_state(self->game, rules))
        status = check_unstarted(self, error);
    if (status == WITS_OK)
        status = wits_game_create(rules, board, &game, error);
    if (answer(result, status, error)) {
        wits_game_destroy(self->game);
        self->game = game;
    }
}

static WitsStatus start_from(GameCore *self, Arguments arguments, WitsError *error) {
    const GameCore *other = instance_of(arguments[0], &GAME_CLASS);
    const BattleCore *battle = instance_of(arguments[0], &BATTLE_CLASS);
    HostCore *host = instance_of(arguments[0], &HOST_CLASS);
    WITS_TRY(check_unstarted(self, error));
    if (other) {
        hold(&self->instance.owner, &other->instance.owner.variant);
        return other->game ? wits_game_clone(other->game, &self->game, error) : WITS_OK;
    }
    if (battle && battle->battle) {
        hold(&self->instance.owner, &battle->instance.owner.variant);
        return wits_battle_game_create(battle->battle, &self->game, error);
    }
    if (!host)
        return wits_invalid(error, "a game needs rules, or a battle that has begun");
    int64_t size;
    const uint8_t *bytes = gd_elements(GD_PACKED_BYTE_ARRAY, arguments[1], &size);
    hold(&self->instance.owner, arguments[0]);
    return wits_host_game_create(&host->host, bytes, (size_t)size, ARGUMENT(uint64_t, 2),
                                 &self->game, error);
}

/// From another game, a battle, or a host with a packed state and a seed.
METHOD(GameCore, start) {
    WitsError error;
    answer(result, start_from(self, arguments, &error), &error);
}

METHOD(GameCore, get_rules) {
    const WitsRules *rules = self->game ? wits_game_rules(self->game) : &(WitsRules){.name = ""};
    GdValue shape = gd_empty(GD_PACKED_INT32_ARRAY);
    gd_pack_copy(GD_PACKED_INT32_ARRAY, &shape, WITS_COUNT(rules->observation_shape),
                 rules->observation_shape, sizeof rules->observation_shape);
    gd_reset(GD_DICTIONARY, result);
    gd_put_text(result, "name", rules->name);
    gd_put_int(result, "player_count", rules->player_count);
    gd_put_int(result, "action_count", rules->action_count);
    gd_put(result, "observation_shape", GD_PACKED_INT32_ARRAY, &shape);
}

static WitsOutcome outcome_of(const GameCore *self) {
    return self->game ? wits_game_outcome(self->game) : (WitsOutcome){WITS_NOBODY, WITS_NOBODY, 0};
}

METHOD(GameCore, get_player) {
    RESULT(int64_t) = outcome_of(self).player;
}

METHOD(GameCore, get_winner) {
    RESULT(int64_t) = outcome_of(self).winner;
}

METHOD(GameCore, get_score) {
    RESULT(double) = outcome_of(self).score;
}

METHOD(GameCore, get_actions) {
    int32_t count = 0;
    const int32_t *actions = self->game ? wits_game_actions(self->game, &count) : NULL;
    gd_pack_copy(GD_PACKED_INT32_ARRAY, result, count, actions, (size_t)count * sizeof *actions);
}

METHOD(GameCore, apply) {
    WitsError error;
    RESULT(bool) =
        succeeded(self->game ? wits_game_apply(self->game, small_int(arguments, 0), &error)
                             : unstarted(&error),
                  &error);
}

METHOD(GameCore, reseed) {
    WitsError error;
    if (self->game)
        succeeded(wits_game_reseed(self->game, ARGUMENT(uint64_t, 0), &error), &error);
}

METHOD(GameCore, name_action) {
    WitsError error;
    char name[WITS_GAME_TEXT] = "";
    succeeded(self->game ? wits_game_name_action(self->game, small_int(arguments, 0), name, &error)
                         : unstarted(&error),
              &error);
    gd_set_string(result, name);
}

METHOD(GameCore, find_action) {
    int32_t action = -1;
    char *name = gd_utf8(arguments[0]);
    bool is_found =
        name && self->game && wits_game_find_action(self->game, name, &action, NULL) == WITS_OK;
    RESULT(int64_t) = is_found ? action : -1;
    free(name);
}

METHOD(GameCore, observe) {
    WitsError error;
    float *numbers = gd_pack(GD_PACKED_FLOAT32_ARRAY, result,
                             self->game ? wits_game_observation_size(self->game) : 0);
    if (numbers && !succeeded(wits_game_observe(self->game, numbers, &error), &error))
        gd_reset(GD_PACKED_FLOAT32_ARRAY, result);
}

METHOD(GameCore, get_hash) {
    RESULT(uint64_t) = self->game ? wits_game_hash(self->game) : 0;
}

METHOD(GameCore, save) {
    WitsError error;
    uint8_t *bytes = NULL;
    size_t size = 0;
    succeeded(self->game ? wits_game_save(self->game, &bytes, &size, &error) : unstarted(&error),
              &error);
    gd_pack_copy(GD_PACKED_BYTE_ARRAY, result, (int64_t)size, bytes, size);
    free(bytes);
}

METHOD(GameCore, load) {
    WitsError error;
    int64_t size;
    const uint8_t *bytes = gd_elements(GD_PACKED_BYTE_ARRAY, arguments[0], &size);
    answer(result,
           self->game ? wits_game_load(self->game, bytes, (size_t)size, &error) : unstarted(&error),
           &error);
}

METHOD(GameCore, get_host_bytes) {
    size_t size = 0;
    const uint8_t *bytes = self->game ? wits_host_game_bytes(self->game, &size) : NULL;
    gd_pack_copy(GD_PACKED_BYTE_ARRAY, result, (int64_t)size, bytes, size);
}

static WitsStatus put_judgement(const WitsGame *game, WitsModel *model, void *dictionary,
                                WitsError *error) {
    WitsAdvice advice;
    WitsChances chances;
    WITS_TRY(wits_advisor_check(model, game, &advice, error));
    GdValue policy = gd_empty(GD_PACKED_FLOAT32_ARRAY);
    float *shares = gd_pack(GD_PACKED_FLOAT32_ARRAY, &policy,
                            advice.has_policy ? wits_game_rules(game)->action_count : 0);
    WitsStatus status =
        wits_advisor_judge(model, &game, 1, shares, advice.has_value ? &chances : NULL, error);
    if (status == WITS_OK && advice.has_value) {
        gd_put_float(dictionary, "win", (double)chances.win);
        gd_put_float(dictionary, "tie", (double)chances.tie);
        gd_put_float(dictionary, "loss", (double)chances.loss);
    }
    if (status == WITS_OK && shares)
        gd_put(dictionary, "policy", GD_PACKED_FLOAT32_ARRAY, &policy);
    else
        gd_destroy(GD_PACKED_FLOAT32_ARRAY, &policy);
    return status;
}

METHOD(GameCore, judge) {
    WitsError error;
    WitsModel *model = model_of(arguments[0]);
    gd_reset(GD_DICTIONARY, result);
    if (self->game && model && put_judgement(self->game, model, result, &error) != WITS_OK)
        gd_put_text(result, "error", error.message);
}

static const Method METHODS[] = {
    {"start",
     start,
     GD_STRING,
     {{"source", GD_NIL}, {"state", GD_PACKED_BYTE_ARRAY}, {"seed", GD_INT}}},
    {"get_rules", get_rules, GD_DICTIONARY},
    {"get_player", get_player, GD_INT},
    {"get_winner", get_winner, GD_INT},
    {"get_score", get_score, GD_FLOAT},
    {"get_actions", get_actions, GD_PACKED_INT32_ARRAY},
    {"apply", apply, GD_BOOL, {{"action", GD_INT}}},
    {"reseed", reseed, GD_NIL, {{"seed", GD_INT}}},
    {"name_action", name_action, GD_STRING, {{"action", GD_INT}}},
    {"find_action", find_action, GD_INT, {{"name", GD_STRING}}},
    {"observe", observe, GD_PACKED_FLOAT32_ARRAY},
    {"get_hash", get_hash, GD_INT},
    {"save", save, GD_PACKED_BYTE_ARRAY},
    {"load", load, GD_STRING, {{"bytes", GD_PACKED_BYTE_ARRAY}}},
    {"get_host_bytes", get_host_bytes, GD_PACKED_BYTE_ARRAY},
    {"judge", judge, GD_DICTIONARY, {{"model_core", GD_NIL}}},
    {0},
};

const NativeClass GAME_CLASS = {
    "WitsGameCore", "RefCounted", sizeof(GameCore),
    NULL,           release,      {METHODS, FREECELL_METHODS, PENTAGO_METHODS, ARCADE_METHODS},
    LOCKED_AS_STATE};
