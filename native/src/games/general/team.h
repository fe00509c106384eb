/// Specialists as text, and the model that ranks a team of them.
#ifndef WITS_SRC_GAMES_GENERAL_TEAM_H
#define WITS_SRC_GAMES_GENERAL_TEAM_H

#include "base/text.h"
#include "wits/generalist.h"

typedef struct Specialist {
    char name[WITS_SPECIALIST_TEXT];
    WitsThinkerSettings settings;
} Specialist;

typedef struct Team {
    Specialist members[WITS_MAX_TEAM];
    int32_t size;
} Team;

/// Where a model has put a game.
typedef struct Placement {
    float scores[WITS_MAX_TEAM];
    char branch[WITS_SPECIALIST_TEXT];
} Placement;

/// Reads specialists that are parted by blanks or line ends.
WitsStatus wits_read_team(const char *text, Team *team, WitsError *error);

/// Fails, with the cause, unless the model is a meta-agent's.
WitsStatus wits_read_models_team(const WitsModel *model, Team *team, WitsError *error);

WitsStatus wits_place_game(WitsModel *model, const Team *team, float *probes, Placement *placement,
                           WitsError *error);

#endif
