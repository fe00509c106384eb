/// The life of what the AI keeps for a battle.
#include "battles/ai/moves.h"

static bool allocate_arrays(Ai *ai) {
    const WitsScenario *scenario = ai->battle->scenario;
    ai->candidate_capacity =
        scenario->map ? WITS_SHORTLIST : WITS_MAX(scenario->unit_count * scenario->most_skills, 1);
    ai->candidates = malloc((size_t)ai->candidate_capacity * sizeof *ai->candidates);
    ai->roles = malloc((size_t)scenario->unit_count * sizeof *ai->roles);
    return ai->candidates && ai->roles &&
           (!scenario->map || WITS_RESERVE(ai->moves, ai->move_capacity, 1));
}

bool wits_init_ai(Ai *ai, const Battle *battle) {
    *ai = (Ai){.battle = battle};
    if (!allocate_arrays(ai))
        return false;
    wits_infer_roles(ai);
    return true;
}

bool wits_copy_ai(Ai *to, const Ai *from, const Battle *battle, Battlefield *field) {
    *to = (Ai){.battle = battle, .field = field, .mean_hit = from->mean_hit};
    if (!allocate_arrays(to) ||
        !WITS_RESERVE(to->candidates, to->candidate_capacity, from->candidate_count))
        return false;
    to->candidate_count = from->candidate_count;
    memcpy(to->candidates, from->candidates, (size_t)to->candidate_count * sizeof *to->candidates);
    memcpy(to->roles, from->roles, (size_t)battle->state.unit_count * sizeof *to->roles);
    return true;
}

void wits_free_ai(Ai *ai) {
    wits_frontier_free(&ai->paths);
    free(ai->roles);
    free(ai->candidates);
    free(ai->moves);
    free(ai->groups);
}

void wits_begin_choice(Ai *ai) {
    bool is_over = ai->battle->state.actor < 0;
    ai->candidate_count = is_over || ai->field ? 0 : wits_legal_actions(ai->battle, ai->candidates);
    ai->stage = is_over || !ai->field ? STAGE_READY : STAGE_THREATS;
    ai->stage_step = ai->group_count = 0;
}
