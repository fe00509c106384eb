/// Playing many battles in one call, for evaluation and training.
#include "battles/field/tactics.h"

static int32_t acting_team(const WitsBattle *battle) {
    return battle->state.actor < 0 ? -1 : battle->fighters[battle->state.actor].unit.team;
}

static WitsStatus play(WitsBattle *battle, const WitsPlayer *players, WitsError *error) {
    for (int32_t team; (team = acting_team(battle)) >= 0;) {
        const WitsPlayer *player = &players[team];
        int32_t choice;
        if (player->policy == WITS_POLICY_HOST)
            break;
        wits_battle_think(battle, INT64_MAX);
        if (battle->tactics && (player->weights || player->place_weights))
            wits_narrow_again(battle, player);
        WITS_TRY(wits_player_choose(player, battle, &choice, error));
        WITS_TRY(wits_battle_act(battle, choice, error));
    }
    return WITS_OK;
}

static WitsProgress progress_of(const WitsBattle *battle) {
    double hp[WITS_TEAMS] = {0, 0}, full[WITS_TEAMS] = {0, 0};
    FOR_EACH_FIGHTER(fighter, battle) {
        hp[fighter->unit.team] += fighter->unit.hp;
        full[fighter->unit.team] += max_hp(fighter);
    }
    return (WitsProgress){battle->candidate_count,
                          acting_team(battle),
                          battle->state.winner,
                          battle->state.round,
                          {(float)(hp[0] / full[0]), (float)(hp[1] / full[1])}};
}

WitsStatus wits_battles_play(WitsBattle *const *battles, int32_t count, const int32_t *choices,
                             const WitsPlayer *players, WitsProgress *progress, WitsError *error) {
    for (int32_t i = 0; i < count; i++) {
        if (choices)
            WITS_TRY(wits_battle_act(battles[i], choices[i], error));
        WITS_TRY(play(battles[i], players, error));
        progress[i] = progress_of(battles[i]);
    }
    return WITS_OK;
}

WitsStatus wits_battles_suggest(WitsBattle *const *battles, int32_t count, const WitsPlayer *player,
                                int32_t *choices, WitsError *error) {
    for (int32_t i = 0; i < count; i++)
        WITS_TRY(wits_player_choose(player, battles[i], &choices[i], error));
    return WITS_OK;
}

void wits_battles_observe(WitsBattle *const *battles, int32_t count, WitsObservation observation) {
    for (int32_t i = 0; i < count; i++) {
        wits_battle_observe(battles[i], observation);
        WitsFeatures features = wits_ranker_features(battles[i]->tactics);
        observation.state += features.state_count;
        observation.actor_ids += WITS_ACTOR_IDS;
        observation.candidates += battles[i]->candidate_count * features.candidate_count;
        observation.candidate_ids += battles[i]->candidate_count * WITS_CANDIDATE_IDS;
    }
}
