/// A generalist's turn: probing if it is due, then each voter's search, then the count.
#include <stdlib.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "games/general/probe.h"
#include "games/general/team.h"
#include "games/search/values.h"

enum {
    CLASSIFYING_WORK = 400, ///< One run of the model.
};

struct WitsGeneralist {
    WitsGeneralistSettings settings; ///< Its model is NULL once that has failed.
    WitsRandom random;
    WitsObjectives weights;
    WitsError warning;
    Team fallback, team;
    FeatureMap features;
    Classification classification;
    int32_t voters[WITS_MAX_TEAM], voter_count; ///< The best first. None until the first probe.
    int32_t moves_since_probe;
    uint16_t visits[WITS_VISIT_SLOTS];

    /// What the last turn meant to do next. If that is a solution, `expected` is the game that it
    /// starts from.
    int32_t *plan, plan_length, plan_capacity;
    WitsGame *expected;

    WitsGame *game;
    WitsObjectives turn_weights;
    WitsThinker *thinker;
    bool is_probing, is_busy;
    int32_t votes[WITS_MAX_TEAM], vote_count;
    int64_t allowed;
    WitsDecision decision; ///< Its work leaves out that of the present thinker.
};

WitsGeneralistSettings wits_default_generalist_settings(void) {
    return (WitsGeneralistSettings){.work = 10000, .team = "olets", .voters = 1};
}

static void go_without_model(WitsGeneralist *self) {
    self->settings.model = NULL;
    self->team = self->fallback;
    self->classification.branch[0] = 0;
    for (self->voter_count = 0; self->voter_count < self->team.size; self->voter_count++)
        self->voters[self->voter_count] = self->voter_count;
}

WitsStatus wits_generalist_create(const WitsGeneralistSettings *settings,
                                  WitsGeneralist **generalist, WitsError *error) {
    *generalist = NULL;
    if (settings->work < 1)
        return wits_invalid(error, "a move's work must be above 0");
    if (settings->voters < 1 || settings->probe_interval < 0)
        return wits_invalid(error, "an agent needs a voter, and a probe interval of 0 or more");
    WitsGeneralist *self = wits_allocate(1, sizeof *self);
    if (!self)
        return wits_no_memory(error);
    WitsStatus status =
        wits_read_team(settings->team ? settings->team : "", &self->fallback, error);
    if (status != WITS_OK) {
        free(self);
        return status;
    }
    self->settings = *settings;
    self->random.state = settings->seed;
    self->weights = (WitsObjectives){1, 1, 1};
    self->decision = (WitsDecision){.is_done = true, .action = -1};
    if (!settings->model || wits_read_models_team(settings->model, &self->team, &self->features,
                                                  &self->warning) != WITS_OK)
        go_without_model(self);
    *generalist = self;
    return WITS_OK;
}

static void end_search(WitsGeneralist *self) {
    if (self->thinker)
        self->decision.work += self->thinker->thought.work;
    wits_thinker_destroy(self->thinker);
    self->thinker = NULL;
}

static void forget_solution(WitsGeneralist *self) {
    wits_game_destroy(self->expected);
    self->expected = NULL;
}

void wits_generalist_destroy(WitsGeneralist *self) {
    if (!self)
        return;
    end_search(self);
    forget_solution(self);
    wits_game_destroy(self->game);
    free(self->plan);
    free(self);
}

WitsStatus wits_generalist_reweight(WitsGeneralist *self, WitsObjectives weights,
                                    WitsError *error) {
    WITS_TRY(wits_check_objectives(weights, error));
    self->weights = weights;
    return WITS_OK;
}

static WitsStatus check_idle(const WitsGeneralist *self, WitsError *error) {
    return self->is_busy
               ? wits_invalid(error, "a game's rules must not run the agent that plays it")
               : WITS_OK;
}

