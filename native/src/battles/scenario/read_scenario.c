/// The `.wbattle` format: every rule on what a scenario may hold.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "battles/scenario/reading.h"

enum {
    MAX_EFFECTS = 16,
    USUAL_MOVE = 4,
};

#define CHANGING_STATS                                                                             \
    "attack defense magic resistance speed accuracy evasion critical damage_taken move"

static WitsStatus read_formula(const Value *value, Formula *formula, WitsError *error) {
    double number;
    if (value && value->kind == VALUE_NUMBER) {
        WITS_TRY(wits_read_number(value, 0, MAX_AMOUNT, &number, error));
        return wits_formula_constant(number, formula, error);
    }
    WITS_TRY(wits_expect(value, VALUE_TEXT, error));
    return value ? wits_at(value, wits_formula_compile(value->text, formula, error), error)
                 : WITS_OK;
}

static WitsStatus read_stats(const Value *object, double low, double high, double *stats,
                             WitsError *error) {
    for (WitsStat stat = 0; stat < WITS_STAT_COUNT; stat++)
        WITS_TRY(wits_read_number(wits_member(object, wits_stat_name(stat)), low, high,
                                  &stats[stat], error));
    return WITS_OK;
}

static WitsStatus read_element_rates(const WitsScenario *scenario, const Value *object,
                                     double *rates, WitsError *error) {
    for (int32_t i = 0; i < WITS_MAX_ELEMENTS; i++)
        rates[i] = 1;
    WITS_TRY(wits_expect(object, VALUE_OBJECT, error));
    FOR_EACH_MEMBER(rate, object) {
        int32_t element;
        WITS_TRY(
            wits_look_up(rate, rate->key, &scenario->element_names, "element", &element, error));
        WITS_TRY(wits_read_number(rate, 0, MAX_FACTOR, &rates[element], error));
    }
    return WITS_OK;
}

static WitsStatus read_status(const WitsScenario *scenario, const Value *object, Status *status,
                              WitsError *error) {
    WITS_TRY(wits_expect_keys(object, "id",
                              "name description duration harmful stun silence multiply add "
                              "element_rates damage heal element",
                              error));
    status->duration = 3;
    for (WitsStat stat = 0; stat < WITS_STAT_COUNT; stat++)
        status->multiply[stat] = 1;
    const Value *multiply = wits_member(object, "multiply"), *add = wits_member(object, "add");
    WITS_TRY(
        wits_read_whole(wits_member(object, "duration"), 1, MAX_TURNS, &status->duration, error));
    WITS_TRY(wits_read_flag(wits_member(object, "stun"), &status->stun, error));
    WITS_TRY(wits_read_flag(wits_member(object, "silence"), &status->silence, error));
    WITS_TRY(wits_read_flag(wits_member(object, "harmful"), &status->harmful, error));
    WITS_TRY(wits_expect_keys(multiply, "", CHANGING_STATS, error));
    WITS_TRY(read_stats(multiply, 0, MAX_FACTOR, status->multiply, error));
    WITS_TRY(wits_expect_keys(add, "", CHANGING_STATS, error));
    WITS_TRY(read_stats(add, -MAX_AMOUNT, MAX_AMOUNT, status->add, error));
    WITS_TRY(read_element_rates(scenario, wits_member(object, "element_rates"),
                                status->element_rates, error));
    WITS_TRY(read_formula(wits_member(object, "damage"), &status->damage, error));
    WITS_TRY(read_formula(wits_member(object, "heal"), &status->heal, error));
    return wits_read_reference(wits_member(object, "element"), &scenario->element_names, "element",
                               &status->element, error);
}

