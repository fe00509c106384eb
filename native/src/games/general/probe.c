/// Two thirds of the work go to random playouts, in pairs that draw the same actions and other
/// chances. The rest climbs: it keeps an action if the game then looks better for its player.
#include "games/general/probe.h"

#include <math.h>

#include "base/numbers.h"
#include "games/search/values.h"

enum {
    PLAYOUT_DEPTH = 24,
    PATIENCE = 6, ///< A climb takes the last of this many actions that did not help.
};

typedef struct Mean {
    double total;
    int64_t count;
} Mean;

typedef struct Probing {
    Sample sample, trial;
    bool is_playing, is_climbing;
    WitsRandom choices, first_choices; ///< Of this playout, and as they were when its pair began.
    double value, score;               ///< Of the last playout or the climb so far.
    int32_t failures;
    uint8_t seen[WITS_VISIT_SLOTS / 8];
    Mean branching, wins, losses, scoring, revisits, values, squares, surprise, helps, climbs;
} Probing;

static void add(Mean *mean, double value) {
    mean->total += value;
    mean->count++;
}

static double mean_of(Mean mean) {
    return mean.count ? mean.total / (double)mean.count : 0;
}

static WitsStatus begin_line(void *memory, WitsThinker *thinker, WitsError *error) {
    Probing *probing = memory;
    bool is_repeat = probing->values.count % 2;
    probing->is_playing = true;
    probing->is_climbing = thinker->thought.work / 2 > thinker->settings.work / 3;
    if (!is_repeat)
        probing->first_choices.state = wits_random_next(&thinker->random);
    probing->choices = probing->first_choices;
    probing->score = thinker->start.score;
    WITS_TRY(wits_start_sample(thinker, &probing->sample, error));
    if (probing->is_climbing)
        probing->value = wits_sample_value(thinker, &probing->sample, thinker->start);
    return WITS_OK;
}

static void end_playout(Probing *probing, const WitsThinker *thinker, WitsOutcome outcome) {
    double value = wits_sample_value(thinker, &probing->sample, outcome);
    double result = outcome.player == WITS_NOBODY
                        ? wits_result_for(thinker->rules, outcome, thinker->start.player)
                        : 0;
    if (probing->values.count % 2)
        add(&probing->surprise, fabs(value - probing->value));
    add(&probing->wins, result > 0);
    add(&probing->losses, result < 0);
    add(&probing->values, probing->value = value);
    add(&probing->squares, value * value);
}

static WitsStatus play_on(Probing *probing, WitsThinker *thinker, WitsOutcome outcome,
                          WitsError *error) {
    const void *state = probing->sample.buffer.state;
    add(&probing->scoring, outcome.score != probing->score);
    probing->score = outcome.score;
    if (probing->values.count % 2 == 0) {
        int32_t slot = wits_visit_slot(thinker->rules, state);
        add(&probing->revisits, probing->seen[slot / 8] >> slot % 8 & 1);
        probing->seen[slot / 8] |= (uint8_t)(1 << slot % 8);
        thinker->thought.work += thinker->rules->step_work / 4;
    }
    int32_t count = wits_list_actions(thinker, state);
    add(&probing->branching, count);
    int32_t action = thinker->actions[wits_random_below(&probing->choices, (uint32_t)count)];
    return wits_extend_sample(thinker, &probing->sample, action, error);
}

static WitsStatus climb(Probing *probing, WitsThinker *thinker, int32_t player, WitsError *error) {
    Sample *trial = &probing->trial;
    WITS_TRY(wits_store_state(thinker->rules, &trial->buffer, probing->sample.buffer.state, error));
    trial->depth = probing->sample.depth;
    WITS_TRY(wits_extend_at_random(thinker, trial, &thinker->random, error));
    double value = wits_sample_value(thinker, trial, thinker->rules->outcome(trial->buffer.state));
    bool helps = (value - probing->value) * (player == thinker->start.player ? 1 : -1) > 0;
    add(&probing->helps, helps);
    if (helps || ++probing->failures == PATIENCE) {
        Sample left = probing->sample;
        probing->sample = *trial;
        *trial = left;
        probing->failures = 0;
        add(&probing->climbs, probing->value = value);
    }
    return WITS_OK;
}

static WitsStatus step(void *memory, WitsThinker *thinker, WitsError *error) {
    Probing *probing = memory;
    if (!probing->is_playing)
        return begin_line(probing, thinker, error);
    WitsOutcome outcome = thinker->rules->outcome(probing->sample.buffer.state);
    if (outcome.player != WITS_NOBODY && probing->sample.depth < PLAYOUT_DEPTH)
        return probing->is_climbing ? climb(probing, thinker, outcome.player, error)
                                    : play_on(probing, thinker, outcome, error);
    if (!probing->is_climbing)
        end_playout(probing, thinker, outcome);
    probing->is_playing = false;
    return WITS_OK;
}

static void report(void *memory, WitsThinker *thinker) {
    (void)memory, (void)thinker;
}

static void end(void *memory, const WitsRules *rules) {
    Probing *probing = memory;
    wits_free_state_buffer(rules, &probing->sample.buffer);
    wits_free_state_buffer(rules, &probing->trial.buffer);
}

WitsStatus wits_start_probing(const WitsGame *game, int64_t work, uint64_t seed,
                              WitsThinker **thinker, WitsError *error) {
    static const Method method = {sizeof(Probing), begin_line, step, report, end};
    WitsThinkerSettings settings = wits_default_thinker_settings();
    settings.work = work - work / 2;
    settings.seed = seed;
    return wits_thinker_create_for(&method, game, &settings, thinker, error);
}

const char *wits_probe_schema(void) {
    return "players chance steps distance branching wins losses scoring revisits drift spread "
           "surprise helps climb";
}

void wits_read_probes(const WitsThinker *thinker, float *probes) {
    const Probing *probing = thinker->search;
    const WitsRules *rules = thinker->rules;
    double drift = mean_of(probing->values);
    const double found[WITS_PROBES] = {
        rules->player_count,
        rules->reseed != NULL,
        (double)wits_log_scale((double)thinker->settings.work / rules->step_work),
        (double)wits_log_scale(wits_clamp(thinker->start_distance, 0, 1e9)),
        (double)wits_log_scale(mean_of(probing->branching)),
        mean_of(probing->wins),
        mean_of(probing->losses),
        mean_of(probing->scoring),
        mean_of(probing->revisits),
        drift,
        sqrt(wits_clamp(mean_of(probing->squares) - drift * drift, 0, 1)),
        mean_of(probing->surprise),
        mean_of(probing->helps),
        mean_of(probing->climbs),
    };
    for (int32_t i = 0; i < WITS_PROBES; i++)
        probes[i] = (float)wits_clamp(found[i], -100, 100);
}

WitsStatus wits_probe(const WitsGame *game, int64_t work, uint64_t seed, float *probes,
                      WitsError *error) {
    WitsThinker *thinker;
    if (!game->action_count)
        return wits_invalid(error, "the game is over");
    WITS_TRY(wits_start_probing(game, work, seed, &thinker, error));
    WitsStatus status = wits_thinker_think(thinker, work, error);
    if (status == WITS_OK)
        wits_read_probes(thinker, probes);
    wits_thinker_destroy(thinker);
    return status;
}
