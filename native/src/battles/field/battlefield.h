/// What a map adds to a battle: the units' cells, where they can walk and aim, and objectives.
#ifndef WITS_SRC_BATTLES_FIELD_BATTLEFIELD_H
#define WITS_SRC_BATTLES_FIELD_BATTLEFIELD_H

#include "battles/rules/battle.h"
#include "battles/scenario/battle_map.h"

/// Where a unit could do damage in its next turn, as of a cell and a number of movement points.
typedef struct ThreatArea {
    CellMask mask;
    WitsCell from;
    double move;
    bool is_known;
} ThreatArea;

/// A cell that the acting unit may end its move on.
typedef struct Destination {
    MapCell cell;
    int32_t node; ///< In the tree of its reach.
    double cost;
} Destination;

typedef struct Battlefield {
    Battle *battle;
    const BattleMap *map;
    MapCell cells[WITS_MAX_UNITS];
    ThreatArea *threat_areas;
    bool has_swapped;
    int32_t rounds_held[WITS_TEAMS];
    int32_t last_attack_round;

    /// Cheapest first, so the first is where the actor stands. None until they have been found.
    Destination *destinations;
    int32_t destination_count, destination_capacity;
    Frontier reach;   ///< The `mark` of a node is the number of its destination, from 1, or 0.
    Frontier scratch; ///< For threat areas.
} Battlefield;

static inline const MapTraits *traits_of(const Battlefield *field, const Unit *unit) {
    return &field->map->traits[unit->state.type];
}

static inline MapCell cell_of(const Battlefield *field, const Unit *unit) {
    return field->cells[unit->index];
}

static inline int32_t side_of(const Battlefield *field, int32_t team) {
    return team ^ field->has_swapped;
}

static inline const Objective *objective_of(const Battlefield *field, int32_t team) {
    return &field->battle->scenario->teams[side_of(field, team)].objective;
}

/// How near a team is to winning by holding its objective, from 0 to 1.
static inline double hold_share(const Battlefield *field, int32_t team) {
    return (double)field->rounds_held[team] / objective_of(field, team)->rounds;
}

/// Whether a unit could strike a unit of some size at a cell in its next turn.
static inline bool threatens(const Battlefield *field, const Unit *unit, MapCell cell,
                             int32_t size) {
    const CellMask *mask = &field->threat_areas[unit->index].mask;
    bool is_hit = false;
    for (int32_t part = 0; part < size * size; part++)
        is_hit |= mask_has(mask, part_of(cell, size, part).axial);
    return is_hit;
}

/// The index of the destination on a cell, or -1.
static inline int32_t destination_on(const Battlefield *field, PackedCell packed) {
    int32_t node = table_get(&field->reach.table, packed);
    int32_t number = node ? field->reach.nodes[node].mark : 0;
    return number <= field->destination_count ? number - 1 : -1;
}

// battlefield.c

/// Puts a battle's units on its scenario's map. Destroy the field even after a failure.
WitsStatus wits_battlefield_create(Battle *battle, Battlefield **field, WitsError *error);

/// For a copy of its battle; NULL when memory runs out. It has no destinations.
Battlefield *wits_battlefield_copy(const Battlefield *from, Battle *battle);

void wits_battlefield_destroy(Battlefield *field);

void wits_put_unit(Battlefield *field, Unit *unit, WitsCell cell);

/// Whether no standing unit but `ignored` overlaps a unit at a cell.
bool wits_is_vacant(const Battlefield *field, WitsCell cell, int32_t size, const Unit *ignored);

// objectives.c

/// Whether a unit at a cell would count toward its team's objective.
bool wits_serves_objective(const Battlefield *field, const Unit *unit, MapCell cell);

/// After a unit's turn, and after a round. Each ends the battle if a team has met its objective.
void wits_check_reach_objective(Battlefield *field, const Unit *unit);
void wits_check_hold_objectives(Battlefield *field);

// movement.c

/// Each of these two takes the cells that it has expanded from `*work`.
void wits_refresh_threat_area(Battlefield *field, const Unit *unit, int64_t *work);
void wits_find_destinations(Battlefield *field, int64_t *work);

/// The index of the destination, or -1 if the acting unit cannot end its move there.
int32_t wits_find_destination(const Battlefield *field, WitsCell cell);

/// As `wits_battle_path_to`.
int32_t wits_path_to_destination(const Battlefield *field, WitsCell destination, WitsCell *cells);

/// Walks the acting unit to an action's destination, from which it will act on `targets`.
void wits_move_actor(Battlefield *field, WitsCell destination, uint64_t targets);

// aiming.c

/// Whether a skill can be aimed at a cell by a unit of some size at another.
bool wits_can_aim(const BattleMap *map, const Targeting *targeting, MapCell from, int32_t size,
                  MapCell aim);

/// Whether a skill, so aimed, covers any cell of a unit who stands at `cell`.
bool wits_covers_unit(const Battlefield *field, const Skill *skill, MapCell from, MapCell aim,
                      const Unit *unit, MapCell cell);

/// Those whom the acting unit's skill would take effect on, were it used from a cell.
uint64_t wits_find_targets(const Battlefield *field, const Skill *skill, MapCell from, MapCell aim);

/// As `wits_targets`, on a map.
uint64_t wits_targets_on_map(const Battlefield *field, WitsAction action);

/// As `wits_battle_area`.
int32_t wits_covered_cells(const Battlefield *field, WitsAction action, WitsCell *cells);

// skill_uses.c

/// One legal way for the acting unit to use a skill.
typedef struct SkillUse {
    int32_t skill, destination;
    WitsCell aim;
    uint64_t targets;
} SkillUse;

typedef void UseVisitor(void *context, const SkillUse *use);

/// Visits each use of a skill, given by its index among the actor's, that reaches a unit which the
/// skill is meant for.
void wits_visit_uses(const Battlefield *field, int32_t slot, UseVisitor *visit, void *context);

/// The `target` of a use's action.
int32_t wits_main_target(const Battle *battle, const SkillUse *use);

#endif
