/// A unit: its stats and its statuses, as formulas and hosts read them.
#ifndef WITS_UNIT_H
#define WITS_UNIT_H

#include "wits/base.h"

enum {
    WITS_MAX_ACTIVE_STATUSES = 16, ///< On one unit; a further one replaces the shortest.
    WITS_MAX_UNIT_SIZE = 3,
    WITS_SKILL_HISTORY = 4, ///< How many of its last skills a unit remembers.
};

typedef enum WitsStat {
    WITS_STAT_MAX_HP,
    WITS_STAT_MAX_MP,
    WITS_STAT_ATTACK,
    WITS_STAT_DEFENSE,
    WITS_STAT_MAGIC,
    WITS_STAT_RESISTANCE,
    WITS_STAT_SPEED,
    WITS_STAT_ACCURACY,
    WITS_STAT_EVASION,
    WITS_STAT_CRITICAL,
    WITS_STAT_DAMAGE_TAKEN,
    WITS_STAT_MOVE, ///< Movement points a turn, on a map.
    WITS_STAT_COUNT,
} WitsStat;

/// The name of a stat in scenario files, or NULL.
WITS_API const char *wits_stat_name(WitsStat stat);

typedef struct WitsActiveStatus {
    int32_t status;
    int32_t turns;     ///< How many more of its bearer's turns it lasts.
    int32_t hp_change; ///< At the start of each of them; fixed when the status was applied.
} WitsActiveStatus;

/// A unit in a battle. It has fallen when its `hp` is 0.
typedef struct WitsUnit {
    int32_t type, team;
    int32_t hp, mp;
    double stats[WITS_STAT_COUNT]; ///< With passives and statuses applied.
    WitsActiveStatus statuses[WITS_MAX_ACTIVE_STATUSES];
    int32_t status_count;
    bool stunned, silenced;
    WitsCell cell; ///< On a map, its top left one.
    int32_t size;
} WitsUnit;

#endif
