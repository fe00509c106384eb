/// What the AI makes of each cell that the acting unit could move to.
#ifndef WITS_SRC_BATTLES_AI_MOVES_H
#define WITS_SRC_BATTLES_AI_MOVES_H

#include "battles/ai/forecast.h"

/// What a destination's path distances lead to.
typedef enum Goal {
    GOAL_ENEMY,
    GOAL_OBJECTIVE,
    GOAL_RIVAL_OBJECTIVE,
    GOAL_COUNT,
} Goal;

/// The ways in which the shortlist picks among the moves that allow one use of a skill.
typedef enum Preference {
    PREFER_SCRIPTED,
    PREFER_NEAREST,
    PREFER_SAFEST,
    PREFER_ENEMY,     ///< The shortest way to one.
    PREFER_OBJECTIVE, ///< Likewise.
    PREFERENCE_COUNT,
} Preference;

/// A move to one of the field's destinations. Damage is in the battle's mean hits.
struct Move {
    MapCell cell;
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
    double scores[PREFERENCE_COUNT];
};

/// NULL if the acting unit cannot end its move there.
static inline const Move *move_to(const Ai *ai, WitsCell cell) {
    int32_t index = ai->field ? wits_find_destination(ai->field, cell) : -1;
    return index < 0 ? NULL : &ai->moves[index];
}

#define FOR_EACH_MOVE(move, ai)                                                                    \
    for (Move *move = (ai)->moves, *end = move + (ai)->field->destination_count; move < end; move++)

/// Makes a move for each destination, with all but its paths and its scores.
void wits_describe_moves(Ai *ai);

/// Works toward the moves' paths until `*work` is 0, and returns whether it is done.
bool wits_measure_paths(Ai *ai, int64_t *work);

/// Fills in each move's scores. With no `weights`, the script has its own.
void wits_rate_moves(Ai *ai, const WitsMoveWeights *weights);

/// `greedy` walks no further than it must to do the most, and closes in if it can do nothing.
static inline double greedy_score_at(const Move *move, double worth) {
    return worth > 0 ? worth + 1 / (1024 + move->cost) : worth - move->paths[GOAL_ENEMY] / 1024;
}

#endif
