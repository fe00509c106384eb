/// A scenario once it has been checked. docs/scenarios.md says what each field means.
#ifndef WITS_SRC_BATTLES_SCENARIO_SCENARIO_H
#define WITS_SRC_BATTLES_SCENARIO_SCENARIO_H

#include "battles/scenario/document.h"
#include "battles/scenario/formula.h"
#include "wits/profile.h"
#include "wits/scenario.h"

/// No stat or amount is larger, so that two of them add up within 32 bits.
#define MAX_AMOUNT 1000000000

/// Free steps would let a unit walk without end.
#define LIGHTEST_TERRAIN 0.0625f

/// Numbers of skills, statuses or unit types.
typedef struct IndexList {
    int32_t *items;
    int32_t count;
} IndexList;

/// The ids of one of the scenario's lists.
typedef struct Names {
    char **ids;
    int32_t *order; ///< Their numbers, sorted by id.
    int32_t count;
} Names;

typedef struct Status {
    int32_t duration;
    bool harmful, stun, silence;
    double multiply[WITS_STAT_COUNT], add[WITS_STAT_COUNT];
    double element_rates[WITS_MAX_ELEMENTS];
    Formula damage, heal;
    int32_t element; ///< Of its damage, or -1.
} Status;

typedef enum EffectKind {
    EFFECT_DAMAGE,
    EFFECT_HEAL,
    EFFECT_RESTORE_MP,
    EFFECT_REVIVE,
    EFFECT_STATUS,
    EFFECT_CLEANSE,
} EffectKind;

typedef struct Effect {
    EffectKind kind;
    bool on_user; ///< It happens once, to the user, after the skill's targets.
    double chance;
    Formula amount;
    double drain;
    int32_t status;
} Effect;

typedef enum Scope {
    SCOPE_ENEMY,
    SCOPE_ALLY,
    SCOPE_SELF,
    SCOPE_FALLEN_ALLY,
    SCOPE_ALL_ENEMIES,
    SCOPE_ALL_ALLIES,
} Scope;

typedef enum Shape {
    SHAPE_SINGLE,
    SHAPE_CROSS,
    SHAPE_CIRCLE,
    SHAPE_LINE, ///< This and the next are beams, which start at the user.
    SHAPE_CONE,
} Shape;

/// Where a skill can be aimed on a map, and what it covers.
typedef struct Targeting {
    int32_t min_range, max_range;
    Shape shape;
    int32_t radius; ///< 0, but for a cross and a circle.
    bool needs_sight, has_friendly_fire;
} Targeting;

typedef struct Skill {
    Scope scope;
    Targeting targeting;
    int32_t mp_cost, cooldown;
    int32_t element; ///< Or -1.
    double hit_chance, critical_chance;
    bool spell; ///< Silence forbids it.
    Effect *effects;
    int32_t effect_count;
} Skill;

static inline bool takes_whole_team(const Skill *skill) {
    return skill->scope == SCOPE_ALL_ENEMIES || skill->scope == SCOPE_ALL_ALLIES;
}

typedef struct UnitType {
    int32_t size;
    int32_t movement; ///< Or -1.
    double stats[WITS_STAT_COUNT];
    double element_rates[WITS_MAX_ELEMENTS];
    IndexList skills, passives, immunities;
} UnitType;

/// Part of a line-up: `count` units, each drawn from `types`.
typedef struct Slot {
    IndexList types;
    int32_t count;
    bool is_placed;
    WitsCell at;
} Slot;

typedef struct Zone {
    WitsRect *rects;
    int32_t count;
} Zone;

typedef enum ObjectiveKind {
    OBJECTIVE_NONE,
    OBJECTIVE_HOLD,
    OBJECTIVE_REACH,
} ObjectiveKind;

typedef struct Objective {
    ObjectiveKind kind;
    Zone area;
    int32_t rounds;
    int32_t unit_type; ///< The one that counts, or -1.
} Objective;

typedef struct TerrainRule {
    double cover;
    int32_t damage;
    WitsPassage sight;
} TerrainRule;

typedef struct BattleMap BattleMap;

typedef struct Team {
    double stat_scale;
    Slot *slots;
    int32_t slot_count;
    Zone spawn;
    Objective objective;
} Team;

typedef struct Rules {
    int32_t max_rounds, mp_regen;
    double critical_multiplier, variance;
    bool has_zones_of_control, swaps_sides;
} Rules;

struct WitsScenario {
    Rules rules;
    Names element_names, status_names, skill_names, unit_names;
    Status *statuses;
    Skill *skills;
    UnitType *unit_types;
    Team teams[WITS_TEAMS];
    int32_t unit_count;  ///< In a battle.
    int32_t most_skills; ///< That any unit type has.
    char *map_path;      ///< NULL without a map.
    Names terrain_names, movement_names;
    TerrainRule *terrain;
    WitsProfile *movements;
    BattleMap *map; ///< NULL until it has been given its map.
};

/// Fills in a zeroed scenario. After a failure, it can still be destroyed.
WitsStatus wits_read_scenario(const Value *root, WitsScenario *scenario, WitsError *error);

/// How many of the ids sort before this one.
int32_t wits_rank_name(const Names *names, const char *id, size_t length);

/// The number of the id, or -1.
int32_t wits_find_name(const Names *names, const char *id, size_t length);

#endif
