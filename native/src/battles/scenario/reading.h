/// What the two readers of a scenario's fields share.
#ifndef WITS_SRC_BATTLES_SCENARIO_READING_H
#define WITS_SRC_BATTLES_SCENARIO_READING_H

#include "battles/scenario/scenario.h"

enum {
    MAX_TURNS = 10000,
    MAX_FACTOR = 1000,
};

// reading.c

/// Checks the fields that are only for people to read.
WitsStatus wits_check_labels(const Value *object, WitsError *error);

WitsStatus wits_check_list(const Value *list, int32_t least, int32_t limit, WitsError *error);

/// Reads the ids of a list of objects or, without `of_objects`, a list of ids.
WitsStatus wits_read_names(const Value *list, bool of_objects, int32_t limit, Names *names,
                           WitsError *error);

WitsStatus wits_look_up(const Value *place, const char *id, const Names *names, const char *what,
                        int32_t *index, WitsError *error);

WitsStatus wits_read_reference(const Value *value, const Names *names, const char *what,
                               int32_t *index, WitsError *error);

/// Reads a list of ids, or a single id as a list of one.
WitsStatus wits_read_references(const Value *value, const Names *names, const char *what,
                                IndexList *list, WitsError *error);

// read_tactics.c

/// Reads the map's path, the terrain and the movements.
WitsStatus wits_read_ground(const Value *root, WitsScenario *scenario, WitsError *error);

WitsStatus wits_read_targeting(const Value *object, Skill *skill, WitsError *error);

WitsStatus wits_read_start_cell(const WitsScenario *scenario, const Value *at, Slot *slot,
                                WitsError *error);

/// Reads a team's spawn and its objective.
WitsStatus wits_read_team_zones(const WitsScenario *scenario, const Value *object, Team *team,
                                WitsError *error);

#endif
