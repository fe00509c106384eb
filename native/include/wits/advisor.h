/// Policy and value networks for any game.
///
/// A model has one input, "observation": float32 [positions, channels, rows, columns], as
/// `wits_game_observe` writes it, for any number of positions. Its metadata holds:
///
///     wits.kind     "policy" or "value"
///     wits.version  WITS_MODEL_VERSION
///     wits.game     the rules' `name`
///     wits.schema   the rules' `schema`
///     wits.work     the work units that one position costs; without it, WITS_USUAL_MODEL_WORK
///
/// It has the output that its kind names, and may have the other too. Both are float32 logits:
///
///     policy  [positions, action_count]  Wits leaves out the illegal actions before the softmax.
///     value   [positions, 3]             A win, a tie and a loss for the player to move.
#ifndef WITS_ADVISOR_H
#define WITS_ADVISOR_H

#include "wits/game.h"
#include "wits/model.h"

enum {
    WITS_USUAL_MODEL_WORK = 2000,
};

/// The chances of each end for the player to move. They add up to 1.
typedef struct WitsChances {
    float win, tie, loss;
} WitsChances;

/// What a model offers, and at what price.
typedef struct WitsAdvice {
    bool has_policy, has_value;
    int32_t work;
} WitsAdvice;

/// Fails, with the cause, unless the model was trained for this game and keeps to the above.
WITS_API WitsStatus wits_advisor_check(const WitsModel *model, const WitsGame *game,
                                       WitsAdvice *advice, WitsError *error);

/// The same with no game at hand. If the model's game is none of the `known`, its schema is
/// trusted.
WITS_API WitsStatus wits_advisor_check_among(const WitsModel *model, const WitsRules *const *known,
                                             int32_t count, WitsError *error);

/// Runs the model once on `count` running games of one kind. `policies` takes `action_count`
/// probabilities for each, with 0 for an illegal action. Either result may be NULL.
WITS_API WitsStatus wits_advisor_judge(WitsModel *model, const WitsGame *const *games,
                                       int32_t count, float *policies, WitsChances *chances,
                                       WitsError *error);

#endif
