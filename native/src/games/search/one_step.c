/// The two simplest players: one that tries each action, and one that tries none.
#include <stdlib.h>

#include "base/memory.h"
#include "games/search/values.h"

enum {
    MOST_ROUNDS = 64, ///< Of trying every action, in a game of chance.
};

typedef struct Option {
    int32_t action, tries;
    double total;
} Option;

typedef struct OneStep {
    Option *options; ///< Shuffled, so that ties and a lack of work favour none.
    int32_t option_count, next;
    Sample sample;
} OneStep;

static WitsStatus begin(void *memory, WitsThinker *thinker, WitsError *error) {
    OneStep *search = memory;
    search->option_count = wits_list_actions(thinker, thinker->root->state);
    if (!(search->options = wits_allocate((size_t)search->option_count, sizeof(Option))))
        return wits_no_memory(error);
    for (int32_t i = 0; i < search->option_count; i++) {
        uint32_t other = wits_random_below(&thinker->random, (uint32_t)i + 1);
        search->options[i] = search->options[other];
        search->options[other].action = thinker->actions[i];
    }
    return WITS_OK;
}

static WitsStatus step(void *memory, WitsThinker *thinker, WitsError *error) {
    OneStep *search = memory;
    Sample *sample = &search->sample;
    Option *option = &search->options[search->next++ % search->option_count];
    WITS_TRY(wits_start_sample(thinker, sample, error));
    WITS_TRY(wits_extend_sample(thinker, sample, option->action, error));
    WitsOutcome outcome = thinker->rules->outcome(sample->buffer.state);
    option->total += wits_sample_value(thinker, sample, outcome);
    option->tries++;
    thinker->thought.depth = 1;
    thinker->thought.is_done =
        search->next == search->option_count * (thinker->rules->reseed ? MOST_ROUNDS : 1);
    return WITS_OK;
}

static void report(void *memory, WitsThinker *thinker) {
    const OneStep *search = memory;
    for (int32_t i = 0; i < search->option_count && search->options[i].tries; i++) {
        double mean = search->options[i].total / search->options[i].tries;
        if (!i || mean > thinker->thought.value)
            wits_report_action(thinker, search->options[i].action, mean);
    }
}

static void end(void *memory, const WitsRules *rules) {
    OneStep *search = memory;
    wits_free_state_buffer(rules, &search->sample.buffer);
    free(search->options);
}

static WitsStatus draw(void *memory, WitsThinker *thinker, WitsError *error) {
    const WitsGame *root = thinker->root;
    uint32_t index = wits_random_below(&thinker->random, (uint32_t)root->action_count);
    (void)memory, (void)error;
    wits_report_action(thinker, root->actions[index], 0);
    thinker->thought.work++;
    thinker->thought.is_done = true;
    return WITS_OK;
}

const Method wits_one_step = {sizeof(OneStep), begin, step, report, end};
/// It is done as soon as it has begun.
const Method wits_random_action = {sizeof(OneStep), draw, NULL, report, end};
