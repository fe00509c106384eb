/// The candidates of a battle on a map: every destination, skill and aim, narrowed to a shortlist.
///
/// What a skill does depends on whom it catches, and little on where its user stands. So the first
/// pass forecasts each such strike once, and keeps for it the best place by each of a few tastes.
/// The shortlist has the best of those by the script's measure, the one that `greedy` would take,
/// and some moves with no skill. So neither policy loses anything by it.
#include "battles/ai/scores.h"
#include "battles/field/tactics.h"

enum {
    SCRIPTED_MOVES = 4, ///< The best moves with no skill by the script's taste, beside the others'.
};

/// A pass over the uses of one skill.
typedef struct Listing {
    WitsBattle *battle;
    int32_t index;
    const Skill *skill;
    uint64_t meant; ///< Those that the skill is for.
    int32_t first_strike;
    bool lists_all, is_full;
} Listing;

static void add_candidate(Listing *listing, WitsAction action) {
    WitsBattle *battle = listing->battle;
    listing->is_full |=
        battle->candidate_count == WITS_MAX_CANDIDATES ||
        !WITS_RESERVE(battle->candidates, battle->candidate_capacity, battle->candidate_count + 1);
    if (!listing->is_full)
        battle->candidates[battle->candidate_count++] = action;
}

/// Of those caught that the skill is for, the one with the fewest HP.
static int32_t main_target(const Listing *listing, uint64_t caught) {
    const Fighter *fighters = listing->battle->fighters;
    int32_t target = wits_lowest_bit(caught &= listing->meant);
    for (; caught; caught &= caught - 1)
        if (fighters[wits_lowest_bit(caught)].unit.hp < fighters[target].unit.hp)
            target = wits_lowest_bit(caught);
    return takes_whole_team(listing->skill) ? -1 : target;
}

static void offer(Listing *listing, uint64_t caught, int32_t place, WitsCell aim) {
    Tactics *tactics = listing->battle->tactics;
    if (!(caught & listing->meant))
        return;
    if (listing->lists_all) {
        add_candidate(listing, (WitsAction){listing->index, main_target(listing, caught),
                                            tactics->places[place].site.cell, aim});
        return;
    }
    int32_t number = tactics->strike_count - 1;
    while (number >= listing->first_strike && tactics->strikes[number].caught != caught)
        number--;
    bool is_new = number < listing->first_strike;
    if (is_new &&
        !WITS_RESERVE(tactics->strikes, tactics->strike_capacity, tactics->strike_count + 1))
        return;
    Strike *strike = &tactics->strikes[is_new ? tactics->strike_count++ : number];
    if (is_new)
        *strike = (Strike){
            .skill = listing->index, .target = main_target(listing, caught), .caught = caught};
    for (Taste taste = 0; taste < TASTE_COUNT; taste++) {
        if (is_new || tactics->places[place].appeal[taste] >
                          tactics->places[strike->places[taste]].appeal[taste]) {
            strike->places[taste] = place;
            strike->aims[taste] = aim;
        }
    }
}

/// Offers one aim from each place. `target` is the fighter at which it is taken, for a skill with
/// no area.
static void offer_aim(Listing *listing, Site aim, const Fighter *target) {
    const WitsBattle *battle = listing->battle;
    const Tactics *tactics = battle->tactics;
    const Fighter *actor = actor_of(battle);
    const Skill *skill = listing->skill;
    const Targeting *targeting = &skill->targeting;
    uint64_t own = (uint64_t)1 << battle->state.actor, others = 0;
    bool knows_others = false;
    for (int32_t i = 0; i < tactics->place_count; i++) {
        Site from = tactics->places[i].site;
        if (!wits_can_aim(tactics->field, targeting, from, actor->unit.size, aim))
            continue;
        if (targeting->shape == SHAPE_SINGLE) {
            if (!overlap(from.cell, actor->unit.size, target->unit.cell, target->unit.size))
                offer(listing, (uint64_t)1 << index_of(battle, target), i, aim.cell);
            continue;
        }
        if (!knows_others || targeting->shape >= SHAPE_LINE)
            others = wits_catch(battle, skill, from, aim) & ~own;
        knows_others = true;
        offer(listing,
              others | (wits_covers_fighter(battle, skill, from, aim, actor, from) ? own : 0), i,
              aim.cell);
    }
}

