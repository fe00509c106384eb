/// Battles on a map, where a choice is a destination, a skill and a target.
///
/// A scenario that names a map is played like any other, once it has been given that map. Its
/// candidates are then a shortlist, unless `wits_battle_widen` asks for all.
#ifndef WITS_TACTICS_H
#define WITS_TACTICS_H

#include "wits/battle.h"
#include "wits/map.h"

enum {
    WITS_MAX_BATTLE_SIDE = 1024,
    WITS_MAX_RANGE = 15, ///< Of a skill, and of a turn's walk from its start, in cells.
    WITS_MAX_UNIT_SIZE = 3,
    WITS_SHORTLIST = 32,
    WITS_MAX_CANDIDATES = 1 << 20,
};

/// The map's file, relative to the scenario's, or NULL. The library never opens it.
WITS_API const char *wits_scenario_map_path(const WitsScenario *scenario);

/// Gives a scenario that names a map its map, once and before any battle. The map is not needed
/// afterwards. It succeeds even if the two do not fit; see `wits_scenario_flaws`.
WITS_API WitsStatus wits_scenario_set_map(WitsScenario *scenario, const WitsMap *map,
                                          WitsError *error);

/// Where a scenario does not fit its map.
typedef struct WitsFlaw {
    WitsCell cell;
    bool is_fatal;    ///< No battle can begin.
    WitsError reason; ///< It names the field.
} WitsFlaw;

WITS_API const WitsFlaw *wits_scenario_flaws(const WitsScenario *scenario, int32_t *count);

/// Fails if no battle can begin: for a map that has not been given, or with the first fatal flaw.
WITS_API WitsStatus wits_scenario_check(const WitsScenario *scenario, WitsError *error);

/// In a battle that defers its choices, works toward the acting unit's candidates for about
/// `work_budget` units, and returns whether they are ready. Until then, there are none.
WITS_API bool wits_battle_think(WitsBattle *battle, int64_t work_budget);

/// Replaces this turn's shortlist with every candidate: each destination with no skill, and with
/// each aim that reaches a unit that the skill is meant for. Without a map, it does nothing.
WITS_API WitsStatus wits_battle_widen(WitsBattle *battle, WitsError *error);

/// A cell that the acting unit may end its move on.
typedef struct WitsDestination {
    WitsCell cell;
    double cost; ///< In movement points.
} WitsDestination;

/// Returns how many there are and, unless `destinations` is NULL, lists them, cheapest first.
WITS_API int32_t wits_battle_destinations(const WitsBattle *battle, WitsDestination *destinations);

/// The damage that a team's enemies could deal on a cell in their next turns, were nobody in their
/// way, where an average unit's turn is 1.
WITS_API double wits_battle_threat(WitsBattle *battle, int32_t team, WitsCell cell);

/// Returns how many cells the acting unit would walk to a destination, its own included, and
/// unless `cells` is NULL, lists them. There are none if it cannot go there.
WITS_API int32_t wits_battle_path_to(const WitsBattle *battle, WitsCell destination,
                                     WitsCell *cells);

/// The same for the cells that a candidate's skill would cover.
WITS_API int32_t wits_battle_area(const WitsBattle *battle, int32_t candidate, WitsCell *cells);

/// For how many rounds in a row a team has held its objective.
WITS_API int32_t wits_battle_rounds_held(const WitsBattle *battle, int32_t team);

/// Which of the scenario's teams' places and objectives a team has: its own, or the other's when
/// the seed has swapped sides.
WITS_API int32_t wits_battle_side(const WitsBattle *battle, int32_t team);

#endif
