/// The features that a map adds.
#ifndef WITS_SRC_BATTLES_AI_MAP_FEATURES_H
#define WITS_SRC_BATTLES_AI_MAP_FEATURES_H

#include "battles/ai/moves.h"

// clang-format off
#define SIDE_FEATURES(F) \
    F(held) F(on_objective) F(objective_distance) F(gap) F(covered) F(bunched) F(exposed) \
    F(worst_doom) F(incoming) F(incoming_soon)
#define MAP_FEATURES(F) \
    F(lull) F(round_passed) F(actor_move) F(actor_range) F(actor_danger) F(actor_enemy_path) \
    F(actor_objective_path) F(actor_holds)
#define MOVE_FEATURES(F) \
    F(waits) F(walked) F(threat) F(threat_change) F(shared_threat) F(threateners) F(area_threat) \
    F(doom) F(support) F(cover) F(hazard) F(enemy_path) F(closing) F(enemy_distance) F(is_engaged) \
    F(ally_distance) F(crowding) F(objective_path) F(rival_objective_path) F(holds) F(contests) \
    F(wins) F(enemies_caught) F(allies_caught) F(target_cover) F(target_danger) \
    F(target_on_objective)
// clang-format on

enum {
    MAP_FEATURE_COUNT = 28,
    MOVE_FEATURE_COUNT = 27,
};

/// Nearly the value itself between -1 and 1, and its logarithm beyond, so that no extreme
/// dominates.
static inline float signed_log(double value) {
    return value < 0 ? -wits_log_scale(-value) : wits_log_scale(value);
}

/// Also gives `threats`, the damage that each unit could take, which the next function needs.
void wits_observe_map(const Ai *ai, double *threats, float *state);

void wits_observe_move(const Ai *ai, WitsAction action, const double *threats, double kills,
                       float *candidate);

#endif
