/// Rolling-horizon evolution. Each new line takes after two of the better ones, with a change, and
/// replaces the worst if it does better. An action that turns out not to be legal is drawn anew.
#include <stdlib.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "games/search/values.h"

enum {
    POPULATION = 8,
    UNSET = -1,
};

typedef struct Line {
    int32_t *actions; ///< The own ones alone, with room for `max_depth`.
    int32_t length;   ///< How many were taken when it was last played.
    int32_t plays;
    double total;
} Line;

typedef struct Evolution {
    int32_t *actions;
    Line lines[POPULATION + 1]; ///< The living, from the best down, and then the newcomer.
    int32_t living, trials;
    Line *playing; ///< NULL between two lines.
    Sample sample;
} Evolution;

static double fitness_of(const Line *line) {
    return line->total / line->plays;
}

static WitsStatus begin(void *memory, WitsThinker *thinker, WitsError *error) {
    Evolution *search = memory;
    int32_t room = thinker->settings.max_depth;
    if (!(search->actions = wits_allocate((size_t)(room * (POPULATION + 1)), sizeof(int32_t))))
        return wits_no_memory(error);
    for (int32_t i = 0; i <= POPULATION; i++)
        search->lines[i].actions = search->actions + i * room;
    return WITS_OK;
}

static int32_t below(WitsThinker *thinker, int32_t bound) {
    return (int32_t)wits_random_below(&thinker->random, (uint32_t)bound);
}

/// The better of two that are drawn at random.
static const Line *parent(const Evolution *search, WitsThinker *thinker) {
    int32_t one = below(thinker, POPULATION), other = below(thinker, POPULATION);
    return &search->lines[WITS_MIN(one, other)];
}

static void breed(const Evolution *search, WitsThinker *thinker, int32_t *actions) {
    const Line *first = parent(search, thinker), *second = parent(search, thinker);
    int32_t room = thinker->settings.max_depth, cut = below(thinker, room + 1);
    for (int32_t i = 0; i < room; i++)
        actions[i] = (i < cut ? first : second)->actions[i];
    // The change replaces, inserts or removes an action. The last two shift the rest in time.
    int32_t at = below(thinker, first->length), change = below(thinker, 3);
    size_t rest = (size_t)(room - at - 1) * sizeof *actions;
    if (change == 1)
        memmove(actions + at + 1, actions + at, rest);
    if (change == 2)
        memmove(actions + at, actions + at + 1, rest);
    actions[change == 2 ? room - 1 : at] = UNSET;
}

static Line *next_line(Evolution *search, WitsThinker *thinker) {
    const WitsThinkerSettings *settings = &thinker->settings;
    bool is_uncertain = thinker->rules->reseed || thinker->rules->player_count > 1;
    // Otherwise the best line would only be the luckiest.
    if (is_uncertain && search->living && search->trials % 2)
        return &search->lines[0];
    Line *line = &search->lines[search->living];
    *line = (Line){.actions = line->actions};
    if (search->living == POPULATION)
        breed(search, thinker, line->actions);
    for (int32_t i = 0; search->living < POPULATION && i < settings->max_depth; i++)
        line->actions[i] = !search->living && i < settings->hint_length ? settings->hint[i] : UNSET;
    return line;
}

static void sort_lines(Evolution *search, int32_t count) {
    Line *lines = search->lines;
    for (int32_t i = 1; i < count; i++)
        for (int32_t at = i; at && fitness_of(&lines[at]) > fitness_of(&lines[at - 1]); at--) {
            Line better = lines[at];
            lines[at] = lines[at - 1];
            lines[at - 1] = better;
        }
}

static WitsStatus end_line(Evolution *search, WitsThinker *thinker, WitsOutcome outcome) {
    const WitsRules *rules = thinker->rules;
    WitsThought *thought = &thinker->thought;
    Line *line = search->playing;
    thought->is_proven = outcome.winner == 0 && rules->player_count == 1 && !rules->reseed;
    line->total += thought->is_proven ? 1e9 : wits_sample_value(thinker, &search->sample, outcome);
    line->plays++;
    int32_t count = search->living + (line == &search->lines[search->living]);
    sort_lines(search, count);
    search->living = WITS_MIN(count, POPULATION);
    search->playing = NULL;
    thought->work += 2 + thinker->settings.max_depth / 8;
    thought->depth = WITS_MAX(thought->depth, search->sample.depth);
    thought->is_done = thought->is_proven || ++search->trials == INT32_MAX;
    return WITS_OK;
}

static WitsStatus step(void *memory, WitsThinker *thinker, WitsError *error) {
    Evolution *search = memory;
    Sample *sample = &search->sample;
    if (!search->playing) {
        search->playing = next_line(search, thinker);
        search->playing->length = 0;
        return wits_start_sample(thinker, sample, error);
    }
    WitsOutcome outcome = thinker->rules->outcome(sample->buffer.state);
    if (outcome.player == WITS_NOBODY || sample->depth == thinker->settings.max_depth)
        return end_line(search, thinker, outcome);
    if (outcome.player != thinker->start.player)
        return wits_extend_at_random(thinker, sample, &thinker->random, error);
    int32_t *action = &search->playing->actions[search->playing->length++];
    int32_t count = wits_list_actions(thinker, sample->buffer.state), index = 0;
    while (index < count && thinker->actions[index] != *action)
        index++;
    *action = thinker->actions[index < count ? index : below(thinker, count)];
    return wits_extend_sample(thinker, sample, *action, error);
}

static void report(void *memory, WitsThinker *thinker) {
    const Evolution *search = memory;
    const Line *best = &search->lines[0];
    if (!search->living)
        return;
    wits_report_action(thinker, best->actions[0], fitness_of(best));
    thinker->thought.line = best->actions;
    thinker->thought.line_length = WITS_MAX(best->length, 1);
}

static void end(void *memory, const WitsRules *rules) {
    Evolution *search = memory;
    wits_free_state_buffer(rules, &search->sample.buffer);
    free(search->actions);
}

const Method wits_evolution = {sizeof(Evolution), begin, step, report, end};
