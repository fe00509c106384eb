/// The fields of a `.wbattle` that only a battle on a map uses.
#include <stdlib.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "battles/scenario/reading.h"
#include "navigation/grid/packed_cell.h"

enum {
    MAX_ZONE_PARTS = 4096,
    MAX_MOVEMENTS = 32,
};

/// [x, y] or, if `may_be_wide`, also [x, y, width, height].
static WitsStatus read_rect(const Value *value, bool may_be_wide, WitsRect *rect,
                            WitsError *error) {
    int32_t numbers[4] = {0, 0, 1, 1};
    if (value->kind != VALUE_LIST || (value->count != 2 && (value->count != 4 || !may_be_wide)))
        return WITS_REFUSE(value, error, "expected [x, y]%s",
                           may_be_wide ? " or [x, y, width, height]" : "");
    FOR_EACH_MEMBER(number, value) {
        bool is_size = number->index >= 2;
        WITS_TRY(wits_read_whole(number, is_size ? 1 : -MAX_COORDINATE,
                                 is_size ? WITS_MAX_BATTLE_SIDE : MAX_COORDINATE,
                                 &numbers[number->index], error));
    }
    *rect = (WitsRect){numbers[0], numbers[1], numbers[2], numbers[3]};
    return WITS_OK;
}

static WitsStatus read_zone(const Value *list, Zone *zone, WitsError *error) {
    int64_t area = 0;
    WITS_TRY(wits_check_list(list, 0, MAX_ZONE_PARTS, error));
    if (!(zone->rects = wits_allocate(list ? (size_t)list->count : 0, sizeof(WitsRect))))
        return wits_no_memory(error);
    FOR_EACH_MEMBER(part, list) {
        WitsRect *rect = &zone->rects[zone->count++];
        WITS_TRY(read_rect(part, true, rect, error));
        if ((area += rect->width * rect->height) > MAX_ZONE_PARTS)
            return WITS_REFUSE(list, error, "it is past the limit of %d cells", MAX_ZONE_PARTS);
    }
    return WITS_OK;
}

WitsStatus wits_read_targeting(const Value *object, Skill *skill, WitsError *error) {
    Targeting *targeting = &skill->targeting;
    const Value *range = wits_member(object, "max_range"), *area = wits_member(object, "area");
    bool is_whole_team = takes_whole_team(skill), is_self = skill->scope == SCOPE_SELF;
    int32_t shape = SHAPE_SINGLE;
    *targeting = (Targeting){.max_range = 1, .radius = 1, .needs_sight = !is_whole_team};
    WITS_TRY(wits_read_whole(range, 0, WITS_MAX_RANGE, &targeting->max_range, error));
    WITS_TRY(wits_read_flag(wits_member(object, "line_of_sight"), &targeting->needs_sight, error));
    if (is_whole_team && !range)
        targeting->max_range = targeting->needs_sight ? WITS_MAX_RANGE : INT32_MAX;
    WITS_TRY(wits_read_whole(wits_member(object, "min_range"), 0,
                             WITS_MIN(targeting->max_range, WITS_MAX_RANGE), &targeting->min_range,
                             error));
    WITS_TRY(wits_read_word(area, "single cross circle line cone", &shape, error));
    WITS_TRY(wits_read_whole(wits_member(object, "radius"), 1, WITS_MAX_RANGE, &targeting->radius,
                             error));
    WITS_TRY(
        wits_read_flag(wits_member(object, "friendly_fire"), &targeting->has_friendly_fire, error));
    if (shape != SHAPE_SINGLE && (is_whole_team || skill->scope == SCOPE_FALLEN_ALLY))
        return WITS_REFUSE(area, error, "only a skill whose target is enemy, ally or self has one");
    if (is_self && shape >= SHAPE_LINE)
        return WITS_REFUSE(area, error, "a skill on self has no direction; use cross or circle");
    targeting->shape = (Shape)shape;
    targeting->radius = shape == SHAPE_CROSS || shape == SHAPE_CIRCLE ? targeting->radius : 0;
    if (is_self)
        targeting->min_range = targeting->max_range = 0;
    return WITS_OK;
}

WitsStatus wits_read_start_cell(const WitsScenario *scenario, const Value *at, Slot *slot,
                                WitsError *error) {
    WitsRect rect;
    if (!at)
        return WITS_OK;
    if (slot->count > 1)
        return WITS_REFUSE(at, error, "%d units cannot stand on one cell; give the team a spawn",
                           slot->count);
    if (scenario->rules.swaps_sides)
        return WITS_REFUSE(at, error, "with swap_sides, units start in their team's spawn");
    WITS_TRY(read_rect(at, false, &rect, error));
    slot->at = (WitsCell){rect.x, rect.y};
    slot->is_placed = true;
    return WITS_OK;
}

WitsStatus wits_read_team_zones(const WitsScenario *scenario, const Value *object, Team *team,
                                WitsError *error) {
    const Value *goal = wits_member(object, "objective");
    Objective *objective = &team->objective;
    int32_t kind = 0;
    objective->rounds = 3;
    WITS_TRY(read_zone(wits_member(object, "spawn"), &team->spawn, error));
    WITS_TRY(wits_expect_keys(goal, "type area", "rounds unit", error));
    WITS_TRY(wits_read_word(wits_member(goal, "type"), "hold reach", &kind, error));
    objective->kind = goal ? (ObjectiveKind)(OBJECTIVE_HOLD + kind) : OBJECTIVE_NONE;
    WITS_TRY(wits_read_whole(wits_member(goal, "rounds"), 1, MAX_TURNS, &objective->rounds, error));
    WITS_TRY(wits_read_reference(wits_member(goal, "unit"), &scenario->unit_names, "unit",
                                 &objective->unit_type, error));
    return read_zone(wits_member(goal, "area"), &objective->area, error);
}

