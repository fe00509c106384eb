/// A selector's two jobs apart, so that a crowd can charge for each.
#ifndef WITS_SRC_NAVIGATION_SELECTION_SELECTOR_H
#define WITS_SRC_NAVIGATION_SELECTION_SELECTOR_H

#include "wits/selector.h"

/// Whether so much of the map has changed that the selector should look at it again.
bool wits_selector_is_stale(const WitsSelector *selector);

/// Whether any of it has.
bool wits_selector_is_outdated(const WitsSelector *selector);

WitsStatus wits_selector_look(WitsSelector *selector, WitsError *error);

/// As wits_selector_choose, by the map as it was at the last look.
WitsStatus wits_selector_score(WitsSelector *selector, const WitsRequest *requests, int32_t count,
                               int32_t *choices, float *scores, WitsError *error);

#endif
