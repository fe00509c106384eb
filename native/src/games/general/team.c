#include "games/general/team.h"

#include <stdio.h>

#include "base/memory.h"
#include "models/contract.h"

/// In the order of `WitsMethod`. Each starts from the settings with which it won the most games.
static const struct {
    const char *name;
    int32_t depth;
    double exploration, explore, survive;
} METHODS[] = {
    {"auto", 64, 1, 1, 1},    {"best_first", 64, 1, 1, 1}, {"alpha_beta", 64, 1, 1, 1},
    {"mcts", 4, 0.3, 1, 0.3}, {"olets", 64, 0.15, 1, 0.4}, {"evolution", 8, 1, 2, 0.4},
    {"one_step", 1, 1, 4, 1}, {"random", 1, 1, 1, 1},
};

static WitsStatus read_setting(Text value, WitsThinkerSettings *settings, WitsError *error) {
    static const char *const keys[] = {"depth", "c", "score", "explore", "survive"};
    WitsObjectives *objectives = &settings->objectives;
    double depth = settings->max_depth;
    double *numbers[] = {&depth, &settings->exploration, &objectives->score, &objectives->explore,
                         &objectives->survive};
    Text key = wits_take_until(&value, '=');
    int32_t index = wits_text_find(key, keys, WITS_COUNT(keys));
    if (index < 0)
        return wits_invalid(error,
                            "a specialist has no setting '%.*s'; use depth, c, score, explore or "
                            "survive",
                            TEXT_QUOTE(key));
    double low = index ? 0 : 1, high = index ? 1000 : WITS_MAX_SEARCH_DEPTH;
    if (!wits_text_to_number(value, numbers[index]) || !(*numbers[index] >= low) ||
        *numbers[index] > high || depth != (int32_t)depth)
        return wits_invalid(error, "a specialist's %s must be a %snumber from %d to %d, not '%.*s'",
                            keys[index], index ? "" : "whole ", (int32_t)low, (int32_t)high,
                            TEXT_QUOTE(value));
    settings->max_depth = (int32_t)depth;
    return WITS_OK;
}

static WitsStatus read_specialist(Text text, Specialist *specialist, WitsError *error) {
    if (text.length >= WITS_SPECIALIST_TEXT)
        return wits_invalid(error, "a specialist is past the limit of %d bytes",
                            WITS_SPECIALIST_TEXT - 1);
    snprintf(specialist->name, WITS_SPECIALIST_TEXT, "%.*s", (int)text.length, text.start);
    Text name = wits_take_until(&text, ':');
    int32_t method = 0;
    while (method < WITS_COUNT(METHODS) && !wits_text_is(name, METHODS[method].name))
        method++;
    if (method == WITS_COUNT(METHODS))
        return wits_invalid(error,
                            "there is no agent '%.*s'; use random, one_step, best_first, "
                            "alpha_beta, mcts, olets or evolution",
                            TEXT_QUOTE(name));
    WitsThinkerSettings *settings = &specialist->settings;
    *settings = wits_default_thinker_settings();
    settings->method = (WitsMethod)method;
    settings->max_depth = METHODS[method].depth;
    settings->exploration = METHODS[method].exploration;
    settings->objectives.explore = METHODS[method].explore;
    settings->objectives.survive = METHODS[method].survive;
    while (text.length)
        WITS_TRY(read_setting(wits_take_until(&text, ','), settings, error));
    return WITS_OK;
}

WitsStatus wits_read_team(const char *text, Team *team, WitsError *error) {
    Lines lines;
    team->size = 0;
    WITS_TRY(wits_lines_open(&lines, text, wits_text(text).length, error));
    for (Text line; wits_lines_next_filled(&lines, &line);)
        for (Text word; (word = wits_take_word(&line)).length;) {
            if (team->size == WITS_MAX_TEAM)
                return wits_invalid(error, "a team is past the limit of %d", WITS_MAX_TEAM);
            WITS_TRY(read_specialist(word, &team->specialists[team->size++], error));
        }
    return team->size ? WITS_OK : wits_invalid(error, "a team needs at least one specialist");
}

WitsStatus wits_read_models_team(const WitsModel *model, Team *team, FeatureMap *features,
                                 WitsError *error) {
    *features = (FeatureMap){"probes", .offered = WITS_PROBES};
    WITS_TRY(wits_check_model(model, "meta-agent", error));
    WITS_TRY(wits_match_features(model, wits_probe_schema(), features, 1, error));
    const char *text = wits_model_metadata(model, "wits.team");
    return wits_read_team(text ? text : "", team, error);
}

WitsStatus wits_meta_agent_check(const WitsModel *model, WitsError *error) {
    Team team;
    FeatureMap features;
    return wits_read_models_team(model, &team, &features, error);
}

WitsStatus wits_classify_game(WitsModel *model, const Team *team, const FeatureMap *features,
                              float *probes, Classification *classification, WitsError *error) {
    Lines lines;
    Text names[WITS_MAX_BRANCHES];
    int32_t count = 0;
    WITS_TRY(wits_open_model_list(model, "wits.branches", &lines, error));
    while (count < WITS_MAX_BRANCHES && wits_lines_next_filled(&lines, &names[count]))
        count++;
    if (!count)
        return wits_invalid(error, "the model names no branch");
    wits_select_features(features, probes, 1, 1);
    const WitsTensor input = {features->input, WITS_FLOAT32, 2, {1, features->count}, probes},
                     *outputs;
    const float *scores, *chances;
    WITS_TRY(wits_model_run(model, &input, 1, &outputs, error));
    WITS_TRY(wits_find_numbers(model, outputs, "scores", team->size, &scores, error));
    WITS_TRY(wits_find_numbers(model, outputs, "branches", count, &chances, error));
    for (int32_t i = 0; i < team->size; i++)
        classification->scores[i] = scores[i];
    Text name = names[wits_best_score(chances, count)];
    size_t length = wits_fitting_length(name.start, WITS_SPECIALIST_TEXT - 1);
    snprintf(classification->branch, WITS_SPECIALIST_TEXT, "%.*s",
             (int)(name.length < length ? name.length : length), name.start);
    return WITS_OK;
}
