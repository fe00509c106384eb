/// The rules of a battle as a game. A state is a pointer to a battle of its own.
#include "wits/battle_game.h"

#include <stdio.h>

#include "base/text.h"
#include "battles/field/tactics.h"
#include "games/game.h"

enum {
    STEP_WORK_PER_UNIT = 2,
    STEP_WORK_PER_UNIT_ON_MAP = 100, ///< Most of it goes to the next turn's shortlist.
};

/// One unit, as the team that must choose sees it.
typedef struct UnitRow {
    float is_actor, is_ally, is_standing, is_stunned, is_silenced, has_yet_to_act;
    float hp_share, mp_share, threat, healer, controller, status_count, x, y;
    float stats[WITS_STAT_COUNT];
} UnitRow;

static WitsBattle *battle_of(const void *state) {
    return *(WitsBattle *const *)state;
}

static int32_t team_to_move(const WitsBattle *battle) {
    return battle->state.actor < 0 ? WITS_NOBODY : actor_of(battle)->unit.team;
}

static WitsOutcome outcome(const void *state) {
    const WitsBattle *battle = battle_of(state);
    return (WitsOutcome){team_to_move(battle), battle->state.winner, 0};
}

static int32_t legal_actions(const void *state, int32_t *actions) {
    int32_t count = battle_of(state)->candidate_count;
    for (int32_t i = 0; i < count; i++)
        actions[i] = i;
    return count;
}

static WitsStatus apply(void *state, int32_t action, WitsError *error) {
    return wits_battle_act(battle_of(state), action, error);
}

static WitsStatus observe(const void *state, float *numbers, WitsError *error) {
    const WitsBattle *battle = battle_of(state);
    (void)error;
    FOR_EACH_FIGHTER(fighter, battle) {
        const WitsUnit *unit = &fighter->unit;
        UnitRow row = {.is_actor = index_of(battle, fighter) == battle->state.actor,
                       .is_ally = unit->team == team_to_move(battle),
                       .is_standing = is_standing(fighter),
                       .is_stunned = unit->stunned,
                       .is_silenced = unit->silenced,
                       .has_yet_to_act = fighter->place >= battle->next_place,
                       .hp_share = (float)hp_share(fighter),
                       .mp_share = (float)unit->mp / (float)WITS_MAX(max_mp(fighter), 1),
                       .threat = (float)fighter->profile.threat,
                       .healer = (float)fighter->profile.healer,
                       .controller = (float)fighter->profile.controller,
                       .status_count = (float)unit->status_count,
                       .x = (float)unit->cell.x,
                       .y = (float)unit->cell.y};
        for (WitsStat stat = 0; stat < WITS_STAT_COUNT; stat++)
            row.stats[stat] = wits_log_scale(unit->stats[stat]);
        memcpy(numbers, &row, sizeof row);
        numbers += sizeof row / sizeof(float);
    }
    return WITS_OK;
}

static uint64_t hash(const void *state) {
    return wits_battle_hash(battle_of(state));
}

static size_t save(const void *state, uint8_t *bytes) {
    return wits_save_battle(battle_of(state), bytes);
}

static WitsStatus load(void *state, const uint8_t *bytes, size_t size, int32_t version,
                       WitsError *error) {
    WitsBattle *loaded;
    (void)version;
    WITS_TRY(wits_load_battle(battle_of(state)->scenario, bytes, size, &loaded, error));
    wits_battle_destroy(battle_of(state));
    *(WitsBattle **)state = loaded;
    return WITS_OK;
}

/// As in "3: fire on 5 from 2,7". The index keeps the names of any two candidates apart.
static WitsStatus name_action(const void *state, int32_t index, char *name, WitsError *error) {
    const WitsBattle *battle = battle_of(state);
    WitsAction action = battle->candidates[index];
    char target[16] = "", place[32] = "";
    if (action.target >= 0)
        snprintf(target, sizeof target, " on %d", action.target);
    if (battle->tactics)
        snprintf(place, sizeof place, " from %d,%d", action.destination.x, action.destination.y);
    const char *id = action.skill < 0 ? "wait" : battle->scenario->skill_names.ids[action.skill];
    snprintf(name, WITS_GAME_TEXT, "%d: %.*s%s%s", index, (int)wits_fitting_length(id, 20), id,
             target, place);
    (void)error;
    return WITS_OK;
}

/// A unit counts for half while it stands at all, and for half by its HP.
static double estimate(const void *state) {
    const WitsBattle *battle = battle_of(state);
    double strength[WITS_TEAMS] = {0, 0}, units[WITS_TEAMS] = {0, 0};
    FOR_EACH_FIGHTER(fighter, battle) {
        strength[fighter->unit.team] += (is_standing(fighter) + hp_share(fighter)) / 2;
        units[fighter->unit.team]++;
    }
    int32_t team = team_to_move(battle);
    return strength[team] / units[team] - strength[!team] / units[!team];
}

static WitsStatus reseed(void *state, uint64_t seed, WitsError *error) {
    (void)error;
    battle_of(state)->random.state = seed;
    return WITS_OK;
}

static WitsStatus copy(void *to, const void *from, WitsError *error) {
    return (*(WitsBattle **)to = wits_copy_battle(battle_of(from))) ? WITS_OK
                                                                    : wits_no_memory(error);
}

static void release(void *state) {
    wits_battle_destroy(battle_of(state));
}

static WitsRules rules_for(const WitsBattle *battle) {
    int32_t units = battle->state.unit_count;
    return (WitsRules){
        .name = "battle",
        .schema = "battle units 1",
        .version = 1,
        .player_count = WITS_TEAMS,
        .action_count = battle->tactics ? WITS_SHORTLIST : units * battle->scenario->most_skills,
        .observation_shape = {1, units, sizeof(UnitRow) / sizeof(float)},
        .step_work = units * (battle->tactics ? STEP_WORK_PER_UNIT_ON_MAP : STEP_WORK_PER_UNIT),
        .state_size = sizeof battle,
        .outcome = outcome,
        .legal_actions = legal_actions,
        .apply = apply,
        .observe = observe,
        .hash = hash,
        .save = save,
        .load = load,
        .name_action = name_action,
        .estimate = estimate,
        .reseed = reseed,
        .copy = copy,
        .release = release,
    };
}

WitsStatus wits_battle_game_create(const WitsBattle *battle, WitsGame **game, WitsError *error) {
    *game = NULL;
    WitsBattle *own;
    WITS_TRY(copy(&own, &battle, error));
    wits_list_candidates(own);
    // A battle that defers its choices may have none yet.
    size_t known = (size_t)battle->candidate_count * sizeof(WitsAction);
    bool is_widened = known && (own->candidate_count != battle->candidate_count ||
                                memcmp(own->candidates, battle->candidates, known) != 0);
    WitsRules rules = rules_for(own);
    WitsStatus status = is_widened ? wits_invalid(error, "a widened turn cannot become a game")
                                   : wits_game_create(&rules, &own, game, error);
    release(&own);
    return status;
}
