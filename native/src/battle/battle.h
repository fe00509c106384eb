/// A battle's state, and the rules that both playing and forecasting use.
#ifndef WITS_SRC_BATTLE_BATTLE_H
#define WITS_SRC_BATTLE_BATTLE_H

#include "base/numbers.h"
#include "scenarios/scenario.h"
#include "wits/ranker.h"

/// What kind of unit this is in this battle, judged from its skills once, at the start.
typedef struct Profile {
    double threat;     ///< The damage that it deals in a turn, where the battle's average is 1.
    double physical;   ///< The share of its damage and healing that follows its attack stat.
    double magical;    ///< And its magic stat.
    double healer;     ///< The share of its skills that heal or revive.
    double controller; ///< That stun or silence.
    double caster;     ///< That silence forbids.
    int32_t revival;   ///< The place among its skills of one that revives, or -1.
} Profile;

typedef struct Fighter {
    WitsUnit unit;
    const UnitType *type;
    double base_stats[WITS_STAT_COUNT]; ///< Its type's, scaled for its team.
    int32_t passive_hp_changes[WITS_MAX_ACTIVE_STATUSES];
    int32_t *ready_rounds;               ///< When each of its skills may be used again.
    int32_t history[WITS_SKILL_HISTORY]; ///< The numbers, plus 1, of its last skills, latest first.
    int32_t place;                       ///< In this round's order.
    Profile profile;
} Fighter;

struct WitsBattle {
    const WitsScenario *scenario;
    uint64_t seed;
    WitsRandom random;
    WitsBattleState state;
    Fighter *fighters;
    int32_t *ready_rounds; ///< The block that the fighters' arrays lie in.
    int32_t order[WITS_MAX_UNITS];
    int32_t next_place;
    /// Statuses that the actor gave itself this turn, which its own turn's end does not wear down.
    int32_t fresh[WITS_MAX_ACTIVE_STATUSES];
    int32_t fresh_count;
    int32_t last_target[WITS_TEAMS]; ///< The enemy that each team last aimed at, or -1.
    double usual_hit;                ///< The damage of an average unit's average turn.
    WitsAction *candidates;
    int32_t candidate_count;
    WitsEvent *events;
    int32_t event_count, event_capacity;
};

static inline bool is_standing(const Fighter *fighter) {
    return fighter->unit.hp > 0;
}

static inline int32_t max_hp(const Fighter *fighter) {
    return (int32_t)fighter->unit.stats[WITS_STAT_MAX_HP];
}

static inline int32_t max_mp(const Fighter *fighter) {
    return (int32_t)fighter->unit.stats[WITS_STAT_MAX_MP];
}

static inline double hp_share(const Fighter *fighter) {
    return (double)fighter->unit.hp / max_hp(fighter);
}

static inline int32_t index_of(const WitsBattle *battle, const Fighter *fighter) {
    return (int32_t)(fighter - battle->fighters);
}

static inline int32_t round_amount(double amount) {
    return (int32_t)(wits_clamp(amount, 0, MAX_AMOUNT) + 0.5);
}

#define FOR_EACH_FIGHTER(fighter, battle)                                                          \
    for (Fighter *fighter = (battle)->fighters;                                                    \
         fighter < (battle)->fighters + (battle)->state.unit_count; fighter++)

/// Adds an event. They are only for show, so one that finds no memory is dropped.
void wits_report(WitsBattle *battle, WitsEventKind kind, const Fighter *fighter, int32_t skill,
                 int32_t status, int32_t amount);

// rules.c

/// Whether a skill may be aimed at, or reaches, a fighter. All targeting goes through here.
bool wits_skill_reaches(const Skill *skill, const Fighter *user, const Fighter *target);

static inline bool takes_whole_team(const Skill *skill) {
    return skill->scope == SCOPE_ALL_ENEMIES || skill->scope == SCOPE_ALL_ALLIES;
}

double wits_hit_chance(const Skill *skill, const Fighter *user, const Fighter *target);

double wits_critical_chance(const Skill *skill, const Fighter *user);

/// What damage of an element, or of none (-1), is multiplied by when a fighter takes it.
double wits_damage_rate(const WitsScenario *scenario, const Fighter *target, int32_t element);

/// The HP that a status from `user` would give, or take, at each of its bearer's turns.
int32_t wits_status_hp_change(const WitsScenario *scenario, const Status *status,
                              const Fighter *user, const Fighter *bearer);

bool wits_is_immune(const Fighter *fighter, int32_t status);

/// The place of a status among a fighter's active ones, or -1.
int32_t wits_find_status(const Fighter *fighter, int32_t status);

/// Works out a fighter's stats from its base, its passives and its statuses.
void wits_refresh_stats(const WitsScenario *scenario, Fighter *fighter);

// effects.c

void wits_use_skill(WitsBattle *battle, Fighter *user, WitsAction action);

/// Applies damage and healing over time, and MP regeneration.
void wits_begin_turn(WitsBattle *battle, Fighter *fighter);

/// Wears down the fighter's statuses.
void wits_end_turn(WitsBattle *battle, Fighter *fighter);

// profile.c

void wits_profile_fighters(WitsBattle *battle);

#endif
