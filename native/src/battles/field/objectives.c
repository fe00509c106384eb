/// Winning by reaching or holding an area.
#include "battles/field/battlefield.h"

bool wits_serves_objective(const Battlefield *field, const Unit *unit, MapCell cell) {
    int32_t team = unit->state.team, wanted = objective_of(field, team)->unit_type;
    return (wanted < 0 || wanted == unit->state.type) &&
           is_on_objective(field->map, side_of(field, team), cell, unit->state.size);
}

static void win(Battlefield *field, const Unit *unit) {
    field->battle->state.winner = field->battle->has_met_objective ? -1 : unit->state.team;
    field->battle->has_met_objective = true;
    wits_report(field->battle, WITS_EVENT_OBJECTIVE, unit, -1, -1, 0);
}

void wits_check_reach_objective(Battlefield *field, const Unit *unit) {
    if (objective_of(field, unit->state.team)->kind == OBJECTIVE_REACH && is_standing(unit) &&
        wits_serves_objective(field, unit, cell_of(field, unit)))
        win(field, unit);
}

/// One of the team's on its objective, or NULL if there is none or an enemy is there too.
static const Unit *find_holder(const Battlefield *field, int32_t team) {
    const Unit *holder = NULL;
    FOR_EACH_UNIT(unit, field->battle) {
        MapCell cell = cell_of(field, unit);
        if (!is_standing(unit))
            continue;
        if (unit->state.team == team)
            holder = !holder && wits_serves_objective(field, unit, cell) ? unit : holder;
        else if (is_on_objective(field->map, side_of(field, team), cell, unit->state.size))
            return NULL;
    }
    return holder;
}

void wits_check_hold_objectives(Battlefield *field) {
    for (int32_t team = 0; team < WITS_TEAMS; team++) {
        const Objective *objective = objective_of(field, team);
        const Unit *holder = objective->kind == OBJECTIVE_HOLD ? find_holder(field, team) : NULL;
        int32_t *rounds = &field->rounds_held[team];
        *rounds = holder ? *rounds + 1 : 0;
        if (holder)
            wits_report(field->battle, WITS_EVENT_HOLD, holder, -1, -1, *rounds);
        if (*rounds == objective->rounds)
            win(field, holder);
    }
}
