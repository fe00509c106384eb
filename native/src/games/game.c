/// A game in progress: the checks between its callers and its rules.
#include "games/game.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/numbers.h"

WitsStatus wits_check_rules(const WitsRules *rules, WitsError *error) {
    if (!rules->name[0] || !memchr(rules->name, 0, WITS_GAME_TEXT) ||
        !memchr(rules->schema, 0, WITS_GAME_TEXT))
        return wits_invalid(error, "a game needs a name, of up to %d bytes", WITS_GAME_TEXT - 1);
    if (rules->player_count != 1 && rules->player_count != 2)
        return wits_invalid(error, "a game has 1 or 2 players, not %d", rules->player_count);
    if (rules->action_count < 1 || rules->action_count > WITS_MAX_GAME_ACTIONS)
        return wits_invalid(error, "a game has 1 to %d actions, not %d", WITS_MAX_GAME_ACTIONS,
                            rules->action_count);
    const int32_t *shape = rules->observation_shape;
    if (shape[0] < 0 || shape[1] < 0 || shape[2] < 0 ||
        (double)shape[0] * shape[1] * WITS_MAX(shape[2], 1) > WITS_MAX_OBSERVATION)
        return wits_invalid(error, "an observation holds up to %d numbers, not %d x %d x %d",
                            WITS_MAX_OBSERVATION, shape[0], shape[1], shape[2]);
    if (rules->version < 1 || rules->step_work < 0 || !rules->state_size || !rules->outcome ||
        !rules->legal_actions || !rules->apply || !rules->observe || !rules->hash || !rules->save ||
        !rules->load || !rules->copy != !rules->release)
        return wits_invalid(error, "the rules of %s are incomplete", rules->name);
    return WITS_OK;
}

static void list_actions(WitsGame *game) {
    bool is_over = wits_game_outcome(game).player == WITS_NOBODY;
    game->action_count = is_over ? 0 : game->rules.legal_actions(game->state, game->actions);
}

static WitsStatus duplicate(const WitsRules *rules, const void *state, void **copy,
                            WitsError *error) {
    if (!(*copy = malloc(rules->state_size)))
        return wits_no_memory(error);
    WitsStatus status = wits_copy_state(rules, *copy, state, error);
    if (status != WITS_OK) {
        free(*copy);
        *copy = NULL;
    }
    return status;
}

WitsStatus wits_game_create(const WitsRules *rules, const void *state, WitsGame **game,
                            WitsError *error) {
    *game = NULL;
    WITS_TRY(wits_check_rules(rules, error));
    WitsGame *made = malloc(sizeof *made);
    if (!made)
        return wits_no_memory(error);
    *made = (WitsGame){.rules = *rules,
                       .actions = malloc((size_t)rules->action_count * sizeof(int32_t))};
    made->rules.step_work = WITS_MAX(rules->step_work, 1);
    WitsStatus status =
        made->actions ? duplicate(rules, state, &made->state, error) : wits_no_memory(error);
    if (status == WITS_OK)
        list_actions(*game = made);
    else
        wits_game_destroy(made);
    return status;
}

WitsStatus wits_game_clone(const WitsGame *game, WitsGame **clone, WitsError *error) {
    return wits_game_create(&game->rules, game->state, clone, error);
}

void wits_game_destroy(WitsGame *game) {
    if (!game)
        return;
    if (game->state)
        wits_release_state(&game->rules, game->state);
    free(game->state);
    free(game->actions);
    free(game);
}

WitsStatus wits_draft_state(const WitsGame *game, void **draft, WitsError *error) {
    return duplicate(&game->rules, game->state, draft, error);
}

WitsStatus wits_commit_draft(WitsGame *game, void *draft, WitsStatus status) {
    void *discarded = draft;
    if (status == WITS_OK) {
        discarded = game->state;
        game->state = draft;
        list_actions(game);
    }
    wits_release_state(&game->rules, discarded);
    free(discarded);
    return status;
}

const WitsRules *wits_game_rules(const WitsGame *game) {
    return &game->rules;
}

const void *wits_game_state(const WitsGame *game, const WitsRules *rules) {
    return game->rules.apply == rules->apply ? game->state : NULL;
}

WitsOutcome wits_game_outcome(const WitsGame *game) {
    return game->rules.outcome(game->state);
}

const int32_t *wits_game_actions(const WitsGame *game, int32_t *count) {
    *count = game->action_count;
    return game->actions;
}

static WitsStatus check_legal(const WitsGame *game, int32_t action, WitsError *error) {
    for (int32_t i = 0; i < game->action_count; i++)
        if (game->actions[i] == action)
            return WITS_OK;
    return game->action_count ? wits_invalid(error, "the action %d is not legal here", action)
                              : wits_invalid(error, "the game is over");
}

WitsStatus wits_game_apply(WitsGame *game, int32_t action, WitsError *error) {
    void *draft;
    WITS_TRY(check_legal(game, action, error));
    WITS_TRY(wits_draft_state(game, &draft, error));
    return wits_commit_draft(game, draft, game->rules.apply(draft, action, error));
}

WitsStatus wits_game_reseed(WitsGame *game, uint64_t seed, WitsError *error) {
    void *draft;
    if (!game->rules.reseed)
        return WITS_OK;
    WITS_TRY(wits_draft_state(game, &draft, error));
    return wits_commit_draft(game, draft, game->rules.reseed(draft, seed, error));
}

int32_t wits_game_observation_size(const WitsGame *game) {
    return wits_observation_size(&game->rules);
}

WitsStatus wits_game_observe(const WitsGame *game, float *numbers, WitsError *error) {
    int32_t size = wits_game_observation_size(game);
    if (!size)
        return WITS_OK;
    memset(numbers, 0, (size_t)size * sizeof *numbers);
    return game->rules.observe(game->state, numbers, error);
}

uint64_t wits_game_hash(const WitsGame *game) {
    return game->rules.hash(game->state);
}

WitsStatus wits_game_name_action(const WitsGame *game, int32_t action, char *name,
                                 WitsError *error) {
    name[0] = 0;
    WITS_TRY(check_legal(game, action, error));
    if (game->rules.name_action)
        WITS_TRY(game->rules.name_action(game->state, action, name, error));
    if (!name[0])
        snprintf(name, WITS_GAME_TEXT, "%d", action);
    return WITS_OK;
}

WitsStatus wits_game_find_action(const WitsGame *game, const char *name, int32_t *action,
                                 WitsError *error) {
    for (int32_t i = 0; i < game->action_count; i++) {
        char its_name[WITS_GAME_TEXT];
        WITS_TRY(wits_game_name_action(game, *action = game->actions[i], its_name, error));
        if (strcmp(its_name, name) == 0)
            return WITS_OK;
    }
    *action = -1;
    return wits_invalid(error, "no legal action is called '%.60s'", name);
}
