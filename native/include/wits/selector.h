/// Algorithm selection: what a selector model sees, and a model that picks from its portfolio.
#ifndef WITS_SELECTOR_H
#define WITS_SELECTOR_H

#include "wits/agent.h"
#include "wits/model.h"

enum {
    WITS_MAP_IMAGE_CHANNELS = 3,
    WITS_MAP_IMAGE_SIDE = 64,
    WITS_REQUEST_FEATURES = 22,
    WITS_MAX_PORTFOLIO = 32,
};

/// An agent that needs an algorithm.
typedef struct WitsRequest {
    WitsCell start, goal;
    int32_t work_per_move;
    int32_t sight; ///< 0 unless it is in fog. The choice is then for `wits_algorithm_in_fog`.
} WitsRequest;

/// Names the image's channels and the request features. A model names those that it reads
/// in the same way, and is given them in its own order.
WITS_API const char *wits_selector_schema(void);

/// Draws the grid, stretched to a square, as channels × side × side numbers from 0 to 1.
WITS_API void wits_map_image(const WitsGrid *grid, float *image);

/// Writes WITS_REQUEST_FEATURES numbers for each request. The cost does not grow with distance.
WITS_API void wits_request_features(const WitsGrid *grid, const WitsRequest *requests,
                                    int32_t count, float *features);

/// A model applied to one grid; both must outlive it. It looks at the map once, and again when a
/// sizeable part of it has changed.
typedef struct WitsSelector WitsSelector;

/// Fails, with the cause, unless the model is a selector whose features all exist.
WITS_API WitsStatus wits_selector_check(const WitsModel *model, WitsError *error);

WITS_API WitsStatus wits_selector_create(WitsModel *model, const WitsGrid *grid,
                                         WitsSelector **selector, WitsError *error);

WITS_API void wits_selector_destroy(WitsSelector *selector);

/// The algorithms that the model chooses among.
WITS_API const WitsAlgorithm *wits_selector_portfolio(const WitsSelector *selector, int32_t *count);

/// Writes, for each request, the index of the best algorithm in the portfolio (the first among
/// equals) and, unless `scores` is NULL, the score of every algorithm.
WITS_API WitsStatus wits_selector_choose(WitsSelector *selector, const WitsRequest *requests,
                                         int32_t count, int32_t *choices, float *scores,
                                         WitsError *error);

#endif