static WitsStatus read_effect(const WitsScenario *scenario, const Value *object, Effect *effect,
                              WitsError *error) {
    static const char *const required[] = {"type amount", "type amount", "type amount",
                                           "type amount", "type status", "type"};
    int32_t kind = EFFECT_DAMAGE, on_user = 0;
    WITS_TRY(wits_expect(object, VALUE_OBJECT, error));
    if (!wits_member(object, "type"))
        return WITS_REFUSE(object, error, "the field 'type' is missing");
    WITS_TRY(wits_read_word(wits_member(object, "type"),
                            "damage heal restore_mp revive status cleanse", &kind, error));
    WITS_TRY(wits_expect_keys(object, required[kind],
                              kind == EFFECT_DAMAGE ? "on chance drain" : "on chance", error));
    WITS_TRY(wits_read_word(wits_member(object, "on"), "target user", &on_user, error));
    *effect = (Effect){.kind = (EffectKind)kind, .on_user = on_user, .chance = 1};
    WITS_TRY(wits_read_number(wits_member(object, "chance"), 0, 1, &effect->chance, error));
    WITS_TRY(wits_read_number(wits_member(object, "drain"), 0, 1, &effect->drain, error));
    WITS_TRY(read_formula(wits_member(object, "amount"), &effect->amount, error));
    return wits_read_reference(wits_member(object, "status"), &scenario->status_names, "status",
                               &effect->status, error);
}

static WitsStatus read_effects(const WitsScenario *scenario, const Value *list, Skill *skill,
                               WitsError *error) {
    WITS_TRY(wits_check_list(list, 0, MAX_EFFECTS, error));
    if (!(skill->effects = wits_allocate((size_t)list->count, sizeof(Effect))))
        return wits_no_memory(error);
    FOR_EACH_MEMBER(entry, list) {
        Effect *effect = &skill->effects[skill->effect_count++];
        WITS_TRY(read_effect(scenario, entry, effect, error));
        if (effect->kind == EFFECT_REVIVE && (skill->scope != SCOPE_FALLEN_ALLY || effect->on_user))
            return WITS_REFUSE(entry, error, "only a skill's fallen_ally target can be revived");
    }
    return WITS_OK;
}

static WitsStatus read_skill(const WitsScenario *scenario, const Value *object, Skill *skill,
                             WitsError *error) {
    WITS_TRY(wits_expect_keys(
        object, "id target effects",
        "name description mp_cost cooldown element hit_chance critical_chance spell "
        "min_range max_range line_of_sight area radius friendly_fire",
        error));
    int32_t scope = SCOPE_ENEMY;
    WITS_TRY(wits_read_word(wits_member(object, "target"),
                            "enemy ally self fallen_ally all_enemies all_allies", &scope, error));
    *skill = (Skill){.scope = (Scope)scope, .hit_chance = 1};
    WITS_TRY(
        wits_read_whole(wits_member(object, "mp_cost"), 0, MAX_AMOUNT, &skill->mp_cost, error));
    WITS_TRY(
        wits_read_whole(wits_member(object, "cooldown"), 0, MAX_TURNS, &skill->cooldown, error));
    WITS_TRY(wits_read_number(wits_member(object, "hit_chance"), 0, 1, &skill->hit_chance, error));
    WITS_TRY(wits_read_number(wits_member(object, "critical_chance"), 0, 1, &skill->critical_chance,
                              error));
    skill->spell = skill->mp_cost > 0;
    WITS_TRY(wits_read_flag(wits_member(object, "spell"), &skill->spell, error));
    WITS_TRY(wits_read_reference(wits_member(object, "element"), &scenario->element_names,
                                 "element", &skill->element, error));
    WITS_TRY(wits_read_targeting(object, skill, error));
    return read_effects(scenario, wits_member(object, "effects"), skill, error);
}

