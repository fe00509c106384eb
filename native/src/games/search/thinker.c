/// A search's life: its settings, its slices, and going on when its model fails.
#include "games/search/thinker.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "games/search/values.h"

enum {
    ACTIONS_LISTED_PER_WORK = 16,
};

WitsThinkerSettings wits_default_thinker_settings(void) {
    return (WitsThinkerSettings){.work = 1000000,
                                 .distance_weight = 1,
                                 .length_weight = 0.5,
                                 .policy_weight = 1,
                                 .max_depth = 64,
                                 .exploration = 1,
                                 .objectives = {.score = 1, .explore = 1, .survive = 1}};
}

WitsStatus wits_store_state(const WitsRules *rules, StateBuffer *buffer, const void *state,
                            WitsError *error) {
    if (buffer->is_full)
        wits_release_state(rules, buffer->state);
    buffer->is_full = false;
    if (!buffer->state && !(buffer->state = malloc(rules->state_size)))
        return wits_no_memory(error);
    WITS_TRY(wits_copy_state(rules, buffer->state, state, error));
    buffer->is_full = true;
    return WITS_OK;
}

void wits_free_state_buffer(const WitsRules *rules, StateBuffer *buffer) {
    if (buffer->is_full)
        wits_release_state(rules, buffer->state);
    free(buffer->state);
}

int32_t wits_list_actions(WitsThinker *thinker, const void *state) {
    const WitsRules *rules = thinker->rules;
    int32_t count = rules->useful_actions ? rules->useful_actions(state, thinker->actions) : 0;
    if (!count)
        count = rules->legal_actions(state, thinker->actions);
    thinker->thought.work += 1 + count / ACTIONS_LISTED_PER_WORK;
    thinker->thought.expanded++;
    return count;
}

int32_t wits_draw_action(WitsThinker *thinker, const void *state, WitsRandom *random) {
    return thinker->actions[wits_random_below(random, (uint32_t)wits_list_actions(thinker, state))];
}

WitsStatus wits_evaluate_batch(WitsThinker *thinker, WitsError *error) {
    Batch *batch = &thinker->batch;
    thinker->thought.work += (int64_t)batch->count * batch->advice.work;
    thinker->thought.judged += batch->count;
    WitsStatus status = wits_batch_run(batch, error);
    thinker->has_model_failed = status != WITS_OK;
    return status;
}

double wits_judged_value(const WitsThinker *thinker, int32_t position) {
    WitsChances chances = wits_batch_chances(&thinker->batch, position);
    return (double)(chances.win - chances.loss);
}

static WitsStatus check_weights(const double *weights, int32_t count, WitsError *error) {
    for (int32_t i = 0; i < count; i++)
        if (!(weights[i] >= 0 && weights[i] <= 1e6))
            return wits_invalid(error, "a search's weights must be from 0 to 1000000");
    return WITS_OK;
}

WitsStatus wits_check_objectives(WitsObjectives objectives, WitsError *error) {
    const double weights[] = {objectives.score, objectives.explore, objectives.survive};
    return check_weights(weights, WITS_COUNT(weights), error);
}

static WitsStatus check_settings(const WitsThinkerSettings *settings, WitsError *error) {
    if ((uint32_t)settings->method > WITS_METHOD_RANDOM)
        return wits_invalid(error, "there is no method of search %d", (int32_t)settings->method);
    if (settings->work < 1)
        return wits_invalid(error, "a search's work must be above 0");
    if (settings->max_depth < 1 || settings->max_depth > WITS_MAX_SEARCH_DEPTH)
        return wits_invalid(error, "a search's depth must be from 1 to %d", WITS_MAX_SEARCH_DEPTH);
    const double weights[] = {settings->distance_weight, settings->length_weight,
                              settings->policy_weight, settings->exploration};
    WITS_TRY(check_weights(weights, WITS_COUNT(weights), error));
    return wits_check_objectives(settings->objectives, error);
}

static void drop_model(WitsThinker *thinker, const WitsError *cause) {
    thinker->warning = *cause;
    thinker->batch.advice = (WitsAdvice){0};
    thinker->has_model_failed = false;
}

static void take_model(WitsThinker *thinker) {
    WitsAdvice *advice = &thinker->batch.advice;
    WitsError cause;
    if (wits_advisor_check(thinker->settings.model, thinker->root, advice, &cause) != WITS_OK)
        drop_model(thinker, &cause);
    else if (thinker->settings.method == WITS_METHOD_ALPHA_BETA && !advice->has_value)
        drop_model(thinker, &(WitsError){"alpha-beta needs a value, and the model has none"});
    else if (thinker->settings.method > WITS_METHOD_MCTS)
        drop_model(thinker, &(WitsError){"only best-first, alpha-beta and MCTS use a model"});
    else if (thinker->settings.model_work > 0)
        advice->work = thinker->settings.model_work;
}

