/// A battle's state, and the rules that change it. They know neither a map nor a player.
#ifndef WITS_SRC_BATTLES_RULES_BATTLE_H
#define WITS_SRC_BATTLES_RULES_BATTLE_H

#include "base/numbers.h"
#include "battles/scenario/scenario.h"
#include "wits/action.h"

typedef struct Unit {
    WitsUnit state;
    int32_t index; ///< Among the battle's units.
    const UnitType *type;
    double base_stats[WITS_STAT_COUNT]; ///< Its type's, scaled for its team.
    int32_t passive_hp_changes[WITS_MAX_ACTIVE_STATUSES];
    int32_t history[WITS_SKILL_HISTORY]; ///< The numbers, plus 1, of its last skills, latest first.
    int32_t turn;                        ///< Its index in this round's order.
    bool is_placed;                      ///< On a map.
    double cover;                        ///< Of the terrain that it stands on.
    int32_t hazard;
} Unit;

/// Nothing in it points at another part of it, so a copy is that of the struct and of `units`.
typedef struct Battle {
    const WitsScenario *scenario;
    uint64_t seed;
    WitsRandom random;
    WitsBattleState state;
    Unit *units; ///< One block, which ends with their `ready_rounds`.
    int32_t order[WITS_MAX_UNITS];
    int32_t next_turn; ///< An index in `order`.
    /// Statuses that the actor gave itself this turn, which its own turn's end does not wear down.
    int32_t fresh[WITS_MAX_ACTIVE_STATUSES];
    int32_t fresh_count;
    int32_t last_target[WITS_TEAMS]; ///< The enemy that each team last aimed at, or -1.
    bool has_met_objective;          ///< A team has, which ends the battle.
    WitsEvent *events;
    int32_t event_count, event_capacity;
} Battle;

static inline bool is_standing(const Unit *unit) {
    return unit->state.hp > 0;
}

static inline bool can_act(const Unit *unit) {
    return is_standing(unit) && !unit->state.stunned;
}

static inline int32_t max_hp(const Unit *unit) {
    return (int32_t)unit->state.stats[WITS_STAT_MAX_HP];
}

static inline int32_t max_mp(const Unit *unit) {
    return (int32_t)unit->state.stats[WITS_STAT_MAX_MP];
}

static inline double hp_share(const Unit *unit) {
    return (double)unit->state.hp / max_hp(unit);
}

static inline int32_t round_amount(double amount) {
    return (int32_t)(wits_clamp(amount, 0, MAX_AMOUNT) + 0.5);
}

static inline Unit *actor_of(const Battle *battle) {
    return &battle->units[battle->state.actor];
}

/// When each of a unit's skills may be used again.
static inline int32_t *ready_rounds(const Battle *battle, const Unit *unit) {
    const WitsScenario *scenario = battle->scenario;
    return (int32_t *)(battle->units + scenario->unit_count) + unit->index * scenario->most_skills;
}

#define FOR_EACH_UNIT(unit, battle)                                                                \
    for (Unit *unit = (battle)->units; unit < (battle)->units + (battle)->state.unit_count; unit++)

// battle.c

/// Draws the line-ups. This and the next return false when memory runs out; free it even then.
bool wits_init_battle(Battle *battle, const WitsScenario *scenario, uint64_t seed,
                      const double *stat_scales);

/// The copy has no events.
bool wits_copy_battle(Battle *to, const Battle *from);

void wits_free_battle(Battle *battle);

/// Adds an event. They are only for show, so one that finds no memory is dropped.
void wits_report(Battle *battle, WitsEventKind kind, const Unit *unit, int32_t skill,
                 int32_t status, int32_t amount);

/// Plays until a unit must choose, which makes it the actor, or until the round or the battle ends.
/// Returns whether it was the round that ended.
bool wits_play_turns(Battle *battle);

/// Returns false if the battle is over instead.
bool wits_begin_round(Battle *battle);

/// Lists the actor's legal actions without a map, and returns how many there are. `actions` has
/// room for each of its skills on each unit.
int32_t wits_legal_actions(const Battle *battle, WitsAction *actions);

// rules.c

/// Whether a skill is meant for a unit, wherever the two stand.
bool wits_skill_reaches(const Skill *skill, const Unit *user, const Unit *target);

/// Whether a unit may use one of its skills, given by its index among them, on anyone.
static inline bool wits_can_use(const Battle *battle, const Unit *user, int32_t slot) {
    const Skill *skill = &battle->scenario->skills[user->type->skills.items[slot]];
    return skill->mp_cost <= user->state.mp &&
           ready_rounds(battle, user)[slot] <= battle->state.round &&
           !(skill->spell && user->state.silenced);
}

/// A bit for each unit that an action of the acting unit takes effect on, without a map.
uint64_t wits_targets(const Battle *battle, WitsAction action);

double wits_hit_chance(const Skill *skill, const Unit *user, const Unit *target);

double wits_critical_chance(const Skill *skill, const Unit *user);

/// What damage of an element, or of none (-1), is multiplied by when a unit takes it.
double wits_damage_rate(const WitsScenario *scenario, const Unit *target, int32_t element);

/// The HP that a status from `user` would give, or take, at each of its bearer's turns.
int32_t wits_status_hp_change(const WitsScenario *scenario, const Status *status, const Unit *user,
                              const Unit *bearer);

bool wits_is_immune(const Unit *unit, int32_t status);

/// The index of a status among a unit's active ones, or -1.
int32_t wits_find_status(const Unit *unit, int32_t status);

/// Works out a unit's stats from its base, its passives and its statuses.
void wits_refresh_stats(const WitsScenario *scenario, Unit *unit);

// effects.c

void wits_use_skill(Battle *battle, Unit *user, WitsAction action, uint64_t targets);

/// Applies damage and healing over time, and MP regeneration.
void wits_begin_turn(Battle *battle, Unit *unit);

/// Wears down the unit's statuses, and applies its terrain's damage.
void wits_end_turn(Battle *battle, Unit *unit);

#endif
