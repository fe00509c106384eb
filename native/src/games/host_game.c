/// The rules of any host's game: asking the host, checking its answers and keeping them.
#include "wits/host_game.h"

#include <math.h>
#include <stdlib.h>

#include "base/numbers.h"
#include "games/game.h"

enum {
    SEED_SIZE = sizeof(uint64_t),
};

typedef struct HostState {
    WitsHost *host;
    WitsRandom random;
    /// The host's answer. Its actions and then its bytes lie in `block`.
    WitsAnswer answer;
    void *block;
} HostState;

static int compare_actions(const void *a, const void *b) {
    int32_t first = *(const int32_t *)a, second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

static WitsStatus check_actions(const WitsRules *rules, const WitsAnswer *answer,
                                WitsError *error) {
    uint8_t is_listed[WITS_MAX_GAME_ACTIONS / 8];
    memset(is_listed, 0, ((size_t)rules->action_count + 7) / 8);
    if (answer->action_count < 1)
        return wits_invalid(error, "it has no legal action, yet it is not over");
    for (int32_t i = 0; i < answer->action_count; i++) {
        int32_t action = answer->actions[i];
        if (action < 0 || action >= rules->action_count)
            return wits_invalid(error, "it lists the action %d, but its actions are 0 to %d",
                                action, rules->action_count - 1);
        if (is_listed[action / 8] >> action % 8 & 1)
            return wits_invalid(error, "it lists the action %d twice", action);
        is_listed[action / 8] |= (uint8_t)(1 << action % 8);
    }
    return WITS_OK;
}

static WitsStatus check_answer(const WitsRules *rules, const WitsAnswer *answer, WitsError *error) {
    WitsOutcome outcome = answer->outcome;
    if (outcome.player < WITS_NOBODY || outcome.player >= rules->player_count)
        return wits_invalid(error, "it has no player %d to move", outcome.player);
    if (outcome.winner < WITS_NOBODY || outcome.winner >= rules->player_count)
        return wits_invalid(error, "it has no player %d to win", outcome.winner);
    if (outcome.winner != WITS_NOBODY && outcome.player != WITS_NOBODY)
        return wits_invalid(error, "it has a winner, yet it is not over");
    if (!isfinite(outcome.score) || !isfinite(answer->estimate) || !isfinite(answer->distance))
        return wits_invalid(error, "its score, estimate or distance is NaN or infinite");
    if (answer->size > WITS_MAX_GAME_BYTES / 2)
        return wits_invalid(error, "its state is past the limit of %d MB",
                            WITS_MAX_GAME_BYTES >> 21);
    return outcome.player == WITS_NOBODY ? WITS_OK : check_actions(rules, answer, error);
}

/// Replaces the state's answer with a copy of another.
static WitsStatus keep(HostState *state, WitsAnswer answer, WitsError *error) {
    answer.action_count = answer.outcome.player == WITS_NOBODY ? 0 : answer.action_count;
    size_t listed = (size_t)answer.action_count * sizeof(int32_t);
    uint8_t *block = malloc(listed + answer.size + 1);
    if (!block)
        return wits_no_memory(error);
    answer.actions = listed ? memcpy(block, answer.actions, listed) : NULL;
    answer.bytes = answer.size ? memcpy(block + listed, answer.bytes, answer.size) : block;
    free(state->block);
    state->block = block;
    state->answer = answer;
    return WITS_OK;
}

static WitsStatus enter(WitsHost *host, WitsError *error) {
    if (host->is_busy)
        return wits_invalid(error, "%s: its rules must not use a game of theirs", host->rules.name);
    host->is_busy = true;
    return WITS_OK;
}

static WitsStatus leave(WitsHost *host, WitsStatus status, WitsError *error) {
    host->is_busy = false;
    return wits_locate(status, error, "%s", host->rules.name);
}

static WitsStatus advance(HostState *state, WitsQuestion question, WitsError *error) {
    WitsHost *host = state->host;
    WitsAnswer answer = {0};
    WITS_TRY(enter(host, error));
    WitsStatus status = host->advance(host, &question, &answer, error);
    if (status == WITS_OK)
        status = check_answer(&host->rules, &answer, error);
    WITS_TRY(leave(host, status, error));
    return keep(state, answer, error);
}

static WitsQuestion question_of(const HostState *state, int32_t action) {
    return (WitsQuestion){state->answer.bytes, state->answer.size, action, 0};
}

static WitsOutcome outcome(const void *state) {
    return ((const HostState *)state)->answer.outcome;
}

static int32_t useful_actions(const void *state, int32_t *actions) {
    const WitsAnswer *answer = &((const HostState *)state)->answer;
    memcpy(actions, answer->actions, (size_t)answer->action_count * sizeof *actions);
    return answer->action_count;
}

static int32_t legal_actions(const void *state, int32_t *actions) {
    int32_t count = useful_actions(state, actions);
    qsort(actions, (size_t)count, sizeof *actions, compare_actions);
    return count;
}

static WitsStatus apply(void *memory, int32_t action, WitsError *error) {
    HostState *state = memory;
    WitsQuestion question = question_of(state, action);
    if (state->host->has_chance)
        question.seed = wits_random_next(&state->random);
    return advance(state, question, error);
}

static WitsStatus observe(const void *state, float *numbers, WitsError *error) {
    WitsHost *host = ((const HostState *)state)->host;
    WitsQuestion question = question_of(state, -1);
    WITS_TRY(enter(host, error));
    return leave(host, host->observe(host, &question, numbers, error), error);
}

static WitsStatus name_action(const void *state, int32_t action, char *name, WitsError *error) {
    WitsHost *host = ((const HostState *)state)->host;
    WitsQuestion question = question_of(state, action);
    WITS_TRY(enter(host, error));
    return leave(host, host->name_action(host, &question, name, error), error);
}

static uint64_t hash(const void *memory) {
    const HostState *state = memory;
    return wits_hash_bytes(state->answer.bytes, state->answer.size) ^ state->random.state;
}

static size_t save(const void *memory, uint8_t *bytes) {
    const HostState *state = memory;
    if (bytes) {
        for (int32_t i = 0; i < SEED_SIZE; i++)
            bytes[i] = (uint8_t)(state->random.state >> 8 * i);
        memcpy(bytes + SEED_SIZE, state->answer.bytes, state->answer.size);
    }
    return SEED_SIZE + state->answer.size;
}

static WitsStatus load(void *memory, const uint8_t *bytes, size_t size, int32_t version,
                       WitsError *error) {
    HostState *state = memory;
    (void)version;
    if (size < SEED_SIZE)
        return wits_invalid(error, "the saved game is cut short");
    state->random.state = 0;
    for (int32_t i = 0; i < SEED_SIZE; i++)
        state->random.state |= (uint64_t)bytes[i] << 8 * i;
    return advance(state, (WitsQuestion){bytes + SEED_SIZE, size - SEED_SIZE, -1, 0}, error);
}

static double estimate(const void *state) {
    return ((const HostState *)state)->answer.estimate;
}

static double distance(const void *state) {
    return ((const HostState *)state)->answer.distance;
}

static WitsStatus reseed(void *state, uint64_t seed, WitsError *error) {
    (void)error;
    ((HostState *)state)->random.state = seed;
    return WITS_OK;
}

static WitsStatus copy(void *to, const void *from, WitsError *error) {
    HostState *state = memcpy(to, from, sizeof *state);
    state->block = NULL;
    return keep(state, state->answer, error);
}

static void release(void *state) {
    free(((HostState *)state)->block);
}

WitsStatus wits_host_game_create(WitsHost *host, const uint8_t *bytes, size_t size, uint64_t seed,
                                 WitsGame **game, WitsError *error) {
    WitsRules rules = host->rules;
    rules.state_size = sizeof(HostState);
    rules.outcome = outcome;
    rules.legal_actions = legal_actions;
    rules.apply = apply;
    rules.observe = observe;
    rules.hash = hash;
    rules.save = save;
    rules.load = load;
    rules.name_action = name_action;
    rules.useful_actions = useful_actions;
    rules.estimate = estimate;
    rules.distance = distance;
    rules.reseed = host->has_chance ? reseed : NULL;
    rules.copy = copy;
    rules.release = release;
    *game = NULL;
    WITS_TRY(wits_check_rules(&rules, error));
    HostState state = {.host = host, .random = {host->has_chance ? seed : 0}};
    WITS_TRY(advance(&state, (WitsQuestion){bytes, size, -1, 0}, error));
    WitsStatus status = wits_game_create(&rules, &state, game, error);
    release(&state);
    return status;
}

const uint8_t *wits_host_game_bytes(const WitsGame *game, size_t *size) {
    const HostState *state = wits_game_state(game, &(WitsRules){.apply = apply});
    *size = state ? state->answer.size : 0;
    return state ? state->answer.bytes : NULL;
}
