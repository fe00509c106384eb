/// What a state is worth to a search, by its objectives; and lines of play that are tried for it.
#ifndef WITS_SRC_GAMES_SEARCH_VALUES_H
#define WITS_SRC_GAMES_SEARCH_VALUES_H

#include "games/search/thinker.h"

/// 1, 0 or -1 as a game that is over was won, tied or lost by a player.
static inline double wits_result_for(const WitsRules *rules, WitsOutcome outcome, int32_t player) {
    if (outcome.winner == WITS_NOBODY)
        return rules->player_count == 1 ? -1 : 0;
    return outcome.winner == player ? 1 : -1;
}

/// A player's points since the root, times their weight.
double wits_points_gained(const WitsThinker *thinker, WitsOutcome outcome, int32_t player);

/// Blends a player's value, from -1 to 1, with those points.
double wits_with_score(const WitsThinker *thinker, double value, WitsOutcome outcome,
                       int32_t player);

/// The rules' guess at a running game for its player to move, points included.
double wits_estimate(const WitsThinker *thinker, const void *state, WitsOutcome outcome);

/// Where the visits to a state's `visit_key` are counted.
int32_t wits_visit_slot(const WitsRules *rules, const void *state);

/// The distance that earlier visits add to a line through this state.
double wits_detour_at(WitsThinker *thinker, const void *state);

/// A line of play from the root, with chances of its own. Free its buffer at the end.
typedef struct Sample {
    StateBuffer buffer;
    int32_t depth;
    double detour;
} Sample;

WitsStatus wits_start_sample(WitsThinker *thinker, Sample *sample, WitsError *error);

WitsStatus wits_extend_sample(WitsThinker *thinker, Sample *sample, int32_t action,
                              WitsError *error);

WitsStatus wits_extend_at_random(WitsThinker *thinker, Sample *sample, WitsRandom *random,
                                 WitsError *error);

/// What the sample's state, whose outcome this is, is worth to the player at the root.
double wits_sample_value(const WitsThinker *thinker, const Sample *sample, WitsOutcome outcome);

#endif
