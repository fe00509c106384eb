/// WitsGeneralistCore: a general agent, with its memory of one game.
#include <stdlib.h>

#include "game_core.h"

typedef struct GeneralistCore {
    Instance instance;
    WitsGeneralist *generalist; ///< Set once, since a script's rules may be running inside it.
} GeneralistCore;

static void release(void *instance) {
    wits_generalist_destroy(((GeneralistCore *)instance)->generalist);
}

static WitsStatus make_generalist(GeneralistCore *self, Arguments arguments, WitsError *error) {
    const GameCore *game = instance_of(arguments[0], &GAME_CLASS);
    if (self->generalist || !game || !game->game)
        return wits_invalid(error, "an agent needs a game that has been started");
    char *team = gd_utf8(arguments[2]);
    const WitsGeneralistSettings settings = {.model = model_of(arguments[1]),
                                             .team = team,
                                             .work = ARGUMENT(int64_t, 3),
                                             .seed = ARGUMENT(uint64_t, 4),
                                             .voters = small_int(arguments, 5),
                                             .probe_interval = small_int(arguments, 6)};
    hold(&self->instance.owner, &game->instance.owner.variant);
    hold(&self->instance.model, arguments[1]);
    WitsStatus status = wits_generalist_create(&settings, &self->generalist, error);
    free(team);
    return status;
}

METHOD(GeneralistCore, start) {
    WitsError error;
    succeeded(make_generalist(self, arguments, &error), &error);
}

/// Its copies of a game point into that game's owner, and it keeps only one owner alive.
static bool can_take(const GeneralistCore *self, const GameCore *game) {
    return self->generalist && game && game->game &&
           self->instance.owner.instance == game->instance.owner.instance;
}

METHOD(GeneralistCore, can_play) {
    RESULT(bool) = can_take(self, instance_of(arguments[0], &GAME_CLASS));
}

METHOD(GeneralistCore, begin) {
    WitsError error;
    const GameCore *game = instance_of(arguments[0], &GAME_CLASS);
    const WitsObjectives weights = {ARGUMENT(double, 1), ARGUMENT(double, 2), ARGUMENT(double, 3)};
    RESULT(bool) = can_take(self, game) &&
                   succeeded(wits_generalist_reweight(self->generalist, weights, &error), &error) &&
                   succeeded(wits_generalist_begin(self->generalist, game->game, &error), &error);
}

METHOD(GeneralistCore, think) {
    WitsError error;
    if (self->generalist)
        succeeded(wits_generalist_think(self->generalist, ARGUMENT(int64_t, 0), &error), &error);
}

METHOD(GeneralistCore, get_decision) {
    WitsDecision decision = self->generalist ? wits_generalist_decision(self->generalist)
                                             : (WitsDecision){true, -1, 0, "", ""};
    const char *warning = self->generalist ? wits_generalist_warning(self->generalist) : NULL;
    gd_reset(GD_DICTIONARY, result);
    gd_put_bool(result, "is_done", decision.is_done);
    gd_put_int(result, "action", decision.action);
    gd_put_text(result, "specialist", decision.specialist);
    gd_put_text(result, "branch", decision.branch);
    gd_put_text(result, "warning", warning ? warning : "");
}

static const Method METHODS[] = {
    {"start",
     start,
     GD_NIL,
     {{"game_core", GD_NIL},
      {"model_core", GD_NIL},
      {"team", GD_STRING},
      {"work", GD_INT},
      {"seed", GD_INT},
      {"voters", GD_INT},
      {"probe_interval", GD_INT}}},
    {"can_play", can_play, GD_BOOL, {{"game_core", GD_NIL}}},
    {"begin",
     begin,
     GD_BOOL,
     {{"game_core", GD_NIL}, {"score", GD_FLOAT}, {"explore", GD_FLOAT}, {"survive", GD_FLOAT}}},
    {"think", think, GD_NIL, {{"work_budget", GD_INT}}},
    {"get_decision", get_decision, GD_DICTIONARY},
    {0},
};

const NativeClass GENERALIST_CLASS = {
    "WitsGeneralistCore", "RefCounted", sizeof(GeneralistCore), NULL, release, {METHODS}};
