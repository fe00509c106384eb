/// Choosing algorithms with a model.
///
/// The model is two networks in one graph: `map_image` gives `embedding`, and `map_embedding` with
/// `requests` gives `scores`. Each run feeds an empty batch to the one that it does not need.
#include "navigation/selection/selector.h"

#include "base/memory.h"
#include "models/contract.h"
#include "models/features.h"
#include "navigation/grid/grid.h"

enum {
    IMAGE_LENGTH = WITS_MAP_IMAGE_CHANNELS * WITS_MAP_IMAGE_SIDE * WITS_MAP_IMAGE_SIDE,
    MAX_EMBEDDING = 1024,
    BATCH = 256,
    STALE_SHARE = 32, ///< The map is looked at again after edits to one cell in this many.
};

enum {
    CHANNELS,
    REQUESTS,
    INPUT_COUNT,
};

struct WitsSelector {
    WitsModel *model;
    FeatureMap features[INPUT_COUNT];
    const WitsGrid *grid;
    WitsAlgorithm portfolio[WITS_MAX_PORTFOLIO];
    int32_t portfolio_size;
    float embedding[MAX_EMBEDDING];
    int32_t embedding_length;
    uint64_t seen_edits, seen_layouts; ///< The grid's counts when it was embedded.
    bool seen_jumping;
    float inputs[WITS_MAX(IMAGE_LENGTH, BATCH *WITS_REQUEST_FEATURES)];
};

static WitsStatus match_features(const WitsModel *model, FeatureMap *maps, WitsError *error) {
    maps[CHANNELS] = (FeatureMap){"map_image", .offered = WITS_MAP_IMAGE_CHANNELS};
    maps[REQUESTS] = (FeatureMap){"requests", .offered = WITS_REQUEST_FEATURES};
    WITS_TRY(wits_check_model(model, "selector", error));
    return wits_match_features(model, wits_selector_schema(), maps, INPUT_COUNT, error);
}

WitsStatus wits_selector_check(const WitsModel *model, WitsError *error) {
    FeatureMap maps[INPUT_COUNT];
    return match_features(model, maps, error);
}

static WitsStatus read_portfolio(WitsSelector *selector, WitsError *error) {
    Lines lines;
    WITS_TRY(wits_open_model_list(selector->model, "wits.portfolio", &lines, error));
    for (Text line; wits_lines_next_filled(&lines, &line);) {
        char text[WITS_MAX_ALGORITHM_TEXT] = "";
        memcpy(text, line.start, WITS_MIN(line.length, sizeof text - 1));
        if (selector->portfolio_size == WITS_MAX_PORTFOLIO)
            return wits_invalid(error, "it is past the limit of %d members", WITS_MAX_PORTFOLIO);
        WITS_TRY(
            wits_algorithm_parse(text, &selector->portfolio[selector->portfolio_size++], error));
    }
    return selector->portfolio_size ? WITS_OK : wits_invalid(error, "it is empty");
}

static WitsStatus read_embedding_length(WitsSelector *selector, WitsError *error) {
    int32_t count;
    for (const WitsTensor *input = wits_model_inputs(selector->model, &count); count--; input++)
        if (strcmp(input->name, "map_embedding") == 0 && input->rank == 2)
            selector->embedding_length = (int32_t)input->shape[1];
    if (selector->embedding_length < 1 || selector->embedding_length > MAX_EMBEDDING)
        return wits_invalid(error, "the model needs an input 'map_embedding' of 1 to %d numbers",
                            MAX_EMBEDDING);
    return WITS_OK;
}