WitsStatus wits_generalist_begin(WitsGeneralist *self, const WitsGame *game, WitsError *error) {
    WitsGame *own;
    WITS_TRY(check_idle(self, error));
    WITS_TRY(wits_game_clone(game, &own, error));
    end_search(self);
    wits_game_destroy(self->game);
    self->game = own;
    self->turn_weights = self->weights;
    self->allowed = self->vote_count = 0;
    self->decision = (WitsDecision){.is_done = !own->action_count,
                                    .action = own->action_count ? own->actions[0] : -1};
    uint16_t *visits = &self->visits[wits_visit_slot(&own->rules, own->state)];
    *visits = (uint16_t)WITS_MIN(*visits + 1, UINT16_MAX);
    return WITS_OK;
}

/// Keeps a line without its first action, as the hint or the solution for the next turn.
static WitsStatus keep_plan(WitsGeneralist *self, const int32_t *line, int32_t length,
                            WitsError *error) {
    if (!WITS_RESERVE(self->plan, self->plan_capacity, length))
        return wits_no_memory(error);
    if ((self->plan_length = WITS_MAX(length - 1, 0)))
        memmove(self->plan, line + 1, (size_t)self->plan_length * sizeof *line);
    return WITS_OK;
}

/// Ends the turn with the first action of a puzzle's solution.
static WitsStatus follow(WitsGeneralist *self, const int32_t *line, int32_t length,
                         WitsError *error) {
    self->decision.action = line[0];
    self->decision.is_done = true;
    self->decision.work += self->game->rules.step_work;
    forget_solution(self);
    WITS_TRY(wits_game_clone(self->game, &self->expected, error));
    WITS_TRY(wits_game_apply(self->expected, line[0], error));
    return keep_plan(self, line, length, error);
}

static bool is_on_course(const WitsGeneralist *self) {
    const WitsGame *game = self->game, *expected = self->expected;
    return expected && self->plan_length && wits_game_hash(expected) == wits_game_hash(game) &&
           expected->action_count == game->action_count &&
           !memcmp(expected->actions, game->actions, (size_t)game->action_count * sizeof(int32_t));
}

static WitsStatus start_search(WitsGeneralist *self, WitsError *error) {
    int32_t interval = self->settings.probe_interval;
    uint64_t seed = wits_random_next(&self->random);
    self->is_probing = self->settings.model && !self->vote_count &&
                       (!self->voter_count || (interval && self->moves_since_probe >= interval));
    if (self->is_probing)
        return wits_start_probing(self->game, self->settings.work, seed, &self->thinker, error);
    WitsThinkerSettings settings = self->team.specialists[self->voters[self->vote_count]].settings;
    int64_t left = self->settings.work - self->decision.work;
    settings.work = WITS_MAX(left / (self->voter_count - self->vote_count), 1);
    settings.seed = seed;
    WitsObjectives *own = &settings.objectives, weights = self->turn_weights;
    *own = (WitsObjectives){WITS_MIN(own->score * weights.score, 1e6),
                            WITS_MIN(own->explore * weights.explore, 1e6),
                            WITS_MIN(own->survive * weights.survive, 1e6)};
    settings.visits = self->visits;
    settings.hint = self->plan;
    settings.hint_length = self->plan_length;
    return wits_thinker_create(self->game, &settings, &self->thinker, error);
}

/// A probe counts for as much as all before it, so that one stray probe seldom causes a switch.
static void choose_voters(WitsGeneralist *self) {
    float probes[WITS_PROBES], *scores = self->classification.scores;
    Classification last = self->classification;
    wits_read_probes(self->thinker, probes);
    self->decision.work += CLASSIFYING_WORK;
    self->moves_since_probe = 0;
    if (wits_classify_game(self->settings.model, &self->team, &self->features, probes,
                           &self->classification, &self->warning) != WITS_OK) {
        go_without_model(self);
        return;
    }
    for (int32_t i = 0; i < self->team.size; i++) {
        scores[i] = self->voter_count ? scores[i] / 2 + last.scores[i] / 2 : scores[i];
        int32_t rank = i;
        for (; rank && scores[i] > scores[self->voters[rank - 1]]; rank--)
            self->voters[rank] = self->voters[rank - 1];
        self->voters[rank] = i;
    }
    self->voter_count = WITS_MIN(self->settings.voters, self->team.size);
}

