/// What a battle on a map has besides: places, the acting unit's reach, and objectives.
#ifndef WITS_SRC_BATTLES_FIELD_TACTICS_H
#define WITS_SRC_BATTLES_FIELD_TACTICS_H

#include "battles/field/battlefield.h"
#include "battles/rules/battle.h"

/// Where a fighter could do damage in its next turn, as of a cell and a number of movement points.
typedef struct Danger {
    Patch patch;
    WitsCell from;
    double move;
    bool is_known;
} Danger;

/// What a destination's path distances lead to.
typedef enum Goal {
    GOAL_ENEMY,
    GOAL_OBJECTIVE,
    GOAL_RIVAL_OBJECTIVE,
    GOAL_COUNT,
} Goal;

/// The ways in which the shortlist picks among the destinations that allow one use of a skill.
typedef enum Taste {
    TASTE_SCRIPTED,
    TASTE_LAZY,
    TASTE_CAUTIOUS,
    TASTE_BOLD,
    TASTE_DUTIFUL,
    TASTE_COUNT,
} Taste;

/// A destination of the acting unit. Damage is in the battle's usual hits.
typedef struct Place {
    Site site;
    int32_t node; ///< In the tree of its reach.
    double cost;
    double paths[GOAL_COUNT];
    double cover, hazard;
    uint64_t threateners;
    double threat;        ///< From all enemies that could strike it there.
    double shared_threat; ///< The same, each divided among all the allies that it could strike.
    double area_threat;   ///< From those with area skills, times the allies close by.
    double support;       ///< What its allies could deal there.
    int32_t enemy_distance, ally_distance, crowding;
    bool holds, contests, wins;
    double appeal[TASTE_COUNT];
} Place;

/// One skill on one set of units, and the best place for it by each taste.
typedef struct Strike {
    int32_t skill, target;
    uint64_t caught;
    int32_t places[TASTE_COUNT];
    WitsCell aims[TASTE_COUNT];
} Strike;

/// The steps toward the acting unit's candidates.
typedef enum Stage {
    STAGE_DANGERS,
    STAGE_REACH,
    STAGE_PLACES,
    STAGE_PATHS,
    STAGE_STRIKES,
    STAGE_READY,
} Stage;

struct Tactics {
    const Battlefield *field;
    Site sites[WITS_MAX_UNITS];
    Danger *dangers;
    bool has_swapped;
    int32_t rounds_held[WITS_TEAMS];
    int32_t last_blow_round;

    Stage stage;
    int32_t stage_step;
    Frontier reach;    ///< The `mark` of a node is the number of its place, from 1, or 0.
    Frontier spread;   ///< For path distances.
    Frontier glance;   ///< For dangers.
    int32_t unsettled; ///< Places that the path search under way has yet to get to, or 0.
    Place *places;
    int32_t place_count, place_capacity;
    Strike *strikes;
    int32_t strike_count, strike_capacity;
};

static inline Fighter *actor_of(const WitsBattle *battle) {
    return &battle->fighters[battle->state.actor];
}

static inline const Kit *kit_of(const WitsBattle *battle, const Fighter *fighter) {
    return &battle->tactics->field->kits[fighter->unit.type];
}

static inline Site site_of_fighter(const WitsBattle *battle, const Fighter *fighter) {
    return battle->tactics->sites[index_of(battle, fighter)];
}

static inline int32_t side_of(const WitsBattle *battle, int32_t team) {
    return team ^ battle->tactics->has_swapped;
}

static inline const Objective *objective_of(const WitsBattle *battle, int32_t team) {
    return &battle->scenario->teams[side_of(battle, team)].objective;
}

/// How near a team is to winning by holding its objective, from 0 to 1.
static inline double hold_share(const WitsBattle *battle, int32_t team) {
    return (double)battle->tactics->rounds_held[team] / objective_of(battle, team)->rounds;
}

/// Whether a fighter could strike a unit of some size at a site in its next turn.
static inline bool endangers(const WitsBattle *battle, const Fighter *fighter, Site site,
                             int32_t size) {
    const Patch *patch = &battle->tactics->dangers[index_of(battle, fighter)].patch;
    bool is_hit = false;
    for (int32_t part = 0; part < size * size; part++)
        is_hit |= patch_has(patch, part_of(site, size, part).point);
    return is_hit;
}

static inline Place *place_of_cell(const Tactics *tactics, PackedCell packed) {
    int32_t node = table_get(&tactics->reach.table, packed);
    int32_t number = node ? tactics->reach.nodes[node].mark : 0;
    return number ? &tactics->places[number - 1] : NULL;
}

static inline bool can_act(const Fighter *fighter) {
    return is_standing(fighter) && !fighter->unit.stunned;
}

// placing.c

void wits_put_fighter(WitsBattle *battle, Fighter *fighter, WitsCell cell);

/// Whether no standing fighter but `ignored` overlaps a unit at a cell.
bool wits_is_vacant(const WitsBattle *battle, WitsCell cell, int32_t size, const Fighter *ignored);

/// Whether a fighter at a site would count toward its team's objective.
bool wits_serves_objective(const WitsBattle *battle, const Fighter *fighter, Site site);

// movement.c

/// Each of these two takes the cells that it has expanded from `*work`.
void wits_refresh_danger(WitsBattle *battle, const Fighter *fighter, int64_t *work);

/// Lists the acting unit's places. The first is where it stands.
void wits_find_places(WitsBattle *battle, int64_t *work);

/// NULL if the acting unit cannot end its move there.
const Place *wits_place_at(const WitsBattle *battle, WitsCell cell);

// distances.c

/// Works toward the places' path distances until `*work` is 0, and returns whether it is done.
bool wits_measure_paths(WitsBattle *battle, int64_t *work);

// aiming.c

/// Whether a skill can be aimed at a site by a unit of some size at another.
bool wits_can_aim(const Battlefield *field, const Targeting *targeting, Site from, int32_t size,
                  Site aim);

/// Whether a skill, so aimed, covers any cell of a fighter who stands at `site`.
bool wits_covers_fighter(const WitsBattle *battle, const Skill *skill, Site from, Site aim,
                         const Fighter *fighter, Site site);

/// Those whom the acting unit's skill would take effect on, were it used from a site.
uint64_t wits_catch(const WitsBattle *battle, const Skill *skill, Site from, Site aim);

// ranking/places.c

/// Fills in what each place is like, once it has its site and its cost.
void wits_judge_places(WitsBattle *battle);

/// Fills in each place's appeal. With no `weights`, the script's are its own.
void wits_rate_places(WitsBattle *battle, const WitsPlaceWeights *weights);

/// `greedy` walks no further than it must to do the most, and closes in if it can do nothing.
static inline double greedy_score_at(const Place *place, double worth) {
    return worth > 0 ? worth + 1 / (1024 + place->cost) : worth - place->paths[GOAL_ENEMY] / 1024;
}

// ranking/shortlist.c

/// Chooses the shortlist again, with other weights for its first pass.
void wits_narrow_again(WitsBattle *battle, const WitsPlayer *player);

#endif