/// Offers each new aim that may catch a fighter: at its cells, or around them for a blast.
static void offer_aims_at(Listing *listing, const Fighter *target, Patch *tried) {
    const WitsBattle *battle = listing->battle;
    const Battlefield *field = battle->tactics->field;
    const Targeting *targeting = &listing->skill->targeting;
    int32_t radius = targeting->radius, size = target->unit.size;
    Site site = site_of_fighter(battle, target), home = battle->tactics->places[0].site;
    double walk = battle->tactics->places[battle->tactics->place_count - 1].cost /
                  (double)kit_of(battle, actor_of(battle))->view->lightest;
    double furthest = walk + targeting->max_range + 2 * actor_of(battle)->unit.size - 1;
    for (int32_t y = -radius; y < size + radius; y++) {
        for (int32_t x = -radius; x < size + radius; x++) {
            Site aim = site_at(field, (WitsCell){site.point.x + x, site.point.y + y});
            bool is_on_it = overlap(aim.cell, 1, site.cell, size);
            if ((!is_on_it &&
                 (wits_grid_is_solid(field->sight, aim.cell) ||
                  !wits_covers_fighter(battle, listing->skill, home, aim, target, site))) ||
                distance_between(field, home, aim) > furthest)
                continue;
            if (targeting->shape == SHAPE_SINGLE || patch_add(tried, aim.point))
                offer_aim(listing, aim, target);
        }
    }
}

static void list_uses(Listing *listing) {
    const WitsBattle *battle = listing->battle;
    const Tactics *tactics = battle->tactics;
    const Fighter *actor = actor_of(battle);
    const Skill *skill = listing->skill;
    Patch tried = {.centre = tactics->places[0].site.point};
    FOR_EACH_FIGHTER(fighter, battle)
        listing->meant |= (uint64_t)wits_skill_reaches(skill, actor, fighter)
                          << index_of(battle, fighter);
    bool aims_at_itself = takes_whole_team(skill) ||
                          (listing->meant >> battle->state.actor & 1 &&
                           !skill->targeting.min_range && skill->targeting.shape < SHAPE_LINE);
    for (int32_t i = 0; aims_at_itself && i < tactics->place_count; i++) {
        Site from = tactics->places[i].site;
        bool is_alone = skill->targeting.shape == SHAPE_SINGLE && !takes_whole_team(skill);
        offer(listing,
              is_alone ? (uint64_t)1 << battle->state.actor : wits_catch(battle, skill, from, from),
              i, from.cell);
    }
    FOR_EACH_FIGHTER(target, battle)
        if (!takes_whole_team(skill) && target != actor &&
            listing->meant >> index_of(battle, target) & 1 &&
            (is_standing(target) ||
             wits_is_vacant(battle, target->unit.cell, target->unit.size, actor)))
            offer_aims_at(listing, target, &tried);
}

/// Takes the place of a skill among the acting unit's. False if the list of all is full.
static bool list_skill(WitsBattle *battle, int32_t slot, bool lists_all) {
    const Fighter *actor = actor_of(battle);
    int32_t index = actor->type->skills.items[slot];
    Listing listing = {battle, index, &battle->scenario->skills[index],
                       .first_strike = battle->tactics->strike_count, .lists_all = lists_all};
    if (wits_can_use(battle, actor, slot))
        list_uses(&listing);
    return !listing.is_full;
}

static WitsAction move_to(const Place *place) {
    return (WitsAction){-1, -1, place->site.cell, place->site.cell};
}

static WitsAction use_of(const Tactics *tactics, const Strike *strike, Taste taste) {
    return (WitsAction){strike->skill, strike->target,
                        tactics->places[strike->places[taste]].site.cell, strike->aims[taste]};
}

/// The best few of what it is offered, best first and, among equals, the earliest.
typedef struct Podium {
    WitsAction actions[WITS_SHORTLIST];
    double scores[WITS_SHORTLIST];
    int32_t count, capacity;
} Podium;

static void contend(Podium *podium, WitsAction action, double score) {
    if (podium->count == podium->capacity && score <= podium->scores[podium->count - 1])
        return;
    int32_t at = podium->count < podium->capacity ? podium->count++ : podium->count - 1;
    for (; at && podium->scores[at - 1] < score; at--) {
        podium->actions[at] = podium->actions[at - 1];
        podium->scores[at] = podium->scores[at - 1];
    }
    podium->actions[at] = action;
    podium->scores[at] = score;
}

static void enter(WitsBattle *battle, const Podium *podium) {
    for (int32_t i = 0, known = battle->candidate_count; i < podium->count; i++) {
        bool is_new = battle->candidate_count < WITS_SHORTLIST;
        for (int32_t at = 0; is_new && at < known; at++)
            is_new = memcmp(&battle->candidates[at], &podium->actions[i], sizeof(WitsAction));
        if (is_new)
            battle->candidates[battle->candidate_count++] = podium->actions[i];
    }
}