static WitsStatus read_unit_type(const WitsScenario *scenario, const Value *object, UnitType *type,
                                 WitsError *error) {
    WITS_TRY(wits_expect_keys(
        object, "id stats skills",
        "name description role passives immunities element_rates movement size", error));
    const Value *stats = wits_member(object, "stats");
    int32_t points = 0;
    type->stats[WITS_STAT_ACCURACY] = type->stats[WITS_STAT_DAMAGE_TAKEN] = 1;
    type->stats[WITS_STAT_MOVE] = USUAL_MOVE;
    type->size = 1;
    WITS_TRY(
        wits_read_whole(wits_member(object, "size"), 1, WITS_MAX_UNIT_SIZE, &type->size, error));
    WITS_TRY(wits_read_reference(wits_member(object, "movement"), &scenario->movement_names,
                                 "movement", &type->movement, error));
    WITS_TRY(wits_expect_keys(stats, "max_hp", "max_mp " CHANGING_STATS, error));
    WITS_TRY(wits_read_whole(wits_member(stats, "max_hp"), 1, MAX_AMOUNT, &points, error));
    WITS_TRY(wits_read_whole(wits_member(stats, "max_mp"), 0, MAX_AMOUNT, &points, error));
    WITS_TRY(read_stats(stats, 0, MAX_AMOUNT, type->stats, error));
    WITS_TRY(read_element_rates(scenario, wits_member(object, "element_rates"), type->element_rates,
                                error));
    WITS_TRY(wits_read_references(wits_member(object, "skills"), &scenario->skill_names, "skill",
                                  &type->skills, error));
    WITS_TRY(wits_check_list(wits_member(object, "passives"), 0, WITS_MAX_ACTIVE_STATUSES, error));
    WITS_TRY(wits_read_references(wits_member(object, "passives"), &scenario->status_names,
                                  "status", &type->passives, error));
    return wits_read_references(wits_member(object, "immunities"), &scenario->status_names,
                                "status", &type->immunities, error);
}

/// A unit's id, or an object whose `unit` is an id or a list of ids to draw from.
static WitsStatus read_slot(const WitsScenario *scenario, const Value *value, Slot *slot,
                            WitsError *error) {
    slot->count = 1;
    if (value->kind != VALUE_TEXT) {
        WITS_TRY(wits_expect_keys(value, "unit", "count at", error));
        WITS_TRY(
            wits_read_whole(wits_member(value, "count"), 1, WITS_MAX_UNITS, &slot->count, error));
        WITS_TRY(wits_read_start_cell(scenario, wits_member(value, "at"), slot, error));
        value = wits_member(value, "unit");
    }
    WITS_TRY(wits_read_references(value, &scenario->unit_names, "unit", &slot->types, error));
    return slot->types.count ? WITS_OK : WITS_REFUSE(value, error, "name at least one unit");
}

static WitsStatus read_team(WitsScenario *scenario, const Value *object, Team *team,
                            WitsError *error) {
    WITS_TRY(wits_expect_keys(object, "members", "name stat_scale spawn objective", error));
    WITS_TRY(wits_read_team_zones(scenario, object, team, error));
    WITS_TRY(wits_check_labels(object, error));
    const Value *members = wits_member(object, "members");
    team->stat_scale = 1;
    WITS_TRY(wits_read_number(wits_member(object, "stat_scale"), 0.001, MAX_FACTOR,
                              &team->stat_scale, error));
    WITS_TRY(wits_check_list(members, 1, WITS_MAX_UNITS, error));
    if (!(team->slots = wits_allocate((size_t)members->count, sizeof(Slot))))
        return wits_no_memory(error);
    FOR_EACH_MEMBER(member, members) {
        Slot *slot = &team->slots[team->slot_count++];
        WITS_TRY(read_slot(scenario, member, slot, error));
        if ((scenario->unit_count += slot->count) > WITS_MAX_UNITS)
            return WITS_REFUSE(member, error,
                               "the teams are past the limit of %d units in a battle",
                               WITS_MAX_UNITS);
    }
    return WITS_OK;
}