static WitsStatus read_terrain(const Value *object, TerrainRule *rule, WitsError *error) {
    int32_t sight = WITS_PASSAGE_USUAL;
    WITS_TRY(wits_expect_keys(object, "id", "name description cover damage sight", error));
    WITS_TRY(wits_read_number(wits_member(object, "cover"), 0, 1, &rule->cover, error));
    WITS_TRY(wits_read_whole(wits_member(object, "damage"), 0, MAX_AMOUNT, &rule->damage, error));
    WITS_TRY(wits_read_word(wits_member(object, "sight"), "usual clear blocked", &sight, error));
    rule->sight = (WitsPassage)sight;
    return WITS_OK;
}

static WitsStatus find_rule(const Value *place, const char *terrain, WitsProfile *profile,
                            WitsTerrainRule **rule, WitsError *error) {
    *rule = profile->rules;
    while (*rule < profile->rules + profile->rule_count && strcmp((*rule)->terrain, terrain))
        ++*rule;
    if (strlen(terrain) >= WITS_MAX_NAME || *rule == profile->rules + WITS_MAX_TERRAINS)
        return WITS_REFUSE(place, error, "a movement names up to %d terrains, of %d bytes each",
                           WITS_MAX_TERRAINS, WITS_MAX_NAME - 1);
    profile->rule_count += *rule == profile->rules + profile->rule_count;
    memcpy((*rule)->terrain, terrain, strlen(terrain));
    return WITS_OK;
}

static WitsStatus read_passages(const Value *list, WitsPassage passage, WitsProfile *profile,
                                WitsError *error) {
    WitsTerrainRule *rule;
    WITS_TRY(wits_expect(list, VALUE_LIST, error));
    FOR_EACH_MEMBER(name, list) {
        WITS_TRY(wits_expect(name, VALUE_TEXT, error));
        WITS_TRY(find_rule(name, name->text, profile, &rule, error));
        rule->passage = passage;
    }
    return WITS_OK;
}

static WitsStatus read_movement(const Value *object, WitsProfile *profile, WitsError *error) {
    const Value *weights = wits_member(object, "terrain_weights");
    WITS_TRY(wits_expect_keys(object, "id",
                              "name description flies open_terrain keeps_to_open_terrain "
                              "solid_terrain terrain_weights",
                              error));
    WITS_TRY(wits_read_flag(wits_member(object, "flies"), &profile->flies, error));
    WITS_TRY(
        wits_read_flag(wits_member(object, "keeps_to_open_terrain"), &profile->is_confined, error));
    WITS_TRY(read_passages(wits_member(object, "open_terrain"), WITS_PASSAGE_OPEN, profile, error));
    WITS_TRY(
        read_passages(wits_member(object, "solid_terrain"), WITS_PASSAGE_SOLID, profile, error));
    WITS_TRY(wits_expect(weights, VALUE_OBJECT, error));
    FOR_EACH_MEMBER(entry, weights) {
        WitsTerrainRule *rule;
        double weight;
        WITS_TRY(find_rule(entry, entry->key, profile, &rule, error));
        WITS_TRY(wits_read_number(entry, (double)LIGHTEST_TERRAIN, MAX_FACTOR, &weight, error));
        rule->has_weight = true;
        rule->weight = (float)weight;
    }
    return WITS_OK;
}

/// A scenario can make its host read a map, and nothing else.
static WitsStatus read_map_path(const Value *value, char **path, WitsError *error) {
    WITS_TRY(wits_expect(value, VALUE_TEXT, error));
    if (!value)
        return WITS_OK;
    const char *suffix = strrchr(value->text, '.');
    static const char *const suffixes[] = {".wmap", ".map"};
    if (!suffix || wits_text_find(wits_text(suffix), suffixes, WITS_COUNT(suffixes)) < 0 ||
        value->text[0] == '/' || strpbrk(value->text, ":\\") ||
        !wits_text_is_printable(wits_text(value->text)))
        return WITS_REFUSE(value, error,
                           "expected the path of a .wmap or .map from this file's folder, such as "
                           "\"../maps/ford.wmap\"");
    return (*path = wits_text_copy(wits_text(value->text))) ? WITS_OK : wits_no_memory(error);
}

WitsStatus wits_read_ground(const Value *root, WitsScenario *scenario, WitsError *error) {
    const Value *terrain = wits_member(root, "terrain"),
                *movements = wits_member(root, "movements");
    WITS_TRY(read_map_path(wits_member(root, "map"), &scenario->map_path, error));
    WITS_TRY(wits_read_names(terrain, true, WITS_MAX_TERRAINS, &scenario->terrain_names, error));
    WITS_TRY(wits_read_names(movements, true, MAX_MOVEMENTS, &scenario->movement_names, error));
    scenario->terrain = wits_allocate((size_t)scenario->terrain_names.count, sizeof(TerrainRule));
    scenario->movements =
        wits_allocate((size_t)scenario->movement_names.count, sizeof(WitsProfile));
    if (!scenario->terrain || !scenario->movements)
        return wits_no_memory(error);
    FOR_EACH_MEMBER(entry, terrain)
        WITS_TRY(read_terrain(entry, &scenario->terrain[entry->index], error));
    FOR_EACH_MEMBER(entry, movements)
        WITS_TRY(read_movement(entry, &scenario->movements[entry->index], error));
    return WITS_OK;
}