/// Runs the model on `inputs`, as one image if `request_count` is 0 and as requests otherwise.
static WitsStatus run(WitsSelector *selector, int32_t request_count, const float **numbers,
                      WitsError *error) {
    const FeatureMap *channels = &selector->features[CHANNELS];
    const FeatureMap *requests = &selector->features[REQUESTS];
    if (request_count)
        wits_select_features(requests, selector->inputs, request_count, 1);
    else
        wits_select_features(channels, selector->inputs, 1,
                             WITS_MAP_IMAGE_SIDE * WITS_MAP_IMAGE_SIDE);
    WitsTensor inputs[] = {
        {channels->input,
         WITS_FLOAT32,
         4,
         {!request_count, channels->count, WITS_MAP_IMAGE_SIDE, WITS_MAP_IMAGE_SIDE},
         selector->inputs},
        {"map_embedding", WITS_FLOAT32, 2, {1, selector->embedding_length}, selector->embedding},
        {requests->input, WITS_FLOAT32, 2, {request_count, requests->count}, selector->inputs},
    };
    return wits_run_for_numbers(
        selector->model, inputs, WITS_COUNT(inputs), request_count ? "scores" : "embedding",
        request_count ? request_count * selector->portfolio_size : selector->embedding_length,
        numbers, error);
}

WitsStatus wits_selector_look(WitsSelector *selector, WitsError *error) {
    const float *embedding;
    wits_map_image(selector->grid, selector->inputs);
    WITS_TRY(run(selector, 0, &embedding, error));
    memcpy(selector->embedding, embedding, (size_t)selector->embedding_length * sizeof(float));
    selector->seen_edits = selector->grid->edits;
    selector->seen_layouts = selector->grid->layouts;
    selector->seen_jumping = grid_can_jump(selector->grid);
    return WITS_OK;
}

static WitsStatus prepare(WitsSelector *selector, WitsError *error) {
    WITS_TRY(match_features(selector->model, selector->features, error));
    WITS_TRY(wits_locate(read_portfolio(selector, error), error, "the model's portfolio"));
    WITS_TRY(read_embedding_length(selector, error));
    return wits_selector_look(selector, error);
}

WitsStatus wits_selector_create(WitsModel *model, const WitsGrid *grid, WitsSelector **selector,
                                WitsError *error) {
    *selector = wits_allocate(1, sizeof **selector);
    if (!*selector)
        return wits_no_memory(error);
    (*selector)->model = model;
    (*selector)->grid = grid;
    WitsStatus status = prepare(*selector, error);
    if (status != WITS_OK) {
        free(*selector);
        *selector = NULL;
    }
    return status;
}

void wits_selector_destroy(WitsSelector *selector) {
    free(selector);
}

const WitsAlgorithm *wits_selector_portfolio(const WitsSelector *selector, int32_t *count) {
    *count = selector->portfolio_size;
    return selector->portfolio;
}

bool wits_selector_is_stale(const WitsSelector *selector) {
    const WitsGrid *grid = selector->grid;
    return selector->seen_layouts != grid->layouts ||
           selector->seen_jumping != grid_can_jump(grid) ||
           grid->edits - selector->seen_edits > rect_area(grid->bounds) / STALE_SHARE;
}

bool wits_selector_is_outdated(const WitsSelector *selector) {
    return selector->seen_edits != selector->grid->edits;
}

WitsStatus wits_selector_choose(WitsSelector *selector, const WitsRequest *requests, int32_t count,
                                int32_t *choices, float *scores, WitsError *error) {
    if (wits_selector_is_stale(selector))
        WITS_TRY(wits_selector_look(selector, error));
    return wits_selector_score(selector, requests, count, choices, scores, error);
}

WitsStatus wits_selector_score(WitsSelector *selector, const WitsRequest *requests, int32_t count,
                               int32_t *choices, float *scores, WitsError *error) {
    const WitsGrid *grid = selector->grid;
    size_t size = (size_t)selector->portfolio_size;
    for (int32_t done = 0, batch; done < count; done += batch) {
        const float *numbers;
        batch = WITS_MIN(count - done, BATCH);
        wits_request_features(grid, requests + done, batch, selector->inputs);
        WITS_TRY(run(selector, batch, &numbers, error));
        for (int32_t i = 0; i < batch; i++)
            choices[done + i] = wits_best_score(numbers + (size_t)i * size, (int32_t)size);
        if (scores)
            memcpy(scores + (size_t)done * size, numbers, (size_t)batch * size * sizeof(float));
    }
    return WITS_OK;
}