static WitsStatus read_rules(const Value *object, Rules *rules, WitsError *error) {
    *rules = (Rules){.max_rounds = 20, .critical_multiplier = 1.5};
    WITS_TRY(wits_expect_keys(
        object, "", "max_rounds mp_regen critical_multiplier variance zones_of_control swap_sides",
        error));
    WITS_TRY(wits_read_flag(wits_member(object, "zones_of_control"), &rules->has_zones_of_control,
                            error));
    WITS_TRY(wits_read_flag(wits_member(object, "swap_sides"), &rules->swaps_sides, error));
    WITS_TRY(wits_read_whole(wits_member(object, "max_rounds"), 1, MAX_TURNS, &rules->max_rounds,
                             error));
    WITS_TRY(
        wits_read_whole(wits_member(object, "mp_regen"), 0, MAX_AMOUNT, &rules->mp_regen, error));
    WITS_TRY(wits_read_number(wits_member(object, "critical_multiplier"), 1, MAX_FACTOR,
                              &rules->critical_multiplier, error));
    return wits_read_number(wits_member(object, "variance"), 0, 1, &rules->variance, error);
}

/// The version comes first, since a newer file may have fields that this reader does not know.
static WitsStatus check_header(const Value *root, WitsError *error) {
    const Value *value = wits_member(root, "version");
    int32_t version = 0;
    WITS_TRY(wits_read_whole(value, 1, MAX_AMOUNT, &version, error));
    if (version > WITS_SCENARIO_VERSION)
        return wits_invalid(
            error, "this scenario is version %d, but this Wits reads up to %d; update Wits",
            version, WITS_SCENARIO_VERSION);
    WITS_TRY(wits_expect_keys(
        root, "version skills units teams",
        "$schema name description rules elements statuses map terrain movements", error));
    return wits_check_labels(root, error);
}

WitsStatus wits_read_scenario(const Value *root, WitsScenario *scenario, WitsError *error) {
    WITS_TRY(check_header(root, error));
    const Value *statuses = wits_member(root, "statuses"), *skills = wits_member(root, "skills");
    const Value *units = wits_member(root, "units"), *teams = wits_member(root, "teams");
    WITS_TRY(read_rules(wits_member(root, "rules"), &scenario->rules, error));
    WITS_TRY(wits_read_ground(root, scenario, error));
    WITS_TRY(wits_read_names(wits_member(root, "elements"), false, WITS_MAX_ELEMENTS,
                             &scenario->element_names, error));
    WITS_TRY(wits_read_names(statuses, true, WITS_MAX_STATUSES, &scenario->status_names, error));
    WITS_TRY(wits_read_names(skills, true, WITS_MAX_SKILLS, &scenario->skill_names, error));
    WITS_TRY(wits_read_names(units, true, WITS_MAX_UNITS, &scenario->unit_names, error));
    scenario->statuses = wits_allocate((size_t)scenario->status_names.count, sizeof(Status));
    scenario->skills = wits_allocate((size_t)skills->count, sizeof(Skill));
    scenario->unit_types = wits_allocate((size_t)units->count, sizeof(UnitType));
    if (!scenario->statuses || !scenario->skills || !scenario->unit_types)
        return wits_no_memory(error);

    FOR_EACH_MEMBER(entry, statuses)
        WITS_TRY(read_status(scenario, entry, &scenario->statuses[entry->index], error));
    FOR_EACH_MEMBER(entry, skills)
        WITS_TRY(read_skill(scenario, entry, &scenario->skills[entry->index], error));
    FOR_EACH_MEMBER(entry, units) {
        UnitType *type = &scenario->unit_types[entry->index];
        WITS_TRY(read_unit_type(scenario, entry, type, error));
        scenario->most_skills = WITS_MAX(scenario->most_skills, type->skills.count);
    }
    WITS_TRY(wits_check_list(teams, WITS_TEAMS, WITS_TEAMS, error));
    FOR_EACH_MEMBER(entry, teams)
        WITS_TRY(read_team(scenario, entry, &scenario->teams[entry->index], error));
    return WITS_OK;
}
