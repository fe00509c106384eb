/// WitsRankerCore: a model applied to one scenario.
#include "binding.h"

typedef struct RankerCore {
    Instance instance;
    GdValue model_holder, scenario_holder;
    WitsRanker *ranker;
} RankerCore;

static void release(void *instance) {
    RankerCore *self = instance;
    wits_ranker_destroy(self->ranker);
    self->ranker = NULL;
    hold(&self->model_holder, NULL);
    hold(&self->scenario_holder, NULL);
}

METHOD(RankerCore, bind_model) {
    WitsError error;
    const ModelCore *model = instance_of(arguments[0], &MODEL_CLASS);
    const ScenarioCore *scenario = instance_of(arguments[1], &SCENARIO_CLASS);
    release(self);
    hold(&self->model_holder, arguments[0]);
    hold(&self->scenario_holder, arguments[1]);
    answer(result,
           model && model->model && scenario && scenario->scenario
               ? wits_ranker_create(model->model, scenario->scenario, &self->ranker, &error)
               : wits_invalid(&error, "a ranker needs a loaded model and a valid scenario"),
           &error);
}

METHOD(RankerCore, score) {
    WitsError error;
    const BattleCore *battle = instance_of(arguments[0], &BATTLE_CLASS);
    gd_reset(GD_DICTIONARY, result);
    if (!self->ranker || !battle || !battle->battle) {
        gd_put_text(result, "error", "the ranker has no model or no battle");
        return;
    }
    int32_t count, choice;
    wits_battle_candidates(battle->battle, &count);
    GdValue scores = gd_empty(GD_PACKED_FLOAT32_ARRAY);
    if (wits_ranker_choose(self->ranker, battle->battle, &choice,
                           gd_pack(GD_PACKED_FLOAT32_ARRAY, &scores, count), &error) != WITS_OK)
        gd_put_text(result, "error", error.message);
    gd_put(result, "scores", GD_PACKED_FLOAT32_ARRAY, &scores);
}

static const Method METHODS[] = {
    {"bind", bind_model, GD_STRING, {{"model_core", GD_NIL}, {"scenario_core", GD_NIL}}},
    {"score", score, GD_DICTIONARY, {{"battle_core", GD_NIL}}},
    {0},
};

const NativeClass RANKER_CLASS = {"WitsRankerCore", "RefCounted", sizeof(RankerCore), NULL,
                                  release,          {METHODS}};
