/// What a ranker sees of a map, after what it sees of any battle.
#include "battles/ai/place_features.h"

#include "battles/field/tactics.h"

#define FIELD(name) float name;

typedef struct SideFeatures {
    SIDE_FEATURES(FIELD)
} SideFeatures;

typedef struct MapFeatures {
    SideFeatures allies, enemies;
    MAP_FEATURES(FIELD)
} MapFeatures;

typedef struct PlaceFeatures {
    PLACE_FEATURES(FIELD)
} PlaceFeatures;

_Static_assert(sizeof(MapFeatures) == MAP_FEATURE_COUNT * sizeof(float), "count the features");
_Static_assert(sizeof(PlaceFeatures) == PLACE_FEATURE_COUNT * sizeof(float), "likewise");

/// What a fighter's foes could deal to it where it stands. `*strikers` gains those that could.
static double threat_to(const WitsBattle *battle, const Fighter *fighter, uint64_t *strikers) {
    double threat = 0;
    FOR_EACH_FIGHTER(foe, battle) {
        if (foe->unit.team == fighter->unit.team || !can_act(foe) ||
            !endangers(battle, foe, site_of_fighter(battle, fighter), fighter->unit.size))
            continue;
        threat += foe->profile.threat;
        *strikers |= (uint64_t)1 << index_of(battle, foe);
    }
    return threat * (1 - fighter->cover);
}

static SideFeatures describe_side(const WitsBattle *battle, int32_t team, double *threats) {
    const Battlefield *field = battle->tactics->field;
    int32_t side = side_of(battle, team);
    bool has_objective = field->objectives[side].count;
    double count = 0, present = 0, way = 0, gaps = 0, cover = 0, bunched = 0, exposed = 0;
    double doom = -4, incoming = 0, soon = 0;
    uint64_t strikers = 0;
    FOR_EACH_FIGHTER(fighter, battle) {
        if (fighter->unit.team != team || !is_standing(fighter))
            continue;
        Site site = site_of_fighter(battle, fighter);
        double threat = threats[index_of(battle, fighter)] = threat_to(battle, fighter, &strikers);
        int32_t gap = INT32_MAX;
        FOR_EACH_FIGHTER(other, battle) {
            int32_t distance = distance_between(field, site, site_of_fighter(battle, other));
            gap = other->unit.team != team && is_standing(other) ? WITS_MIN(gap, distance) : gap;
            bunched +=
                other->unit.team == team && other != fighter && is_standing(other) && distance <= 2;
        }
        count++;
        gaps += gap;
        present += wits_serves_objective(battle, fighter, site);
        way += has_objective
                   ? distance_between(field, site, site_of(field, field->objective_centres[side]))
                   : 0;
        cover += fighter->cover;
        exposed += threat * wits_worth(fighter);
        doom = WITS_MAX(doom, threat - fighter->unit.hp / battle->usual_hit);
    }
    for (; strikers; strikers &= strikers - 1) {
        const Fighter *foe = &battle->fighters[wits_lowest_bit(strikers)];
        incoming += foe->profile.threat;
        soon += foe->place >= battle->next_place - 1 ? foe->profile.threat : 0;
    }
    return (SideFeatures){.held = (float)hold_share(battle, team),
                          .on_objective = soften(present),
                          .objective_distance = soften(way / count / 4),
                          .gap = soften(gaps / count / 4),
                          .covered = (float)(cover / count),
                          .bunched = soften(bunched / count),
                          .exposed = soften(exposed / count),
                          .worst_doom = soften(doom),
                          .incoming = soften(incoming),
                          .incoming_soon = soften(soon)};
}

static PlaceFeatures describe_place(const WitsBattle *battle, WitsAction action,
                                    const double *threats, double kills) {
    const Fighter *actor = actor_of(battle),
                  *target = action.target < 0 ? NULL : &battle->fighters[action.target];
    const Place *place = wits_place_at(battle, action.destination), *here = battle->tactics->places;
    double move = WITS_MAX(actor->unit.stats[WITS_STAT_MOVE], 1),
           range = kit_of(battle, actor)->usual_range;
    double open = 1 - place->cover, caught[WITS_TEAMS] = {0, 0};
    for (uint64_t left = wits_targets(battle, action); left; left &= left - 1)
        caught[battle->fighters[wits_lowest_bit(left)].unit.team]++;
    bool ends_a_threat = target && place->threateners >> action.target & 1;
    double ended = ends_a_threat ? wits_clamp(kills, 0, 1) * target->profile.threat : 0;
    double threat = open * (place->threat - ended);
    return (PlaceFeatures){
        .waits = action.skill < 0,
        .walked = (float)(place->cost / move),
        .threat = soften(threat),
        .threat_change = soften(threat - (1 - here->cover) * here->threat),
        .shared_threat = soften(open * place->shared_threat),
        .threateners = soften(wits_bit_count(place->threateners)),
        .area_threat = soften(place->area_threat),
        .doom = soften(threat + place->hazard - actor->unit.hp / battle->usual_hit),
        .support = soften(place->support),
        .cover = (float)place->cover,
        .hazard = soften(place->hazard),
        .enemy_path = soften((place->paths[GOAL_ENEMY] - range) / move),
        .closing = soften((here->paths[GOAL_ENEMY] - place->paths[GOAL_ENEMY]) / move),
        .enemy_distance = soften(place->enemy_distance - range),
        .is_engaged = place->enemy_distance <= 1,
        .ally_distance = soften(place->ally_distance / 2.0),
        .crowding = soften(place->crowding),
        .objective_path = soften(place->paths[GOAL_OBJECTIVE] / move),
        .rival_objective_path = soften(place->paths[GOAL_RIVAL_OBJECTIVE] / move),
        .holds = place->holds,
        .contests = place->contests,
        .wins = place->wins,
        .enemies_caught = soften(caught[1 - actor->unit.team]),
        .allies_caught = soften(caught[actor->unit.team]),
        .target_cover = target ? (float)target->cover : 0,
        .target_danger = target ? soften(threats[action.target]) : 0,
        .target_on_objective =
            target && is_standing(target) &&
            wits_serves_objective(battle, target, site_of_fighter(battle, target)),
    };
}

void wits_observe_map(const WitsBattle *battle, double *threats, float *state) {
    const Fighter *actor = actor_of(battle);
    const Place *here = battle->tactics->places;
    double move = WITS_MAX(actor->unit.stats[WITS_STAT_MOVE], 1);
    memset(threats, 0, (size_t)battle->state.unit_count * sizeof *threats);
    MapFeatures features = {
        .allies = describe_side(battle, actor->unit.team, threats),
        .enemies = describe_side(battle, 1 - actor->unit.team, threats),
        .lull = soften(battle->state.round - battle->tactics->last_blow_round),
        .round_passed = (float)battle->next_place / (float)battle->state.unit_count,
        .actor_move = soften(move / 4),
        .actor_range = soften(kit_of(battle, actor)->usual_range),
        .actor_danger = soften(here->threat),
        .actor_enemy_path = soften(here->paths[GOAL_ENEMY] / move),
        .actor_objective_path = soften(here->paths[GOAL_OBJECTIVE] / move),
        .actor_holds = here->holds,
    };
    memcpy(state, &features, sizeof features);
}

void wits_observe_place(const WitsBattle *battle, WitsAction action, const double *threats,
                        double kills, float *candidate) {
    PlaceFeatures features = describe_place(battle, action, threats, kills);
    memcpy(candidate, &features, sizeof features);
}
