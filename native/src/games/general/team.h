/// Specialists as text, and the model that ranks a team of them.
#ifndef WITS_SRC_GAMES_GENERAL_TEAM_H
#define WITS_SRC_GAMES_GENERAL_TEAM_H

#include "base/text.h"
#include "models/features.h"
#include "wits/generalist.h"

typedef struct Specialist {
    char name[WITS_SPECIALIST_TEXT];
    WitsThinkerSettings settings;
} Specialist;

typedef struct Team {
    Specialist specialists[WITS_MAX_TEAM];
    int32_t size;
} Team;

/// Where a model has put a game.
typedef struct Classification {
    float scores[WITS_MAX_TEAM];
    char branch[WITS_SPECIALIST_TEXT];
} Classification;

/// Reads specialists that are parted by blanks or line ends.
WitsStatus wits_read_team(const char *text, Team *team, WitsError *error);

/// Fails, with the cause, unless the model is a meta-agent's.
WitsStatus wits_read_models_team(const WitsModel *model, Team *team, FeatureMap *features,
                                 WitsError *error);

/// Overwrites `probes` with those that the model reads.
WitsStatus wits_classify_game(WitsModel *model, const Team *team, const FeatureMap *features,
                              float *probes, Classification *classification, WitsError *error);

#endif
