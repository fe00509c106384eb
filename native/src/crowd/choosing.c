/// Asking the selector for the algorithms of members that were sent without one.
#include "base/error.h"
#include "crowd/crowd.h"
#include "selection/selector.h"

enum {
    BATCH = 256,
    REQUEST_TICKS = 16 * TICKS_PER_UNIT, ///< Its features, and its share of the model's run.
    LOOK_TICKS = 4000 * TICKS_PER_UNIT,  ///< The network's look at the map's picture,
    CELLS_PER_LOOK_TICK = 16,            ///< and the drawing of that.
};

static WitsStatus choose_batch(WitsCrowd *crowd, Member **batch, int32_t count, WitsError *error) {
    WitsRequest requests[BATCH] = {0};
    int32_t choices[BATCH], portfolio_size;
    for (int32_t i = 0; i < count; i++)
        requests[i] = (WitsRequest){route_cell(batch[i], batch[i]->route_length), batch[i]->place,
                                    crowd->settings.work_per_move};
    WITS_TRY(wits_selector_score(crowd->selector, requests, count, choices, NULL, error));
    const WitsAlgorithm *portfolio = wits_selector_portfolio(crowd->selector, &portfolio_size);
    for (int32_t i = 0; i < count; i++) {
        int32_t index = wits_crowd_index_algorithm(crowd, crowd->grid, &portfolio[choices[i]]);
        batch[i]->state.algorithm = index < 0 ? (int32_t)fallback_for(crowd->grid) : index;
    }
    return WITS_OK;
}

static WitsStatus choose_for_priority(WitsCrowd *crowd, int32_t priority, int64_t price,
                                      int64_t *ticks, WitsError *error) {
    Member *batch[BATCH];
    int32_t count = 0, first = wits_crowd_first_awake(crowd, crowd->next_to_choose);
    for (int32_t i = 0; i < crowd->awake.count && *ticks >= price; i++) {
        Member *member = awake_member(crowd, first + i);
        if (member->phase != MEMBER_ORDERED || member->traits.priority != priority ||
            !awaits_selector(crowd, member))
            continue;
        crowd->next_to_choose = (int32_t)(member - crowd->members) + 1;
        *ticks -= price;
        batch[count++] = member;
        if (count == BATCH)
            WITS_TRY(choose_batch(crowd, batch, BATCH, error));
        count %= BATCH;
    }
    return count ? choose_batch(crowd, batch, count, error) : WITS_OK;
}

static WitsStatus choose_all(WitsCrowd *crowd, int64_t *ticks, WitsError *error) {
    // A budget that is too small for one request still gets one answered.
    int64_t price = WITS_MAX(WITS_MIN(REQUEST_TICKS, *ticks), 1);
    for (int32_t priority = WITS_PRIORITIES - 1; priority >= 0; priority--)
        if (crowd->ranks[priority].active_count)
            WITS_TRY(choose_for_priority(crowd, priority, price, ticks, error));
    int64_t look = LOOK_TICKS + (int64_t)rect_area(crowd->grid->bounds) / CELLS_PER_LOOK_TICK;
    if (wits_selector_is_stale(crowd->selector) && pay_in_parts(look, &crowd->look_savings, ticks))
        return wits_selector_look(crowd->selector, error);
    return WITS_OK;
}

WitsStatus wits_crowd_choose_algorithms(WitsCrowd *crowd, int64_t *ticks, WitsError *error) {
    WitsStatus status = crowd->selector ? choose_all(crowd, ticks, error) : WITS_OK;
    if (status != WITS_OK)
        wits_crowd_set_selector(crowd, NULL, NULL);
    return status;
}