static void narrow(WitsBattle *battle, const WitsScriptWeights *weights) {
    const Tactics *tactics = battle->tactics;
    Podium best, greediest;
    battle->candidate_count = 0;
    for (Taste taste = 0; taste < TASTE_COUNT; taste++) {
        best.count = 0;
        best.capacity = taste == TASTE_SCRIPTED ? SCRIPTED_MOVES : 1;
        for (const Place *place = tactics->places; place < tactics->places + tactics->place_count;
             place++)
            contend(&best, move_to(place), place->appeal[taste]);
        enter(battle, &best);
    }
    best.count = greediest.count = 0;
    best.capacity = WITS_SHORTLIST - battle->candidate_count;
    greediest.capacity = 1;
    for (int32_t i = 0; i < tactics->strike_count; i++) {
        const Strike *strike = &tactics->strikes[i];
        Forecast forecast = wits_forecast_on(battle, strike->skill, strike->caught);
        double worth = wits_scripted_worth(battle, weights, strike->skill, &forecast);
        const Place *nearest = &tactics->places[strike->places[TASTE_LAZY]];
        contend(&greediest, use_of(tactics, strike, TASTE_LAZY),
                greedy_score_at(nearest, greedy_worth(&forecast)));
        for (Taste taste = 0; taste < TASTE_COUNT; taste++) {
            bool is_new = true;
            for (Taste earlier = 0; earlier < taste; earlier++)
                is_new &= strike->places[earlier] != strike->places[taste];
            if (is_new)
                contend(&best, use_of(tactics, strike, taste),
                        worth + tactics->places[strike->places[taste]].appeal[TASTE_SCRIPTED]);
        }
    }
    enter(battle, &greediest);
    enter(battle, &best);
}

void wits_tactics_begin_turn(WitsBattle *battle) {
    Tactics *tactics = battle->tactics;
    tactics->stage = STAGE_DANGERS;
    tactics->stage_step = tactics->strike_count = 0;
}

/// Does the next step of the stage, and returns how many steps the stage has.
static int32_t take_step(WitsBattle *battle, int64_t *work) {
    Tactics *tactics = battle->tactics;
    int32_t step = tactics->stage_step++, skill_count = actor_of(battle)->type->skills.count;
    switch (tactics->stage) {
    case STAGE_DANGERS:
        wits_refresh_danger(battle, &battle->fighters[step], work);
        return battle->state.unit_count;
    case STAGE_REACH: wits_find_places(battle, work); return 1;
    case STAGE_PLACES:
        wits_judge_places(battle);
        *work -= tactics->place_count;
        return 1;
    case STAGE_PATHS:
        if (wits_measure_paths(battle, work))
            wits_rate_places(battle, NULL);
        else
            tactics->stage_step--;
        return 1;
    default:
        if (step < skill_count)
            list_skill(battle, step, false);
        else
            narrow(battle, NULL);
        *work -= tactics->place_count;
        return skill_count + 1;
    }
}

bool wits_battle_think(WitsBattle *battle, int64_t work_budget) {
    Tactics *tactics = battle->tactics;
    if (!tactics || battle->state.actor < 0)
        return true;
    for (int64_t work = WITS_MAX(work_budget, 1); work > 0 && tactics->stage != STAGE_READY;) {
        int32_t steps = take_step(battle, &work);
        tactics->stage += tactics->stage_step == steps;
        tactics->stage_step %= steps;
    }
    return tactics->stage == STAGE_READY;
}

void wits_narrow_again(WitsBattle *battle, const WitsPlayer *player) {
    wits_rate_places(battle, player->place_weights);
    battle->tactics->strike_count = 0;
    for (int32_t slot = 0; slot < actor_of(battle)->type->skills.count; slot++)
        list_skill(battle, slot, false);
    narrow(battle, player->weights);
}

WitsStatus wits_battle_widen(WitsBattle *battle, WitsError *error) {
    if (!battle->tactics || battle->state.actor < 0)
        return WITS_OK;
    wits_battle_think(battle, INT64_MAX);
    Listing moves = {.battle = battle};
    battle->candidate_count = 0;
    for (int32_t i = 0; i < battle->tactics->place_count; i++)
        add_candidate(&moves, move_to(&battle->tactics->places[i]));
    for (int32_t slot = 0; slot < actor_of(battle)->type->skills.count; slot++)
        moves.is_full = moves.is_full || !list_skill(battle, slot, true);
    if (!moves.is_full)
        return WITS_OK;
    narrow(battle, NULL);
    return wits_invalid(error, "the choices are past the limit of %d, or of memory",
                        WITS_MAX_CANDIDATES);
}
