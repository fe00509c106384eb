/// Algorithms as text.
#include <stdio.h>

#include "agents/agent.h"
#include "base/memory.h"
#include "base/text.h"

static const char *const KINDS[] = {"astar", "jps", "tba", "lrta", "default"};
static const char *const OPERATORS[] = {"min", "mean", "median", "max"};

/// With these parameters, tba is time-bounded A* and lrta is Korf's LRTA*.
static WitsAlgorithm plain_algorithm(WitsAlgorithmKind kind) {
    return (WitsAlgorithm){.kind = kind, .weight = 1, .cost_weight = 1, .beam = 1};
}

WitsAlgorithm wits_fallback_algorithm(Fallback fallback) {
    WitsAlgorithm algorithm =
        plain_algorithm(fallback == FALLBACK_JUMPING ? WITS_ALGORITHM_JPS : WITS_ALGORITHM_TBA);
    algorithm.weight = fallback == FALLBACK_JUMPING ? 1 : 3;
    return algorithm;
}

WitsAlgorithm wits_algorithm_resolve(const WitsAlgorithm *algorithm, const WitsGrid *grid) {
    return algorithm->kind == WITS_ALGORITHM_DEFAULT ? wits_fallback_algorithm(fallback_for(grid))
                                                     : *algorithm;
}

static WitsStatus read_number(Text text, double low, double high, float *number, WitsError *error) {
    double read;
    if (!wits_text_to_number(text, &read) || read < low || read > high)
        return wits_invalid(error, "must be a number from %g to %g, not '%.*s'", low, high,
                            TEXT_QUOTE(text));
    *number = (float)read;
    return WITS_OK;
}

static WitsStatus read_flag(Text text, bool *flag, WitsError *error) {
    static const char *const words[] = {"0", "1", "false", "true"};
    int32_t index = wits_text_find(text, words, WITS_COUNT(words));
    *flag = index & 1;
    return index < 0 ? wits_invalid(error, "must be 0 or 1, not '%.*s'", TEXT_QUOTE(text))
                     : WITS_OK;
}

static WitsStatus read_operator(Text text, WitsLearningOperator *learning, WitsError *error) {
    // The paper calls the mean both "mean" and "avg".
    int32_t index = wits_text_is(text, "avg")
                        ? WITS_LEARN_MEAN
                        : wits_text_find(text, OPERATORS, WITS_COUNT(OPERATORS));
    if (index < 0)
        return wits_invalid(error, "must be min, mean, median or max, not '%.*s'",
                            TEXT_QUOTE(text));
    *learning = (WitsLearningOperator)index;
    return WITS_OK;
}

static WitsStatus read_parameter(Text name, Text value, WitsAlgorithm *algorithm,
                                 WitsError *error) {
    if (algorithm->kind != WITS_ALGORITHM_TBA && algorithm->kind != WITS_ALGORITHM_LRTA)
        return wits_invalid(error, "%s takes no parameters", KINDS[algorithm->kind]);
    if (wits_text_is(name, "w"))
        return read_number(value, 1, 100, &algorithm->weight, error);
    if (algorithm->kind == WITS_ALGORITHM_TBA)
        return wits_invalid(error, "tba takes only w");
    if (wits_text_is(name, "wc"))
        return read_number(value, 1, 100, &algorithm->cost_weight, error);
    if (wits_text_is(name, "b"))
        return read_number(value, 0, 1, &algorithm->beam, error);
    if (wits_text_is(name, "lop"))
        return read_operator(value, &algorithm->learning, error);
    if (wits_text_is(name, "da"))
        return read_flag(value, &algorithm->avoid_depressions, error);
    if (wits_text_is(name, "expendable"))
        return read_flag(value, &algorithm->prune_expendable, error);
    return wits_invalid(error, "lrta takes w, wc, b, lop, da and expendable");
}

WitsStatus wits_algorithm_parse(const char *text, WitsAlgorithm *algorithm, WitsError *error) {
    Text rest = wits_text(text), name = wits_take_until(&rest, ':');
    int32_t kind = wits_text_find(name, KINDS, WITS_COUNT(KINDS));
    if (kind < 0)
        return wits_invalid(error,
                            "'%.*s' is not an algorithm; use astar, jps, tba, lrta or default",
                            TEXT_QUOTE(name));
    WitsAlgorithm read = plain_algorithm((WitsAlgorithmKind)kind);
    while (wits_text_trim(rest).length) {
        Text value = wits_take_until(&rest, ','), parameter = wits_take_until(&value, '=');
        WITS_TRY(wits_locate(read_parameter(parameter, wits_text_trim(value), &read, error), error,
                             "parameter '%.*s'", TEXT_QUOTE(parameter)));
    }
    *algorithm = read;
    return WITS_OK;
}

static void append(char *text, const char *name, const char *value) {
    size_t length = strlen(text);
    snprintf(text + length, WITS_MAX_ALGORITHM_TEXT - length, "%c%s=%s",
             strchr(text, ':') ? ',' : ':', name, value);
}

static void append_unless_one(char *text, const char *name, float number) {
    char value[NUMBER_TEXT_SIZE];
    wits_format_number(number, value);
    if (number != 1)
        append(text, name, value);
}

void wits_algorithm_format(const WitsAlgorithm *algorithm, char *text) {
    snprintf(text, WITS_MAX_ALGORITHM_TEXT, "%s", KINDS[algorithm->kind]);
    append_unless_one(text, "w", algorithm->weight);
    append_unless_one(text, "wc", algorithm->cost_weight);
    append_unless_one(text, "b", algorithm->beam);
    if (algorithm->learning != WITS_LEARN_MIN)
        append(text, "lop", OPERATORS[algorithm->learning]);
    if (algorithm->avoid_depressions)
        append(text, "da", "1");
    if (algorithm->prune_expendable)
        append(text, "expendable", "1");
}

bool wits_same_algorithm(const WitsAlgorithm *a, const WitsAlgorithm *b) {
    return a->kind == b->kind && a->weight == b->weight && a->cost_weight == b->cost_weight &&
           a->beam == b->beam && a->learning == b->learning &&
           a->avoid_depressions == b->avoid_depressions &&
           a->prune_expendable == b->prune_expendable;
}
