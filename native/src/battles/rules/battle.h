/// A battle's state, and the rules that both playing and forecasting use.
#ifndef WITS_SRC_BATTLES_RULES_BATTLE_H
#define WITS_SRC_BATTLES_RULES_BATTLE_H

#include "base/numbers.h"
#include "battles/scenario/scenario.h"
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
    bool is_placed;
    double cover; ///< Of the terrain that it stands on.
    int32_t hazard;
} Fighter;

typedef struct Tactics Tactics;

struct WitsBattle {
    const WitsScenario *scenario;
    uint64_t seed;
    double stat_scale[WITS_TEAMS]; ///< Of its settings.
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
    int32_t candidate_count, candidate_capacity;
    Tactics *tactics; ///< NULL without a map.
    bool defers_choices;
    bool is_settled; ///< By an objective.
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

/// Finds the acting unit's candidates anew.
void wits_list_candidates(WitsBattle *battle);

// copying.c

/// A battle that plays on as the first would, or NULL. On a map it has the turn's candidates but
/// not the places behind them, until `wits_list_candidates` or its next turn.
WitsBattle *wits_copy_battle(const WitsBattle *from);

/// Returns how many bytes the state takes, and writes them unless `bytes` is NULL.
size_t wits_save_battle(const WitsBattle *battle, uint8_t *bytes);

WitsStatus wits_load_battle(const WitsScenario *scenario, const uint8_t *bytes, size_t size,
                            WitsBattle **battle, WitsError *error);

// rules.c

/// Whether a skill is meant for a fighter, wherever the two stand.
bool wits_skill_reaches(const Skill *skill, const Fighter *user, const Fighter *target);

/// Whether a fighter may use one of its skills, given by its place among them, on anyone.
static inline bool wits_can_use(const WitsBattle *battle, const Fighter *user, int32_t slot) {
    const Skill *skill = &battle->scenario->skills[user->type->skills.items[slot]];
    return skill->mp_cost <= user->unit.mp && user->ready_rounds[slot] <= battle->state.round &&
           !(skill->spell && user->unit.silenced);
}

/// A bit for each fighter that an action of the acting unit takes effect on.
uint64_t wits_targets(const WitsBattle *battle, WitsAction action);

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

void wits_use_skill(WitsBattle *battle, Fighter *user, WitsAction action, uint64_t targets);

/// Applies damage and healing over time, and MP regeneration.
void wits_begin_turn(WitsBattle *battle, Fighter *fighter);

/// Wears down the fighter's statuses, and applies its terrain's damage.
void wits_end_turn(WitsBattle *battle, Fighter *fighter);

// profile.c

void wits_profile_fighters(WitsBattle *battle);

// tactics/

/// Gives a battle its map, and its fighters their places.
WitsStatus wits_tactics_begin(WitsBattle *battle, WitsError *error);

void wits_tactics_destroy(Tactics *tactics);

void wits_tactics_begin_turn(WitsBattle *battle);

void wits_tactics_move(WitsBattle *battle, Fighter *fighter, WitsCell destination);

uint64_t wits_tactics_targets(const WitsBattle *battle, WitsAction action);

/// These two settle the battle if a team has met its objective.
void wits_tactics_end_turn(WitsBattle *battle, const Fighter *fighter, uint64_t caught);
void wits_tactics_end_round(WitsBattle *battle);

#endif
