/// WitsThinkerCore: one search of one game.
#include "game_core.h"

typedef struct ThinkerCore {
    Instance instance;
    WitsThinker *thinker; ///< Set once, since a script's rules may be running inside it.
} ThinkerCore;

static void release(void *instance) {
    wits_thinker_destroy(((ThinkerCore *)instance)->thinker);
}

static WitsStatus start_search(ThinkerCore *self, Arguments arguments, WitsError *error) {
    const GameCore *game = instance_of(arguments[0], &GAME_CLASS);
    int64_t whole_count, weight_count;
    const int64_t *wholes = gd_elements(GD_PACKED_INT64_ARRAY, arguments[2], &whole_count);
    const float *weights = gd_elements(GD_PACKED_FLOAT32_ARRAY, arguments[3], &weight_count);
    if (self->thinker || !game || !game->game || whole_count != 4 || weight_count != 4)
        return wits_invalid(error, "a search needs a game that has been started");
    Arguments small = (const void *[]){&wholes[0], &wholes[3]};
    WitsThinkerSettings settings = {.method = (WitsMethod)small_int(small, 0),
                                    .work = wholes[1],
                                    .seed = (uint64_t)wholes[2],
                                    .max_depth = small_int(small, 1),
                                    .model = model_of(arguments[1]),
                                    .distance_weight = (double)weights[0],
                                    .length_weight = (double)weights[1],
                                    .policy_weight = (double)weights[2],
                                    .exploration = (double)weights[3],
                                    .objectives = wits_default_thinker_settings().objectives};
    hold(&self->instance.owner, &game->instance.owner.variant);
    hold(&self->instance.model, arguments[1]);
    return wits_thinker_create(game->game, &settings, &self->thinker, error);
}

METHOD(ThinkerCore, start) {
    WitsError error;
    succeeded(start_search(self, arguments, &error), &error);
}

METHOD(ThinkerCore, think) {
    WitsError error;
    if (self->thinker)
        succeeded(wits_thinker_think(self->thinker, ARGUMENT(int64_t, 0), &error), &error);
}

METHOD(ThinkerCore, get_thought) {
    WitsThought thought = self->thinker ? wits_thinker_thought(self->thinker)
                                        : (WitsThought){.is_done = true, .action = -1};
    const char *warning = self->thinker ? wits_thinker_warning(self->thinker) : NULL;
    GdValue line = gd_empty(GD_PACKED_INT32_ARRAY);
    gd_pack_copy(GD_PACKED_INT32_ARRAY, &line, thought.line_length, thought.line,
                 (size_t)thought.line_length * sizeof *thought.line);
    gd_reset(GD_DICTIONARY, result);
    gd_put_bool(result, "is_done", thought.is_done);
    gd_put_bool(result, "is_proven", thought.is_proven);
    gd_put_int(result, "action", thought.action);
    gd_put_float(result, "value", thought.value);
    gd_put(result, "line", GD_PACKED_INT32_ARRAY, &line);
    gd_put_int(result, "depth", thought.depth);
    gd_put_int(result, "work", thought.work);
    gd_put_int(result, "expanded", thought.expanded);
    gd_put_int(result, "judged", thought.judged);
    gd_put_text(result, "warning", warning ? warning : "");
}

static const Method METHODS[] = {
    {"start",
     start,
     GD_NIL,
     {{"game_core", GD_NIL},
      {"model_core", GD_NIL},
      {"method_work_seed_depth", GD_PACKED_INT64_ARRAY},
      {"weights", GD_PACKED_FLOAT32_ARRAY}}},
    {"think", think, GD_NIL, {{"work_budget", GD_INT}}},
    {"get_thought", get_thought, GD_DICTIONARY},
    {0},
};

const NativeClass THINKER_CLASS = {"WitsThinkerCore", "RefCounted", sizeof(ThinkerCore), NULL,
                                   release,           {METHODS}};
