/// A flow field: the way to one goal from every cell that has been asked about.
///
/// It is a search backward from the goal, which goes on whenever an agent stands on a cell that it
/// has not settled. So its memory follows the cells touched, and each agent adds only what is new.
#ifndef WITS_SRC_NAVIGATION_AGENTS_FIELD_H
#define WITS_SRC_NAVIGATION_AGENTS_FIELD_H

#include "navigation/search/search.h"

typedef struct Field Field;

/// The fields that a crowd's members share.
typedef struct Fields {
    Field *first;
    int32_t count;
    int64_t nodes; ///< Of them all.
} Fields;

struct Field {
    const WitsGrid *grid;
    CustomLength custom_length;
    PackedCell goal;
    PackedCell focus; ///< The search heads for the first agent that asked.
    double estimate_scale;
    uint64_t edits, layouts; ///< The grid's counts when the search began.
    Frontier frontier;       ///< A node's direction is that of its step toward the goal.
    /// Nodes whose way has been cut. Those before `raised_count` have had their children added.
    CellList cut;
    int32_t raised_count;
    int32_t users;
    Fields *list; ///< NULL if it is in none.
    Field *next, **link;
    int32_t listed_nodes; ///< Its part of the list's count.
};

/// Finds the newest field for a goal in a list, which may be NULL, or makes one. It also makes one
/// if that began before the grid's count of edits was `since`, since a field learns of no shortcut
/// and no new weight, unless the goal has several already or `since` is 0. NULL without memory.
Field *wits_field_join(Fields *fields, const WitsGrid *grid, CustomLength custom_length,
                       PackedCell goal, PackedCell from, uint64_t since);

/// Adds a field that has one user to a list.
void wits_field_enlist(Field *field, Fields *fields);

/// The last user to leave frees it. NULL is ignored.
void wits_field_leave(Field *field);

#endif