static const Method *choose_method(const WitsThinker *thinker) {
    WitsAdvice advice = thinker->batch.advice;
    switch (thinker->settings.method) {
    case WITS_METHOD_BEST_FIRST: return &wits_best_first;
    case WITS_METHOD_ALPHA_BETA: return &wits_alpha_beta;
    case WITS_METHOD_MCTS: return &wits_mcts;
    case WITS_METHOD_OLETS: return &wits_olets;
    case WITS_METHOD_EVOLUTION: return &wits_evolution;
    case WITS_METHOD_ONE_STEP: return &wits_one_step;
    case WITS_METHOD_RANDOM: return &wits_random_action;
    default:
        if (thinker->rules->reseed)
            return &wits_mcts;
        if (thinker->rules->player_count == 1)
            return &wits_best_first;
        return advice.has_policy ? &wits_mcts : &wits_alpha_beta;
    }
}

static void end_search(WitsThinker *thinker) {
    if (thinker->search)
        thinker->method->end(thinker->search, thinker->rules);
    free(thinker->search);
    thinker->search = NULL;
    thinker->thought.line_length = 0;
}

static WitsStatus begin_search(WitsThinker *thinker, WitsError *error) {
    end_search(thinker);
    if (!thinker->method || thinker->settings.model)
        thinker->method = choose_method(thinker);
    if (!(thinker->search = wits_allocate(1, thinker->method->size)))
        return wits_no_memory(error);
    return thinker->method->begin(thinker->search, thinker, error);
}

static WitsStatus prepare(WitsThinker *thinker, const WitsGame *game, WitsError *error) {
    WITS_TRY(wits_game_clone(game, &thinker->root, error));
    // The search must not see the chances that the real game holds.
    WITS_TRY(wits_game_reseed(thinker->root, wits_random_next(&thinker->random), error));
    const WitsRules *rules = thinker->rules = thinker->batch.rules = &thinker->root->rules;
    thinker->actions = wits_allocate((size_t)rules->action_count, sizeof(int32_t));
    thinker->probabilities = wits_allocate((size_t)rules->action_count, sizeof(float));
    if (!thinker->actions || !thinker->probabilities)
        return wits_no_memory(error);
    if ((thinker->batch.model = thinker->settings.model))
        take_model(thinker);
    thinker->start = wits_game_outcome(game);
    if (game->action_count && rules->distance)
        thinker->start_distance = rules->distance(game->state);
    if (game->action_count)
        thinker->thought.action = game->actions[0];
    else
        thinker->thought = (WitsThought){.is_done = true,
                                         .is_proven = true,
                                         .action = -1,
                                         .value = wits_result_for(rules, thinker->start, 0)};
    return WITS_OK;
}

WitsStatus wits_thinker_create(const WitsGame *game, const WitsThinkerSettings *settings,
                               WitsThinker **thinker, WitsError *error) {
    return wits_thinker_create_for(NULL, game, settings, thinker, error);
}

WitsStatus wits_thinker_create_for(const Method *method, const WitsGame *game,
                                   const WitsThinkerSettings *settings, WitsThinker **thinker,
                                   WitsError *error) {
    *thinker = NULL;
    WITS_TRY(check_settings(settings, error));
    WitsThinker *made = malloc(sizeof *made);
    if (!made)
        return wits_no_memory(error);
    *made = (WitsThinker){.settings = *settings, .random = {settings->seed}, .method = method};
    WitsStatus status = prepare(made, game, error);
    if (status == WITS_OK)
        *thinker = made;
    else
        wits_thinker_destroy(made);
    return status;
}

void wits_thinker_destroy(WitsThinker *thinker) {
    if (!thinker)
        return;
    end_search(thinker);
    wits_game_destroy(thinker->root);
    free(thinker->batch.observations);
    free(thinker->actions);
    free(thinker->probabilities);
    free(thinker);
}

static WitsStatus take_step(WitsThinker *thinker, WitsError *error) {
    WitsStatus status = thinker->search ? thinker->method->step(thinker->search, thinker, error)
                                        : begin_search(thinker, error);
    if (status == WITS_OK)
        return WITS_OK;
    end_search(thinker);
    if (!thinker->has_model_failed)
        return status;
    drop_model(thinker, error);
    return WITS_OK;
}

WitsStatus wits_thinker_think(WitsThinker *thinker, int64_t budget, WitsError *error) {
    WitsThought *thought = &thinker->thought;
    WitsError cause;
    WitsStatus status = WITS_OK;
    if (thinker->is_busy)
        return wits_invalid(error, "a game's rules must not run the search that calls them");
    thinker->is_busy = true;
    if (budget > 0)
        thinker->allowed += WITS_MIN(budget, thinker->settings.work - thinker->allowed);
    while (!thought->is_done && thought->work < thinker->allowed) {
        status = take_step(thinker, &cause);
        thought->is_done |= status != WITS_OK || thought->work >= thinker->settings.work;
    }
    thinker->is_busy = false;
    // What holds for one draw of the chances is no proof.
    thought->is_proven &= !thinker->rules->reseed || thought->action < 0;
    if (status != WITS_OK && error)
        *error = cause;
    return status;
}

WitsThought wits_thinker_thought(WitsThinker *thinker) {
    if (thinker->search && !thinker->is_busy)
        thinker->method->report(thinker->search, thinker);
    thinker->thought.value = wits_clamp(thinker->thought.value, -1, 1);
    return thinker->thought;
}

const char *wits_thinker_warning(const WitsThinker *thinker) {
    return thinker->warning.message[0] ? thinker->warning.message : NULL;
}
