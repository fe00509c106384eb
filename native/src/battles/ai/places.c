/// What each destination is like, and how `scripted` and the shortlist's other tastes rate it.
#include "battles/ai/scores.h"
#include "battles/field/tactics.h"

enum {
    CLOSE_BY = 2, ///< Allies this near may be caught in one area.
};

/// Found by `wits reproduce tactician`, and frozen, as the script's other weights are.
static const WitsPlaceWeights TUNED_WEIGHTS = {
    .exposure = 0.844,
    .wounded_exposure = 0.251,
    .peril = 0.279,
    .hazard = 0.469,
    .bunching = 0.0674,
    .too_far = 0.858,
    .impatience = 0.25,
    .too_near = 0.485,
    .straying = 0.276,
    .objective_far = 0.152,
    .cover = 0.542,
    .holding = 0.0706,
    .contesting = 1,
};

WitsPlaceWeights wits_place_weights(void) {
    return TUNED_WEIGHTS;
}

static double scripted_appeal(const WitsBattle *battle, const WitsPlaceWeights *weight,
                              const Place *place) {
    const Fighter *actor = actor_of(battle);
    double move = WITS_MAX(actor->unit.stats[WITS_STAT_MOVE], 1),
           range = kit_of(battle, actor)->usual_range;
    double open = 1 - place->cover, hits = actor->unit.hp / battle->usual_hit;
    double lull = battle->state.round - battle->tactics->last_blow_round;
    double rival = hold_share(battle, 1 - actor->unit.team);
    double risk = (weight->exposure + weight->wounded_exposure * (1 - hp_share(actor))) * open *
                      place->shared_threat +
                  weight->peril * WITS_MAX(open * place->threat + place->hazard - hits, 0) +
                  weight->hazard * place->hazard + weight->bunching * place->area_threat -
                  weight->cover * place->cover;
    double distance = weight->too_far * (1 + weight->impatience * lull) *
                          WITS_MAX(place->paths[GOAL_ENEMY] - range, 0) +
                      weight->too_near * WITS_MAX(range - place->enemy_distance, 0) +
                      weight->straying * WITS_MAX(place->ally_distance - CLOSE_BY, 0) +
                      weight->objective_far * place->paths[GOAL_OBJECTIVE] +
                      weight->contesting * rival * place->paths[GOAL_RIVAL_OBJECTIVE] / 2;
    double duty = weight->holding * place->holds + weight->contesting * rival * place->contests +
                  1000 * place->wins;
    return duty - risk - distance / move;
}

static void rate(const WitsBattle *battle, const WitsPlaceWeights *weights, Place *place) {
    double scripted = scripted_appeal(battle, weights, place), tie = scripted / 1024;
    place->appeal[TASTE_SCRIPTED] = scripted;
    place->appeal[TASTE_LAZY] = -place->cost;
    place->appeal[TASTE_CAUTIOUS] = tie - (1 - place->cover) * place->threat - place->hazard;
    place->appeal[TASTE_BOLD] = -place->paths[GOAL_ENEMY];
    place->appeal[TASTE_DUTIFUL] =
        tie - (objective_of(battle, actor_of(battle)->unit.team)->kind
                   ? place->paths[GOAL_OBJECTIVE]
                   : place->paths[GOAL_RIVAL_OBJECTIVE] + place->ally_distance);
}

/// How many of the acting unit's allies a fighter could strike.
static int32_t count_other_victims(const WitsBattle *battle, const Fighter *enemy) {
    int32_t count = 0;
    FOR_EACH_FIGHTER(ally, battle)
        count += ally != actor_of(battle) && ally->unit.team != enemy->unit.team &&
                 is_standing(ally) &&
                 endangers(battle, enemy, site_of_fighter(battle, ally), ally->unit.size);
    return count;
}

static void note_fighter(WitsBattle *battle, const Fighter *other) {
    Tactics *tactics = battle->tactics;
    const Fighter *actor = actor_of(battle);
    bool is_enemy = other->unit.team != actor->unit.team;
    double threat = can_act(other) ? other->profile.threat : 0;
    double shared = is_enemy ? threat / (1 + count_other_victims(battle, other)) : 0;
    double area_threat = kit_of(battle, other)->hits_areas ? threat : 0;
    Site site = site_of_fighter(battle, other);
    for (Place *place = tactics->places; place < tactics->places + tactics->place_count; place++) {
        int32_t distance = distance_between(tactics->field, place->site, site);
        bool reaches = threat > 0 && endangers(battle, other, place->site, actor->unit.size);
        if (is_enemy) {
            place->enemy_distance = WITS_MIN(place->enemy_distance, distance);
            place->threateners |= (uint64_t)reaches << index_of(battle, other);
            place->threat += reaches * threat;
            place->shared_threat += reaches * shared;
            place->area_threat += reaches * area_threat;
        } else {
            place->ally_distance = WITS_MIN(place->ally_distance, distance);
            place->crowding += distance <= CLOSE_BY;
            place->support += reaches * threat;
        }
    }
}

void wits_judge_places(WitsBattle *battle) {
    Tactics *tactics = battle->tactics;
    const Fighter *actor = actor_of(battle);
    int32_t team = actor->unit.team;
    for (Place *place = tactics->places; place < tactics->places + tactics->place_count; place++)
        place->enemy_distance = place->ally_distance = INT32_MAX;
    FOR_EACH_FIGHTER(other, battle)
        if (other != actor && is_standing(other))
            note_fighter(battle, other);
    for (Place *place = tactics->places; place < tactics->places + tactics->place_count; place++) {
        TerrainRule terrain = terrain_under(tactics->field, actor->unit.type, place->site.cell);
        bool serves = wits_serves_objective(battle, actor, place->site);
        place->cover = terrain.cover;
        place->hazard = terrain.damage / battle->usual_hit;
        place->area_threat *= place->crowding;
        place->ally_distance = place->ally_distance == INT32_MAX ? 0 : place->ally_distance;
        place->holds = serves && objective_of(battle, team)->kind == OBJECTIVE_HOLD;
        place->wins = serves && !place->holds && terrain.damage < actor->unit.hp;
        place->contests = is_on_objective(tactics->field, side_of(battle, 1 - team), place->site,
                                          actor->unit.size);
    }
}

void wits_rate_places(WitsBattle *battle, const WitsPlaceWeights *weights) {
    for (int32_t i = 0; i < battle->tactics->place_count; i++)
        rate(battle, weights ? weights : &TUNED_WEIGHTS, &battle->tactics->places[i]);
}