/// The action with the most votes; among equals, that of the earlier voter.
static int32_t count_votes(const WitsGeneralist *self) {
    int32_t winner = 0, most = 0;
    for (int32_t i = 0; i < self->vote_count; i++) {
        int32_t count = 0;
        for (int32_t other = i; other < self->vote_count; other++)
            count += self->votes[other] == self->votes[i];
        winner = count > most ? i : winner;
        most = WITS_MAX(most, count);
    }
    return self->votes[winner];
}

/// A proven win overrules the other voters.
static WitsStatus take_vote(WitsGeneralist *self, WitsError *error) {
    WitsThought thought = wits_thinker_thought(self->thinker);
    bool has_won = thought.is_proven && thought.value > 0;
    if (has_won && self->game->rules.player_count == 1 && thought.line_length)
        return follow(self, thought.line, thought.line_length, error);
    self->votes[self->vote_count++] = thought.action;
    self->decision.action = has_won ? thought.action : count_votes(self);
    self->decision.is_done = has_won || self->vote_count == self->voter_count;
    self->moves_since_probe += self->decision.is_done && self->moves_since_probe < INT32_MAX;
    if (self->thinker->settings.method != WITS_METHOD_EVOLUTION)
        return WITS_OK;
    return keep_plan(self, thought.line, thought.line_length, error);
}

static WitsStatus think_on(WitsGeneralist *self, WitsError *error) {
    if (is_on_course(self))
        return follow(self, self->plan, self->plan_length, error);
    forget_solution(self);
    if (!self->thinker)
        WITS_TRY(start_search(self, error));
    WitsThinker *thinker = self->thinker;
    bool is_last_slice = self->allowed == self->settings.work;
    int64_t budget = self->allowed - self->decision.work - thinker->allowed;
    WITS_TRY(wits_thinker_think(thinker, is_last_slice ? INT64_MAX : budget, error));
    if (!thinker->thought.is_done)
        return WITS_OK;
    WitsStatus status = WITS_OK;
    if (self->is_probing)
        choose_voters(self);
    else
        status = take_vote(self, error);
    end_search(self);
    return status;
}

static int64_t work_spent(const WitsGeneralist *self) {
    return self->decision.work + (self->thinker ? self->thinker->thought.work : 0);
}

WitsStatus wits_generalist_think(WitsGeneralist *self, int64_t budget, WitsError *error) {
    WitsStatus status = WITS_OK;
    WITS_TRY(check_idle(self, error));
    self->is_busy = true;
    if (budget > 0)
        self->allowed += WITS_MIN(budget, self->settings.work - self->allowed);
    while (!self->decision.is_done &&
           (self->allowed == self->settings.work || work_spent(self) < self->allowed)) {
        status = think_on(self, error);
        self->decision.is_done |= status != WITS_OK;
    }
    self->is_busy = false;
    return status;
}

WitsDecision wits_generalist_decision(const WitsGeneralist *self) {
    WitsDecision decision = self->decision;
    decision.work = work_spent(self);
    decision.specialist = self->voter_count ? self->team.specialists[self->voters[0]].name : "";
    decision.branch = self->classification.branch;
    return decision;
}

const char *wits_generalist_warning(const WitsGeneralist *self) {
    return self->warning.message[0] ? self->warning.message : NULL;
}

WitsStatus wits_play(WitsGame *game, WitsGeneralist *const *players, int32_t move_limit,
                     WitsPlay *play, WitsError *error) {
    *play = (WitsPlay){.outcome = wits_game_outcome(game)};
    for (; play->outcome.player != WITS_NOBODY && play->moves < move_limit; play->moves++) {
        WitsGeneralist *player = players[play->outcome.player];
        WITS_TRY(wits_generalist_begin(player, game, error));
        WITS_TRY(wits_generalist_think(player, INT64_MAX, error));
        WITS_TRY(wits_game_apply(game, player->decision.action, error));
        play->work[play->outcome.player] += work_spent(player);
        play->outcome = wits_game_outcome(game);
    }
    return WITS_OK;
}
